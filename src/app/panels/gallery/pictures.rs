//! The pictures on the menu's cards, put together from the game's own sprites.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};
use ecosphere_search::grid::Ground;
use ecosphere_sim::model::Art;
use ecosphere_sim::model::scene::Point;

use crate::app::art::atlas::{Atlas, Badge, Sprite};
use crate::app::art::sketch::{self, Sketch};
use crate::app::common::theme;
use crate::app::view::stage::quirks;

const SUN: Color32 = Color32::from_rgb(0xd0, 0xd4, 0x70);
const SHADE: Color32 = Color32::from_rgb(0x2c, 0x60, 0x30);
const NIGHT: Color32 = Color32::from_rgb(0x12, 0x10, 0x48);
const BRANCH: Color32 = Color32::from_rgb(0xb4, 0xc4, 0xff);
/// Of a pond from the outside in, each with the cells by which it reaches past the shore.
const RINGS: [(Color32, f32); 5] = [
    (Color32::from_rgb(0xe8, 0xd4, 0x9c), 0.55),
    (Color32::from_rgb(0x29, 0x5c, 0x6b), 0.07),
    (Color32::from_rgb(0xd8, 0xf0, 0xec), 0.0),
    (Color32::from_rgb(0x61, 0xc2, 0xc4), -0.14),
    (Color32::from_rgb(0x48, 0xa4, 0xbc), -0.9),
];
const TUFTS: u64 = 26;
/// Cells. What is no larger floats, and has no shadow.
const LARGEST_MARK: f32 = 1.5;

const COW: Sprite = Sprite::of(Art::Cow, 0, 0);
const GRAZING_COW: Sprite = Sprite::of(Art::Cow, 0, 8);
const RUNNING_COW: Sprite = Sprite::of(Art::Cow, 0, 5);
const TIGER: Sprite = Sprite::of(Art::Tiger, 0, 11);
const STALKING_TIGER: Sprite = Sprite::of(Art::Tiger, 0, 12);
const RUNNING_TIGER: Sprite = Sprite::of(Art::Tiger, 0, 5);
const RIVAL: Sprite = Sprite::of(Art::BlueTiger, 0, 6);

/// Places and sizes are in cells.
pub(super) struct Diorama {
    /// Wide, soft spots of colour on the meadow.
    patches: &'static [(Color32, Point)],
    /// Discs of water that run together, each with its radius.
    ponds: &'static [(Point, f32)],
    /// Of a search. Each ends in a spark.
    branches: &'static [&'static [Point]],
    routes: &'static [(Color32, &'static [Point])],
    /// Each with its middle and its side, from the back to the front.
    cast: &'static [(Sprite, Point, f32)],
}

const MEADOW: Diorama = Diorama {
    patches: &[(SUN, [4.5, 3.5]), (SUN, [10.0, 4.5]), (SHADE, [0.0, 8.0]), (SHADE, [14.0, 0.0])],
    ponds: &[],
    branches: &[],
    routes: &[],
    cast: &[],
};

pub(super) const WILDS: Diorama = Diorama {
    ponds: &[([7.6, 8.6], 2.2), ([5.6, 8.6], 1.6), ([9.6, 9.0], 1.8)],
    cast: &[
        (Sprite::tree(1), [0.8, 1.2], 4.2),
        (Sprite::tree(0), [3.2, 1.0], 3.8),
        (GRAZING_COW, [9.4, 2.0], 2.4),
        (COW, [12.2, 2.8], 2.0),
        (STALKING_TIGER, [3.4, 4.3], 3.4),
        (Sprite::bush(0), [1.4, 5.6], 2.6),
        (GRAZING_COW, [11.0, 5.0], 3.0),
        (Sprite::reeds(1), [4.4, 6.9], 2.0),
    ],
    ..MEADOW
};

pub(super) const HUNT: Diorama = Diorama {
    routes: &[(theme::HUNTER, &[[4.0, 5.7], [7.5, 5.7], [10.0, 4.9]])],
    cast: &[
        (Sprite::bush(1), [7.6, 0.8], 2.2),
        (RUNNING_COW, [10.8, 3.6], 3.8),
        (Sprite::badge(Badge::Fleeing), [11.8, 1.2], 1.5),
        (RUNNING_TIGER, [3.9, 4.0], 5.6),
        (Sprite::rock(0), [13.0, 7.0], 2.6),
    ],
    ..MEADOW
};

pub(super) const ISLAND: Diorama = Diorama {
    ponds: &[
        ([-1.4, 1.5], 3.0),
        ([-1.4, 6.0], 3.2),
        ([3.0, 9.6], 3.0),
        ([7.5, 10.4], 3.2),
        ([12.0, 9.4], 3.0),
        ([15.4, 5.5], 3.0),
        ([14.8, 0.5], 3.0),
        ([10.0, -2.6], 3.2),
        ([3.5, -2.4], 3.2),
    ],
    cast: &[
        (Sprite::ACACIA, [7.0, 1.9], 3.8),
        (TIGER, [3.9, 3.4], 2.6),
        (GRAZING_COW, [9.8, 3.9], 2.6),
        (COW, [7.2, 5.3], 1.7),
    ],
    ..MEADOW
};

