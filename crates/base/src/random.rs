//! Repeatable randomness.
//!
//! Every draw is keyed by the seed and by what it is for, so no outcome depends on the order in
//! which creatures are visited. Ranges and shuffles are written here, because `rand` promises
//! stable values only for its generators, and a shared seed must outlive upgrades.

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng, TryRng};

/// New seeds are below this, so that they are short enough to read out.
const SEEDS: u32 = 1_000_000;

/// What a draw is for. The numbers are part of every run: add to them, never renumber.
#[derive(Clone, Copy)]
pub enum Purpose {
    Terrain = 1,
    Stocking = 2,
    Target = 3,
    Wander = 4,
    Flight = 5,
    Meal = 6,
    Fertility = 7,
    BirthOrder = 8,
    BirthPlace = 9,
    Turn = 10,
    Newcomer = 11,
    Parameters = 12,
    Burst = 13,
    WorldEvent = 14,
    Overgrowth = 15,
    Daring = 16,
    Sprouting = 17,
    Genes = 18,
    Replacement = 19,
    Tactics = 20,
    Program = 21,
    Thirst = 22,
    Power = 23,
    Pile = 24,
}

/// A place in the tree of draws: the seed, narrowed by purpose, tick and creature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draw(u64);

impl Draw {
    #[inline]
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self(0).and(seed).and(purpose as u64)
    }

    /// An unrelated draw for each `key`, by SplitMix64's mixing function.
    #[inline]
    pub fn and(self, key: impl Into<u64>) -> Self {
        let mut bits = (self.0 ^ key.into()).wrapping_add(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// The draw as a number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A stream of draws that starts from this one.
    #[inline]
    pub fn dice(self) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// A stream of draws.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Uniform in `0..bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// Uniform in `low..=high`.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high.abs_diff(low) + 1) as i32
    }

    /// Uniform from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        Draw(self.0.next_u64()).fraction()
    }

    #[inline]
    pub fn happens(&mut self, chance: f64) -> bool {
        self.fraction() < chance
    }

    /// A seed for a new world.
    pub fn seed(&mut self) -> u64 {
        self.below(SEEDS).into()
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    /// Like [`Self::pick`], for a few items that are not in a slice.
    #[inline]
    pub fn pick_among<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.below(count as u32) as usize)
    }

    /// Removes a random item, in constant time.
    #[inline]
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        let index = self.below(items.len() as u32) as usize;
        (!items.is_empty()).then(|| items.swap_remove(index))
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Normal, with a mean of 0 and a deviation of 1.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - self.fraction()));
        radius * libm::cos(std::f64::consts::TAU * self.fraction())
    }

    /// Normal over `low..=high`: the mean in the middle, the deviation a sixth of the range, and
    /// redrawn when outside.
    #[inline]
    pub fn bell(&mut self, low: i64, high: i64) -> i64 {
        loop {
            let deviations = self.normal();
            if deviations.abs() <= 3.0 {
                return low + libm::round((high - low) as f64 * (0.5 + deviations / 6.0)) as i64;
            }
        }
    }
}

/// A new seed from the operating system.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().expect("the operating system has random numbers") % u64::from(SEEDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_pinned_so_that_shared_seeds_outlive_upgrades() {
        let mut dice = Draw::new(1, Purpose::Terrain).and(2u64).dice();
        assert_eq!([dice.below(1000), dice.below(1000), dice.bell(0, 1000) as u32], [502, 657, 797]);
    }

    #[test]
    fn every_order_of_a_shuffle_is_equally_likely() {
        let mut dice = Draw::new(1, Purpose::Turn).dice();
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [1, 2, 3];
            dice.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(seen.values().all(|times| (900..1100).contains(times)), "{seen:?}");
    }
}
