//! The world on the screen. Bevy draws the ground; all that stands on it is painted here.

pub(super) mod brush;
pub(super) mod camera;
pub(super) mod canvas;
mod creatures;
mod effects;
mod paths;
mod pointing;
pub(super) mod stage;
pub(super) mod steering;
mod tags;
mod vegetation;
mod weather;

use bevy::prelude::*;

use self::canvas::ViewStep;
use super::common::layout::LayOut;

pub(super) fn plugin(app: &mut App) {
    let bottom_to_top = (
        vegetation::paint,
        effects::paint_remains,
        paths::paint_chases,
        paths::paint_selection,
        creatures::paint,
        effects::paint,
        weather::paint,
        tags::paint,
    );
    app.add_plugins((
        canvas::plugin,
        steering::plugin,
        stage::plugin,
        creatures::plugin,
        effects::plugin,
        brush::plugin,
        pointing::plugin,
    ))
    .add_systems(LayOut, bottom_to_top.chain().in_set(ViewStep::Paint));
}
