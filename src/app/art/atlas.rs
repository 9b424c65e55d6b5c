//! All the art in one texture. Each sheet of `assets/art` is rows of square frames.

use bevy::prelude::*;
use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{Color32, Image, Rect, TextureId, Vec2, pos2, vec2};
use ecosphere_sim::model::{Art, Shape};
use resvg::{tiny_skia, usvg};

/// Pixels along a frame's side.
const FRAME: u32 = 128;
const COLUMNS: u32 = 16;

macro_rules! sheets {
    ($($name:literal: $rows:literal),+ $(,)?) => {
        [$(($name, $rows, include_str!(concat!("../../../assets/art/", $name, ".svg")))),+]
    };
}

/// Each sheet's name, rows and source. The creatures come first, in the order of [`Art`].
const SHEETS: [(&str, u32, &str); 17] = sheets![
    "grass": 1, "cow": 3, "tiger": 3, "rabbit": 1, "fox": 1, "sheep": 1, "wolf": 1,
    "fish": 1, "shark": 1, "ant": 1, "doodlebug": 1, "rock": 1, "marks": 1, "shapes": 1, "overgrowth": 1,
    "trees": 1, "reef": 1,
];
const ROCK: usize = Art::ALL.len();
const MARKS: usize = ROCK + 1;
const SHAPES: usize = ROCK + 2;
const OVERGROWTH: usize = ROCK + 3;
const TREES: usize = ROCK + 4;
const REEF: usize = ROCK + 5;

/// The first row of each sheet, and then the number of rows in all.
const FIRST_ROWS: [u32; SHEETS.len() + 1] = {
    let mut rows = [0; SHEETS.len() + 1];
    let mut sheet = 0;
    while sheet < SHEETS.len() {
        rows[sheet + 1] = rows[sheet] + SHEETS[sheet].1;
        sheet += 1;
    }
    rows
};
const ROWS: u32 = FIRST_ROWS[SHEETS.len()];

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
        Self(((FIRST_ROWS[sheet] + row) * COLUMNS + column) as u16)
    }

    fn uv(self) -> Rect {
        let (number, size) = (u32::from(self.0), vec2(1.0 / COLUMNS as f32, 1.0 / ROWS as f32));
        Rect::from_min_size(
            pos2((number % COLUMNS) as f32 * size.x, (number / COLUMNS) as f32 * size.y),
            size,
        )
    }
}

#[derive(Resource, Default)]
pub(crate) struct Atlas {
    pub texture: TextureId,
}

impl Atlas {
    /// Whether the sheet also shows the creature coming towards the viewer and going away.
    pub fn has_front_and_back(art: Art) -> bool {
        SHEETS[art as usize].1 > 1
    }

    pub fn image(&self, (sprite, tint): (Sprite, Color32), size: f32) -> Image<'static> {
        Image::new(SizedTexture::new(self.texture, Vec2::splat(size))).uv(sprite.uv()).tint(tint)
    }

    /// Draws every sheet.
    pub fn rasterise() -> tiny_skia::Pixmap {
        let mut pixels = tiny_skia::Pixmap::new(COLUMNS * FRAME, ROWS * FRAME).expect("the atlas has a size");
        for ((name, _, source), row) in SHEETS.into_iter().zip(FIRST_ROWS) {
            let sheet = parse(name, source);
            resvg::render(
                &sheet,
                tiny_skia::Transform::from_translate(0.0, (row * FRAME) as f32),
                &mut pixels.as_mut(),
            );
        }
        pixels
    }
}

fn parse(name: &str, source: &str) -> usvg::Tree {
    let sheet = usvg::Tree::from_str(source, &usvg::Options::default(), &usvg::Resolvers::default());
    sheet.unwrap_or_else(|error| panic!("{name}.svg: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheets_are_in_the_order_of_the_art_names_and_as_tall_as_declared() {
        assert!(SHEETS.iter().map(|sheet| sheet.0).take(ROCK).eq(Art::NAMES.iter().copied()));
        for (name, rows, source) in SHEETS {
            let sheet = parse(name, source);
            assert_eq!(sheet.size().height() as u32, rows * FRAME, "{name}");
        }
    }
}
