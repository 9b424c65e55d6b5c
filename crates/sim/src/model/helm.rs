//! The one animal that the player may steer, and the record of where it went.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Direction};
use serde::{Deserialize, Serialize};

use super::scene::Point;
use super::{Id, Land, Ledger, Part, Species};
use crate::save_file::record;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Takes over this animal, and lets go of any other.
    Take(Id),
    /// As that, for as long as the animal lives: the player sees only what it sees, and it finds its way by A*.
    Live(Id),
    Head(Heading),
    /// Goes after this prey, while it is seen or remembered.
    Hunt(Id),
    Spur(Spur),
    LetGo,
}

/// When a steered animal runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spur {
    /// When any other of its species would.
    #[default]
    Instinct,
    /// Only from a hunter.
    Creep,
    /// Whenever it has the breath.
    Sprint,
}

/// S3: what the player chooses besides a heading.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reins {
    pub is_a_life: bool,
    pub spur: Spur,
    /// It takes the place of the heading.
    pub quarry: Option<Id>,
}

impl Part for Reins {
    const NAME: &'static str = "reins";
}

/// Except in a life, no path is searched for: an animal that meets a wall slides along it, or stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    Stand,
    Along(Direction),
    Towards(Cell),
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "record::Helm", from = "record::Helm")]
pub struct Helm {
    /// Present while an animal is steered.
    pub trip: Option<Trip>,
    pub heading: Heading,
    /// The last trip that went anywhere. It is not saved.
    pub review: Option<Review>,
}

impl Helm {
    pub fn steered(&self) -> Option<Id> {
        self.trip.as_ref().map(|trip| trip.animal.0)
    }
}

impl Part for Helm {
    const NAME: &'static str = record::HELM;

    fn fits(&self, world: &World) -> bool {
        let species = world.resource::<Ledger>().tallies().len();
        let is_of_a_known_species = self.trip.as_ref().is_none_or(|trip| trip.animal.1.index() < species);
        let heads_for_the_map = match (self.heading, world.get_resource::<Land>()) {
            (Heading::Towards(cell), Some(land)) => land.0.size().contains(cell),
            _ => true,
        };
        is_of_a_known_species && heads_for_the_map
    }
}

/// The way that a steered animal has come since it was taken over, or since its last catch.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub animal: (Id, Species),
    /// Where it began, and the last spot that it had in each cell since.
    pub trail: Vec<Point>,
    /// Cells covered, each times what its ground costs the animal.
    pub cost: f64,
}

/// A finished trip, beside the cheapest path between the same ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub trip: Trip,
    pub end: TripEnd,
    /// A tick.
    pub ended: u64,
    pub cheapest_path: Vec<Cell>,
    pub cheapest_cost: f64,
    /// The nodes that A* expanded to find it.
    pub expanded: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TripEnd {
    Catch,
    Death,
    LetGo,
}
