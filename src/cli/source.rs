//! The arguments that choose a scenario.

use clap::Args;
use ecosphere_sim::minds::arena::Land;
use ecosphere_sim::minds::{Mind, duel};
use ecosphere_sim::scenario::{DEFAULT, Draft, standard_key};
use ecosphere_sim::{Game, Scenario};
use itertools::Itertools;

use super::failure::{Failure, tell};
use super::minds::{self, GivenMind, MindChoice};
use super::seats::Programs;

#[derive(Args, Default)]
pub(super) struct ScenarioChoice {
    /// A built-in name or a TOML file [default: wilds]
    pub scenario: Option<String>,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args, Default)]
pub(super) struct Changes {
    /// The seed of the run; without one, a seed is drawn and shown
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Change a setting, such as species.cow.initial=300; can be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    /// Give a species a mind: a built-in name or a program's file, as in tiger=scout or tiger=mine.py; can be repeated
    #[arg(long, value_name = "SPECIES=MIND")]
    mind: Vec<GivenMind>,
    /// Make half of the hunters a rival species with this mind, such as dijkstra, greedy, blind, scout or mine.py
    #[arg(long, value_name = "MIND")]
    duel: Option<MindChoice>,
    /// Lay out one of the arena's lands: meadow, wood, delta or maze
    #[arg(long, value_name = "LAND")]
    land: Option<Land>,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as species.cow.initial=300")?;
    Ok((key.into(), value.into()))
}

pub(super) const NOT_REPEATABLE: &str =
    "This run is not repeatable: the operating system decides the order of its threads.";

pub(super) fn warn_if_unrepeatable(scenario: &Scenario) {
    if !scenario.is_repeatable() {
        tell(NOT_REPEATABLE);
    }
}

pub(super) fn warn_of_idle_key(scenario: &Scenario, key: &str) {
    if let Some(why) = scenario.why_idle(key) {
        tell(format_args!("`{key}` has no effect: {why}"));
    }
}

/// The keys of the heuristics that are not the default. A complete scenario file names that one even beside a formula.
fn chosen_heuristics(scenario: &Scenario) -> impl Iterator<Item = String> {
    let keys = scenario.kinds().iter().map(|kind| kind.key("search.heuristic"));
    keys.filter(|key| scenario.value(key).is_some_and(|heuristic| heuristic.as_str() != Some("octile")))
}

impl ScenarioChoice {
    /// Whether the user chose nothing at all.
    pub fn is_blank(&self) -> bool {
        let Changes { seed, set, mind, duel, land } = &self.changes;
        let has_no_changes =
            seed.is_none() && set.is_empty() && mind.is_empty() && duel.is_none() && land.is_none();
        self.scenario.is_none() && has_no_changes
    }

    /// Takes out the minds that are programs, for a command that runs them. Of two minds for a species the last counts.
    pub fn take_programs(&mut self) -> Programs {
        let Changes { mind, duel, .. } = &mut self.changes;
        let mut programs = Programs::default();
        if let Some(MindChoice::Program(path)) = duel {
            programs.of_the_rival = Some(std::mem::take(path));
            *duel = Some(MindChoice::BuiltIn(Mind::Octile));
        }
        mind.retain(|given| {
            programs.by_species.retain(|(species, _)| *species != given.species);
            let MindChoice::Program(path) = &given.mind else { return true };
            programs.by_species.push((given.species.clone(), path.clone()));
            false
        });
        programs
    }

    pub fn name(&self) -> &str {
        self.scenario.as_deref().unwrap_or(DEFAULT)
    }

    pub fn scenario(&self) -> Result<Scenario, Failure> {
        self.checked(Draft::open(self.name())?)
    }

    fn checked(&self, original: Draft) -> Result<Scenario, Failure> {
        let scenario = self.changed(original)?.validate()?;
        if let Some(reading) = scenario.draft().map_reading() {
            tell(reading);
        }
        let typed = self.changes.set.iter().map(|(key, _)| standard_key(key));
        for key in typed.chain(chosen_heuristics(&scenario)).unique() {
            warn_of_idle_key(&scenario, &key);
        }
        Ok(scenario)
    }

    pub fn draft(&self) -> Result<Draft, Failure> {
        self.changed(Draft::open(self.name())?)
    }

    /// A rival copies the hunter's settings, so its own are changed only after the duel has made it.
    fn changed(&self, mut draft: Draft) -> Result<Draft, Failure> {
        let Changes { seed, set, mind, duel, land } = &self.changes;
        let rivals = format!("species.{}", duel::rival_of(""));
        let (of_the_rival, others): (Vec<_>, Vec<_>) =
            set.iter().partition(|(key, _)| duel.is_some() && standard_key(key).starts_with(&rivals));
        if let Some(land) = land {
            land.lay(&mut draft);
        }
        for (key, value) in others {
            draft.set_text(key, value)?;
        }
        if let Some(seed) = seed {
            draft.set_text("seed", seed)?;
        }
        if let Some(rival) = duel {
            draft = minds::with_a_duel(&draft, rival.built_in()?)?;
        }
        for given in mind {
            given.mind.built_in()?.give(&given.species, &mut draft).map_err(Failure::BadInput)?;
        }
        for (key, value) in of_the_rival {
            draft.set_text(key, value)?;
        }
        Ok(draft)
    }

    /// Starts the scenario, and shows the seed if one had to be drawn.
    pub fn start(&self) -> Result<Game, Failure> {
        let original = Draft::open(self.name())?;
        let scenario = self.checked(original.clone())?;
        let mut game = Game::new(&scenario)?;
        if let Ok(original) = original.validate() {
            game.check_against(&original);
        }
        if let (None, Some(seed)) = (scenario.seed(), game.scenario().seed()) {
            tell(format_args!("seed {seed}"));
        }
        warn_if_unrepeatable(&scenario);
        Ok(game)
    }
}
