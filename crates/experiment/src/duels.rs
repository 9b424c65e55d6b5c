//! One duel over many seeds, since a single one proves little.

use ecosphere_base::wording::count;
use ecosphere_sim::Scenario;
use ecosphere_sim::minds::duel;
use ecosphere_sim::model::Species;

use crate::runs::batch::Batch;
use crate::runs::plan::{Plan, are_alike_once_reseeded};
use crate::runs::{Outcome, Samples};

/// A split that two equal minds would give less often than this is more than luck.
const UNLIKELY: f64 = 0.05;

/// The duels that have ended so far.
pub struct Series {
    pub sides: [Species; 2],
    pub names: [String; 2],
    /// By seed.
    pub bouts: Vec<Bout>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bout {
    pub seed: u64,
    /// Each side's hunters at the end.
    pub alive: [u32; 2],
}

impl Bout {
    pub fn winner(self) -> Option<usize> {
        duel::winner(self.alive)
    }
}

impl Series {
    /// `None` unless the world has a duel.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let sides = duel::sides(scenario)?;
        Some(Self { sides, names: duel::names_of(scenario, sides), bouts: Vec::new() })
    }

    pub fn add(&mut self, seed: u64, alive: [u32; 2]) {
        let place = self.bouts.partition_point(|bout| bout.seed <= seed);
        self.bouts.insert(place, Bout { seed, alive });
    }

    /// From a run of `ticks`. The side that died out first has lost, even if the other did so later.
    pub(crate) fn add_outcome(&mut self, outcome: &Outcome, ticks: u64) {
        let sides = self.sides.map(|side| &outcome.species[side.index()]);
        let Some(end) = sides.iter().filter_map(|side| side.extinct).min() else {
            return self.add(outcome.seed, sides.map(|side| side.last));
        };
        // Only some ticks' counts are kept, so the winner's is the last of those up to the end.
        let sample = Samples::of_outcomes(ticks).all().take_while(|&tick| tick <= end).count() - 1;
        self.add(
            outcome.seed,
            sides.map(|side| if side.extinct == Some(end) { 0 } else { side.curve[sample] }),
        );
    }

    pub fn wins(&self) -> [usize; 2] {
        [0, 1].map(|side| self.bouts.iter().filter(|bout| bout.winner() == Some(side)).count())
    }

    /// How often a fair coin would split the wins at least this unevenly, to either side.
    pub fn chance_by_luck(&self) -> f64 {
        let [first, second] = self.wins();
        let tosses = (first + second) as f64;
        // In logarithms, since a sweep may have more runs than a power of 2 can hold.
        let mut log_of_chance = -tosses * std::f64::consts::LN_2;
        let mut tail = 0.0;
        for heads in (0..=first.min(second)).map(|heads| heads as f64) {
            tail += log_of_chance.exp();
            log_of_chance += ((tosses - heads) / (heads + 1.0)).ln();
        }
        (2.0 * tail).min(1.0)
    }

    /// Such as `Octile A* won 9 of 10, and Greedy 1. Equal minds would do that only 1 time in 47.`
    pub fn verdict(&self) -> String {
        let wins = self.wins();
        let ahead = usize::from(wins[1] > wins[0]);
        let [leader, other] = [&self.names[ahead], &self.names[1 - ahead]];
        let score =
            format!("{leader} won {} of {}, and {other} {}.", wins[ahead], self.bouts.len(), wins[1 - ahead]);
        match self.chance_by_luck() {
            UNLIKELY.. => format!("{score} Luck could explain that."),
            ..1e-6 => format!("{score} Equal minds would do that less than once in a million."),
            chance => format!(
                "{score} Equal minds would do that only 1 time in {}.",
                count(chance.recip().round() as u64)
            ),
        }
    }
}

/// A series that is played in the background.
pub struct Rematch {
    scenario: Scenario,
    pub series: Series,
    pub error: Option<String>,
    runs: Batch,
}

impl Rematch {
    pub const SEEDS: usize = 10;

    /// On the seeds after the scenario's own. `None` unless the world has a duel.
    pub fn start(scenario: &Scenario) -> Option<Self> {
        let series = Series::of(scenario)?;
        let seeds = Plan::reseeding(scenario, 1..=Self::SEEDS as u64, duel::TICKS);
        let runs = Batch::start(&Plan { watched: series.sides.into(), ..seeds });
        Some(Self { scenario: scenario.clone(), series, error: None, runs })
    }

    /// Takes in the duels that have ended.
    pub fn catch_up(&mut self) {
        for (_, result) in self.runs.collect() {
            match result {
                Ok(outcome) => {
                    let alive = self.series.sides.map(|side| outcome.species[side.index()].last);
                    self.series.add(outcome.seed, alive);
                }
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// From 0 to 1, while it is running.
    pub fn progress(&self) -> Option<f32> {
        self.runs.progress()
    }

    /// Whether it speaks of these settings, whatever their seed.
    pub fn is_about(&self, scenario: &Scenario) -> bool {
        are_alike_once_reseeded(scenario, &self.scenario)
    }
}

#[cfg(test)]
mod tests {
    use ecosphere_sim::minds::Mind;
    use ecosphere_sim::testing::scenario;

    use super::*;

    fn against_the_blind(changes: &str) -> Scenario {
        let wilds = scenario("wilds", changes);
        duel::begin(&wilds, &wilds.kinds()[2], Mind::Blind).unwrap()
    }

    fn series(wins: usize, losses: usize) -> Series {
        let mut series = Series::of(&against_the_blind("")).unwrap();
        (0..wins + losses)
            .for_each(|seed| series.add(seed as u64, if seed < wins { [5, 1] } else { [0, 9] }));
        series
    }

    #[test]
    fn the_chance_of_a_split_is_that_of_a_fair_coin() {
        assert!((series(9, 1).chance_by_luck() - 22.0 / 1024.0).abs() < 1e-12);
        assert!((series(0, 10).chance_by_luck() - 2.0 / 1024.0).abs() < 1e-12);
        assert_eq!(series(5, 5).chance_by_luck(), 1.0);
        assert_eq!(series(0, 0).chance_by_luck(), 1.0);
        assert!(series(1010, 990).chance_by_luck() > 0.6);
    }

    #[test]
    fn a_verdict_says_when_luck_could_explain_it() {
        let clear =
            "Octile A* won 9 of 10, and Blind to the ground 1. Equal minds would do that only 1 time in 47.";
        assert_eq!(series(9, 1).verdict(), clear);
        assert_eq!(
            series(2, 8).verdict(),
            "Blind to the ground won 8 of 10, and Octile A* 2. Luck could explain that."
        );
    }

    #[test]
    fn a_rematch_plays_the_next_ten_seeds_until_a_side_is_gone() {
        let duel = against_the_blind(
            "seed=5 world.width=40 world.height=30 species.grass.initial=0 species.cow.initial=0",
        );
        let mut rematch =
            Rematch::start(&duel.with([("species.rival_tiger.lifespan", "20")]).unwrap()).unwrap();
        while rematch.progress().is_some() {
            rematch.catch_up();
        }
        assert!(rematch.series.bouts.iter().map(|bout| bout.seed).eq(6..16));
        assert_eq!(rematch.series.wins(), [10, 0]);
    }
}
