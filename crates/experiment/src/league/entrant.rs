//! Who plays in a league, and what comes of a match.

use std::hash::{Hash, Hasher};
use std::io;

use ecosphere_base::wording::Named;
use ecosphere_sim::game::Recording;
use ecosphere_sim::minds::arena::{self, Design};
use ecosphere_sim::minds::{Mind, Side};
use ecosphere_sim::{Game, Halt, Scenario, ScenarioError};
use serde::{Deserialize, Serialize};

pub struct Entrant {
    pub name: String,
    /// The file to blame for a forfeit. A built-in mind has none.
    pub file: String,
    /// A line about it, for the report.
    pub note: String,
    /// Entrants that have the same one play alike.
    pub fingerprint: u64,
    pub player: Box<dyn Player>,
}

pub trait Player: Sync {
    /// Plays one match. Returns how it went, and a replay that has this title, if the match began.
    fn play(&self, arena: &Scenario, title: &str) -> Result<(Played, Option<Vec<u8>>), Stop>;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Unset if the program failed before it said.
    pub side: Option<Side>,
    pub catches: u64,
    pub forfeit: Option<Blunder>,
    /// The end of what it printed.
    pub printed: String,
}

/// What a program did wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blunder {
    pub line: Option<u32>,
    pub cause: String,
}

impl Blunder {
    /// Such as `ada.py, line 3: ZeroDivisionError: division by zero`.
    pub fn in_file(&self, file: &str) -> String {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        format!("{file}{line}: {}", self.cause)
    }
}

/// Why a league cannot go on, through no fault of an entrant's.
#[derive(Debug)]
pub enum Stop {
    /// For something that the user can mend in the command.
    Refused(String),
    Failed(String),
    Interrupted,
}

impl From<ScenarioError> for Stop {
    fn from(error: ScenarioError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Failed(halt.to_string())
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("cannot write the league's folder: {error}"))
    }
}

impl Entrant {
    pub(super) fn built_in(mind: Mind) -> Self {
        let design = Design::of_named(mind);
        let mut hasher = std::hash::DefaultHasher::new();
        format!("{design:?}").hash(&mut hasher);
        Self {
            name: mind.name().into(),
            file: String::new(),
            note: format!("Built in. {}", mind.sentence()),
            fingerprint: hasher.finish(),
            player: Box::new(BuiltIn { design, side: mind.side() }),
        }
    }
}

struct BuiltIn {
    design: Design,
    side: Side,
}

impl Player for BuiltIn {
    fn play(&self, arena: &Scenario, title: &str) -> Result<(Played, Option<Vec<u8>>), Stop> {
        let mut draft = arena.draft().clone();
        self.design.give(self.side, &mut draft);
        let mut game = Game::new(&draft.validate()?)?;
        let replay = Recording::begin(&mut game).to_save(title);
        (0..arena::TICKS).try_for_each(|_| game.step())?;
        let catches = arena::catches(game.ledger().tallies());
        Ok((Played { side: Some(self.side), catches, ..Played::default() }, Some(replay)))
    }
}
