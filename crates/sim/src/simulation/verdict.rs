//! Whether a challenge has been won.

use super::Simulation;
use crate::model::Species;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    /// This species was gone by this tick.
    Lost(Species, u64),
}

#[doc(hidden)]
impl Simulation {
    /// `None` while the challenge is open, or if there is none.
    pub fn verdict(&self) -> Option<Verdict> {
        let challenge = self.scenario.challenge()?;
        let all = Species::zip(self.scenario.kinds().iter().zip(self.ledger().tallies()));
        let gone = all.filter(|(_, (kind, tally))| challenge.keep.contains(&kind.name) && tally.alive == 0);
        match gone.map(|(species, (_, tally))| (tally.extinct_at.unwrap_or(0), species)).min() {
            Some((tick, species)) if tick <= challenge.ticks => Some(Verdict::Lost(species, tick)),
            _ => (self.tick() >= challenge.ticks).then_some(Verdict::Won),
        }
    }
}
