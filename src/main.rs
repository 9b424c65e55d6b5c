//! The `ecosphere` program.

fn main() -> std::process::ExitCode {
    ecosphere::cli::main()
}
