//! What is drawn over a pane's cells: routes, the ends, landmarks, and the worst of an estimate.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::palette::Rgb;
use ecosphere_search::lab::{Question, palette};
use ecosphere_search::search::Goals;
use ecosphere_sim::model::Art;
use ecosphere_sim::model::scene::middle;

use super::{NUMBER_ZOOM, Picture};
use crate::app::art::atlas::Sprite;
use crate::app::art::sketch::{Sketch, colour};
use crate::app::lab::solver::PaneResult;

/// Points, of an end or a landmark.
pub fn radius_of_a_mark(zoom: f32) -> f32 {
    (zoom * 0.42).clamp(7.0, 13.0)
}

impl Picture<'_> {
    pub fn paint_marks(&self, sketch: &Sketch, question: &Question, landmarks: &[Cell]) {
        let painter = sketch.painter;
        if let Some(result) = self.result() {
            self.paint_progress(sketch, result);
        }
        let radius = radius_of_a_mark(self.camera.zoom);
        let rim = Stroke::new(1.5, Color32::WHITE);
        let letter = |cell, letter: &str| {
            let font = FontId::proportional(radius * 1.35);
            painter.text(self.square(cell).center(), Align2::CENTER_CENTER, letter, font, Color32::WHITE);
        };
        for &cell in landmarks {
            let corners = [vec2(0.0, -1.25), vec2(1.25, 0.0), vec2(0.0, 1.25), vec2(-1.25, 0.0)];
            let diamond = corners.map(|corner| self.square(cell).center() + corner * radius);
            painter.add(Shape::convex_polygon(diamond.into(), colour(palette::LANDMARK), rim));
            letter(cell, "L");
        }
        let start = question.ends[0];
        let goals = self.goals(question);
        // Close up they would hide the numbers of the cell behind, and so would a herd of them.
        if self.camera.zoom < NUMBER_ZOOM && goals.len() == 1 {
            for (end, art) in [(start, Art::Tiger), (goals[0].0, Art::Cow)] {
                let side = 4.4 * radius / self.camera.zoom;
                let above = Pos2::from(middle(end)) - vec2(0.0, 0.42 * side);
                sketch.sprite((Sprite::of(art, 0, 11), Color32::WHITE), above, side);
            }
        }
        painter.circle(self.square(start).center(), radius, colour(palette::START), rim);
        letter(start, "S");
        for (goal, name) in goals {
            let size = if name.is_empty() { (0.25 * self.camera.zoom).clamp(1.5, radius) } else { radius };
            painter.circle(self.square(goal).center(), size, colour(palette::GOAL), rim);
            letter(goal, &name);
        }
        if self.is_heat
            && let Some(worst) = self.result().and_then(|result| self.ringed.found_by(&result.check))
        {
            let both = self.square(worst.cell).union(self.square(worst.bound.next().unwrap_or(worst.cell)));
            let ring = (both.size().max_elem() * 0.6).max(10.0);
            painter.circle_stroke(both.center(), ring, Stroke::new(4.0, Color32::WHITE));
            painter.circle_stroke(both.center(), ring, Stroke::new(2.0, colour(palette::GOAL)));
        }
    }

    /// Each with what is written on it. A bare dot is one that the current node has visited, or one of very many.
    fn goals(&self, question: &Question) -> Vec<(Cell, String)> {
        let goals = question.goals();
        if let [only] = goals[..] {
            return vec![(self.walk.and(self.goal()).unwrap_or(only), "G".into())];
        }
        let left = self.result().map(|result| result.goals_left(self.beat));
        let has_a_number = |place| goals.len() <= Goals::MOST && left.is_none_or(|left| left.has(place));
        let name = |place: usize| if has_a_number(place) { (place + 1).to_string() } else { String::new() };
        goals.iter().enumerate().map(|(place, &goal)| (goal, name(place))).collect()
    }

    fn paint_progress(&self, sketch: &Sketch, result: &PaneResult) {
        let painter = sketch.painter;
        let trace = &result.trace;
        if let Some((journey, stage)) = self.walk {
            if let Some(leg) = journey.leg(stage) {
                let ahead = leg.plan.iter().skip((stage.steps - leg.steps) as usize);
                paint_route(sketch, ahead.copied(), 0.6, palette::GOAL);
            }
            if let Some(trial) = journey.trials(stage).pop() {
                paint_route(sketch, trial.iter().map(|footstep| footstep.walker), 1.0, palette::PATH);
                self.frame(painter, trial[trial.len() - 1].walker);
            }
        } else if self.beat >= result.last_beat() {
            paint_route(sketch, trace.path.iter().copied(), 1.0, palette::PATH);
        } else if let Some(current) = trace.current(self.moment()) {
            paint_route(sketch, trace.way_back(self.moment()).into_iter(), 0.6, palette::GOAL);
            self.frame(painter, current.cell);
        }
    }

    fn frame(&self, painter: &Painter, cell: Cell) {
        let square = self.square(cell);
        let square = square.expand((4.0 - square.width() / 2.0).max(0.0));
        painter.rect_stroke(square, 1.0, Stroke::new(2.5, Color32::BLACK), StrokeKind::Middle);
    }
}

fn paint_route(sketch: &Sketch, cells: impl Iterator<Item = Cell>, weight: f32, fill: Rgb) {
    let width = weight * (sketch.zoom * 0.26).clamp(2.0, 5.0);
    sketch.route(cells.map(|cell| middle(cell).into()), width, colour(fill));
}
