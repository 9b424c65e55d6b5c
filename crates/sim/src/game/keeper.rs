//! A keeper's budget, the powers that it has paid for, and the disasters of a land.

use ecosphere_search::grid::Cell;

use super::Game;
use crate::Scenario;
use crate::model::{Deed, Power};
use crate::save_file::{Parts, Unfit};
use crate::simulation::Command;

const PART: &str = "game.deeds";
pub(super) const PLAN: &str = "challenge.plan";

/// In the order in which they were done.
#[derive(Default)]
pub(super) struct Deeds(Vec<Deed>);

impl Deeds {
    pub fn save(&self, parts: &mut Parts) {
        parts.put_unless_default(PART, &self.0);
    }

    pub fn load(parts: &mut Parts) -> Result<Self, Unfit> {
        Ok(Self(parts.take_or_default(PART)?))
    }
}

impl Scenario {
    /// It plays again the run in which these were done. They must have been done under this scenario.
    pub fn replaying(&self, deeds: &[Deed]) -> Self {
        let mut draft = self.draft().clone();
        draft.set(PLAN, deeds.iter().map(Deed::to_string).collect::<Vec<_>>());
        draft.validate().unwrap_or_else(|_| self.clone())
    }
}

impl Game {
    pub fn deeds(&self) -> &[Deed] {
        &self.deeds.0
    }

    /// Whether it plays a plan, and so is nobody's attempt.
    pub fn is_a_replay(&self) -> bool {
        self.scenario().challenge().is_some_and(|challenge| !challenge.plan.is_empty())
    }

    /// Returns whether the challenge allows it.
    pub(super) fn pay_for(&mut self, power: Power, cell: Cell) -> bool {
        let deed = Deed { tick: self.tick(), power, cell };
        let spent = self.deeds().iter().map(|deed| deed.power.cost()).sum();
        let challenge = self.scenario().challenge().filter(|_| self.verdict().is_none());
        let is_allowed =
            challenge.is_some_and(|challenge| challenge.allows(deed, spent, self.size()).is_ok());
        if is_allowed {
            self.deeds.0.push(deed);
        }
        is_allowed
    }

    /// To be called before each tick, which is when a player's own powers come.
    pub(super) fn follow_the_plan(&mut self) {
        let Some(challenge) = self.scenario().challenge() else { return };
        let due: Vec<Deed> = challenge.planned().filter(|deed| deed.tick == self.tick()).collect();
        for deed in due {
            self.carry_out(&Command::Use(deed.power, deed.cell));
        }
    }

    /// To be called after each tick.
    pub(super) fn bring_disasters(&mut self) {
        let Some(challenge) = self.scenario().challenge() else { return };
        let due: Vec<_> = challenge.foretold().filter(|&(tick, _)| tick == self.tick()).collect();
        for (_, disaster) in due {
            self.simulation.suffer(disaster);
        }
    }
}
