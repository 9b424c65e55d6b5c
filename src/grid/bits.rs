//! The map packed to a bit a cell, so that one look-up says which steps a cell allows.

use super::{Cell, Direction, Directions, Size};

/// Which cells are open. A blocked border surrounds the map, so no reader checks for edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpenBits {
    bytes: Vec<u8>,
    /// Bytes a row.
    stride: usize,
}

impl OpenBits {
    pub fn all_blocked(size: Size) -> Self {
        // The spare byte lets `three_at` read two bytes at any column.
        let stride = (usize::from(size.width) + 2).div_ceil(8) + 1;
        Self { bytes: vec![0; stride * (usize::from(size.height) + 2)], stride }
    }

    pub fn set(&mut self, cell: Cell, open: bool) {
        let (x, y) = (usize::from(cell.x) + 1, usize::from(cell.y) + 1);
        let byte = &mut self.bytes[y * self.stride + x / 8];
        *byte = *byte & !(1 << (x % 8)) | u8::from(open) << (x % 8);
    }

    #[inline]
    pub fn steps_from(&self, cell: Cell) -> Directions {
        let first = usize::from(cell.y) * self.stride + usize::from(cell.x) / 8;
        let three_at = |row: usize| {
            let pair = &self.bytes[first + row * self.stride..][..2];
            usize::from(u16::from_le_bytes([pair[0], pair[1]]) >> (cell.x % 8) & 0b111)
        };
        Directions(STEPS_BY_SURROUNDINGS[three_at(0) | three_at(1) << 3 | three_at(2) << 6])
    }
}

/// The legal steps for each of the 512 patterns of a 3×3 block. A diagonal needs both cells beside
/// it open.
const STEPS_BY_SURROUNDINGS: [u8; 512] = {
    const fn is_open(block: usize, dx: i16, dy: i16) -> bool {
        block >> ((dy + 1) * 3 + dx + 1) & 1 == 1
    }
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * 8 {
        let (block, direction) = (entry / 8, entry % 8);
        let (dx, dy) = Direction::ALL[direction].offset();
        if is_open(block, dx, dy) && is_open(block, dx, 0) && is_open(block, 0, dy) {
            table[block] |= 1 << direction;
        }
        entry += 1;
    }
    table
};
