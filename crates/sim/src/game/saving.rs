//! A game to and from a save.

use std::io;
use std::path::Path;

use ecosphere_base::files;

use super::{Attempt, Chronicle, Declines, Deeds, Game, Line, Past, Pets, Scoreboard};
use crate::Simulation;
use crate::save_file::{self, Parts, SaveError, Unfit};

/// Bytes. Several times the largest world.
const SIZE_LIMIT: u64 = 4 << 30;

impl Game {
    /// Writes it to a file, replacing that in one step.
    pub fn save(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        files::write_atomically(path.as_ref(), &self.save_to_bytes())
    }

    /// Opens a save. The run goes on exactly as if it had never stopped.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        Self::from_bytes(&files::read_bytes(path.as_ref(), SIZE_LIMIT)?)
    }

    pub fn save_to_bytes(&mut self) -> Vec<u8> {
        let mut parts = self.simulation.parts();
        self.attempt.save(&mut parts);
        self.declines.save(&mut parts);
        self.pets.save(&mut parts);
        self.past.save(&mut parts);
        self.deeds.save(&mut parts);
        Line::save(self.line.as_ref(), &mut parts);
        if let Some(chronicle) = &self.chronicle {
            chronicle.save(&mut parts);
        }
        if let Some(scoreboard) = &self.scoreboard {
            scoreboard.save(&mut parts);
        }
        save_file::write(&parts)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let mut parts = save_file::read(bytes)?;
        let simulation = Simulation::from_parts(&mut parts)?;
        let game = Self::take_from(&mut parts, simulation).map_err(|Unfit| SaveError::Corrupted)?;
        match parts.names().next() {
            Some(name) => Err(SaveError::UnknownPart(name.into())),
            None => Ok(game),
        }
    }

    fn take_from(parts: &mut Parts, mut simulation: Simulation) -> Result<Self, Unfit> {
        Ok(Self {
            attempt: Attempt::load(parts)?,
            declines: Declines::load(parts, &simulation)?,
            pets: Pets::load(parts, &simulation)?,
            past: Past::load(parts, &simulation)?,
            deeds: Deeds::load(parts)?,
            line: Line::load(parts, simulation.scenario().kinds().len())?,
            chronicle: Chronicle::load(parts, &simulation)?,
            scoreboard: Scoreboard::load(parts, &mut simulation)?,
            simulation,
        })
    }
}
