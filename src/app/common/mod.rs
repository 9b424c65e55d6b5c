//! What every feature builds on.

pub(super) mod focus;
pub(super) mod hints;
pub(super) mod home;
pub(super) mod keys;
pub(super) mod layout;
pub(super) mod notices;
pub(super) mod number;
pub(super) mod picker;
pub(super) mod preferences;
pub(super) mod screen;
pub(super) mod shelf;
pub(super) mod side_panel;
mod storage;
pub(super) mod tab;
pub(super) mod theme;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        tab::plugin,
        layout::plugin,
        notices::plugin,
        picker::plugin,
        focus::plugin,
        keys::plugin,
        side_panel::plugin,
        preferences::plugin,
    ));
}
