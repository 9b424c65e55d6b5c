//! M2: an animal with a mind does what that last told it. Its body keeps the usual rules.

use ecosphere_search::grid::Cell;
use ecosphere_search::search::{Neighbours, steps_from};

use super::{Intent, Pace, fleeing, foraging, wandering};
use crate::model::{Action, Way};
use crate::worlds::ecosphere::creatures::Activity;
use crate::worlds::ecosphere::sensing::{Food, Perception, Sighting};

/// It leaves no choice about an animal with a mind to another behaviour.
#[inline]
pub fn decide(animal: &Perception) -> Option<Intent> {
    animal.action.map(|action| obey(animal, action))
}

/// Whether nothing is left of its action, or of the path that came with it.
pub fn is_idle(animal: &Perception) -> bool {
    animal.action.is_none_or(|action| {
        action.path().is_some() && animal.route.is_finished() || next_step(animal, action).is_none()
    })
}

/// Whether a search for its action has found no path.
pub fn is_stuck(animal: &Perception) -> bool {
    let has_failed = animal.is_thwarted || animal.memory.gave_up_until > 0;
    has_failed && animal.action.and_then(Action::search).is_some()
}

fn obey(animal: &Perception, action: &Action) -> Intent {
    if animal.is_pausing() && animal.nearest_hunter().is_none() {
        return Intent::CarryOn;
    }
    if animal.memory.chase.is_some() && (animal.target.is_none() || animal.is_exhausted()) {
        return Intent::GiveUpChase;
    }
    next_step(animal, action).unwrap_or_else(|| stand(animal))
}

/// `None` once the action is over.
fn next_step(animal: &Perception, action: &Action) -> Option<Intent> {
    match *action {
        _ if is_stuck(animal) => None,
        Action::Wait => Some(stand(animal)),
        Action::Wander => Some(wander(animal)),
        Action::Flee => fleeing::decide(animal),
        // E7.
        Action::Chase { .. } if !animal.is_hungry => Some(wandering::decide(animal)),
        Action::Chase { .. } if animal.is_pausing() => Some(Intent::CarryOn),
        Action::Chase { prey, ref way, .. } => animal.find_prey(prey).map(|prey| chase(animal, prey, way)),
        Action::Go { goal, .. } => (animal.position.cell() != goal).then_some(Intent::WalkTo(goal)),
        Action::Follow(_) => (!animal.route.is_finished()).then(|| follow(animal)),
    }
}

fn stand(animal: &Perception) -> Intent {
    if animal.is_pausing() {
        Intent::CarryOn
    } else {
        Intent::Follow { cells: Vec::new(), pace: Pace::Walking }
    }
}

fn wander(animal: &Perception) -> Intent {
    if animal.is_pausing() {
        return Intent::CarryOn;
    }
    if animal.instincts.is_a_grazer()
        && let Some(grazing) = foraging::decide(animal)
    {
        return grazing;
    }
    wandering::decide(animal)
}

/// On a path of its own it takes the last step straight at its prey, which the mind is asked too seldom to do.
fn chase(animal: &Perception, prey: Sighting, way: &Way) -> Intent {
    if matches!(way, Way::Search(_)) {
        return Intent::GoFor(Food::Animal(prey));
    }
    let here = animal.position.cell();
    let is_the_preys = |cell: Cell| cell == prey.position.cell();
    let is_within_a_step =
        is_the_preys(here) || steps_from(animal.terrain(), here, Neighbours::Eight).any(is_the_preys);
    let cells = if is_within_a_step { vec![prey.position.cell()] } else { animal.route.ahead() };
    Intent::Pursue { prey, cells }
}

/// E14: it runs once it sees a hunter, and keeps that up to the end of its path.
fn follow(animal: &Perception) -> Intent {
    match animal.nearest_hunter() {
        Some(hunter) => Intent::Follow { cells: animal.route.ahead(), pace: Pace::Fleeing(hunter) },
        None if matches!(animal.memory.activity, Activity::Fleeing(_)) => Intent::CarryOn,
        None => Intent::Follow { cells: animal.route.ahead(), pace: Pace::Walking },
    }
}
