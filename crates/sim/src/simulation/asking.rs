//! A mind outside the world, such as a program: what it is told, and where its decisions go.

use super::Simulation;
use crate::minds::Advice;
use crate::model::{Briefing, Decision, Script, Species, View, Whose};

impl Simulation {
    /// `None` unless the species is an animal that can be given a mind.
    pub fn briefing(&self, species: Species) -> Option<Briefing> {
        self.scenario.rules().briefing(&self.world, species)
    }

    /// What the animals will perceive in the next tick, in id order. Looking changes nothing.
    pub fn views(&mut self, species: Species, whose: Whose) -> Vec<View> {
        self.scenario.rules().views(&mut self.world, species, whose)
    }

    /// Why the advice cannot work, in words that follow the animal's name. Asking changes nothing.
    pub fn check_advice(&mut self, advice: Advice) -> Result<(), &'static str> {
        self.scenario.rules().check_advice(&mut self.world, advice)
    }

    /// The last tick for which the script has a decision, if this is a replay that has not ended.
    pub fn scripted_until(&self) -> Option<u64> {
        let &(made_after, _) = self.world.resource::<Script>().0.back()?;
        Some(made_after.saturating_add(1))
    }

    /// Each decision comes with the tick after which it is made. They take the place of what is left of a replay.
    pub(crate) fn add_to_script(&mut self, decisions: impl Iterator<Item = (u64, Decision)>) {
        let now = self.tick();
        let mut script = self.world.resource_mut::<Script>();
        script.0.retain(|&(made_after, _)| made_after <= now);
        script.0.extend(decisions);
    }

    pub(super) fn direct(&mut self, decisions: &[Decision]) {
        let now = self.tick();
        self.add_to_script(decisions.iter().map(|decision| (now, decision.clone())));
    }
}
