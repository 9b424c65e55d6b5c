//! What a batch is to run. It can be written out, since a browser's workers share no memory with their page.

use ecosphere_base::background::Step;
use ecosphere_sim::model::Species;
use ecosphere_sim::{Scenario, Simulation};
use serde::{Deserialize, Serialize};

use super::Outcome;
use super::trial::Trial;

/// A run's number in its plan, and its outcome or why it has none.
pub type Finished = (usize, Result<Outcome, String>);

/// `S` is a scenario, or its text.
#[derive(Serialize, Deserialize)]
pub struct Plan<S = Scenario> {
    pub scenarios: Vec<S>,
    /// In the order in which they are begun.
    pub runs: Vec<Run>,
    pub ticks: u64,
    /// A run ends early once any of these has died out.
    pub watched: Vec<Species>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// Its place in the plan's list.
    pub scenario: usize,
    /// Keys and values, as `--set` takes them.
    pub changes: Vec<(String, String)>,
}

impl Plan {
    /// The same scenario with each of the seeds that are `numbers` after its own, and with no restocking.
    pub fn reseeding(scenario: &Scenario, numbers: impl IntoIterator<Item = u64>, ticks: u64) -> Self {
        let run = |number: u64| {
            // Seeds wrap round at the largest that a scenario takes.
            let seed = (scenario.seed().unwrap_or_default() + number) & i64::MAX as u64;
            let changes = vec![("seed".into(), seed.to_string()), ("restock".into(), "false".into())];
            Run { scenario: 0, changes }
        };
        let runs = numbers.into_iter().map(run).collect();
        Self { scenarios: vec![scenario.clone()], runs, ticks, watched: Vec::new() }
    }

    /// One run, a tick at a time. Its world is made at the first step, so that only those under way take memory.
    pub fn job(&self, number: usize) -> impl FnMut() -> Step<Finished> + use<> {
        let Run { scenario, changes } = self.runs[number].clone();
        let scenario = self.scenarios[scenario].clone();
        let watched = self.watched.clone();
        let ticks = self.ticks;
        let begin = move || {
            let world = Simulation::new(&scenario.with(changes.clone())?);
            world.map(|world| Trial::new(world, ticks).watching(watched.clone()))
        };
        let mut trial = None;
        move || match trial.get_or_insert_with(&begin) {
            Ok(trial) => match trial.step().transpose() {
                Some(end) => Step::Done((number, end.map_err(|halt| halt.to_string()))),
                None => Step::Part(trial.tick() as f32 / ticks as f32),
            },
            Err(error) => Step::Done((number, Err(error.to_string()))),
        }
    }
}

#[cfg(any(test, target_family = "wasm"))]
impl Plan {
    pub fn to_json(&self) -> String {
        let scenarios = self.scenarios.iter().map(Scenario::to_toml).collect();
        let written: Plan<String> =
            Plan { scenarios, runs: self.runs.clone(), ticks: self.ticks, watched: self.watched.clone() };
        serde_json::to_string(&written).expect("it is plain data")
    }

    pub fn from_json(text: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let Plan::<String> { scenarios, runs, ticks, watched } = serde_json::from_str(text)?;
        let scenarios = scenarios.iter().map(|text| Scenario::from_toml(text)).collect::<Result<_, _>>()?;
        Ok(Self { scenarios, runs, ticks, watched })
    }
}

/// Whether two scenarios differ only in what [`Plan::reseeding`] replaces.
pub fn are_alike_once_reseeded(one: &Scenario, other: &Scenario) -> bool {
    one.differences(other).all(|key| key == "seed" || key == "restock")
}

#[cfg(test)]
mod tests {
    use ecosphere_sim::scenario::BUILT_IN;

    use super::*;

    fn outcome_of(plan: &Plan) -> Outcome {
        let mut job = plan.job(0);
        loop {
            if let Step::Done((_, outcome)) = job() {
                return outcome.unwrap();
            }
        }
    }

    #[test]
    fn a_plan_that_is_written_out_gives_the_same_run() {
        for name in BUILT_IN.iter().map(|each| each.name).filter(|&name| name != "continent") {
            let plan = Plan::reseeding(&Scenario::load(name).unwrap().seeded(), [3], 20);
            let copy = Plan::from_json(&plan.to_json()).unwrap();
            assert_eq!(outcome_of(&copy), outcome_of(&plan), "{name}");
        }
    }
}
