//! The pictures on the menu's cards. Each is a little map, with the game's own sprites on it.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, vec2};
use ecosphere_search::grid::{Areas, Cell, Ground, Size};
use ecosphere_search::lab::palette;
use ecosphere_sim::model::Art;
use ecosphere_sim::model::scene::{Point, middle};

use crate::app::art::atlas::{Atlas, Badge, Sprite};
use crate::app::art::sketch::{self, Sketch};
use crate::app::common::theme;

const SIZE: Size = Size { width: 14, height: 8 };

/// Sun and shade on the meadow.
const PATCHES: [(Color32, Point); 4] = [
    (Color32::from_rgb(0xc4, 0xd0, 0x68), [4.5, 3.0]),
    (Color32::from_rgb(0xb8, 0xcc, 0x60), [10.5, 4.5]),
    (Color32::from_rgb(0x40, 0x78, 0x38), [0.5, 7.5]),
    (Color32::from_rgb(0x40, 0x78, 0x38), [13.5, 0.0]),
];
/// Cells. What is no larger floats, and has no shadow.
const LARGEST_MARK: f32 = 1.5;

const COW: Sprite = Sprite::of(Art::Cow, 0, 0);
const GRAZING_COW: Sprite = Sprite::of(Art::Cow, 0, 8);
const RUNNING_COW: Sprite = Sprite::of(Art::Cow, 0, 5);
const TIGER: Sprite = Sprite::of(Art::Tiger, 0, 11);
const STALKING_TIGER: Sprite = Sprite::of(Art::Tiger, 0, 12);
const RUNNING_TIGER: Sprite = Sprite::of(Art::Tiger, 0, 5);
const RIVAL: Sprite = Sprite::of(Art::BlueTiger, 0, 6);
const TUFT: Sprite = Sprite::of(Art::Grass, 0, 3);

pub(super) struct Diorama {
    /// `~` is water, `#` rock, `m` marsh, `t` thicket and `,` a tuft. A search has closed `c` and opened `o`.
    map: [&'static str; SIZE.height as usize],
    routes: &'static [(Color32, &'static [Point])],
    /// Each with its middle and its side, in cells, from the back to the front.
    cast: &'static [(Sprite, Point, f32)],
}

pub(super) const WILDS: Diorama = Diorama {
    map: [
        "tt..,...~~..##",
        "ttt.....~~...#",
        "t...,..~~.,...",
        ".,....~~~.....",
        "......~~...,..",
        "..,..m~~......",
        "....mm~~~..,..",
        ",...mmm~~.....",
    ],
    routes: &[],
    cast: &[
        (Sprite::tree(0), [1.6, 1.4], 3.6),
        (GRAZING_COW, [10.6, 2.2], 2.4),
        (COW, [12.4, 4.0], 2.0),
        (STALKING_TIGER, [3.0, 4.6], 3.2),
        (GRAZING_COW, [10.8, 5.8], 2.9),
    ],
};

pub(super) const HUNT: Diorama = Diorama {
    map: [
        "..,....tt...,.",
        ".......ttt....",
        "..............",
        ",............,",
        "..............",
        "..............",
        "...,......,.##",
        "t......,...###",
    ],
    routes: &[(theme::HUNTER, &[[4.0, 5.7], [7.5, 5.7], [10.0, 4.9]])],
    cast: &[
        (RUNNING_COW, [10.8, 3.6], 3.8),
        (Sprite::badge(Badge::Fleeing), [11.8, 1.2], 1.5),
        (RUNNING_TIGER, [3.9, 4.0], 5.6),
    ],
};

pub(super) const ISLAND: Diorama = Diorama {
    map: [
        "~~~~~~~~~~~~~~",
        "~~~~..,...~~~~",
        "~~...,...tt.~~",
        "~..,......t..~",
        "~......,.....~",
        "~~..,.....,.~~",
        "~~~~...,..~~~~",
        "~~~~~~~~~~~~~~",
    ],
    routes: &[],
    cast: &[
        (Sprite::ACACIA, [7.2, 1.9], 3.8),
        (TIGER, [3.6, 3.4], 2.6),
        (COW, [7.2, 5.3], 1.6),
        (GRAZING_COW, [9.6, 4.5], 2.6),
    ],
};

