//! The map packed to a bit a cell, so that one look-up says which steps a cell allows, and one word
//! scans dozens of cells of a row.

use super::{Cell, Direction, Directions, Size};

/// Blocked bits to the left of each row, so that a word can be read backwards from any column.
const MARGIN: usize = 64;
/// The bits of a word that are left after shifting it by up to 7, less one for the cell behind.
const SCANNED: usize = 56;

/// Which cells are open. A blocked border surrounds the map, so no reader checks for edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpenBits {
    bytes: Vec<u8>,
    /// Bytes a row. A read past a row's end lands in the margin of the next.
    stride: u16,
}

/// How far a straight line gets.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    /// Open cells that it passes, the last included.
    pub length: u16,
    /// Whether it stopped because a wall beside it ended, and not because one was in the way.
    pub is_corner: bool,
}

impl OpenBits {
    pub fn all_blocked(size: Size) -> Self {
        let stride = (MARGIN + usize::from(size.width)).div_ceil(8);
        Self { bytes: vec![0; stride * (usize::from(size.height) + 2) + 16], stride: stride as u16 }
    }

    pub fn set(&mut self, cell: Cell, open: bool) {
        let (x, y) = (usize::from(cell.x) + MARGIN, usize::from(cell.y) + 1);
        let byte = &mut self.bytes[y * usize::from(self.stride) + x / 8];
        *byte = *byte & !(1 << (x % 8)) | u8::from(open) << (x % 8);
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        let (x, y) = (usize::from(cell.x) + MARGIN, usize::from(cell.y) + 1);
        self.bytes[y * usize::from(self.stride) + x / 8] >> (x % 8) & 1 == 1
    }

    #[inline(always)]
    pub fn steps_from(&self, cell: Cell) -> Directions {
        let left = usize::from(cell.x) + MARGIN - 1;
        let [above, level, below] =
            self.words(left / 8, cell.y).map(|word| (word >> (left % 8) & 0b111) as usize);
        Directions(STEPS_BY_SURROUNDINGS[above | level << 3 | below << 6])
    }

    #[inline(always)]
    pub fn scan_forwards(&self, from: Cell) -> Scan {
        let mut passed = 0;
        loop {
            // Bit 0 is the cell that the line is on.
            let x = usize::from(from.x) + MARGIN + passed;
            let [above, level, below] = self.words(x / 8, from.y).map(|word| word >> (x % 8));
            let stops = (!level | above & !(above << 1) | below & !(below << 1)) & !1;
            let first = stops.trailing_zeros() as usize;
            if first <= SCANNED {
                let is_corner = level >> first & 1 == 1;
                return Scan { length: (passed + first - usize::from(!is_corner)) as u16, is_corner };
            }
            passed += SCANNED;
        }
    }

    #[inline(always)]
    pub fn scan_backwards(&self, from: Cell) -> Scan {
        const TOP: u64 = 1 << 63;
        let mut passed = 0;
        loop {
            // The top bit is the cell that the line is on.
            let x = usize::from(from.x) + MARGIN - passed;
            let [above, level, below] = self.words(x / 8 - 7, from.y).map(|word| word << (7 - x % 8));
            let stops = (!level | above & !(above >> 1) | below & !(below >> 1)) & !TOP;
            let first = stops.leading_zeros() as usize;
            if first <= SCANNED {
                let is_corner = level << first & TOP != 0;
                return Scan { length: (passed + first - usize::from(!is_corner)) as u16, is_corner };
            }
            passed += SCANNED;
        }
    }

    /// 64 bits from this byte on, of row `y` and the rows above and below it.
    #[inline(always)]
    fn words(&self, byte: usize, y: u16) -> [u64; 3] {
        // Sums of small numbers cannot overflow, which spares half of the bounds checks.
        let stride = usize::from(self.stride);
        let first = usize::from(y) * stride + usize::from(byte as u16);
        let rows = &self.bytes[..first + 2 * stride + 8];
        let word = |at: usize| rows[at..at + 8].try_into().map_or(0, u64::from_le_bytes);
        [word(first), word(first + stride), word(first + 2 * stride)]
    }
}

/// The legal steps for each of the 512 patterns of a 3×3 block. A diagonal needs both cells beside
/// it open.
static STEPS_BY_SURROUNDINGS: [u8; 512] = {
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
