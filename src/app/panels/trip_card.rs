//! The player's route, beside the one that A* would have taken.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, FontId, Pos2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use ecosphere_base::wording;
use ecosphere_search::grid::{Cell, Ground, Region, Terrain};
use ecosphere_sim::model::scene::middle;
use ecosphere_sim::model::{Review, TripEnd};

use super::inspector;
use crate::app::art::looks::Shown;
use crate::app::art::sketch::{self, Sketch};
use crate::app::common::layout::{LayOut, Place, Root, from_the_right};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::play::advice;
use crate::app::view::camera::extent;

const WIDTH: f32 = 260.0;
/// Seconds at normal speed, if the player steers on.
const SHOWN_FOR: f64 = 12.0;
/// Points. Where a cell would be smaller, the ground is sampled.
const SMALLEST_SQUARE: f32 = 6.0;
const SLOWED: &str = "■";
const MOST_OTHERS: usize = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Cards).after(inspector::show).run_if(in_state(Screen::World)));
}

/// `closed` is the run and the tick of the last that was closed. A challenge has this in its verdict.
fn show(mut root: ResMut<Root>, shown: Shown, mut closed: Local<(u64, u64)>) {
    let frame = &shown.frame;
    let is_news = |review: &&Review| {
        let is_stale = frame.helm.trip.is_some()
            && (frame.tick - review.ended) as f64 > SHOWN_FOR * frame.ticks_per_second();
        *closed != (frame.run, review.ended) && !is_stale && frame.scenario.challenge().is_none()
    };
    let Some(review) = frame.helm.review.as_ref().filter(is_news) else { return };
    let map_height = (0.3 * root.card_room().y).min(150.0);
    inspector::float_clear(&mut root, "trip", WIDTH, |ui| {
        ui.horizontal(|ui| {
            let title = match review.end {
                TripEnd::Catch => "You caught it",
                TripEnd::Death => "Your last run",
                TripEnd::LetGo => "Your route",
            };
            ui.label(RichText::new(title).size(16.0).color(theme::GOLD));
            if from_the_right(ui, |ui| theme::named(ui.button("×"), "Close the route")).clicked() {
                *closed = (frame.run, review.ended);
            }
        });
        compare(ui, &shown, review, map_height);
    });
}

/// A map of both routes, `height` points high, and how they compare.
pub(super) fn compare(ui: &mut Ui, shown: &Shown, review: &Review, height: f32) {
    if let Some(terrain) = &shown.frame.scene.terrain {
        map(ui, shown, terrain, review, height);
    }
    let figures = format!(
        "Your way cost {:.1}. A*'s cost {:.1}, and it expanded {} nodes.",
        review.trip.cost,
        review.cheapest_cost,
        wording::count(review.expanded)
    );
    ui.horizontal(|ui| {
        ui.label(RichText::new("● Your way").color(theme::GOLD));
        ui.label(RichText::new("● A*'s way").color(theme::PREY));
        ui.label(format!("{SLOWED} Slowed"));
    });
    let verdict = match advice::percent_saved(review) {
        None => "You did as well as A*.".into(),
        Some(percent) => format!("A*'s way to the same spot takes {percent}% less time."),
    };
    ui.label(verdict).on_hover_text(figures);
}

fn map(ui: &mut Ui, shown: &Shown, terrain: &Terrain, review: &Review, height: f32) {
    let yours: Vec<Pos2> = review.trip.trail.iter().map(Pos2::from).collect();
    let cheapest: Vec<Pos2> = review.cheapest_path.iter().map(|&cell| middle(cell).into()).collect();
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    let card = response.rect;
    let both = Rect::from_points(&yours).union(Rect::from_points(&cheapest)).expand(2.5);
    let zoom = (card.size() / both.size()).min_elem();
    // A little past the edge, so that an animal there is whole.
    let margin = (card.size() / zoom - Vec2::splat(4.0)).min(extent(terrain.size())) / 2.0;
    let centre = both.center().clamp(margin.to_pos2(), (extent(terrain.size()) - margin).to_pos2());
    let origin = card.center() - centre.to_vec2() * zoom;
    let whole = Rect::from_min_size(origin, extent(terrain.size()) * zoom).intersect(card);
    painter.rect_filled(card, 0.0, theme::HAZE);
    painter.rect_filled(whole, 0.0, sketch::colour_of_ground(Ground::Open));

    let stride = (SMALLEST_SQUARE / zoom).ceil() as u16;
    let coarse = Sketch { painter: &painter, atlas: &shown.atlas, origin, zoom: zoom * f32::from(stride) };
    let squares = [whole.min, whole.max - Vec2::splat(0.5)].map(|corner| (corner - origin) / coarse.zoom);
    let region = Region::enclosing(squares.into_iter().map(|at| Cell::new(at.x as u16, at.y as u16)));
    let sample = |square: Cell| terrain.ground(Cell::new(square.x * stride, square.y * stride));
    coarse.land(region, &|square| sample(square).unwrap_or(Ground::Open));

    let sketch = Sketch { zoom, ..coarse };
    // A challenge has stopped the world, so the others are where they were at the end.
    let others = shown.frame.scene.figures.iter().filter(|other| other.id != review.trip.animal.0);
    for other in others.filter(|_| shown.frame.challenge.verdict.is_some()).take(MOST_OTHERS) {
        sketch.sprite(shown.looks[other.species.index()].icon(), other.at, 22.0 / zoom);
    }
    sketch.route(cheapest, 4.5, theme::PREY);
    sketch.route(yours.iter().copied(), 2.2, theme::GOLD);
    let is_slow = |spot: &&Pos2| {
        matches!(
            terrain.ground(Cell::new(spot.x as u16, spot.y as u16)),
            Some(Ground::Marsh | Ground::Thicket)
        )
    };
    for &spot in yours.iter().filter(is_slow) {
        painter.text(
            sketch.point(spot),
            Align2::CENTER_CENTER,
            SLOWED,
            FontId::proportional(13.0),
            theme::INK,
        );
        painter.text(
            sketch.point(spot),
            Align2::CENTER_CENTER,
            SLOWED,
            FontId::proportional(10.0),
            Color32::WHITE,
        );
    }
    if let Some((&start, &end)) = yours.first().zip(yours.last()) {
        painter.circle(sketch.point(start), 4.5, Color32::WHITE, Stroke::new(1.5, theme::INK));
        let animal = shown.looks[review.trip.animal.1.index()].icon();
        sketch.sprite(animal, end - vec2(0.0, 6.0) / zoom, 32.0 / zoom);
    }
    // Its outer edge hides the map's square corners.
    painter.rect_stroke(card.shrink(3.0), 7.0, Stroke::new(7.0, theme::PANEL), StrokeKind::Outside);
}
