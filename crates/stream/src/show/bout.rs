//! A match between two minds in the arena.

use std::collections::VecDeque;
use std::error::Error;
use std::path::Path;

use ecosphere_base::files;
use ecosphere_base::random::Dice;
use ecosphere_base::wording::{Named, printable};
use ecosphere_experiment::league::Archive;
use ecosphere_sim::Game;
use ecosphere_sim::minds::arena::{self, Design, Land};
use ecosphere_sim::minds::{Mind, Side, duel};
use ecosphere_sim::model::Species;

use super::question::Figures;

/// A minute at normal speed.
const TICKS: u64 = 1200;
/// Bytes.
const LARGEST_REPLAY: u64 = 256 << 20;

pub(super) struct Bout {
    pub names: [String; 2],
    /// Catches.
    pub score: Figures,
    /// The worlds that are still to be shown.
    legs: VecDeque<(Game, Hunters)>,
    /// Of the one that is on show.
    hunters: Option<Hunters>,
}

/// Whose tigers are in one world.
#[derive(Clone, Copy)]
enum Hunters {
    Both([Species; 2]),
    /// A replay has only those of the first side, 0, or of the second.
    One(usize),
}

impl Bout {
    /// Two built-in minds, with half of the tigers each.
    pub fn of_built_in_minds(dice: &mut Dice) -> Result<Self, Box<dyn Error>> {
        let mut minds: Vec<Mind> =
            Mind::ALL.iter().copied().filter(|mind| mind.side() == Side::Tiger).collect();
        dice.shuffle(&mut minds);
        let land = dice.pick(Land::ALL).ok_or("the arena has no land")?;
        let alone = arena::on(&arena::with(&Design::of_named(minds[0]), Side::Tiger)?, land, dice.seed())?;
        let scenario = duel::begin(&alone, &alone.kinds()[Side::Tiger.species().index()], minds[1])?;
        let sides = duel::sides(&scenario).ok_or("the arena has no two sides")?;
        let names = [minds[0], minds[1]].map(|mind| mind.title().into());
        Ok(Self::new(names, [(Game::new(&scenario)?, Hunters::Both(sides))]))
    }

    /// Two entrants' replays of the same land and seed, one after the other.
    pub fn of_a_league(folder: &Path, dice: &mut Dice) -> Result<Self, Box<dyn Error>> {
        let archive = Archive::read(folder)?;
        let [first, second] = archive.draw_two(dice).ok_or("the league has no two tigers to match")?;
        let open = |file: &str| -> Result<Game, Box<dyn Error>> {
            Ok(Game::from_bytes(&files::read_bytes(&folder.join(file), LARGEST_REPLAY)?)?)
        };
        let legs = [(open(&first.file)?, Hunters::One(0)), (open(&second.file)?, Hunters::One(1))];
        Ok(Self::new([first, second].map(|entry| printable(&entry.entrant)), legs))
    }

    fn new(names: [String; 2], legs: impl Into<VecDeque<(Game, Hunters)>>) -> Self {
        Self { names, score: [0; 2], legs: legs.into(), hunters: None }
    }

    /// Takes in the latest tick of the world on show.
    pub fn follow(&mut self, game: &Game) {
        let tallies = game.ledger().tallies();
        match self.hunters.filter(|hunters| game.tick() <= hunters.ticks()) {
            Some(Hunters::Both(sides)) => self.score = sides.map(|side| tallies[side.index()].meals),
            Some(Hunters::One(side)) => self.score[side] = arena::catches(tallies),
            None => {}
        }
    }

    pub fn is_playing(&self, game: &Game) -> bool {
        self.hunters.is_some_and(|hunters| game.tick() < hunters.ticks())
    }

    pub fn next_leg(&mut self) -> Option<Game> {
        let (world, hunters) = self.legs.pop_front()?;
        self.hunters = Some(hunters);
        Some(world)
    }

    /// `None` until it has begun.
    pub fn caption(&self) -> Option<String> {
        let [first, second] = &self.names;
        Some(match self.hunters? {
            Hunters::Both(_) => format!("{first} (orange) against {second} (blue)"),
            Hunters::One(side) => format!("A replay from the league: {}", self.names[side]),
        })
    }
}

impl Hunters {
    fn ticks(self) -> u64 {
        match self {
            Self::Both(_) => TICKS,
            Self::One(_) => TICKS / 2,
        }
    }
}
