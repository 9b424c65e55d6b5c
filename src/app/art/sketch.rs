//! A piece of land in the game's look, drawn by egui: for the lab's maps, a route's card and the menu's pictures.

use bevy_egui::egui::{Color32, CornerRadius, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use ecosphere_search::grid::{Cell, Ground, Region};
use ecosphere_search::lab::palette::{self, Rgb};
use ecosphere_search::search::Status;
use itertools::Itertools;

use super::atlas::{Atlas, Sprite};
use crate::app::common::theme;

/// The greys of the boulders' pictures, and the blues of the world's water.
const STONE: Color32 = Color32::from_rgb(0xad, 0xa8, 0xa1);
const CLIFF: Color32 = Color32::from_rgb(0x6c, 0x66, 0x66);
const WATERLINE: Color32 = Color32::from_rgb(0x1d, 0x48, 0x5c);
const FOAM: Color32 = Color32::from_rgb(0x9c, 0xdc, 0xe0);

pub(crate) fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn colour_of_ground(ground: Ground) -> Color32 {
    colour(palette::of_cell(ground, Status::Unseen))
}

pub(crate) struct Sketch<'a> {
    pub painter: &'a Painter,
    pub atlas: &'a Atlas,
    /// Where the corner of cell 0,0 is on the screen.
    pub origin: Pos2,
    /// Points to a cell.
    pub zoom: f32,
}

/// Cells of one ground, side by side in a row.
struct Run {
    place: Rect,
    /// Which of its corners stick out: the top left and right, and the bottom left and right.
    corners: [bool; 4],
    /// Its ground does not go on below it.
    is_at_the_front: bool,
}

impl Sketch<'_> {
    pub fn point(&self, cells: impl Into<Pos2>) -> Pos2 {
        self.origin + cells.into().to_vec2() * self.zoom
    }

    /// All of it but the meadow, which is what lies under it.
    pub fn land(&self, region: Region, ground: &impl Fn(Cell) -> Ground) {
        for patch in [Ground::Marsh, Ground::Thicket] {
            let runs = self.runs(region, ground, patch);
            self.fill(&runs, 0.0, colour_of_ground(patch));
        }
        self.obstacles(region, ground);
        self.plants(region, ground);
    }

    /// Water and rock, outlined as the sprites are.
    pub fn obstacles(&self, region: Region, ground: &impl Fn(Cell) -> Ground) {
        let line = (0.06 * self.zoom).clamp(0.8, 2.5);
        let water = self.runs(region, ground, Ground::Water);
        self.fill(&water, line, WATERLINE);
        self.fill(&water, 0.0, colour_of_ground(Ground::Water));
        for run in water.iter().filter(|run| run.place.width() > 1.5 * self.zoom) {
            let start = run.place.left_center() + vec2(0.3 * run.place.width(), 0.0);
            self.painter.line_segment([start, start + vec2(0.5 * self.zoom, 0.0)], Stroke::new(line, FOAM));
        }

        let mut rock = self.runs(region, ground, Ground::Rock);
        self.fill(&rock, line, theme::INK);
        self.fill(&rock, 0.0, CLIFF);
        for top in rock.iter_mut().filter(|run| run.is_at_the_front) {
            top.place.max.y -= 0.36 * self.zoom;
        }
        self.fill(&rock, 0.0, STONE);
    }

    /// Reeds on marsh and bushes on thicket.
    pub fn plants(&self, region: Region, ground: &impl Fn(Cell) -> Ground) {
        for cell in region.cells() {
            let variant = u32::from(cell.x) * 7 + u32::from(cell.y) * 5;
            let sprite = match ground(cell) {
                Ground::Marsh => Sprite::reeds(variant),
                Ground::Thicket => Sprite::bush(variant),
                _ => continue,
            };
            let middle = [f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.42];
            self.sprite((sprite, Color32::WHITE), middle, 1.0);
        }
    }

    /// Its middle and its side are in cells.
    pub fn sprite(&self, picture: (Sprite, Color32), middle: impl Into<Pos2>, side: f32) {
        let place = Rect::from_center_size(self.point(middle), Vec2::splat(side * self.zoom));
        self.painter.add(self.atlas.shape(picture, place));
    }

    /// An outlined line through points that are in cells. Its width is in points.
    pub fn route(&self, way: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let points = way.into_iter().map(|point| self.point(point)).collect_vec();
        for (width, colour) in [(width + 2.0, theme::INK), (width, colour)] {
            let legs = points.windows(2).map(|leg| Shape::line_segment([leg[0], leg[1]], (width, colour)));
            self.painter.extend(legs);
            self.painter.extend(points.iter().map(|&joint| Shape::circle_filled(joint, width / 2.0, colour)));
        }
    }

    fn runs(&self, region: Region, ground: &impl Fn(Cell) -> Ground, wanted: Ground) -> Vec<Run> {
        let has = |x: i32, y: i32| {
            let cell = u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(|(x, y)| Cell::new(x, y));
            cell.is_some_and(|cell| region.contains(cell) && ground(cell) == wanted)
        };
        let places = region.cells().map(|cell| (i32::from(cell.x), i32::from(cell.y)));
        let alike = places.chunk_by(|&(x, y)| has(x, y).then(|| (y, has(x, y + 1))));
        let run = |(kind, mut cells): (Option<(i32, bool)>, itertools::Group<_, _, _>)| {
            let (y, goes_on_below) = kind?;
            let (first, _) = cells.next()?;
            let last = cells.last().map_or(first, |(x, _)| x);
            let sticks_out = |x, across, down| !has(x + across, y) && !has(x, y + down);
            Some(Run {
                place: Rect::from_min_max(
                    self.point(pos2(first as f32, y as f32)),
                    self.point(pos2(last as f32 + 1.0, y as f32 + 1.0)),
                ),
                corners: [(first, -1, -1), (last, 1, -1), (first, -1, 1), (last, 1, 1)]
                    .map(|(x, across, down)| sticks_out(x, across, down)),
                is_at_the_front: !goes_on_below,
            })
        };
        alike.into_iter().filter_map(run).collect()
    }

    /// They reach `margin` points beyond their cells.
    fn fill(&self, runs: &[Run], margin: f32, colour: Color32) {
        /// Points by which neighbours overlap, so that no seam shows between them.
        const OVERLAP: f32 = 0.5;
        let radius = (0.36 * self.zoom + margin) as u8;
        self.painter.extend(runs.iter().map(|run| {
            let [nw, ne, sw, se] = run.corners.map(|sticks_out| if sticks_out { radius } else { 0 });
            Shape::rect_filled(run.place.expand(margin + OVERLAP), CornerRadius { nw, ne, sw, se }, colour)
        }));
    }
}
