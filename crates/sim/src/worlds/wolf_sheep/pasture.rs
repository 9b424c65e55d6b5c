//! The grass: a countdown on every cell.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Dice;
use ecosphere_search::grid::{Cell, Size};

use super::{GRASS, Grass};
use crate::model::{Creature, Id, Ledger};

#[derive(Resource)]
pub(super) struct Pasture {
    size: Size,
    /// For each cell, the ends of ticks still to pass before it is grown.
    waits: Vec<u32>,
}

/// The last phase, so that a cell counted as grown in one row can be eaten in the next tick.
pub(super) fn regrow(mut pasture: ResMut<Pasture>, mut ledger: ResMut<Ledger>) {
    let mut grown = 0;
    for wait in &mut pasture.waits {
        *wait = wait.saturating_sub(1);
        grown += u32::from(*wait == 0);
    }
    ledger.tally(GRASS).alive = grown;
}

impl Pasture {
    pub fn bare(size: Size) -> Self {
        Self { size, waits: vec![1; size.area()] }
    }

    pub fn with_waits(size: Size, waits: Vec<u32>) -> Option<Self> {
        (waits.len() == size.area()).then_some(Self { size, waits })
    }

    pub fn waits(&self) -> &[u32] {
        &self.waits
    }

    /// Starts every cell afresh, and returns how many are grown.
    pub fn sow(&mut self, Grass { cover, regrowth, .. }: Grass, dice: &mut Dice) -> u32 {
        self.waits.fill_with(|| if dice.happens(cover) { 0 } else { dice.below(regrowth) });
        self.grown().count() as u32
    }

    pub fn grown(&self) -> impl Iterator<Item = Creature> {
        let cells = self.size.cells().zip(&self.waits).filter(|&(_, &wait)| wait == 0);
        cells.map(|(cell, _)| Creature { id: Id::NONE, species: GRASS, cell, vitals: None })
    }

    /// Eats the cell's grass, if it is grown. It then stays bare for the rest of this tick and
    /// `regrowth` more.
    #[inline]
    pub fn graze(&mut self, cell: Cell, regrowth: u32) -> bool {
        let wait = &mut self.waits[self.size.index(cell)];
        let is_grown = *wait == 0;
        *wait = if is_grown { regrowth + 1 } else { *wait };
        is_grown
    }

    /// Makes a cell grown, and returns whether it was bare.
    pub fn grow(&mut self, cell: Cell) -> bool {
        std::mem::take(&mut self.waits[self.size.index(cell)]) > 0
    }

    /// For drawing: 255 when grown, and sprouting over the last half of the wait.
    pub fn height(&self, cell: Cell, regrowth: u32) -> Option<u8> {
        match self.waits[self.size.index(cell)] {
            0 => Some(255),
            wait => (regrowth / 2).checked_sub(wait).map(|sprouted| (sprouted * 160 / regrowth) as u8),
        }
    }
}
