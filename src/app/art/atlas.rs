//! All the art in one texture. Each sheet of `assets/art` is rows of square frames.

use std::ops::Range;

use bevy::prelude::Resource;
use bevy_egui::egui;
use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{Color32, Image, Rect, TextureId, Vec2, pos2, vec2};
use ecosphere_base::wording::Named;
use ecosphere_sim::model::{Art, Shape};
use itertools::iproduct;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

/// Pixels along a frame's side.
const FRAME: u32 = 128;
/// Frames along the texture's side. WebGL2 promises no texture wider or taller than 2048 pixels.
const COLUMNS: u32 = 2048 / FRAME;

/// Frames in each row but a sheet's first: a walk and a run, seen from the front or the back.
const SHORT_ROW: u32 = 8;

struct Sheet {
    name: &'static str,
    columns: u32,
    rows: u32,
    source: &'static str,
    /// Colours of the source, each with the one that takes its place.
    dyes: &'static [(&'static str, &'static str)],
}

macro_rules! sheets {
    ($($name:literal: $columns:literal by $rows:literal $(in $dyes:ident)?),+ $(,)?) => {
        [$(Sheet {
            name: $name,
            columns: $columns,
            rows: $rows,
            source: include_str!(concat!("../../../assets/art/", $name, ".svg")),
            dyes: [$($dyes,)? &[]][0],
        }),+]
    };
}

/// For a tiger's fur, in the light and in the shade, and its paws in the shade.
const BLUE: &[(&str, &str)] =
    &[("#f5902a", "#6fb9f2"), ("#c4621b", "#3f80bf"), ("#d46c1c", "#4b90d0"), ("#dcc39c", "#c3d2de")];

/// The creatures come first, in the order of [`Art`].
const SHEETS: [Sheet; 18] = sheets![
    "grass": 12 by 1, "cow": 12 by 3, "tiger": 16 by 3, "rabbit": 12 by 1, "fox": 16 by 1, "sheep": 12 by 1,
    "wolf": 16 by 1, "fish": 4 by 1, "shark": 4 by 1, "ant": 4 by 1, "doodlebug": 4 by 1, "tiger": 16 by 3 in BLUE,
    "rock": 4 by 1, "marks": 8 by 1, "shapes": 11 by 1, "overgrowth": 8 by 1, "trees": 8 by 1, "reef": 3 by 1,
];
const ROCK: usize = Art::ALL.len();
const MARKS: usize = ROCK + 1;
const SHAPES: usize = ROCK + 2;
const OVERGROWTH: usize = ROCK + 3;
const TREES: usize = ROCK + 4;
const REEF: usize = ROCK + 5;

/// The number of each sheet's first frame, and then of frames in all. They follow each other with no gaps.
const FIRST_FRAMES: [u32; SHEETS.len() + 1] = {
    let mut firsts = [0; SHEETS.len() + 1];
    let mut sheet = 0;
    while sheet < SHEETS.len() {
        firsts[sheet + 1] = firsts[sheet] + SHEETS[sheet].frames_before(SHEETS[sheet].rows);
        sheet += 1;
    }
    firsts
};
const ROWS: u32 = FIRST_FRAMES[SHEETS.len()].div_ceil(COLUMNS);
const _: () = assert!(ROWS <= COLUMNS, "the art no longer fits in one texture");

/// The frames of `marks.svg`.
#[derive(Clone, Copy)]
pub(crate) enum Badge {
    Stalking,
    Hunting,
    Fleeing,
    Tired,
    Birth,
    Starved,
    Remains,
    Thinking,
}

/// One frame, by its number along the texture's rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite(pub u16);

impl Sprite {
    pub const DISC: Self = Self::shape(Shape::Circle);
    pub const BLUR: Self = Self::at(SHAPES, 0, 6);
    pub const RING: Self = Self::at(SHAPES, 0, 7);
    pub const TILE: Self = Self::at(SHAPES, 0, 8);
    pub const DROP: Self = Self::at(SHAPES, 0, 9);
    pub const GLOW: Self = Self::at(SHAPES, 0, 10);
    pub const ACACIA: Self = Self::at(TREES, 0, 3);

    pub const fn of(art: Art, row: u32, column: u32) -> Self {
        Self::at(art as usize, row, column)
    }

    pub const fn rock(variant: u32) -> Self {
        Self::at(ROCK, 0, variant % 4)
    }

    pub const fn bush(variant: u32) -> Self {
        Self::at(OVERGROWTH, 0, variant % 4)
    }

