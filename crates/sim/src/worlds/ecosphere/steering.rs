//! S1 and S2: the player chooses an animal's route. All else about it goes by the usual rules.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Direction, Terrain};
use ecosphere_search::search::Searcher;

use super::components::{Activity, Stride};
use super::planning::Planner;
use super::position::Position;
use super::settings::TOP_SPEED;
use super::species::SpeciesTable;
use crate::model::{
    Clock, Happening, Heading, Helm, Id, Land, Ledger, Review, Species, Steering, Trip, TripEnd,
};

/// Cells. A longer trip begins afresh, so that memory stays bounded.
const LONGEST_TRAIL: usize = 5000;

impl Planner<'_> {
    /// Takes the place of deciding for itself.
    pub fn obey(&mut self, heading: Heading) {
        let (terrain, here) = (&*self.around.land.0, self.position.cell());
        let next = |&cell: &Cell| step(heading, cell, terrain).map(|way| cell.step(way));
        // Enough for the fastest stride, a burst included.
        let ahead: Vec<Cell> =
            std::iter::successors(next(&here), next).take(2 * TOP_SPEED as usize).collect();
        self.mind.last_search = None;
        let is_running = self.take_fright() || !self.is_pausing() && self.pursue(ahead.first().copied());
        // Its stamina may have just run out.
        if self.is_pausing() {
            return;
        }
        if !is_running {
            self.mind.activity = if ahead.is_empty() { Activity::Idle } else { Activity::Wandering };
        }
        self.route.follow(&ahead);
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

pub(super) fn steer(world: &mut World, steering: Steering) {
    match steering {
        Steering::Head(Heading::Towards(cell)) if !world.resource::<Land>().0.size().contains(cell) => {}
        Steering::Head(heading) => world.resource_mut::<Helm>().heading = heading,
        Steering::LetGo => end_trip(world, TripEnd::LetGo),
        Steering::Take(id) => {
            end_trip(world, TripEnd::LetGo);
            let trip = find(world, id).map(|(species, position, _)| trip_from(position, (id, species)));
            *world.resource_mut() = Helm { trip, heading: Heading::Stand, review: None };
        }
    }
}

pub(super) fn is_steering(helm: Res<Helm>) -> bool {
    helm.trip.is_some()
}

/// Adds the tick to the trip. A catch ends one trip and begins the next.
pub(super) fn log_trip(world: &mut World) {
    let Some(id) = world.resource::<Helm>().steered() else { return };
    let Some((species, position, stride)) = find(world, id) else { return end_trip(world, TripEnd::Death) };
    let (species_table, terrain) = (world.resource::<SpeciesTable>(), &world.resource::<Land>().0);
    let cost_at =
        |spot: Position| species_table.instincts(species).search.ground_costs.of(terrain.at(spot.cell()));
    let [dx, dy] = position.since(stride.from).map(f64::from);
    let cost = (dx * dx + dy * dy).sqrt() * (cost_at(stride.from) + cost_at(position)) / 2.0;
    let has_caught = world.resource::<Ledger>().events.iter().any(|event| {
        matches!(event.happening, Happening::Death { eater: Some(eater), .. } if eater.creature.id == id)
            && !species_table[event.creature.species].is_plant()
    });

    let Some(trip) = &mut world.resource_mut::<Helm>().into_inner().trip else { return };
    trip.cost += cost;
    trip.trail.extend((has_caught || position.cell() != stride.from.cell()).then(|| position.point()));
    if has_caught || trip.trail.len() > LONGEST_TRAIL {
        if has_caught {
            end_trip(world, TripEnd::Catch);
        }
        world.resource_mut::<Helm>().trip = Some(trip_from(position, (id, species)));
    }
}

fn trip_from(position: Position, animal: (Id, Species)) -> Trip {
    Trip { animal, trail: vec![position.point()], cost: 0.0 }
}

fn find(world: &mut World, id: Id) -> Option<(Species, Position, Stride)> {
    let mut animals = world.query::<(&Id, &Species, &Position, &Stride)>();
    let (_, &species, &position, &stride) = animals.iter(world).find(|&(&each, ..)| each == id)?;
    Some((species, position, stride))
}

fn end_trip(world: &mut World, end: TripEnd) {
    let review = world.resource_mut::<Helm>().trip.take().and_then(|trip| review(world, trip, end));
    let mut helm = world.resource_mut::<Helm>();
    helm.review = review.or(helm.review.take());
}

/// A trip that ends where it began has nothing to be set against.
fn review(world: &World, trip: Trip, end: TripEnd) -> Option<Review> {
    let [from, to] = [trip.trail.first()?, trip.trail.last()?].map(|&[x, y]| Cell::new(x as u16, y as u16));
    let (terrain, mut searcher) = (&world.resource::<Land>().0, Searcher::default());
    let options = world.resource::<SpeciesTable>().instincts(trip.animal.1).search.exact();
    let outcome = searcher.find(terrain, from, to, &options);
    (outcome.length.is_ok() && from != to).then(|| Review {
        trip,
        end,
        ended: world.resource::<Clock>().tick,
        cheapest_path: searcher.path().to_vec(),
        cheapest_cost: options.ground_costs.of_path(terrain, searcher.path()),
        expanded: outcome.expanded,
    })
}
