//! What shows on a pane's cells as the camera comes near: the grid, obstacles, plants, signs and arrows.

use bevy_egui::egui::{Color32, Painter, Pos2, Stroke};
use ecosphere_search::grid::{Cell, Ground, Region, Surfaces};
use ecosphere_search::lab::palette;
use ecosphere_search::search::Status;

use super::{NUMBER_ZOOM, Picture};
use crate::app::art::sketch::{Sketch, colour};
use crate::app::common::theme;

/// Points to a cell, from which each detail shows.
const GRID_ZOOM: f32 = 9.0;
const PLANT_ZOOM: f32 = 11.0;
const HEAT_ARROW_ZOOM: f32 = 12.0;
const ARROW_ZOOM: f32 = 30.0;

const BRANCH: Color32 = Color32::from_rgb(0x3c, 0x44, 0xa8);

impl Picture<'_> {
    pub(super) fn paint_details(&self, sketch: &Sketch, region: Region) {
        if self.camera.zoom >= GRID_ZOOM {
            self.paint_grid(sketch.painter, region);
        }
        let known = |cell| if self.is_in_fog(cell) { Ground::Open } else { self.terrain.at(cell) };
        if self.is_outlined() {
            // With a margin, so that no outline shows at the edge of the view.
            sketch.obstacles(self.region_with_margin(1.0), &known);
        }
        if (PLANT_ZOOM..NUMBER_ZOOM).contains(&self.camera.zoom) && !self.is_heat {
            let unsearched =
                |cell| if self.status(cell) == Status::Unseen { known(cell) } else { Ground::Open };
            sketch.plants(region, &unsearched);
        }
        if self.is_outlined() && !self.is_heat {
            region.cells().for_each(|cell| self.paint_sign(sketch.painter, cell));
        }
        // A cell of a tour has a parent for each of its states, and shows their count instead.
        if self.is_a_tour() && !self.is_heat && self.camera.zoom < NUMBER_ZOOM {
            return;
        }
        if self.camera.zoom >= if self.is_heat { HEAT_ARROW_ZOOM } else { ARROW_ZOOM } {
            region.cells().for_each(|cell| self.paint_arrow(sketch.painter, cell));
        } else if self.is_outlined() && !self.is_heat {
            region.cells().for_each(|cell| self.paint_branch(sketch.painter, cell));
        }
    }

    fn paint_grid(&self, painter: &Painter, region: Region) {
        let zoom = self.camera.zoom;
        let area = self.on_screen(region);
        let stroke = Stroke::new(1.0, Color32::from_black_alpha(44));
        for x in 1..region.size.width {
            painter.vline(area.left() + f32::from(x) * zoom, area.y_range(), stroke);
        }
        for y in 1..region.size.height {
            painter.hline(area.x_range(), area.top() + f32::from(y) * zoom, stroke);
        }
    }

    /// A line to the parent. Together they are the tree that the search has grown.
    fn paint_branch(&self, painter: &Painter, cell: Cell) {
        let Some(node) = self.node(cell) else { return };
        let stroke = Stroke::new((0.09 * self.camera.zoom).max(1.0), theme::fade(BRANCH, 0.7));
        painter.line_segment([cell, node.parent].map(|end| self.square(end).center()), stroke);
    }

    /// So that its colour is not all that tells how a cell stands.
    fn paint_sign(&self, painter: &Painter, cell: Cell) {
        let middle = self.square(cell).shrink(0.3 * self.camera.zoom);
        let stroke = Stroke::new(1.0, theme::INK);
        match self.status(cell) {
            Status::Open => _ = painter.circle_stroke(middle.center(), middle.width() / 2.0, stroke),
            Status::ClosedAgain(_) => {
                painter.line_segment([middle.left_top(), middle.right_bottom()], stroke);
                painter.line_segment([middle.left_bottom(), middle.right_top()], stroke);
            }
            Status::Unseen | Status::Closed(_) => {}
        }
    }

    /// An arrow towards the parent. The heat map has a slash through an overestimate, and an arrow along a
    /// step that is not consistent.
    fn paint_arrow(&self, painter: &Painter, cell: Cell) {
        let square = self.square(cell);
        let stroke = Stroke::new(1.0, theme::fade(theme::INK, 0.75));
        if self.heat(cell).is_some_and(|(estimate, truth)| estimate > truth + 1e-6) {
            let middle = square.shrink(square.width() * 0.35);
            painter.line_segment([middle.left_bottom(), middle.right_top()], stroke);
        }
        let arrow = |centre: Pos2, towards: Cell, length: f32, stroke: Stroke| {
            let way =
                (self.square(towards).center() - square.center()).normalized() * length * square.width();
            for tail in [-2.0 * way, -0.8 * way + 0.6 * way.rot90(), -0.8 * way - 0.6 * way.rot90()] {
                painter.line_segment([centre + way, centre + way + tail], stroke);
            }
        };
        if let Some(next) = self.broken_step(cell).and_then(|breach| breach.bound.next()) {
            let between = square.center().lerp(self.square(next).center(), 0.5);
            arrow(
                between,
                next,
                0.24,
                Stroke::new((square.width() / 14.0).clamp(1.0, 3.0), colour(palette::GOAL)),
            );
        } else if let Some(node) = self.node(cell).filter(|node| !self.is_heat && node.parent != cell) {
            arrow(
                square.center(),
                node.parent,
                if self.camera.zoom < NUMBER_ZOOM { 0.25 } else { 0.15 },
                stroke,
            );
        }
    }
}
