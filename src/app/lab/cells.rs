//! A pane's cells: their colours as one texture, and their numbers and arrows close up.

use bevy_egui::egui;
use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions,
    Vec2, pos2, vec2,
};
use ecosphere_search::grid::{Cell, Region, Size, Terrain};
use ecosphere_search::lab::palette;
use ecosphere_search::lab::palette::Rgb;
use ecosphere_search::search::{Moment, Node, Status};
use ecosphere_sim::model::scene::middle;

use super::solver::Solution;
use crate::app::common::theme;
use crate::app::view::camera::Camera;

/// Points to a cell, from which each detail shows.
const GRID_ZOOM: f32 = 9.0;
const ARROW_ZOOM: f32 = 12.0;
const NUMBER_ZOOM: f32 = 44.0;
/// Texels along a side. Past this a map is sampled.
const MOST_TEXELS: u16 = 1024;

pub(super) const EXACT: Rgb = [0xff, 0xff, 0xff];
pub(super) const TOO_LOW: Rgb = [0x2f, 0x74, 0xb5];
pub(super) const TOO_HIGH: Rgb = [0xe0, 0x4a, 0x10];

pub(super) fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// What one pane shows.
pub(super) struct Picture<'a> {
    /// As edited, which may be a moment ahead of the solution.
    pub terrain: &'a Terrain,
    pub solved: Option<(&'a Solution, usize)>,
    pub moment: Moment,
    pub is_heat: bool,
    pub camera: &'a Camera,
}

/// A pane's texture, and what it was made from.
#[derive(Default)]
pub(super) struct Texture {
    handle: Option<TextureHandle>,
    made_from: Option<(u64, Moment, bool, Region)>,
}

