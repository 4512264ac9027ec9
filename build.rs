//! `assets/` is embedded in the binary, and Cargo would not otherwise notice a file added to it.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    // With the window's features, `derive(Reflect)` expands to code that names a target this compiler lacks.
    println!("cargo::rustc-check-cfg=cfg(target_os, values(\"qnx\"))");
}
