//! The cells on which a seed could fall, a bit each, so that a whole row of them is counted at once.

use ecosphere_base::random::Draw;
use ecosphere_search::grid::{Cell, Region, Size};

/// The bits of a word that are left after shifting it by up to 7.
const SPAN: u16 = 56;

pub(super) struct Vacancies {
    size: Size,
    /// Row after row, and then padding, so that a word can be read from any cell on.
    bytes: Vec<u8>,
}

impl Vacancies {
    pub fn none(size: Size) -> Self {
        Self { size, bytes: vec![0; size.area() / 8 + 8] }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.run(cell, 1) == 1
    }

    pub fn set(&mut self, cell: Cell, is_vacant: bool) {
        let index = self.size.index(cell);
        let byte = &mut self.bytes[index / 8];
        *byte = *byte & !(1 << (index % 8)) | u8::from(is_vacant) << (index % 8);
    }

    /// Any vacant cell of the region, each as likely as the next.
    pub fn pick(&self, Region { corner, size }: Region, draw: Draw) -> Option<Cell> {
        let runs = (0..size.width).step_by(SPAN.into()).flat_map(|column| {
            let length = SPAN.min(size.width - column);
            let firsts = (0..size.height).map(move |row| Cell::new(corner.x + column, corner.y + row));
            firsts.map(move |first| (first, self.run(first, length)))
        });
        let count: u32 = runs.clone().map(|(_, bits)| bits.count_ones()).sum();
        let mut to_skip = (draw.fraction() * f64::from(count)) as u32;
        for (first, bits) in runs.take_while(|_| count > 0) {
            if to_skip < bits.count_ones() {
                let rest = (0..to_skip).fold(bits, |bits, _| bits & (bits - 1));
                return Some(Cell::new(first.x + rest.trailing_zeros() as u16, first.y));
            }
            to_skip -= bits.count_ones();
        }
        None
    }

    /// The bits of `length` cells of a row.
    fn run(&self, first: Cell, length: u16) -> u64 {
        let index = self.size.index(first);
        let word = self.bytes[index / 8..].first_chunk().expect("the bytes are padded");
        u64::from_le_bytes(*word) >> (index % 8) & ((1 << length) - 1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ecosphere_base::random::Purpose;

    use super::*;

    #[test]
    fn each_vacancy_of_a_wide_region_is_as_likely_as_the_next() {
        let size = Size::new(131, 5);
        let (mut vacancies, region) = (Vacancies::none(size), size.around(Cell::new(66, 4), 64));
        let region = Region { corner: Cell::new(region.corner.x, 1), size: Size::new(region.size.width, 4) };
        let draw = |seed: u64| Draw::new(seed, Purpose::BirthPlace);
        let outside = [Cell::new(1, 2), Cell::new(60, 0)];
        outside.into_iter().for_each(|cell| vacancies.set(cell, true));
        assert_eq!(vacancies.pick(region, draw(0)), None);

        let inside = [(2, 1), (57, 3), (58, 3), (59, 3), (130, 4)].map(|(x, y)| Cell::new(x, y));
        inside.into_iter().for_each(|cell| vacancies.set(cell, true));
        let mut times = BTreeMap::new();
        (0..5000)
            .for_each(|seed| *times.entry(vacancies.pick(region, draw(seed)).unwrap()).or_insert(0) += 1);
        assert!(
            times.keys().eq(&inside) && times.values().all(|times| (900..1100).contains(times)),
            "{times:?}"
        );
    }
}
