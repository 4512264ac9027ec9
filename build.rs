//! `assets/` is embedded in the binary, and Cargo would not otherwise notice a file added to it.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
