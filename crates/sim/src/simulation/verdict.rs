//! Whether a challenge has been won.

use super::Simulation;
use crate::Scenario;
use crate::model::Species;
use crate::scenario::MAP;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    /// This species was gone by this tick.
    Lost(Species, u64),
}

#[doc(hidden)]
impl Simulation {
    /// `None` while the challenge is open, or if there is none or it is void.
    pub fn verdict(&self) -> Option<Verdict> {
        let challenge = self.scenario.challenge().filter(|_| self.void.is_none())?;
        let all = Species::zip(self.scenario.kinds().iter().zip(self.ledger().tallies()));
        let gone = all.filter(|(_, (kind, tally))| challenge.keep.contains(&kind.name) && tally.alive == 0);
        match gone.map(|(species, (_, tally))| (tally.extinct_at.unwrap_or(0), species)).min() {
            Some((tick, species)) if tick <= challenge.ticks => Some(Verdict::Lost(species, tick)),
            _ => (self.tick() >= challenge.ticks).then_some(Verdict::Won),
        }
    }

    /// Why its challenge no longer counts. That is saved with it.
    pub fn void(&self) -> Option<&str> {
        self.void.as_deref()
    }

    /// The first reason stays.
    pub fn make_void(&mut self, reason: impl Into<String>) {
        if self.scenario.challenge().is_some() {
            self.void.get_or_insert(reason.into());
        }
    }

    /// Voids the challenge if this run differs from `original` in anything that that locks.
    pub fn check_against(&mut self, original: &Scenario) {
        let Some(challenge) = original.challenge() else { return };
        let is_free = |key: &String| match key.as_str() {
            MAP => challenge.terrain_brushes,
            "seed" if original.seed().is_none() => true,
            _ => challenge.free.contains(key),
        };
        let locked = self.scenario.differences(original).find(|key| !is_free(key));
        locked.into_iter().for_each(|key| self.make_void(format!("this challenge locks `{key}`")));
    }
}
