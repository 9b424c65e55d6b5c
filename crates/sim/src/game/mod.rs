//! A world as it is played: its challenge, its duel, its chronicle, the player's favourites and its curves so far.
//!
//! The rules never read any of these. Each is a file, with parts of its own in a save.

pub mod campaign;
mod challenge;
mod chronicle;
mod decline;
mod keeper;
mod line;
mod past;
mod pets;
mod recording;
mod saving;
mod scoreboard;
#[cfg(test)]
mod tests;
pub mod timeline;

use std::ops::{Deref, DerefMut};

use self::challenge::Attempt;
pub use self::challenge::{Score, Verdict};
use self::chronicle::Chronicle;
pub use self::chronicle::Entry;
use self::decline::Declines;
pub use self::decline::{Downfall, WhyGone};
use self::keeper::Deeds;
pub use self::line::{Doings, Life, Line};
pub use self::past::Past;
pub use self::pets::Pet;
use self::pets::Pets;
pub use self::recording::Recording;
pub use self::scoreboard::DuelScore;
use self::scoreboard::Scoreboard;
use crate::simulation::Command;
use crate::{Halt, Scenario, ScenarioError, Simulation};

/// It can be asked whatever its [`Simulation`] can. Its own `step`, `apply` and `save_to_bytes` take the place of
/// the simulation's.
pub struct Game {
    simulation: Simulation,
    attempt: Attempt,
    scoreboard: Option<Scoreboard>,
    declines: Declines,
    pets: Pets,
    deeds: Deeds,
    line: Option<Line>,
    /// Only an ecosphere that is no bench has one.
    chronicle: Option<Chronicle>,
    /// Only the start, unless it came from a save that has more. What is here goes into the next save.
    pub past: Past,
}

impl Game {
    /// As [`Simulation::new`], with the animal of a challenge in the player's hands.
    pub fn new(scenario: &Scenario) -> Result<Self, ScenarioError> {
        let mut game = Self::from(Simulation::new(scenario)?);
        game.take_the_helm();
        Ok(game)
    }

    pub fn step(&mut self) -> Result<(), Halt> {
        let was_open = self.verdict().is_none();
        self.follow_the_plan();
        self.simulation.step()?;
        self.pets.note_tick(&self.simulation);
        self.declines.note_tick(&self.simulation);
        if let Some(scoreboard) = &mut self.scoreboard {
            scoreboard.note_tick(&self.simulation);
        }
        if let Some(chronicle) = &mut self.chronicle {
            chronicle.note_tick(&self.simulation);
        }
        self.live_on();
        self.bring_disasters();
        self.judge_tick(was_open);
        Ok(())
    }

    /// Carries out a command. Returns the commands that undo it, in the order in which to apply them.
    pub fn apply(&mut self, command: &Command) -> Vec<Command> {
        if matches!(command, Command::Use(..)) && self.is_a_replay() {
            return Vec::new();
        }
        self.carry_out(command)
    }

    fn carry_out(&mut self, command: &Command) -> Vec<Command> {
        if let &Command::Use(power, cell) = command
            && !self.pay_for(power, cell)
        {
            return Vec::new();
        }
        let before = self.scenario().clone();
        let counts_before: Vec<u32> = self.counts().collect();
        let undo = self.simulation.apply(command);
        match command {
            Command::Bring(event) => self.make_void(format!("the event `{event}` was brought in")),
            Command::Cull(_) => self.make_void("a species was culled"),
            Command::Advise(_) => self.make_void("an animal was given a mind or a nudge"),
            Command::Direct(_) => self.make_void("a program decided for its animals"),
            _ => {}
        }
        self.declines.note_command(&counts_before, &self.simulation);
        if let Some(chronicle) = &mut self.chronicle
            && self.simulation.counts().zip(counts_before).any(|(now, before)| now < before)
        {
            chronicle.note_removal(&mut self.simulation);
        }
        if let Some(scoreboard) = &mut self.scoreboard
            && !matches!(command, Command::Steer(_) | Command::Direct(_) | Command::Advise(_))
        {
            scoreboard.note_command(&before, &mut self.simulation);
        }
        undo
    }

    /// Names an animal or makes it a favourite. The pet may have been meant for the world before this one.
    pub fn adopt(&mut self, pet: Pet) {
        if pet.species.index() < self.scenario().kinds().len() {
            self.pets.adopt(pet);
        }
    }

    /// In id order.
    pub fn pets(&self) -> &[Pet] {
        self.pets.all()
    }

    /// The score, if two kinds of hunter share the prey.
    pub fn duel(&self) -> Option<DuelScore> {
        self.scoreboard.as_ref().map(|scoreboard| scoreboard.score(&self.simulation))
    }

    /// Goes on from an earlier tick of this run. What the player has done that no rewind takes back stays.
    pub fn rewind_to(&mut self, mut earlier: Self) {
        if let Some(why) = self.void() {
            earlier.make_void(why);
        }
        earlier.pets = std::mem::take(&mut self.pets);
        *self = earlier;
    }

    /// For a rewound game that is about to take another course: what befell its pets after this tick is forgotten.
    pub fn forget_the_future(&mut self) {
        self.pets.forget_after(self.simulation.tick(), self.simulation.ledger().next_id());
    }
}

/// A game that begins with the world as it stands.
impl From<Simulation> for Game {
    fn from(mut simulation: Simulation) -> Self {
        let start = (simulation.tick(), simulation.counts().collect());
        Self {
            attempt: Attempt::default(),
            scoreboard: Scoreboard::new(&mut simulation),
            declines: Declines::new(&simulation),
            pets: Pets::default(),
            deeds: Deeds::default(),
            line: None,
            chronicle: Chronicle::new(&simulation),
            past: Past { counts: vec![start], ..Past::default() },
            simulation,
        }
    }
}

impl Deref for Game {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }
}
