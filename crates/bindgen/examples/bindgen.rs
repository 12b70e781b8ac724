//! What the `wasm-bindgen` program does, at the locked version and with nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, directory] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: chomp-bindgen MODULE.wasm DIRECTORY".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(directory)?)
}
