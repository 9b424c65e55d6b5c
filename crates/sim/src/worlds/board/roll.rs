//! Which cells are taken, so that listing them in order costs as many steps as there are, however large the
//! board.

use ecosphere_base::bits::ones;
use ecosphere_search::grid::{Cell, Size};

/// The order in which a world reads its board, from the top left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    ByRow,
    ByColumn,
}

/// A bit for each cell of each line, which is a row or a column.
pub(super) struct Roll {
    reading: Reading,
    words_in_a_line: usize,
    words: Vec<u64>,
    /// For each line, a bit for each of its words that has any.
    lines: Vec<u64>,
}

const _: () = assert!(Size::MAX_SIDE as u32 <= u64::BITS * u64::BITS);

impl Roll {
    pub fn new(Size { width, height }: Size, reading: Reading) -> Self {
        let (lines, length) = if reading == Reading::ByRow { (height, width) } else { (width, height) };
        let lines = usize::from(lines);
        let words_in_a_line = usize::from(length).div_ceil(64);
        Self { reading, words_in_a_line, words: vec![0; lines * words_in_a_line], lines: vec![0; lines] }
    }

    /// Notes that a cell has been taken, or left.
    #[inline]
    pub fn flip(&mut self, cell: Cell) {
        let Cell { x: place, y: line } = self.upright(cell);
        let line = usize::from(line);
        let word = usize::from(place / 64);
        let bits = &mut self.words[line * self.words_in_a_line + word];
        *bits ^= 1 << (place % 64);
        self.lines[line] = self.lines[line] & !(1 << word) | u64::from(*bits != 0) << word;
    }

    #[inline]
    pub fn each(&self, mut visit: impl FnMut(Cell)) {
        for ((line, &in_use), words) in (0..).zip(&self.lines).zip(self.words.chunks(self.words_in_a_line)) {
            for word in ones(in_use) {
                for bit in ones(words[word]) {
                    visit(self.upright(Cell::new((word * 64 + bit) as u16, line)));
                }
            }
        }
    }

    /// Turns columns into rows, or back.
    #[inline]
    fn upright(&self, cell: Cell) -> Cell {
        if self.reading == Reading::ByRow { cell } else { Cell::new(cell.y, cell.x) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_lists_the_taken_cells_in_reading_order() {
        let listed = |reading| {
            let mut roll = Roll::new(Size::new(4096, 70), reading);
            let mut cells = Vec::new();
            for (x, y) in [(4095, 0), (3, 69), (64, 0), (9, 9), (3, 2), (9, 9)] {
                roll.flip(Cell::new(x, y));
            }
            roll.each(|cell| cells.push((cell.x, cell.y)));
            cells
        };
        assert_eq!(listed(Reading::ByRow), [(64, 0), (4095, 0), (3, 2), (3, 69)]);
        assert_eq!(listed(Reading::ByColumn), [(3, 2), (3, 69), (64, 0), (4095, 0)]);
    }
}
