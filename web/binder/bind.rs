//! Writes a WebAssembly file, and the script that joins it to a page, into a folder: `bind FILE FOLDER`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, folder] = &arguments[..] else { return Err("expected a file and a folder".into()) };
    let mut binder = Bindgen::new();
    Ok(binder
        .input_path(file)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)?)
}
