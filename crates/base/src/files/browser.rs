//! Files in a web page, which stores, opens and downloads them. The other side is the site's `page.js`.

use std::io;
use std::path::Path;

use wasm_bindgen::prelude::*;

/// The folder that stands for the browser's own storage. A file written anywhere else is downloaded.
pub const STORAGE: &str = "browser storage";

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    type Error;
    #[wasm_bindgen(method, getter)]
    fn message(error: &Error) -> String;

    #[wasm_bindgen(js_name = fetchStored)]
    fn fetch_stored(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(catch)]
    fn store(name: &str, bytes: &[u8]) -> Result<(), Error>;
    #[wasm_bindgen(js_name = fetchOpened)]
    fn fetch_opened(name: &str) -> Option<Vec<u8>>;
    fn download(name: &str, bytes: &[u8]);
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error.message())
    }
}

pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (bytes, absence) = match path.starts_with(STORAGE) {
        true => (fetch_stored(&name), "there is none yet"),
        false => (fetch_opened(&name), "a browser sees only the files that you pick, so pick it too"),
    };
    let bytes = bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, absence))?;
    super::check_length(bytes.len() as u64, limit).map(|()| bytes)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.starts_with(STORAGE) {
        return Ok(store(&name, bytes)?);
    }
    download(&name, bytes);
    Ok(())
}
