//! Lines on the ground: the A* paths of a chase, and the inspected creature's sight, route and search.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use ecosphere_sim::model::scene::{Figure, Point, middle};

use super::creatures;
use super::stage::Stage;
use crate::app::art::skins::Bodies;
use crate::app::common::theme;
use crate::app::play::focus::Focus;

/// Points to a cell, below which a path is too short to see.
const LEAST_ZOOM: f32 = 2.0;

pub(super) fn paint_chases(stage: Stage) {
    let near = stage.camera.visible().expand(20.0);
    let pursuits = stage
        .frame
        .scene
        .pursuits
        .iter()
        .filter(|_| stage.preferences.paths && stage.camera.zoom > LEAST_ZOOM);
    for pursuit in pursuits.filter(|pursuit| near.contains(pursuit.hunter.figure.at.into())) {
        paint_path(&stage, &pursuit.prey.figure, &pursuit.prey.path, theme::PREY);
        paint_path(&stage, &pursuit.hunter.figure, &pursuit.hunter.path, theme::HUNTER);
    }
}

pub(super) fn paint_selection(stage: Stage, focus: Res<Focus>) {
    let Some(portrait) = focus.portrait.as_ref().filter(|_| focus.gone.is_none()) else { return };
    let centre = stage.camera.screen_from_world(stage.position(&portrait.figure));
    for &cell in portrait.search.iter().flat_map(|search| &search.expanded) {
        let square =
            Rect::from_center_size(stage.screen(middle(cell)), Vec2::splat(stage.camera.zoom * 0.88));
        stage.canvas.painter.rect_filled(square, 2.0, theme::fade(Color32::WHITE, 0.16));
    }
    if let Some(sight) = portrait.sight {
        // Sight is octile, so what it covers is an octagon.
        let corners =
            (0..8).map(|eighth| centre + Vec2::angled(eighth as f32 * FRAC_PI_4) * sight * stage.camera.zoom);
        let rim = Stroke::new(1.2, theme::fade(Color32::WHITE, 0.45));
        stage.canvas.painter.add(Shape::convex_polygon(
            corners.collect(),
            theme::fade(Color32::WHITE, 0.02),
            rim,
        ));
    }
    let is_in_chase = |id| {
        stage.frame.scene.pursuits.iter().any(|each| each.hunter.figure.id == id || each.prey.figure.id == id)
    };
    if !is_in_chase(portrait.figure.id) {
        paint_path(&stage, &portrait.figure, &portrait.path, Color32::WHITE);
    }
    let radius = (0.55 * creatures::size_of(&stage, &portrait.figure)).max(9.0);
    let is_upright = stage.looks.skin.bodies == Bodies::Standing && !stage.shows_dots();
    let (centre, radii) = if is_upright {
        (centre + vec2(0.0, 0.27 * radius), vec2(radius, 0.45 * radius))
    } else {
        (centre, Vec2::splat(1.3 * radius))
    };
    for (width, colour) in [(4.5, theme::INK), (2.5, theme::GOLD)] {
        stage.canvas.painter.add(Shape::ellipse_stroke(centre, radii, Stroke::new(width, colour)));
    }
}

/// A line with a bead on each cell of the path, and a ring on its goal.
fn paint_path(stage: &Stage, runner: &Figure, path: &[Point], colour: Color32) {
    let start = stage.camera.screen_from_world(stage.position(runner));
    let beads: Vec<Pos2> = path.iter().map(|&point| stage.screen(point)).collect();
    let Some(&goal) = beads.last() else { return };
    let width = (stage.camera.zoom * 0.1).clamp(1.5, 3.5);
    for (extra, colour) in [(2.0, theme::fade(theme::INK, 0.55)), (0.0, colour)] {
        let stroke = Stroke::new(width + extra, colour);
        // Leg by leg, since a joined line grows spikes at a sharp turn.
        let legs = std::iter::once(&start).chain(&beads).zip(&beads);
        stage.canvas.painter.extend(legs.map(|(&from, &to)| Shape::line_segment([from, to], stroke)));
        if !stage.shows_dots() {
            stage
                .canvas
                .painter
                .extend(beads.iter().map(|&bead| Shape::circle_filled(bead, width + extra / 2.0, colour)));
            stage.canvas.painter.circle_stroke(goal, 2.6 * width, Stroke::new(0.6 * width + extra, colour));
        }
    }
}
