//! Files in a web page, which stores, opens and downloads them. The other side is the site's `page.js`.

use std::io;
use std::path::Path;

use wasm_bindgen::prelude::*;

/// The folder that stands for the browser's own storage. A file written anywhere else is downloaded.
pub const STORAGE: &str = "browser storage";

#[wasm_bindgen(js_namespace = ecospherePage)]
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
    let absent = |cause| io::Error::new(io::ErrorKind::NotFound, cause);
    let bytes = match path.strip_prefix(STORAGE) {
        Ok(name) => fetch_stored(&name.to_string_lossy()).ok_or_else(|| absent("there is none yet"))?,
        Err(_) => fetch_opened(&file_name(path))
            .ok_or_else(|| absent("a browser sees only the files that you pick, so pick it too"))?,
    };
    super::check_length(bytes.len() as u64, limit)?;
    Ok(bytes)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match path.strip_prefix(STORAGE) {
        Ok(name) => store(&name.to_string_lossy(), bytes)?,
        Err(_) => download(&file_name(path), bytes),
    }
    Ok(())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
