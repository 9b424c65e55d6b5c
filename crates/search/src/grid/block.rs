//! A cell and its eight neighbours, in an array that is laid out row by row.

use std::ops::Range;

use super::Direction;

#[derive(Clone, Copy)]
pub struct Block {
    /// The array's width. It is a small number, so that no sum overflows and the compiler needs one bounds check.
    pub stride: u16,
}

impl Block {
    /// The part of the array from the north-west neighbour of `middle` to its south-east one.
    #[inline(always)]
    pub fn around(self, middle: usize) -> Range<usize> {
        let first = middle.wrapping_sub(usize::from(self.stride) + 1);
        first..first.wrapping_add(self.place_of(Direction::SouthEast) + 1)
    }

    /// Where a neighbour lies in that part.
    #[inline(always)]
    pub fn place_of(self, way: Direction) -> usize {
        let (dx, dy) = way.offset();
        (dy + 1) as usize * usize::from(self.stride) + (dx + 1) as usize
    }

    /// Out of that part, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn neighbours<T: Copy>(self, part: &[T]) -> [T; 8] {
        use Direction::*;
        let at = |way| part[self.place_of(way)];
        [at(East), at(South), at(West), at(North), at(SouthEast), at(SouthWest), at(NorthWest), at(NorthEast)]
    }
}
