//! A share of a long job, for one of several machines.

use std::str::FromStr;

/// Every `of`th run, beginning with the `number`th, so that each shard gets some of every setting.
#[derive(Clone, Copy)]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// How many of so many runs are its own.
    pub fn size(self, runs: usize) -> usize {
        runs.saturating_sub(self.number - 1).div_ceil(self.of)
    }

    /// The number, among all the runs, of the one at this place among its own. Both count from 0.
    pub fn run(self, place: usize) -> usize {
        place * self.of + self.number - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}
