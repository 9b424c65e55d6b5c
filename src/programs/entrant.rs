//! A program as an entrant of a league.

use std::sync::OnceLock;

use ecosphere_experiment::league::{Blunder, Played, Player, Stop};
use ecosphere_sim::game::Recording;
use ecosphere_sim::minds::arena;
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, Scenario};

use super::{ProgramMind, Source, Trouble};

/// Bytes, of what it prints in a match.
const MOST_KEPT: usize = 4000;

pub(crate) struct ProgramPlayer {
    /// Or why the file is no program.
    source: Result<Source, String>,
    must_stop: fn() -> bool,
    /// A program that hangs before it has been told anything would do so in every match.
    hung_at_its_start: OnceLock<Played>,
}

impl ProgramPlayer {
    pub fn new(source: Result<Source, String>, must_stop: fn() -> bool) -> Self {
        Self { source, must_stop, hung_at_its_start: OnceLock::new() }
    }

    /// A new process, so that no match depends on another. If it forfeits at once, that is the match.
    fn start(&self) -> Result<Result<ProgramMind, Played>, Stop> {
        if let Some(played) = self.hung_at_its_start.get() {
            return Ok(Err(played.clone()));
        }
        let started = match &self.source {
            Ok(source) => ProgramMind::start(source),
            Err(cause) => {
                let forfeit = Some(Blunder { line: None, cause: cause.clone() });
                return Ok(Err(Played { forfeit, ..Played::default() }));
            }
        };
        match started {
            Ok(mind) => Ok(Ok(mind)),
            Err(Trouble::Machine(message)) => Err(Stop::Failed(message)),
            Err(Trouble::Forfeit(forfeit, printed)) => {
                let played =
                    Played { forfeit: Some(forfeit.blunder), printed: end_of(printed), ..Played::default() };
                if forfeit.has_hung {
                    self.hung_at_its_start.set(played.clone()).ok();
                }
                Ok(Err(played))
            }
        }
    }
}

impl Player for ProgramPlayer {
    fn play(&self, arena: &Scenario, title: &str) -> Result<(Played, Option<Vec<u8>>), Stop> {
        let mut mind = match self.start()? {
            Ok(mind) => mind,
            Err(played) => return Ok((played, None)),
        };
        let mut game = Game::new(arena)?;
        let mut recording = Recording::begin(&mut game);
        let mut played = Played { side: Some(mind.side), ..Played::default() };
        while game.tick() < arena::TICKS {
            if (self.must_stop)() {
                return Err(Stop::Interrupted);
            }
            match mind.decide(&mut game, mind.side.species()) {
                Ok(decisions) => {
                    recording.note(game.tick(), &decisions);
                    game.apply(&Command::Direct(decisions));
                }
                Err(forfeit) => {
                    played.forfeit = Some(forfeit.blunder);
                    break;
                }
            }
            game.step()?;
            played.printed = end_of(played.printed + &mind.take_printed());
        }
        played.printed = end_of(played.printed + &mind.finish());
        played.catches = arena::catches(game.ledger().tallies());
        Ok((played, Some(recording.to_save(title))))
    }
}

fn end_of(mut printed: String) -> String {
    printed.drain(..printed.ceil_char_boundary(printed.len().saturating_sub(MOST_KEPT)));
    printed
}
