//! Unpacks the game, for `load.js`.

use std::io::Read;

use lzma_rust2::XzReader;
use wasm_bindgen::prelude::*;

/// `packed` is in the XZ format.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut game = Vec::new();
    XzReader::new(packed, false).read_to_end(&mut game)?;
    Ok(game)
}
