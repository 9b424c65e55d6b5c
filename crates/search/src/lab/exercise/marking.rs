//! Marking an answer, a case at a time.

use std::sync::Arc;

use ecosphere_base::background::Step;

use super::{Answer, Case, Exercise, Measure, Tier};
use crate::grid::Surfaces;
use crate::lab::{Breach, Placement, Prepared, is_dearer, why_no_path};
use crate::search::Searcher;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It keeps to the rules. It has no tier if it falls short of bronze.
    Scored {
        score: f64,
        tier: Option<Tier>,
    },
    Broken(Fault),
}

/// A counterexample.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// From 0.
    pub case: usize,
    pub message: String,
    /// The one that the message names, if the estimate is too high.
    pub breach: Option<Breach>,
}

impl Verdict {
    pub fn tier(&self) -> Option<Tier> {
        if let Self::Scored { tier, .. } = self { *tier } else { None }
    }

    pub fn score(&self) -> Option<f64> {
        if let Self::Scored { score, .. } = self { Some(*score) } else { None }
    }
}

pub struct Marker {
    exercise: Arc<Exercise>,
    answer: Answer,
    /// For the last case's map.
    prepared: Option<Prepared>,
    searcher: Searcher,
    done: usize,
    expanded: u64,
    cost: f64,
    cheapest: f64,
}

impl Marker {
    pub fn new(exercise: Arc<Exercise>, answer: Answer) -> Self {
        let searcher = Searcher::default();
        Self { exercise, answer, prepared: None, searcher, done: 0, expanded: 0, cost: 0.0, cheapest: 0.0 }
    }

    pub fn finish(mut self) -> Verdict {
        loop {
            if let Step::Done(verdict) = self.step() {
                return verdict;
            }
        }
    }

    pub fn step(&mut self) -> Step<Verdict> {
        let Some(case) = self.exercise.cases.get(self.done) else {
            return Step::Done(self.exercise.verdict(self.expanded, [self.cost, self.cheapest]));
        };
        let case = self.answer.case.as_ref().unwrap_or(case).clone();
        if let Err(fault) = self.mark(case) {
            return Step::Done(Verdict::Broken(fault));
        }
        self.done += 1;
        Step::Part(self.done as f32 / self.exercise.cases.len() as f32)
    }

    fn mark(&mut self, case: Case) -> Result<(), Fault> {
        let fault = |message| Fault { case: self.done, message, breach: None };
        let recipe = &self.answer.recipe;
        let rules = &self.exercise.rules;
        let plain_fault = recipe
            .misfit(&case.terrain, 1 + case.more_goals.len())
            .or_else(|| self.fault_of_formula(&case))
            .or_else(|| self.fault_of_landmarks(&case))
            .or_else(|| self.fault_of_map());
        if let Some(message) = plain_fault {
            return Err(fault(message));
        }
        let Case { terrain, ends: ends @ [from, to], more_goals } = case;
        let prepared = recipe.beside(&terrain, &self.prepared).visiting([&[to], &more_goals[..]].concat());
        let (way, aim) = match more_goals.len() {
            0 => (format!("from {from} to {to}"), format!("with the goal at {to}, ")),
            more => (format!("from {from} through {} goals", more + 1), String::new()),
        };
        let prepared = self.prepared.insert(prepared);
        let cheapest = prepared.cheapest(ends).map_err(|why| {
            fault(format!("no path: {}", why_no_path(why, &terrain, ends, &recipe.options)))
        })?;
        if rules.admissible || rules.consistent {
            let check =
                prepared.check_query(ends).ok_or_else(|| fault("it has too many states to check".into()))?;
            let broken = |property, breach: Breach| Fault {
                breach: Some(breach),
                ..fault(format!("not {property}: {aim}{breach}"))
            };
            if let Some(breach) = check.inadmissible {
                return Err(broken("admissible", breach));
            }
            if let Some(breach) = check.inconsistent.filter(|_| rules.consistent) {
                return Err(broken("consistent", breach));
            }
        }
        let outcome = prepared.find(&mut self.searcher, ends);
        outcome.length.map_err(|why| fault(format!("{way}, {why}")))?;
        let cost = prepared.cost(self.searcher.path());
        if let Some(most) = rules.most_excess.filter(|most| is_dearer(cost, cheapest * (1.0 + most / 100.0)))
        {
            let excess = 100.0 * (cost / cheapest - 1.0);
            let found = format!("{way} its path costs {cost:.2}, and the cheapest {cheapest:.2}");
            return Err(fault(format!("{found}: {excess:.2}% more, where {most}% is allowed")));
        }
        self.expanded += u64::from(outcome.expanded);
        self.cost += cost;
        self.cheapest += cheapest;
        Ok(())
    }

    fn fault_of_formula(&self, Case { terrain, ends: [_, goal], .. }: &Case) -> Option<String> {
        let formula = self.answer.recipe.formula_in_use()?;
        let on_any_map = if self.done == 0 { formula.fault() } else { None };
        on_any_map.or_else(|| formula.fault_towards(terrain, *goal))
    }

    fn fault_of_landmarks(&self, case: &Case) -> Option<String> {
        let placement = self.answer.recipe.landmarks_in_use()?;
        let rules = &self.exercise.rules;
        if rules.landmarks_by_hand && matches!(placement, Placement::Automatic(_)) {
            return Some(
                "it gives only a count of landmarks; place each one on a cell, as in 3,4 20,7".into(),
            );
        }
        too_many("landmarks", placement.count(), rules.most_landmarks)
            .or_else(|| placement.fault_on(&case.terrain))
    }

    fn fault_of_map(&self) -> Option<String> {
        let terrain = &self.answer.case.as_ref()?.terrain;
        if terrain.has_costs() {
            return Some("the map can have only floor and walls".into());
        }
        too_many("walls", terrain.size().area() - terrain.room() as usize, self.exercise.rules.most_walls)
    }
}

impl Exercise {
    /// For an answer that has kept the rules, with the summed costs of its paths and of the cheapest.
    pub(super) fn verdict(&self, expanded: u64, [cost, cheapest]: [f64; 2]) -> Verdict {
        let score = match self.measure {
            Measure::Expanded => expanded as f64,
            // As it is shown, so that a score which reads as a tier's has that tier.
            Measure::Ratio if cheapest > 0.0 => (cost / cheapest * 1000.0).round() / 1000.0,
            Measure::Ratio => 1.0,
        };
        let reaches = |tier: &Tier| match self.tiers[*tier as usize] {
            least if self.wants_more() => score >= least,
            most => score <= most,
        };
        Verdict::Scored { score, tier: Tier::ALL.iter().copied().rfind(reaches) }
    }
}

fn too_many(things: &str, count: usize, most: Option<usize>) -> Option<String> {
    most.filter(|&most| count > most).map(|most| format!("it has {count} {things}, where {most} are allowed"))
}
