//! How a chase went for the hunter.

use std::f32::consts::SQRT_2;

use ecosphere_search::grid::Ground;

/// The facts that can decide a chase. The rules never read them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Course {
    /// Columns and rows from where it began.
    pub shift: [f32; 2],
    /// Cells run in marsh and in thicket, if either slows it.
    pub marsh: f32,
    pub thicket: f32,
    /// The ticks that those have lost it.
    pub slowed: f32,
    /// Ticks spent on searches, and those of them for which it stood still.
    pub thinking: u32,
    pub hesitating: u32,
    /// The summed costs of its paths that reached the prey's cell, and of the cheapest between the same ends.
    pub planned: f32,
    pub cheapest: f32,
}

impl Course {
    /// The octile distance from where it began to where it is, in cells.
    pub fn span(&self) -> f32 {
        let [dx, dy] = self.shift.map(f32::abs);
        dx.max(dy) + (SQRT_2 - 1.0) * dx.min(dy)
    }

    /// How much dearer its paths were than the cheapest, as a share of those.
    pub fn excess(&self) -> f32 {
        if self.cheapest > 0.0 { (self.planned / self.cheapest - 1.0).max(0.0) } else { 0.0 }
    }

    pub(crate) fn add_tick(&mut self, [dx, dy]: [f32; 2], is_thinking: bool, is_hesitating: bool) {
        self.shift = [self.shift[0] + dx, self.shift[1] + dy];
        self.thinking = self.thinking.saturating_add(is_thinking.into());
        self.hesitating = self.hesitating.saturating_add(is_hesitating.into());
    }

    pub(crate) fn add_ground(&mut self, ground: Ground, cells: f64, ticks_lost: f64) {
        self.slowed += ticks_lost as f32;
        match ground {
            Ground::Marsh => self.marsh += cells as f32,
            Ground::Thicket => self.thicket += cells as f32,
            _ => {}
        }
    }
}
