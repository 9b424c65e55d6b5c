//! What the web page does for the game. The other side is `web/page.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = askForFiles)]
    pub(crate) fn ask_for_files();
    /// The name of the next file that was picked or dropped.
    #[wasm_bindgen(js_name = takeArrival)]
    pub(crate) fn take_arrival() -> Option<String>;
    /// The address, once each time that it has something new after its `#`.
    #[wasm_bindgen(js_name = takeLink)]
    pub(crate) fn take_link() -> Option<String>;
    #[wasm_bindgen(js_name = notePlace)]
    pub(crate) fn note_place(is_in_lab: bool, is_paused: bool);
    /// As they were last noted before a reload.
    #[wasm_bindgen(js_name = wasInLab)]
    pub(crate) fn was_in_lab() -> bool;
    /// `None` on a new visit.
    #[wasm_bindgen(js_name = wasPaused)]
    pub(crate) fn was_paused() -> Option<bool>;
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
    /// What was typed there, once it is done. If the player cancelled, that is the text as it was.
    #[wasm_bindgen(js_name = takeText)]
    pub(crate) fn take_text() -> Option<String>;
    #[wasm_bindgen(js_name = wantsOutline)]
    pub(crate) fn wants_outline() -> bool;
    #[wasm_bindgen(js_name = showOutline)]
    pub(crate) fn show_outline(outline: &str);
    #[wasm_bindgen(js_name = hideLoadingScreen)]
    pub(crate) fn hide_loading_screen();
    /// Covers the game with a message.
    pub(crate) fn fail(cause: &str);
}
