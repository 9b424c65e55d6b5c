//! The world on the screen. These systems list what stands on the ground, and the shell draws it.

mod aiming;
pub(super) mod brush;
pub(super) mod camera;
pub(super) mod canvas;
mod creatures;
mod crowding;
mod dust;
mod effects;
pub(super) mod fords;
pub(super) mod genes;
mod held_keys;
pub(super) mod helm;
pub(super) mod panning;
mod paths;
pub(super) mod pictures;
mod pointing;
mod search_tree;
mod searches;
mod senses;
pub(super) mod sky;
pub(super) mod stage;
mod tags;
mod thinning;
pub(super) mod vegetation;

use bevy::prelude::*;

use self::canvas::ViewStep;
use self::pictures::Pictures;
use self::sky::Sky;
use super::common::layout::{LayOut, Place};

pub(super) fn plugin(app: &mut App) {
    let painters = (
        sky::advance,
        vegetation::paint,
        helm::paint,
        searches::paint,
        paths::paint_chases,
        paths::paint_selection,
        senses::paint,
        crowding::make_room,
        creatures::paint,
        dust::paint,
        effects::paint,
        sky::paint_rain,
        tags::paint,
        |mut pictures: ResMut<Pictures>| pictures.sort(),
    );
    app.init_resource::<Pictures>()
        .init_resource::<Sky>()
        .init_resource::<fords::Fords>()
        .add_systems(Update, fords::follow_the_land)
        .init_resource::<genes::Lens>()
        .add_plugins((
            canvas::plugin,
            panning::plugin,
            stage::plugin,
            creatures::plugin,
            effects::plugin,
            aiming::plugin,
            brush::plugin,
            pointing::plugin,
            held_keys::plugin,
            helm::plugin,
        ))
        .add_systems(LayOut, (|mut pictures: ResMut<Pictures>| pictures.clear()).in_set(Place::Keys))
        .add_systems(LayOut, painters.chain().in_set(ViewStep::Paint));
}
