//! The colours of a pane's cells, as one texture.

use std::sync::Arc;

use bevy_egui::egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use ecosphere_search::grid::{Cell, Region, Size, Surface, Surfaces, Terrain};
use ecosphere_search::lab::palette::{self, Rgb};
use ecosphere_search::search::{Moment, Status};

use super::Picture;
use crate::app::art::sketch::colour;

/// Texels along a side. Past this a map is sampled.
const MOST_TEXELS: u16 = 1024;

pub const EXACT: Rgb = [0xff, 0xff, 0xff];
pub const TOO_LOW: Rgb = [0x2f, 0x74, 0xb5];
pub const TOO_HIGH: Rgb = [0xe0, 0x4a, 0x10];
pub const FOG: Rgb = [0x8e, 0x94, 0x92];

/// A pane's texture, and what it was made from.
#[derive(Default)]
pub struct Texture {
    handle: Option<TextureHandle>,
    made_from: Option<Contents>,
}

#[derive(PartialEq)]
struct Contents {
    terrain: Arc<Terrain>,
    solution: Option<u64>,
    beat: u32,
    is_heat: bool,
    is_outlined: bool,
    region: Region,
}

impl Picture<'_> {
    pub(super) fn paint_colours(&self, painter: &Painter, region: Region, texture: &mut Texture) {
        let stride = region.size.width.max(region.size.height).div_ceil(MOST_TEXELS);
        let texels = Size::new(region.size.width.div_ceil(stride), region.size.height.div_ceil(stride));
        let made_from = Some(self.contents(region));
        if texture.made_from != made_from {
            let cells = texels
                .cells()
                .map(|at| Cell::new(region.corner.x + at.x * stride, region.corner.y + at.y * stride));
            let image = ColorImage::new([texels.width.into(), texels.height.into()], self.colours(cells));
            match &mut texture.handle {
                Some(handle) => handle.set(image, TextureOptions::NEAREST),
                None => {
                    texture.handle = Some(painter.ctx().load_texture("pane", image, TextureOptions::NEAREST))
                }
            }
            texture.made_from = made_from;
        }
        let Some(handle) = &texture.handle else { return };
        let size = Size::new(texels.width * stride, texels.height * stride);
        let area = self.on_screen(Region { size, ..region });
        painter.image(handle.id(), area, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    }

    fn contents(&self, region: Region) -> Contents {
        Contents {
            terrain: self.terrain.clone(),
            solution: self.solved.map(|(solution, _)| solution.number),
            beat: self.beat,
            is_heat: self.is_heat,
            is_outlined: self.is_outlined(),
            region,
        }
    }

    fn colours(&self, cells: impl Iterator<Item = Cell>) -> Vec<Color32> {
        if self.is_heat || self.is_outlined() || self.walk.is_some() {
            return cells.map(|cell| self.colour(cell)).collect();
        }
        // A search from afar has a quarter of a million cells or more, so they are spared those tests.
        let trace = self.result().map(|result| &result.trace);
        let moment = self.moment();
        let status = |cell| trace.map_or(Status::Unseen, |trace| trace.status(cell, moment));
        cells.map(|cell| colour(as_searched(self.terrain.surface(cell), status(cell), moment))).collect()
    }

    pub(super) fn colour(&self, cell: Cell) -> Color32 {
        let status = if self.is_heat { Status::Unseen } else { self.status(cell) };
        match self.heat(cell).filter(|_| self.terrain.is_open(cell)) {
            // The least overestimate must stand out from an exact one.
            Some((estimate, truth)) if estimate > truth + 1e-6 => colour(EXACT)
                .lerp_to_gamma(colour(TOO_HIGH), (0.35 + 1.5 * (estimate / truth - 1.0) as f32).min(1.0)),
            Some((estimate, truth)) => {
                colour(EXACT).lerp_to_gamma(colour(TOO_LOW), (1.0 - estimate / truth).max(0.0).sqrt() as f32)
            }
            // It shows round the obstacle's rounded corners.
            None if self.is_outlined() && !self.terrain.is_open(cell) && !self.is_in_fog(cell) => {
                colour(palette::MEADOW)
            }
            None if self.walk.is_some() => colour(self.as_the_walker_knows(cell, status)),
            None => colour(as_searched(self.terrain.surface(cell), status, self.moment())),
        }
    }

    /// What the walker has not seen shows faintly through the fog.
    fn as_the_walker_knows(&self, cell: Cell, status: Status) -> Rgb {
        let mut own = palette::of_cell(self.terrain.surface(cell), status);
        if self.is_in_fog(cell) {
            own = palette::blend(own, FOG, if self.terrain.is_open(cell) { 0.35 } else { 0.8 });
        }
        match self.rise(cell).zip(self.estimate(cell)) {
            Some((rise, estimate)) => {
                palette::blend(own, palette::LEARNED, 0.45 + 0.45 * (rise / estimate).sqrt())
            }
            None => own,
        }
    }
}

/// What was closed long ago is darker, which shows how the search has spread.
#[inline]
fn as_searched(surface: Surface, status: Status, moment: Moment) -> Rgb {
    match status {
        Status::Closed(step) if surface == Surface::FLOOR => {
            let lateness = f64::from(step) / f64::from(moment.taken.max(1));
            palette::blend(palette::CLOSED_EARLY, palette::CLOSED, lateness.min(1.0))
        }
        _ => palette::of_cell(surface, status),
    }
}
