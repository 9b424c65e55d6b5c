//! M6: an animal that has been nudged runs its errand, unless it sees a hunter.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::{Intent, Pace};
use crate::minds::Nudge;
use crate::worlds::ecosphere::creatures::{Errand, Errands};
use crate::worlds::ecosphere::sensing::Perception;

#[derive(SystemParam)]
pub struct Heeding<'w> {
    errands: Res<'w, Errands>,
}

impl Heeding<'_> {
    #[inline]
    pub fn decide(&self, animal: &Perception) -> Option<Intent> {
        heed(animal, self.errands.of(animal.id, animal.now())?)
    }
}

fn heed(animal: &Perception, Errand { nudge, goal, .. }: Errand) -> Option<Intent> {
    if animal.nearest_hunter().is_some() || animal.has_given_up() {
        return None;
    }
    let is_there = animal.position.cell() == goal;
    let is_near = animal.position.cell().squared_distance(goal) <= 2;
    match nudge {
        Nudge::Run if is_near => None,
        Nudge::Run => Some(Intent::Seek { goal, pace: Pace::Fleeing(animal.nearest_hunter_in_earshot()?) }),
        _ if animal.is_pausing() => None,
        Nudge::Hide if is_there => Some(Intent::Follow { cells: Vec::new(), pace: Pace::Walking }),
        Nudge::Hide => Some(Intent::WalkTo(goal)),
        Nudge::Hunt if !animal.is_hungry || animal.is_exhausted() => None,
        Nudge::Hunt => match animal.nearest_prey() {
            Some(prey) => Some(Intent::Seek { goal: prey.position.cell(), pace: Pace::Chasing(prey) }),
            None if is_near || animal.memory.chase.is_some() => None,
            None => Some(Intent::WalkTo(goal)),
        },
    }
}
