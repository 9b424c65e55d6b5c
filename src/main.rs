//! The `ecosphere` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    ecosphere::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    ecosphere::internals::play_in_browser();
}
