//! A replay in the making: a save, and what programs have decided since.

use super::Game;
use crate::model::{Decision, Script};

/// No other command may come while it is recording, since a script holds only decisions.
pub struct Recording {
    first_tick: u64,
    start: Vec<u8>,
    script: Script,
}

impl Recording {
    pub fn begin(game: &mut Game) -> Self {
        Self { first_tick: game.tick(), start: game.save_to_bytes(), script: Script::default() }
    }

    /// For the decisions that are given to the game after `tick`.
    pub fn note(&mut self, tick: u64, decisions: &[Decision]) {
        self.script.0.extend(decisions.iter().map(|decision| (tick, decision.clone())));
    }

    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    pub fn decisions(&self) -> usize {
        self.script.0.len()
    }

    /// A save that plays the run again with no program. The window calls it by `name`.
    pub fn to_save(&self, name: &str) -> Vec<u8> {
        let mut game = Game::from_bytes(&self.start).expect("it is a whole save");
        game.past.name = Some(name.into());
        if !self.script.0.is_empty() {
            game.add_to_script(self.script.0.iter().cloned());
        }
        game.save_to_bytes()
    }
}
