//! Marking an answer, a case at a time.

use std::sync::Arc;

use ecosphere_base::background::Step;

use super::{Answer, Case, Exercise, Measure, Rules, Tier};
use crate::lab::{Breach, Prepared, cheapest_cost};
use crate::search::{Distances, Searcher};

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
    /// Whether it is in the estimate, and so shows on the heat map.
    pub is_in_the_estimate: bool,
}

impl Verdict {
    pub fn tier(&self) -> Option<Tier> {
        if let Self::Scored { tier, .. } = self { *tier } else { None }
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
        let Some(case) = self.exercise.cases.get(self.done) else { return Step::Done(self.verdict()) };
        let case = self.answer.case.as_ref().unwrap_or(case).clone();
        if let Err(fault) = self.mark(case) {
            return Step::Done(Verdict::Broken(fault));
        }
        self.done += 1;
        Step::Part(self.done as f32 / self.exercise.cases.len() as f32)
    }

    fn mark(&mut self, case: Case) -> Result<(), Fault> {
        let fault = |message| Fault { case: self.done, message, is_in_the_estimate: false };
        let (recipe, rules) = (&self.answer.recipe, &self.exercise.rules);
        self.plain_breach(&case).map_or(Ok(()), |message| Err(fault(message)))?;
        let Case { terrain, ends: ends @ [from, to] } = case;
        let prepared = recipe.beside(&terrain, &self.prepared);
        let prepared = self.prepared.insert(prepared);
        let cheapest = cheapest_cost(&terrain, from, to, &recipe.options)
            .map_err(|why| fault(format!("no path: {why}")))?;
        if rules.admissible || rules.consistent {
            let check = prepared.check(to, &Distances::to(to, &terrain, &recipe.options));
            let broken = |property, breach: Breach| Fault {
                is_in_the_estimate: true,
                ..fault(format!("not {property}: with the goal at {to}, {breach}"))
            };
            check.inadmissible.map_or(Ok(()), |breach| Err(broken("admissible", breach)))?;
            check
                .inconsistent
                .filter(|_| rules.consistent)
                .map_or(Ok(()), |it| Err(broken("consistent", it)))?;
        }
        let outcome = prepared.find(&mut self.searcher, ends);
        outcome.length.map_err(|why| fault(format!("from {from} to {to}, {why}")))?;
        let cost = prepared.cost(self.searcher.path());
        if let Some(most) = rules.most_excess.filter(|most| cost > cheapest * (1.0 + most / 100.0) + 1e-6) {
            let excess = 100.0 * (cost / cheapest - 1.0);
            let found =
                format!("from {from} to {to} its path costs {cost:.2}, and the cheapest {cheapest:.2}");
            return Err(fault(format!("{found}: {excess:.2}% more, where {most}% is allowed")));
        }
        self.expanded += u64::from(outcome.expanded);
        (self.cost, self.cheapest) = (self.cost + cost, self.cheapest + cheapest);
        Ok(())
    }

    /// What can be seen to be wrong without a search.
    fn plain_breach(&self, Case { terrain, .. }: &Case) -> Option<String> {
        let Rules { most_landmarks, most_walls, .. } = self.exercise.rules;
        let too_many = |things, count, most: Option<usize>| {
            most.filter(|&most| count > most)
                .map(|most| format!("it has {count} {things}, where {most} are allowed"))
        };
        let of_landmarks = self.answer.recipe.landmarks_in_use().and_then(|placement| {
            too_many("landmarks", placement.count(), most_landmarks).or_else(|| placement.fault_on(terrain))
        });
        let of_the_map = || match self.answer.case.as_ref()? {
            _ if terrain.has_costs() => Some("the map can have only floor and walls".into()),
            _ => too_many("walls", terrain.size().area() - terrain.room() as usize, most_walls),
        };
        of_landmarks.or_else(of_the_map)
    }

    fn verdict(&self) -> Verdict {
        let score = match self.exercise.measure {
            Measure::Expanded => self.expanded as f64,
            // As it is shown, so that a score which reads as a tier's has that tier.
            Measure::Ratio if self.cheapest > 0.0 => (self.cost / self.cheapest * 1000.0).round() / 1000.0,
            Measure::Ratio => 1.0,
        };
        let reaches = |tier: &Tier| match self.exercise.tiers[*tier as usize] {
            least if self.exercise.wants_more() => score >= least,
            most => score <= most,
        };
        Verdict::Scored { score, tier: Tier::ALL.iter().copied().rfind(reaches) }
    }
}
