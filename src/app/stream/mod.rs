//! The window's side of a stream.

mod camera;
mod cards;
mod controls;
pub(super) mod desk;
mod director;
mod fields;
mod moderation;
mod panel;
mod replay;
pub(super) mod switching;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        switching::plugin,
        camera::plugin,
        replay::plugin,
        cards::plugin,
        panel::plugin,
        desk::plugin,
    ));
}
