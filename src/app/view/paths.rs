//! Lines on the ground: the A* paths of a chase, and the inspected creature's route.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Vec2, vec2};
use ecosphere_sim::model::Heading;
use ecosphere_sim::model::scene::{Figure, Point};
use itertools::Itertools;

use super::creatures;
use super::pictures::{Picture, Pictures};
use super::stage::Stage;
use crate::app::art::atlas::Sprite;
use crate::app::art::skins::Bodies;
use crate::app::common::theme;
use crate::app::play::focus::Focus;

/// Points to a cell, below which a path is too short to see.
const LEAST_ZOOM: f32 = 2.0;

pub(super) fn paint_chases(stage: Stage, focus: Res<Focus>, mut pictures: ResMut<Pictures>) {
    if !stage.preferences.paths || stage.camera.zoom < LEAST_ZOOM {
        return;
    }
    let near = stage.camera.drawn().expand(20.0);
    let followed = focus.chase(&stage.frame).map(|chase| chase.hunter.figure.id);
    for pursuit in
        stage.frame.scene.pursuits.iter().filter(|each| near.contains(each.hunter.figure.at.into()))
    {
        // The chase that the camera is on stands out from the rest.
        let boldness = if followed.is_none_or(|id| id == pursuit.hunter.figure.id) { 1.0 } else { 0.55 };
        for (runner, colour) in [(&pursuit.prey, theme::PREY), (&pursuit.hunter, theme::HUNTER)] {
            paint_path(&stage, &mut pictures, (&runner.figure, &runner.path), colour, boldness);
        }
    }
}

pub(super) fn paint_selection(stage: Stage, focus: Res<Focus>, mut pictures: ResMut<Pictures>) {
    let Some(portrait) = focus.portrait.as_ref().filter(|_| focus.gone.is_none()) else { return };
    let centre = stage.camera.screen_from_world(stage.position(&portrait.figure));
    let is_in_chase = |id| {
        stage.frame.scene.pursuits.iter().any(|each| each.hunter.figure.id == id || each.prey.figure.id == id)
    };
    if !is_in_chase(portrait.figure.id) {
        paint_path(&stage, &mut pictures, (&portrait.figure, &portrait.path), Color32::WHITE, 1.0);
    }
    let width = (1.25 * creatures::size_of(&stage, &portrait.figure)).max(22.0);
    let is_upright = stage.looks.skin.bodies == Bodies::Standing && !stage.shows_dots();
    let (centre, size) = match is_upright {
        true => (centre + vec2(0.0, 0.12 * width), vec2(width, 0.45 * width)),
        false => (centre, Vec2::splat(1.25 * width)),
    };
    for (drop, colour) in [(1.5, theme::INK), (0.0, theme::GOLD)] {
        let ring = Picture::new(Sprite::RING, centre + vec2(0.0, drop), size).tinted(colour).glowing();
        pictures.veil(ring);
    }
}

/// A line with a bead on each cell of the path. Each leg lies under the animals that are on it, and a watched
/// animal's lies over any plant.
fn paint_path(
    stage: &Stage,
    pictures: &mut Pictures,
    (runner, path): (&Figure, &[Point]),
    colour: Color32,
    boldness: f32,
) {
    // Only in a life does the player's animal find its own way.
    let is_led_by_hand =
        !stage.frame.reins.is_a_life || matches!(stage.frame.helm.heading, Heading::Along(_));
    if stage.frame.helm.steered() == Some(runner.id) && is_led_by_hand {
        return;
    }
    let start = stage.camera.screen_from_world(stage.position(runner));
    let beads = || path.iter().map(|&point| stage.screen(point));
    let width = (stage.camera.zoom * 0.11).clamp(2.2, 4.5) * boldness;
    let is_watched = stage.watched().contains(&runner.id);
    let mut lay = |picture, depth| match is_watched {
        true => pictures.veil(picture),
        false => pictures.stand(picture, depth),
    };
    for (extra, colour) in [(2.0, theme::fade(theme::INK, 0.45)), (0.0, colour)] {
        for (from, to) in std::iter::once(start).chain(beads()).tuple_windows() {
            let depth = from.y.min(to.y) - extra * stage.camera.zoom;
            lay(Picture::line(from, to, width + extra, colour), depth);
            if stage.camera.zoom > 12.0 {
                lay(Picture::line(to, to, 2.0 * width + extra, colour), depth);
            }
        }
    }
}
