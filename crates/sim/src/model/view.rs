//! What a mind is told: once, about its body and the land, and then at each decision, about what it perceives.

use std::sync::Arc;

use ecosphere_search::grid::{Cell, Terrain};
use ecosphere_search::search::GroundCosts;

use super::Id;

/// Columns and rows from the top left corner. The middle of the first cell is at 0.5, 0.5.
pub type Place = [f64; 2];

/// What every animal of a species knows from the start.
#[derive(Clone, PartialEq)]
pub struct Briefing {
    pub terrain: Arc<Terrain>,
    pub body: Abilities,
    /// Of the first species of animal that it eats.
    pub prey: Option<Abilities>,
    /// Of the first species that eats it.
    pub hunter: Option<Abilities>,
}

/// A species' settings of the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub sight: f64,
    pub walk_speed: f64,
    pub run_speed: f64,
    pub pounce_range: f64,
    pub stamina: u32,
    pub nodes_per_tick: u32,
    pub ground_costs: GroundCosts,
}

/// What one animal perceives and remembers when its mind is asked.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub id: Id,
    pub tick: u64,
    pub cell: Cell,
    pub place: Place,
    pub is_hungry: bool,
    pub is_running: bool,
    /// The ticks for which it can still run after prey. Unset if it never tires.
    pub breath: Option<u32>,
    /// It has no action, or has finished it.
    pub is_idle: bool,
    /// The search for its action found no path.
    pub is_stuck: bool,
    /// The animal that it is going for, while that is in sight or remembered.
    pub target: Option<Spotted>,
    /// Each list has those in sight, the nearest first, and at most [`Self::MOST_LISTED`].
    pub prey: Vec<Spotted>,
    pub hunters: Vec<Spotted>,
    pub fellows: Vec<Spotted>,
}

impl View {
    pub const MOST_LISTED: usize = 12;
}

/// Another animal, as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spotted {
    pub id: Id,
    pub cell: Cell,
    pub place: Place,
    /// Octile, in cells.
    pub distance: f64,
    /// Columns and rows a tick. It is 0 for one that is only remembered.
    pub velocity: [f64; 2],
    pub is_running: bool,
    /// 0 while it is in sight.
    pub ticks_ago: u64,
}

impl Spotted {
    /// If it keeps going as it is.
    pub fn place_after(&self, ticks: f64) -> Place {
        [0, 1].map(|axis| self.place[axis] + ticks * self.velocity[axis])
    }
}

/// Which of a species' animals are to be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// M1: those whose turn it is to decide.
    Due,
    All,
}