pub(super) const SEARCH: Diorama = Diorama {
    patches: &[
        (NIGHT, [3.0, 4.0]),
        (NIGHT, [4.5, 5.0]),
        (NIGHT, [5.5, 3.0]),
        (NIGHT, [8.5, 2.5]),
        (NIGHT, [3.0, 3.0]),
    ],
    branches: &[
        &[[2.4, 4.8], [1.6, 6.0], [0.7, 6.4]],
        &[[2.4, 4.8], [3.6, 5.4], [4.6, 6.4], [5.7, 7.2]],
        &[[3.6, 5.4], [3.4, 6.9]],
        &[[3.6, 5.4], [5.4, 5.5]],
        &[[4.2, 3.8], [5.5, 4.2]],
        &[[4.2, 3.8], [4.0, 2.2], [3.3, 1.0]],
        &[[5.4, 2.4], [5.1, 0.8]],
        &[[6.6, 1.6], [7.0, 0.5]],
        &[[8.4, 1.6], [9.5, 0.7]],
        &[[9.6, 2.7], [11.0, 2.0]],
        &[[9.6, 2.7], [9.4, 4.2]],
    ],
    routes: &[(
        theme::HUNTER,
        &[[2.4, 4.8], [4.2, 3.8], [5.4, 2.4], [6.6, 1.6], [8.4, 1.6], [9.6, 2.7], [11.6, 5.2]],
    )],
    cast: &[
        (Sprite::rock(1), [7.4, 3.6], 2.8),
        (Sprite::rock(0), [7.6, 5.8], 3.2),
        (TIGER, [2.0, 3.9], 3.0),
        (Sprite::badge(Badge::Thinking), [2.2, 1.7], 1.5),
        (COW, [12.0, 4.8], 2.8),
    ],
    ..MEADOW
};

pub(super) const ARENA: Diorama = Diorama {
    ponds: &[([6.6, 3.6], 0.9), ([7.7, 3.7], 1.0)],
    routes: &[
        (theme::PREY, &[[3.0, 2.7], [11.0, 4.3]]),
        (theme::HUNTER, &[[6.0, 6.6], [9.5, 6.6], [11.5, 4.6]]),
    ],
    cast: &[
        (RIVAL, [3.2, 2.0], 3.2),
        (Sprite::reeds(0), [6.2, 2.6], 1.8),
        (Sprite::reeds(2), [8.6, 2.8], 1.8),
        (RUNNING_COW, [12.0, 3.7], 2.8),
        (RUNNING_TIGER, [5.0, 5.7], 3.4),
    ],
    ..MEADOW
};

pub(super) const HERD: Diorama = Diorama {
    cast: &[
        (Sprite::tree(2), [1.0, 0.8], 3.8),
        (RUNNING_COW, [7.6, 2.2], 2.6),
        (Sprite::badge(Badge::Birth), [11.6, 1.6], 1.3),
        (RUNNING_COW, [11.2, 3.7], 3.0),
        (RUNNING_TIGER, [2.8, 4.4], 3.6),
        (RUNNING_COW, [7.8, 5.5], 3.0),
        (Sprite::bush(2), [13.0, 7.2], 2.6),
    ],
    ..MEADOW
};

impl Diorama {
    pub const WIDTH: f32 = 14.0;
    pub const HEIGHT: f32 = 8.0;

    pub fn paint(&self, painter: &Painter, place: Rect, atlas: &Atlas) {
        let sketch = Sketch { painter, atlas, origin: place.min, zoom: place.width() / Self::WIDTH };
        painter.rect_filled(place, 0.0, sketch::colour_of_ground(Ground::Open));
        self.paint_ground(&sketch);
        for way in self.branches {
            let points: Vec<Pos2> = way.iter().map(|point| sketch.point(point)).collect();
            painter.line(points.clone(), Stroke::new(1.6, BRANCH));
            painter.circle_filled(points[points.len() - 1], 2.6, theme::GOLD);
        }
        for &(colour, way) in self.routes {
            sketch.route(way.iter().map(Pos2::from), 3.0, colour);
        }
        for &(sprite, middle, side) in self.cast {
            if side > LARGEST_MARK {
                let feet = sketch.point([middle[0], middle[1] + 0.34 * side]);
                let shadow = Rect::from_center_size(feet, vec2(0.85, 0.26) * side * sketch.zoom);
                painter.add(atlas.shape((Sprite::BLUR, Color32::from_black_alpha(110)), shadow));
            }
            sketch.sprite((sprite, Color32::WHITE), middle, side);
        }
    }

    fn paint_ground(&self, sketch: &Sketch) {
        for tuft in 0..TUFTS {
            let [across, down, ..] = quirks(tuft);
            let middle = [(across + 1.0) * Self::WIDTH / 2.0, (down + 1.0) * Self::HEIGHT / 2.0];
            sketch.sprite(
                (Sprite::of(Art::Grass, 0, 3 + 4 * (tuft % 2) as u32), Color32::WHITE),
                middle,
                1.3,
            );
        }
        for &(tint, middle) in self.patches {
            sketch.sprite((Sprite::GLOW, theme::fade(tint, 0.6)), middle, 10.0);
        }
        for (colour, reach) in RINGS {
            for &(middle, radius) in self.ponds {
                sketch.painter.circle_filled(
                    sketch.point(middle),
                    (radius + reach).max(0.0) * sketch.zoom,
                    colour,
                );
            }
        }
    }
}
