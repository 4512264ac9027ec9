//! The `fightlab` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    fightlab::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    fightlab::window::open_in_page();
}
