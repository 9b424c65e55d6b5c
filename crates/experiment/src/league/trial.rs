//! A small league in the background: the player's tiger against the built-in ones.

use std::collections::HashMap;

use ecosphere_base::wording::Named;
use ecosphere_sim::ScenarioError;
use ecosphere_sim::minds::arena::{self, Design, Land};
use ecosphere_sim::minds::{Mind, Side};

use super::{Played, Standing, fixtures};
use crate::runs::batch::Batch;
use crate::runs::plan::{Plan, Run};

/// A built-in mind, or else the player's.
type Contender = Option<Mind>;
/// Who played, and the number of the fixture.
type Match = (Contender, usize);

pub struct Trial {
    pub design: Design,
    pub error: Option<String>,
    catches: HashMap<Match, u64>,
    /// In the order of the batch's runs.
    to_play: Vec<Match>,
    matches: Batch,
}

impl Trial {
    /// From 1, and the same each time, so that two tries can be compared.
    pub const SEEDS: u64 = 10;

    /// The built-in minds keep what they scored in an `earlier` one.
    pub fn start(design: Design, earlier: Option<Self>) -> Result<Self, ScenarioError> {
        let mut catches = earlier.map(|earlier| earlier.catches).unwrap_or_default();
        catches.retain(|(contender, _), _| contender.is_some());
        let mut plan =
            Plan { scenarios: Vec::new(), runs: Vec::new(), ticks: arena::TICKS, watched: Vec::new() };
        for contender in Self::contenders() {
            let design = contender.map_or_else(|| design.clone(), Design::of_named);
            plan.scenarios.push(arena::with(&design, Side::Tiger)?);
        }
        let mut to_play = Vec::new();
        for (number, fixture) in fixtures(1, Self::SEEDS).enumerate() {
            for (scenario, contender) in Self::contenders().enumerate() {
                if !catches.contains_key(&(contender, number)) {
                    to_play.push((contender, number));
                    plan.runs.push(Run { scenario, changes: arena::changes_for(fixture.land, fixture.seed) });
                }
            }
        }
        Ok(Self { design, error: None, catches, to_play, matches: Batch::start(&plan) })
    }

    /// Takes in the matches that have ended.
    pub fn catch_up(&mut self) {
        for (number, result) in self.matches.collect() {
            match result {
                Ok(outcome) => {
                    let catches = outcome.species[Side::Tiger.species().index()].meals;
                    self.catches.insert(self.to_play[number], catches);
                }
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// From 0 to 1, while it is running.
    pub fn progress(&self) -> Option<f32> {
        self.matches.progress()
    }

    /// How many seeds all have played on every land.
    pub fn seeds_played(&self) -> usize {
        let is_played =
            |number: &usize| Self::contenders().all(|each| self.catches.contains_key(&(each, *number)));
        (0..).take_while(is_played).count() / Land::ALL.len()
    }

    /// Over those seeds, the best first. The player's has no mind.
    pub fn standings(&self) -> Vec<(Option<Mind>, Standing)> {
        let matches = 0..self.seeds_played() * Land::ALL.len();
        let played = |catches| Played { side: Some(Side::Tiger), catches, ..Played::default() };
        let results_of =
            |contender| matches.clone().map(|number| played(self.catches[&(contender, number)])).collect();
        let octile: Vec<Played> = results_of(Some(Mind::Octile));
        let mut standings: Vec<_> =
            Self::contenders().map(|each| (each, Standing::of(&results_of(each), &octile))).collect();
        standings.sort_by(|(_, one), (_, other)| other.overall.value.total_cmp(&one.overall.value));
        standings
    }

    fn contenders() -> impl Iterator<Item = Contender> {
        [None, Some(Mind::Octile)].into_iter().chain(Mind::CLEVER.map(Some))
    }
}
