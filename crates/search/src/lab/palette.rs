//! The colours of a search, the same in the lab and in its exports. They stay apart for colour-blind
//! readers.

pub use ecosphere_base::svg::Rgb;

use crate::grid::{Ground, Surface, Terrain};
use crate::search::Status;

pub const MEADOW: Rgb = [0x8c, 0xb4, 0x5c];
pub const OPEN: Rgb = [0xff, 0xe4, 0x7a];
pub const CLOSED: Rgb = [0xa8, 0xdc, 0xfa];
/// What that shades from, on the screen, for the nodes that were closed longest ago.
pub const CLOSED_EARLY: Rgb = [0x96, 0xa4, 0xf4];
pub const PATH: Rgb = [0xd5, 0x4a, 0x00];
pub const START: Rgb = [0x10, 0x4a, 0x8c];
pub const GOAL: Rgb = [0xa8, 0x2d, 0x7c];
pub const BARS: [Rgb; 2] = [[0x2f, 0x86, 0xbd], PATH];

pub const MARSH: Rgb = [0x56, 0x98, 0x94];
pub const THICKET: Rgb = [0x44, 0x70, 0x38];

pub const REOPENED: Rgb = [0xe8, 0x8c, 0xb8];
/// An estimate that a walker has raised.
pub const LEARNED: Rgb = [0x6a, 0x3d, 0xb8];
pub const LANDMARK: Rgb = [0x2e, 0x21, 0x18];
const CHEAP: Rgb = [0xf4, 0xe6, 0xd0];
const DEAR: Rgb = [0x6b, 0x42, 0x1c];

/// Costly ground shows through the colour of a status.
#[inline]
pub fn of_cell(surface: impl Into<Surface>, status: Status) -> Rgb {
    let surface = surface.into();
    let own = match surface {
        Surface::Of(Ground::Water) => return [0x2c, 0x7c, 0xac],
        Surface::Of(Ground::Rock) => return [0x45, 0x42, 0x3c],
        Surface::Of(Ground::Open) => MEADOW,
        Surface::Of(Ground::Marsh) => MARSH,
        Surface::Of(Ground::Thicket) => THICKET,
        Surface::Priced(price) => match libm::log10(price.cost()) {
            decades @ ..0.0 => blend(MEADOW, CHEAP, 0.4 + 0.6 * -decades),
            decades => blend(MEADOW, DEAR, 0.1 + 0.85 * (decades / 2.0).sqrt()),
        },
    };
    let wash = match status {
        Status::Unseen => return own,
        Status::Open => OPEN,
        Status::Closed(_) => CLOSED,
        Status::ClosedAgain(_) => REOPENED,
    };
    if surface == Surface::FLOOR {
        wash
    } else {
        [0, 1, 2].map(|channel| own[channel].midpoint(wash[channel]))
    }
}

/// `share` of the way from one colour to the other.
#[inline]
pub fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|channel| (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share) as u8)
}

/// The names and colours of a map's costly ground. Of many prices it has the lowest and the highest.
pub fn costs_on(terrain: &Terrain) -> impl Iterator<Item = (String, Rgb)> {
    const MOST_PRICES: usize = 4;
    let grounds = Ground::COSTLY.into_iter().filter(|&ground| terrain.has(ground)).map(Surface::Of);
    let mut prices: Vec<_> = terrain.prices().take(MOST_PRICES + 1).collect();
    if prices.len() > MOST_PRICES {
        prices.truncate(1);
        prices.extend(terrain.prices().next_back());
    }
    let surfaces = grounds.chain(prices.into_iter().map(Surface::Priced));
    surfaces.map(|surface| (surface.to_string(), of_cell(surface, Status::Unseen)))
}
