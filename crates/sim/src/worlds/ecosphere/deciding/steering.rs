//! S1 to S3: the player chooses an animal's route. All else about it goes by the usual rules.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use ecosphere_search::grid::{Cell, Direction, Stepping, Surfaces, Terrain};

use super::{Intent, Pace};
use crate::model::{Heading, Helm, Id, Reins, Spur};
use crate::worlds::ecosphere::sensing::{Perception, Sighting};
use crate::worlds::ecosphere::settings::TOP_SPEED;

/// Cells: enough for the fastest stride, a burst included.
const LOOK_AHEAD: usize = 2 * TOP_SPEED as usize;

#[derive(SystemParam)]
pub struct Steering<'w> {
    helm: Res<'w, Helm>,
    reins: Res<'w, Reins>,
}

impl Steering<'_> {
    #[inline]
    pub fn has(&self, animal: Id) -> bool {
        self.helm.steered() == Some(animal)
    }

    /// It leaves no choice about the steered animal to another behaviour.
    #[inline]
    pub fn decide(&self, animal: &Perception) -> Option<Intent> {
        self.has(animal.id).then(|| obey(animal, self.helm.heading, *self.reins))
    }
}

fn obey(animal: &Perception, heading: Heading, reins: Reins) -> Intent {
    let hunter = animal.nearest_hunter();
    if hunter.is_none() && animal.is_pausing() {
        return Intent::CarryOn;
    }
    let quarry = reins.quarry.and_then(|id| animal.find_prey(id));
    let prey = quarry.or_else(|| animal.nearest_prey()).or_else(|| animal.target?.0.animal());
    let has_lost_its_prey = animal.memory.chase.is_some() && prey.is_none();
    let is_running = animal.memory.chase.is_some() || reins.spur == Spur::Sprint;
    if hunter.is_none() && (has_lost_its_prey || is_running && animal.is_exhausted()) {
        return Intent::GiveUpChase;
    }

    let here = animal.position.cell();
    let goal = match (quarry, heading) {
        _ if animal.has_given_up() => None,
        (Some(quarry), _) => Some(quarry.position.cell()),
        (None, Heading::Towards(goal)) if reins.is_a_life && goal != here => Some(goal),
        _ => None,
    };
    let next = |&cell: &Cell| step(heading, cell, animal.terrain()).map(|way| cell.step(way));
    let cells: Vec<Cell> = std::iter::successors(next(&here), next).take(LOOK_AHEAD).collect();
    let pace = match (hunter, prey, goal.or(cells.first().copied())) {
        (Some(hunter), ..) => Pace::Fleeing(hunter),
        (_, Some(prey), Some(towards)) if runs_after(animal, &prey, towards, reins.spur) => {
            Pace::Chasing(prey)
        }
        _ => quarry.map_or(Pace::Walking, Pace::Stalking),
    };
    match goal {
        Some(goal) => Intent::Seek { goal, pace },
        None => Intent::Follow { cells, pace },
    }
}

/// By instinct it breaks into a run when it goes `towards` prey that is within its pounce range, and keeps that up
/// until it stops or tires. A sprint in any other direction is no chase.
fn runs_after(animal: &Perception, prey: &Sighting, towards: Cell, spur: Spur) -> bool {
    if !animal.is_hungry || animal.is_thwarted {
        return false;
    }
    let gap = |from: Cell| from.squared_distance(prey.position.cell());
    let makes_for_it = gap(towards) <= gap(animal.position.cell());
    match spur {
        Spur::Creep => false,
        Spur::Sprint => animal.memory.chase.is_some() || makes_for_it,
        Spur::Instinct => animal.memory.chase.is_some() || makes_for_it && animal.can_pounce(prey),
    }
}

fn step(heading: Heading, from: Cell, terrain: &Terrain) -> Option<Direction> {
    let open = terrain.steps_from(from);
    match heading {
        Heading::Stand => None,
        Heading::Along(way) if way.is_diagonal() => {
            [way].into_iter().chain(way.parts()).find(|&way| open.has(way))
        }
        Heading::Along(way) => open.has(way).then_some(way),
        Heading::Towards(goal) => {
            let gap = |way: &Direction| from.step(*way).squared_distance(goal);
            open.min_by_key(gap).filter(|way| gap(way) < from.squared_distance(goal))
        }
    }
}