    pub const fn reeds(variant: u32) -> Self {
        Self::at(OVERGROWTH, 0, 4 + variant % 4)
    }

    pub const fn tree(variant: u32) -> Self {
        Self::at(TREES, 0, variant % 3)
    }

    pub const fn stubble(variant: u32) -> Self {
        Self::at(TREES, 0, 4 + variant % 2)
    }

    /// By its place among the reef's species.
    pub const fn reef_dweller(species: usize) -> Self {
        Self::at(REEF, 0, species as u32)
    }

    pub const fn badge(badge: Badge) -> Self {
        Self::at(MARKS, 0, badge as u32)
    }

    pub const fn shape(shape: Shape) -> Self {
        Self::at(SHAPES, 0, shape as u32)
    }

    const fn at(sheet: usize, row: u32, column: u32) -> Self {
        Self((FIRST_FRAMES[sheet] + SHEETS[sheet].frames_before(row) + column) as u16)
    }

    /// Its column and row in the texture.
    fn place(self) -> [u32; 2] {
        [u32::from(self.0) % COLUMNS, u32::from(self.0) / COLUMNS]
    }

    fn uv(self) -> Rect {
        let size = vec2(1.0 / COLUMNS as f32, 1.0 / ROWS as f32);
        let [column, row] = self.place();
        Rect::from_min_size(pos2(column as f32 * size.x, row as f32 * size.y), size)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Atlas {
    pub texture: TextureId,
}

impl Atlas {
    /// Whether the sheet also shows the creature coming towards the viewer and going away.
    pub fn has_front_and_back(art: Art) -> bool {
        SHEETS[art as usize].rows > 1
    }

    pub fn image(&self, (sprite, tint): (Sprite, Color32), size: f32) -> Image<'static> {
        Image::new(SizedTexture::new(self.texture, Vec2::splat(size))).uv(sprite.uv()).tint(tint)
    }

    pub fn shape(&self, (sprite, tint): (Sprite, Color32), place: Rect) -> egui::Shape {
        egui::Shape::image(self.texture, place, sprite.uv(), tint)
    }

    /// Draws every sheet.
    pub fn rasterise() -> Pixmap {
        let mut atlas = Pixmap::new(COLUMNS * FRAME, ROWS * FRAME).expect("the atlas has a size");
        for (number, sheet) in SHEETS.iter().enumerate() {
            let drawn = sheet.draw();
            let is_drawn = |&(row, column): &(u32, u32)| row == 0 || column < SHORT_ROW;
            for (row, column) in iproduct!(0..sheet.rows, 0..sheet.columns).filter(is_drawn) {
                let place = Sprite::at(number, row, column).place();
                for line in 0..FRAME {
                    let target = line_of(&atlas, place, line);
                    let source = line_of(&drawn, [column, row], line);
                    atlas.pixels_mut()[target].copy_from_slice(&drawn.pixels()[source]);
                }
            }
        }
        atlas
    }
}

/// The pixels of one line of the frame in this column and row.
fn line_of(picture: &Pixmap, [column, row]: [u32; 2], line: u32) -> Range<usize> {
    let start = ((row * FRAME + line) * picture.width() + column * FRAME) as usize;
    start..start + FRAME as usize
}

impl Sheet {
    const fn frames_before(&self, row: u32) -> u32 {
        if row == 0 { 0 } else { self.columns + (row - 1) * SHORT_ROW }
    }

    fn parse(&self) -> usvg::Tree {
        let source =
            self.dyes.iter().fold(self.source.to_owned(), |source, (old, new)| source.replace(old, new));
        let tree = usvg::Tree::from_str(&source, &usvg::Options::default(), &usvg::Resolvers::default());
        tree.unwrap_or_else(|error| panic!("{}.svg: {error}", self.name))
    }

    fn draw(&self) -> Pixmap {
        let mut pixels = Pixmap::new(self.columns * FRAME, self.rows * FRAME).expect("a sheet has a size");
        resvg::render(&self.parse(), Transform::identity(), &mut pixels.as_mut());
        pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheets_are_in_the_order_of_the_art_names_and_as_large_as_declared() {
        for (sheet, art) in SHEETS.iter().zip(Art::NAMES) {
            assert_eq!(sheet.name, art.trim_start_matches("blue_"));
        }
        for sheet in SHEETS {
            let size = sheet.parse().size();
            assert_eq!(size.width() as u32, sheet.columns * FRAME, "{}", sheet.name);
            assert_eq!(size.height() as u32, sheet.rows * FRAME, "{}", sheet.name);
        }
    }
}
