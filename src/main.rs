//! The `fluxhex` binary.

fn main() -> std::process::ExitCode {
    fluxhex::run_command_line()
}
