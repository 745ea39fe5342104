//! The `fluxhex` binary.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    fluxhex::run_command_line()
}

#[cfg(target_family = "wasm")]
fn main() {
    fluxhex::run_in_browser();
}