impl Picture<'_> {
    /// `is_current` says that the solution is for the terrain as it stands.
    pub fn paint(&self, painter: &Painter, texture: &mut Texture, is_current: bool) {
        let region = self.region();
        if region.size.area() == 0 {
            return;
        }
        let stride = region.size.width.max(region.size.height).div_ceil(MOST_TEXELS);
        let texels = Size::new(region.size.width.div_ceil(stride), region.size.height.div_ceil(stride));
        let made_from = self
            .solved
            .filter(|_| is_current)
            .map(|(solution, _)| (solution.number, self.moment, self.is_heat, region));
        if made_from.is_none() || texture.made_from != made_from {
            let cells = texels
                .cells()
                .map(|at| Cell::new(region.corner.x + at.x * stride, region.corner.y + at.y * stride));
            let image = ColorImage::new(
                [texels.width.into(), texels.height.into()],
                cells.map(|cell| self.colour(cell)).collect(),
            );
            match &mut texture.handle {
                Some(handle) => handle.set(image, TextureOptions::NEAREST),
                None => {
                    texture.handle = Some(painter.ctx().load_texture("pane", image, TextureOptions::NEAREST))
                }
            }
            texture.made_from = made_from;
        }
        let extent = vec2(texels.width.into(), texels.height.into()) * f32::from(stride) * self.camera.zoom;
        let area = Rect::from_min_size(self.square(region.corner).min, extent);
        painter.image(
            texture.handle.as_ref().map_or(egui::TextureId::default(), TextureHandle::id),
            area,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if self.camera.zoom >= GRID_ZOOM {
            let line = Stroke::new(1.0, Color32::from_black_alpha(60));
            painter.extend(
                (1..region.size.width).map(|x| {
                    Shape::vline(area.left() + f32::from(x) * self.camera.zoom, area.y_range(), line)
                }),
            );
            painter.extend(
                (1..region.size.height).map(|y| {
                    Shape::hline(area.x_range(), area.top() + f32::from(y) * self.camera.zoom, line)
                }),
            );
        }
        if self.camera.zoom >= ARROW_ZOOM {
            region.cells().for_each(|cell| self.paint_arrow(painter, cell));
        }
    }

    /// Last of all, so that no path hides them.
    pub fn paint_numbers(&self, painter: &Painter) {
        if self.camera.zoom < NUMBER_ZOOM {
            return;
        }
        for cell in self.region().cells() {
            let (square, size) = (self.square(cell).shrink(3.0), (self.camera.zoom * 0.2).round());
            let write = |corner: Align2, size, number: Option<f64>| {
                let text = number.map(|number| format!("{number:.1}")).unwrap_or_default();
                painter.text(
                    corner.pos_in_rect(&square),
                    corner,
                    text,
                    FontId::proportional(size),
                    Color32::BLACK,
                );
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

    pub fn square(&self, cell: Cell) -> Rect {
        Rect::from_center_size(
            self.camera.screen_from_world(middle(cell).into()),
            Vec2::splat(self.camera.zoom),
        )
    }

    pub fn node(&self, cell: Cell) -> Option<Node> {
        self.solved.and_then(|(solution, pane)| solution.panes[pane].trace.node(cell, self.moment))
    }

    pub fn status(&self, cell: Cell) -> Status {
        self.solved
            .map_or(Status::Unseen, |(solution, pane)| solution.panes[pane].trace.status(cell, self.moment))
    }

    /// The estimate and the true distance.
    pub fn estimate_and_truth(&self, cell: Cell) -> Option<(f64, f64)> {
        let (solution, pane) = self.solved?;
        Some((
            solution.question.panes[pane].estimate(cell, solution.question.ends[1]),
            solution.distances(pane).from(cell)?,
        ))
    }

    fn heat(&self, cell: Cell) -> Option<(f64, f64)> {
        self.is_heat.then(|| self.estimate_and_truth(cell)).flatten()
    }

    fn region(&self) -> Region {
        let seen = self.camera.visible();
        let (corner, end) = (Cell::new(seen.min.x as u16, seen.min.y as u16), seen.max.ceil());
        let size =
            Size::new((end.x as u16).saturating_sub(corner.x), (end.y as u16).saturating_sub(corner.y));
        self.terrain.size().clip(Region { corner, size })
    }

    fn colour(&self, cell: Cell) -> Color32 {
        let status = if self.is_heat { Status::Unseen } else { self.status(cell) };
        match self.heat(cell).filter(|_| self.terrain.is_open(cell)) {
            // The least overestimate must stand out from an exact one.
            Some((estimate, truth)) if estimate > truth + 1e-6 => colour(EXACT)
                .lerp_to_gamma(colour(TOO_HIGH), (0.35 + 1.5 * (estimate / truth - 1.0) as f32).min(1.0)),
            Some((estimate, truth)) => {
                colour(EXACT).lerp_to_gamma(colour(TOO_LOW), (1.0 - estimate / truth).max(0.0).sqrt() as f32)
            }
            None => colour(palette::of_cell(self.terrain.at(cell), status)),
        }
    }

    /// An arrow towards the parent, or on the heat map a slash through an overestimate.
    fn paint_arrow(&self, painter: &Painter, cell: Cell) {
        let (square, stroke) = (self.square(cell), Stroke::new(1.0, theme::fade(theme::INK, 0.75)));
        if self.heat(cell).is_some_and(|(estimate, truth)| estimate > truth + 1e-6) {
            painter.line_segment(
                [
                    square.shrink(square.width() * 0.35).left_bottom(),
                    square.shrink(square.width() * 0.35).right_top(),
                ],
                stroke,
            );
        } else if let Some(node) = self.node(cell).filter(|node| !self.is_heat && node.parent != cell) {
            let length = square.width() * if self.camera.zoom < NUMBER_ZOOM { 0.25 } else { 0.15 };
            let way = (self.square(node.parent).center() - square.center()).normalized() * length;
            let tip = square.center() + way;
            for tail in [-2.0 * way, -0.8 * way + 0.6 * way.rot90(), -0.8 * way - 0.6 * way.rot90()] {
                painter.line_segment([tip, tip + tail], stroke);
            }
        }
    }
}
