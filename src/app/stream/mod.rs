//! The window's side of a stream.

mod camera;
mod director;
mod fields;
mod overlay;
mod panel;
pub(super) mod switching;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((switching::plugin, camera::plugin, overlay::plugin, panel::plugin));
}
