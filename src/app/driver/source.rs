//! Where a world's settings came from, and how a run of them begins.

use std::path::Path;

use ecosphere_search::grid::Surfaces;
use ecosphere_sim::scenario::{BUILT_IN, date_of_daily};
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, Scenario, ScenarioError};

#[derive(Clone)]
pub(crate) struct WorldSource {
    /// Goes up with each scenario opened or save loaded, but not with a restart.
    pub number: u64,
    /// A built-in name or a path.
    pub name: String,
    pub is_save: bool,
    /// If the world is a challenge, the scenario as its author set it.
    challenge: Option<Scenario>,
}

impl WorldSource {
    pub(super) fn new(number: u64, name: String, is_save: bool, running: &Scenario) -> Self {
        let mut source = Self { number, name, is_save, challenge: None };
        // A name out of a save is no path to trust.
        if running.challenge().is_some() && (source.is_built_in() || !is_save) {
            source.challenge = Scenario::load(&source.name).ok();
        }
        source
    }

    pub fn is_built_in(&self) -> bool {
        BUILT_IN.iter().any(|each| each.name == self.name) || date_of_daily(&self.name).is_some()
    }

    /// What a save calls it. Saves are shared, so the folders are left out.
    pub(super) fn short_name(&self) -> String {
        Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Voids a challenge that is not as it was set.
    pub(super) fn check(&self, game: &mut Game) {
        if let Some(original) = &self.challenge {
            game.check_against(original);
        }
    }

    /// A challenge's creatures are placed before its paint goes on, so that a pen stays round them.
    pub(super) fn restart(&self, scenario: &Scenario) -> Result<Game, ScenarioError> {
        let original = self.challenge.as_ref().filter(|original| original.size() == scenario.size());
        let Some((original, painted)) = original.zip(scenario.map()) else {
            return Game::new(scenario);
        };
        let mut unpainted = scenario.draft().clone();
        unpainted.set_map(original.draft().map().cloned());
        let mut game = Game::new(&unpainted.validate()?)?;
        let cells = painted.size().cells().map(|cell| (cell, painted.at(cell)));
        let is_new = |&(cell, ground): &_| game.terrain().is_some_and(|land| land.at(cell) != ground);
        let paint = cells.filter(is_new).collect();
        game.apply(&Command::Paint(paint));
        Ok(game)
    }
}
