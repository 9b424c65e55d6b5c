//! The colours of a search, the same in the lab and in its exports. They stay apart for colour-blind
//! readers.

pub use ecosphere_base::svg::Rgb;

use crate::grid::Ground;
use crate::search::Status;

pub const PAPER: Rgb = [0xf6, 0xf2, 0xe6];
pub const OPEN: Rgb = [0xff, 0xd9, 0x66];
pub const CLOSED: Rgb = [0xa9, 0xcf, 0xe8];
pub const PATH: Rgb = [0xd5, 0x4a, 0x00];
pub const START: Rgb = [0x00, 0x8a, 0x62];
pub const GOAL: Rgb = [0xa8, 0x2d, 0x7c];
pub const BARS: [Rgb; 2] = [[0x2f, 0x86, 0xbd], PATH];

pub const MARSH: Rgb = [0x7f, 0xbf, 0xb0];
pub const THICKET: Rgb = [0x5f, 0x8a, 0x45];

/// Costly ground shows through the colour of a status.
pub fn of_cell(ground: Ground, status: Status) -> Rgb {
    let own = match ground {
        Ground::Water => return [0x1f, 0x4e, 0x6e],
        Ground::Rock => return [0x45, 0x42, 0x3c],
        Ground::Open => PAPER,
        Ground::Marsh => MARSH,
        Ground::Thicket => THICKET,
    };
    let wash = match status {
        Status::Unseen => return own,
        Status::Open => OPEN,
        Status::Closed(_) => CLOSED,
    };
    if ground == Ground::Open { wash } else { [0, 1, 2].map(|channel| own[channel].midpoint(wash[channel])) }
}
