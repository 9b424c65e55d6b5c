//! What the web page does for the game. The other side is `web/page.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ecospherePage)]
extern "C" {
    #[wasm_bindgen(js_name = askForFiles)]
    pub(crate) fn ask_for_files();
    /// The name of the next file that was picked or dropped.
    #[wasm_bindgen(js_name = takeArrival)]
    pub(crate) fn take_arrival() -> Option<String>;
    /// The address, once each time that it has something new after its `#`.
    #[wasm_bindgen(js_name = takeLink)]
    pub(crate) fn take_link() -> Option<String>;
    /// Whether the page before this reload ended in a crash.
    #[wasm_bindgen(js_name = hasCrashed)]
    pub(crate) fn has_crashed() -> bool;
    #[wasm_bindgen(js_name = isStored)]
    pub(crate) fn is_stored(name: &str) -> bool;
    /// Returns whether it could.
    #[wasm_bindgen(js_name = renameStored)]
    pub(crate) fn rename_stored(from: &str, to: &str) -> bool;
    #[wasm_bindgen(js_name = showLicences)]
    pub(crate) fn show_licences();
    /// Puts this after the address's `#`, and copies the address.
    pub(crate) fn share(link: &str);
    /// Whether that was copied, once the browser has said.
    #[wasm_bindgen(js_name = takeSharing)]
    pub(crate) fn take_sharing() -> Option<bool>;
    /// Keeps these keys from the browser. They are between spaces, as in `F5 command+S`.
    #[wasm_bindgen(js_name = claimKeys)]
    pub(crate) fn claim_keys(keys: &str);
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub(crate) fn is_touch_screen() -> bool;
    /// Asks in a field of the page's own, for which a phone brings up its keyboard.
    #[wasm_bindgen(js_name = askForText)]
    pub(crate) fn ask_for_text(current: &str);
    #[wasm_bindgen(js_name = isAskingForText)]
    pub(crate) fn is_asking_for_text() -> bool;
    /// What was typed there, unless the player cancelled.
    #[wasm_bindgen(js_name = takeText)]
    pub(crate) fn take_text() -> Option<String>;
    /// The controls as JSON, for screen readers.
    pub(crate) fn mirror(controls: &str);
    /// The id of the next control that a screen reader has clicked.
    #[wasm_bindgen(js_name = takeClick)]
    pub(crate) fn take_click() -> Option<String>;
    #[wasm_bindgen(js_name = wantsOutline)]
    pub(crate) fn wants_outline() -> bool;
    #[wasm_bindgen(js_name = showOutline)]
    pub(crate) fn show_outline(outline: &str);
    #[wasm_bindgen(js_name = hideLoadingScreen)]
    pub(crate) fn hide_loading_screen();
    /// Covers the game with a message.
    pub(crate) fn fail(cause: &str);
}
