//! The numbers in a pane's cells.

use bevy_egui::egui::{Align2, FontId, Painter, vec2};
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::Question;
use ecosphere_search::search::Node;

use super::Picture;
use crate::app::common::theme;

/// Points to a cell, from which one number fits in it, and from which all three do.
const RISE_ZOOM: f32 = 15.0;
pub const NUMBER_ZOOM: f32 = 44.0;

impl Picture<'_> {
    /// Last of all, so that no path hides them.
    pub fn paint_numbers(&self, painter: &Painter) {
        if self.walk.is_some() && !self.is_heat && self.camera.zoom >= RISE_ZOOM {
            self.region().cells().for_each(|cell| self.paint_estimate(painter, cell));
        }
        if self.camera.zoom < NUMBER_ZOOM {
            if self.camera.zoom >= RISE_ZOOM && !self.is_heat {
                self.region().cells().for_each(|cell| self.paint_closings(painter, cell));
            }
            return;
        }
        for cell in self.region().cells() {
            let square = self.square(cell).shrink(3.0);
            let size = (self.camera.zoom * 0.2).round();
            let ink = theme::ink_on(self.colour(cell));
            let write = |corner: Align2, size, number: Option<f64>| {
                let text = number.map(|number| format!("{number:.1}")).unwrap_or_default();
                painter.text(corner.pos_in_rect(&square), corner, text, FontId::proportional(size), ink);
            };
            let (top, left, right) = match (self.heat(cell), self.node(cell)) {
                (Some((estimate, truth)), _) => (estimate, Some(truth), None),
                (None, Some(Node { f, g, h, .. })) if !self.is_heat => (f, Some(g), Some(h)),
                _ => continue,
            };
            write(Align2::LEFT_TOP, size + 3.0, Some(top));
            write(Align2::LEFT_BOTTOM, size, left);
            write(Align2::RIGHT_BOTTOM, size, right);
        }
    }

    /// A walker's estimate, where it has risen, or close up wherever it is.
    fn paint_estimate(&self, painter: &Painter, cell: Cell) {
        let is_close = self.camera.zoom >= NUMBER_ZOOM;
        if let Some(estimate) = self.estimate(cell).filter(|_| is_close || self.rise(cell).is_some()) {
            let font = FontId::proportional((self.camera.zoom * 0.5).round().min(14.0));
            let text = format!("{estimate:.*}", usize::from(is_close));
            painter.text(
                self.square(cell).center(),
                Align2::CENTER_CENTER,
                text,
                font,
                theme::ink_on(self.colour(cell)),
            );
        }
    }

    /// How often a tour has closed the cell. It is in a corner, clear of the path, and leaves the ends their names.
    fn paint_closings(&self, painter: &Painter, cell: Cell) {
        let times = self.closings(cell);
        let is_an_end =
            |question: &Question| question.ends.contains(&cell) || question.more_goals.contains(&cell);
        if times > 0 && self.solved.is_some_and(|(solution, _)| !is_an_end(&solution.question)) {
            let font = FontId::proportional((0.4 * self.camera.zoom).round().clamp(9.0, 14.0));
            let corner = self.square(cell).left_top() + vec2(1.0, -1.0);
            painter.text(corner, Align2::LEFT_TOP, times, font, theme::ink_on(self.colour(cell)));
        }
    }
}
