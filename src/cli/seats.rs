//! The programs that a command line names, and their seats in a run.

use std::path::PathBuf;

use ecosphere_sim::minds::duel;
use ecosphere_sim::model::{Decision, Species};
use ecosphere_sim::{Game, Scenario};

use super::failure::{Failure, echo};
use crate::programs::{ProgramMind, Source, Trouble};

#[derive(Default)]
pub(super) struct Programs {
    pub by_species: Vec<(String, PathBuf)>,
    /// From `--duel`, before the rival has its name.
    pub of_the_rival: Option<PathBuf>,
}

impl Programs {
    pub fn in_world(self, scenario: &Scenario) -> Result<Vec<(Species, PathBuf)>, Failure> {
        let rival = duel::sides(scenario).map(|[_, rival]| rival);
        let mut programs = Vec::from_iter(rival.zip(self.of_the_rival));
        for (name, path) in self.by_species {
            let (species, _) = scenario.thinker(&name).map_err(Failure::BadInput)?;
            programs.retain(|&(other, _)| other != species);
            programs.push((species, path));
        }
        Ok(programs)
    }
}

/// Programs that are running, each as the mind of a species. What they print goes to standard error.
pub(super) struct Seats(Vec<(Species, ProgramMind)>);

impl Seats {
    pub fn fill(programs: &[(Species, PathBuf)], game: &Game) -> Result<Self, Failure> {
        let mut seats = Self(Vec::new());
        for (species, path) in programs {
            let refusal = |cause| Failure::BadInput(format!("{}: {cause}", path.display()));
            let mind =
                ProgramMind::start(&Source::read(path).map_err(refusal)?).map_err(
                    |trouble| match trouble {
                        Trouble::Machine(message) => Failure::Other(message),
                        Trouble::Forfeit(forfeit, printed) => {
                            echo(&printed);
                            Failure::BadInput(forfeit.to_string())
                        }
                    },
                )?;
            mind.check_fit(game, *species).map_err(refusal)?;
            seats.0.push((*species, mind));
        }
        Ok(seats)
    }

    /// For the next tick.
    pub fn decide(&mut self, game: &mut Game) -> Result<Vec<Decision>, Failure> {
        let mut decisions = Vec::new();
        for (species, mind) in &mut self.0 {
            let decided = mind.decide(game, *species);
            echo(&mind.take_printed());
            let forfeited = |forfeit| Failure::BadInput(format!("after tick {}, {forfeit}", game.tick()));
            decisions.extend(decided.map_err(forfeited)?);
        }
        Ok(decisions)
    }
}

impl Drop for Seats {
    fn drop(&mut self) {
        for (_, mind) in self.0.drain(..) {
            echo(&mind.finish());
        }
    }
}
