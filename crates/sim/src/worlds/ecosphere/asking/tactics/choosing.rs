//! Whom a hunter goes for.

use super::{Mind, gap};
use crate::model::Spotted;
use crate::worlds::ecosphere::settings::Chases;

/// How many times its length the way round something is guessed to be.
const DETOUR: f64 = 1.5;
/// The dearest that a way is taken to be, against its length, since a search would go round worse ground.
const DEAREST: f64 = 2.0;

impl Mind<'_> {
    /// It keeps its target until another is better by more than its `switch_margin`.
    pub(super) fn choose_prey(&mut self) -> Option<Spotted> {
        let view = self.view;
        if view.is_stuck {
            return None;
        }
        let target = view.target.iter().map(|prey| (prey, self.instincts.feeding.switch_margin));
        let others = view.prey.iter().filter(|prey| view.target.is_none_or(|target| target.id != prey.id));
        let mut best = None;
        let mut least_effort = f64::INFINITY;
        for (prey, bonus) in target.chain(others.map(|prey| (prey, 0.0))) {
            // No effort is less than the distance, so farther prey needs no thought.
            if prey.distance - bonus < least_effort
                && let Some(effort) = self.effort_for(prey)
                && effort - bonus < least_effort
            {
                best = Some(*prey);
                least_effort = effort - bonus;
            }
        }
        best
    }

    /// In cells of open ground. `None` if it leaves that prey alone.
    fn effort_for(&mut self, prey: &Spotted) -> Option<f64> {
        match self.tactics.chases {
            Chases::Nearest => Some(prey.distance),
            Chases::Easiest => Some(self.guess_the_cost_to(prey)),
            Chases::Unclaimed => {
                let own_gap = gap(self.view.place, prey.place);
                self.steps += self.view.fellows.len();
                let is_claimed =
                    self.view.fellows.iter().any(|fellow| gap(fellow.place, prey.place) < own_gap);
                (!is_claimed).then_some(prey.distance)
            }
        }
    }

    pub(super) fn guess_the_cost_to(&mut self, prey: &Spotted) -> f64 {
        let cost = self.line_to(prey.cell).map_or(DETOUR * prey.distance, |line| line.cost);
        cost.clamp(prey.distance, DEAREST * prey.distance)
    }
}
