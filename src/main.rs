//! The `ecosphere` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    ecosphere::cli::main()
}

/// A page and its workers load the same program, and each then calls its own function.
#[cfg(target_family = "wasm")]
fn main() {}

#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn play() {
    ecosphere::internals::play_in_browser();
}

#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen(js_name = workOn)]
pub fn work_on(plan: &str, run: usize) -> String {
    ecosphere_experiment::runs::batch::work_on(plan, run)
}
