//! What the web page does for the game. The other side is `web/page.js`.

use std::io;
use std::path::Path;

use wasm_bindgen::prelude::*;

/// The folder that stands for the browser's own storage. A file written anywhere else is downloaded.
pub(crate) const STORAGE: &str = "browser storage";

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

    #[wasm_bindgen(js_name = askForFiles)]
    pub(crate) fn ask_for_files();
    /// The name of the next file that was picked or dropped.
    #[wasm_bindgen(js_name = takeArrival)]
    pub(crate) fn take_arrival() -> Option<String>;
    /// The address, once each time that it has something new after its `#`.
    #[wasm_bindgen(js_name = takeLink)]
    pub(crate) fn take_link() -> Option<String>;
    /// Puts this after the address's `#`, and copies the address.
    pub(crate) fn share(link: &str);
    /// Whether that was copied, once the browser has said.
    #[wasm_bindgen(js_name = takeSharing)]
    pub(crate) fn take_sharing() -> Option<bool>;
    /// Keeps these keys from the browser. They are between spaces, as in `F5 command+S`.
    #[wasm_bindgen(js_name = claimKeys)]
    pub(crate) fn claim_keys(keys: &str);
    #[wasm_bindgen(js_name = wantsOutline)]
    pub(crate) fn wants_outline() -> bool;
    #[wasm_bindgen(js_name = showOutline)]
    pub(crate) fn show_outline(outline: &str);
    #[wasm_bindgen(js_name = raiseCurtain)]
    pub(crate) fn raise_curtain();
    /// Covers the game with a message.
    pub(crate) fn fail(cause: &str);
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error.message())
    }
}

pub(crate) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (bytes, absence) = match path.starts_with(STORAGE) {
        true => (fetch_stored(&name), "there is none yet"),
        false => (fetch_opened(&name), "a browser sees only the files that you pick, so pick it too"),
    };
    let bytes = bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, absence))?;
    crate::files::check_length(bytes.len() as u64, limit).map(|()| bytes)
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.starts_with(STORAGE) {
        return Ok(store(&name, bytes)?);
    }
    download(&name, bytes);
    Ok(())
}
