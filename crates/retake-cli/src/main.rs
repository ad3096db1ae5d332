//! The `retake` tool.

fn main() -> std::process::ExitCode {
    retake_cli::main()
}
