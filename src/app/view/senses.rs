//! What the selected animal can see, and where it believes its lost prey to be.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Pos2, Vec2, vec2};
use ecosphere_sim::model::Species;
use ecosphere_sim::model::scene::{Point, Sight};
use itertools::{Itertools, iproduct};

use super::pictures::{Picture, Pictures};
use super::stage::Stage;
use crate::app::art::atlas::Sprite;
use crate::app::common::theme;
use crate::app::play::focus::{Focus, Tracking};

/// Over all that the animal cannot see.
const DUSK: Color32 = Color32::from_rgba_premultiplied(6, 10, 30, 150);

pub(super) fn paint(stage: Stage, focus: Res<Focus>, mut pictures: ResMut<Pictures>) {
    let Some(portrait) = focus.portrait.as_ref().filter(|_| focus.gone.is_none()) else { return };
    let centre = stage.camera.screen_from_world(stage.position(&portrait.figure));
    // In a chase the shade would dim the search.
    let is_inspected = !focus.is_unasked && focus.tracking != Tracking::Chase;
    if let Some(sight) = portrait.sight.as_ref().filter(|_| is_inspected) {
        paint_range(centre, sight.range * stage.camera.zoom, &mut pictures);
        shade_what_is_hidden(&stage, centre, sight);
    }
    if let Some(sight) =
        portrait.sight.as_ref().filter(|_| stage.frame.reins.is_a_life && stage.frame.helm.trip.is_some())
    {
        shade_what_is_hidden(&stage, centre, sight);
        shade_what_is_too_far(&stage, centre, sight.range * stage.camera.zoom);
    }
    // On top of the prey itself, the ghost would only be clutter.
    let is_wrong = |&(prey, spot): &(Species, Point)| {
        let mut figures = stage.frame.scene.figures.iter();
        !figures.any(|each| each.species == prey && Pos2::from(each.at).distance(spot.into()) < 1.5)
    };
    if let Some((prey, spot)) = portrait.belief.filter(is_wrong) {
        paint_belief(&stage, prey, spot, &mut pictures);
    }
}

/// Sight is octile, so what it covers is an octagon.
fn paint_range(centre: Pos2, radius: f32, pictures: &mut Pictures) {
    let corners = (0..=8).map(|eighth| centre + Vec2::angled(eighth as f32 * FRAC_PI_4) * radius);
    let side = |(from, to)| Picture::line(from, to, 1.3, theme::fade(Color32::WHITE, 0.4));
    pictures.above.extend(corners.tuple_windows().map(side));
}

fn shade_what_is_hidden(stage: &Stage, centre: Pos2, sight: &Sight) {
    if sight.is_hidden.is_empty() {
        return;
    }
    let mut mesh = Mesh::default();
    for ([dx, dy], &is_hidden) in Sight::offsets(sight.range).zip(&sight.is_hidden) {
        mesh.colored_vertex(
            centre + vec2(dx, dy) * stage.camera.zoom,
            if is_hidden { DUSK } else { Color32::TRANSPARENT },
        );
    }
    for (row, column) in iproduct!(0..Sight::SIDE - 1, 0..Sight::SIDE - 1) {
        let corner = row * Sight::SIDE + column;
        mesh.add_triangle(corner, corner + 1, corner + Sight::SIDE);
        mesh.add_triangle(corner + 1, corner + Sight::SIDE, corner + Sight::SIDE + 1);
    }
    stage.canvas.painter.add(mesh);
}

/// It deepens over the last of the range, so that the edge is soft.
fn shade_what_is_too_far(stage: &Stage, centre: Pos2, radius: f32) {
    const CORNERS: u32 = 8;
    let beyond_the_window = radius + 2.0 * stage.camera.window.size().length();
    let rings = [(0.9 * radius, Color32::TRANSPARENT), (radius, DUSK), (beyond_the_window, DUSK)];
    let mut mesh = Mesh::default();
    for ((radius, colour), corner) in iproduct!(rings, 0..CORNERS) {
        mesh.colored_vertex(centre + Vec2::angled(corner as f32 * FRAC_PI_4) * radius, colour);
    }
    for (ring, corner) in iproduct!(0..rings.len() as u32 - 1, 0..CORNERS) {
        let [this, next] = [corner, (corner + 1) % CORNERS].map(|corner| ring * CORNERS + corner);
        mesh.add_triangle(this, next, this + CORNERS);
        mesh.add_triangle(next, this + CORNERS, next + CORNERS);
    }
    stage.canvas.painter.add(mesh);
}

/// A ghost of the prey, with a label.
fn paint_belief(stage: &Stage, prey: Species, spot: Point, pictures: &mut Pictures) {
    let spot = stage.screen(spot);
    let size = (stage.camera.zoom * stage.looks.skin.body_size).max(20.0);
    let (sprite, tint) = stage.looks[prey.index()].icon();
    let ring = Picture::new(Sprite::RING, spot + vec2(0.0, 0.15 * size), vec2(1.2, 0.5) * size);
    let ghost = Picture::square(sprite, spot - vec2(0.0, 0.16 * size), size);
    pictures.above.push(ring.tinted(theme::PREY).glowing());
    pictures.above.push(ghost.tinted(theme::fade(tint * theme::PREY, 0.55)).glowing());
    let font = FontId::proportional(14.0);
    for (drop, colour) in [(1.5, theme::INK), (0.0, Color32::WHITE)] {
        let over_head = spot + vec2(drop, drop - 0.55 * size);
        stage.canvas.painter.text(over_head, Align2::CENTER_BOTTOM, "last seen", font.clone(), colour);
    }
}
