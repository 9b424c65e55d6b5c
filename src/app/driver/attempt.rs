//! The player's attempt at a challenge: how it stands, and whether a rewind has spoilt it.

use ecosphere_sim::Game;
use ecosphere_sim::game::{Line, Score, Verdict};
use ecosphere_sim::model::Deed;

/// What the player has seen of a run's future.
#[derive(Default)]
pub(super) struct Hindsight {
    /// The latest tick from which the player has rewound.
    furthest: u64,
}

impl Hindsight {
    /// Whether the challenge is still open, at a tick whose future the player has seen.
    pub fn would_help(&self, game: &Game) -> bool {
        game.tick() < self.furthest && game.verdict().is_none()
    }

    pub fn note_rewind_from(&mut self, tick: u64) {
        self.furthest = self.furthest.max(tick);
    }
}

pub(crate) struct ChallengeStatus {
    pub verdict: Option<Verdict>,
    /// Once it is won, or all along for a line.
    pub score: Option<Score>,
    /// Why it no longer counts.
    pub void: Option<String>,
    /// It plays a plan, and so is nobody's attempt.
    pub is_a_replay: bool,
    pub deeds: Vec<Deed>,
    pub line: Option<Line>,
}

impl ChallengeStatus {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            verdict: game.verdict(),
            score: game.score(),
            void: game.void().map(Into::into),
            is_a_replay: game.is_a_replay(),
            deeds: game.deeds().to_vec(),
            line: game.line().cloned(),
        }
    }

    /// Coins.
    pub fn spent(&self) -> u32 {
        self.deeds.iter().map(|deed| deed.power.cost()).sum()
    }
}