pub(super) const SEARCH: Diorama = Diorama {
    map: [
        "....ooooooo...",
        "..ooccccccco..",
        ".occccc#occco.",
        "occcccc#.occo.",
        "occcccc#..oc..",
        "occcccc#..,...",
        ".oocccc#......",
        "...oooo#...,..",
    ],
    routes: &[(theme::HUNTER, &[[2.5, 4.5], [3.5, 4.5], [6.5, 1.5], [8.5, 1.5], [11.5, 4.5]])],
    cast: &[
        (TIGER, [2.2, 4.2], 3.0),
        (Sprite::badge(Badge::Thinking), [2.8, 2.0], 1.5),
        (COW, [12.0, 4.6], 2.8),
    ],
};

pub(super) const ARENA: Diorama = Diorama {
    map: [
        "##..,......###",
        "#............#",
        ".....mmmm.....",
        "....mmmmmm....",
        ",....mmmm.....",
        "..............",
        "#..........,.#",
        "###....,....##",
    ],
    routes: &[
        (theme::PREY, &[[3.0, 2.7], [11.0, 4.3]]),
        (theme::HUNTER, &[[6.0, 6.4], [9.5, 6.4], [11.5, 4.6]]),
    ],
    cast: &[(RIVAL, [3.2, 2.0], 3.2), (RUNNING_COW, [12.0, 3.7], 2.8), (RUNNING_TIGER, [6.2, 5.5], 3.4)],
};

pub(super) const HERD: Diorama = Diorama {
    map: [
        "t..,.....,..~~",
        "t............~",
        "..............",
        "......,.......",
        ".,...........,",
        "..............",
        "....,.......tt",
        "##.......,.ttt",
    ],
    routes: &[],
    cast: &[
        (RUNNING_COW, [7.6, 2.2], 2.6),
        (Sprite::badge(Badge::Birth), [11.6, 1.6], 1.3),
        (RUNNING_COW, [11.2, 3.7], 3.0),
        (RUNNING_TIGER, [2.8, 4.0], 3.6),
        (RUNNING_COW, [7.8, 5.5], 3.0),
    ],
};

impl Diorama {
    /// Cells.
    pub const WIDTH: f32 = SIZE.width as f32;
    pub const HEIGHT: f32 = SIZE.height as f32;

    pub fn paint(&self, painter: &Painter, place: Rect, atlas: &Atlas) {
        let sketch = Sketch { painter, atlas, origin: place.min, zoom: place.width() / Self::WIDTH };
        painter.rect_filled(place, 0.0, sketch::colour_of_ground(Ground::Open));
        for (tint, middle) in PATCHES {
            sketch.sprite((Sprite::GLOW, theme::fade(tint, 0.55)), middle, 9.0);
        }
        for cell in SIZE.cells() {
            let square = Rect::from_center_size(sketch.point(middle(cell)), [0.92 * sketch.zoom; 2].into());
            match self.symbol(cell) {
                b',' => sketch.sprite((TUFT, Color32::WHITE), middle(cell), 1.5),
                b'c' => _ = painter.rect_filled(square, 3.0, sketch::colour(palette::CLOSED)),
                b'o' => _ = painter.rect_filled(square, 3.0, sketch::colour(palette::OPEN)),
                _ => {}
            }
        }
        sketch.land(SIZE.whole(), &|cell| self.ground(cell));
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

    fn symbol(&self, cell: Cell) -> u8 {
        self.map[usize::from(cell.y)].as_bytes()[usize::from(cell.x)]
    }

    fn ground(&self, cell: Cell) -> Ground {
        match self.symbol(cell) {
            b'~' => Ground::Water,
            b'#' => Ground::Rock,
            b'm' => Ground::Marsh,
            b't' => Ground::Thicket,
            _ => Ground::Open,
        }
    }
}
