//! Where the player has steered an animal, set against where A* would have taken it.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Surfaces, Terrain};
use ecosphere_search::search::{GroundCosts, Searcher};
use itertools::Itertools;

use super::creatures::{PlantOrAnimal, Position, SpeciesTable, Stride, cost_of};
use super::phase::Phase;
use super::speed::despawn_dead_plants;
use crate::model::scene::{Point, middle};
use crate::model::{
    Clock, Happening, Heading, Helm, Id, Land, Ledger, Reins, Review, Species, Spur, Steering, Trip, TripEnd,
};

/// Cells. A longer trip begins afresh, so that memory stays bounded.
const LONGEST_TRAIL: usize = 5000;
/// A straight leg is priced in this many equal pieces, each by the ground under its middle.
const PIECES: u8 = 64;

pub fn plugin(_: &mut World, tick: &mut Schedule) {
    let is_steering = |helm: Res<Helm>| helm.trip.is_some();
    tick.add_systems(log_trip.run_if(is_steering).after(despawn_dead_plants).in_set(Phase::Finish));
}

pub fn steer(world: &mut World, steering: Steering) {
    match steering {
        Steering::Head(Heading::Towards(cell)) if !world.resource::<Land>().0.size().contains(cell) => {}
        Steering::Head(heading) => head(world, heading, None),
        Steering::Hunt(prey) => head(world, Heading::Stand, Some(prey)),
        Steering::Spur(spur) => world.resource_mut::<Reins>().spur = spur,
        Steering::LetGo => end_trip(world, TripEnd::LetGo),
        Steering::Take(id) => take(world, id, Reins::default()),
        Steering::Live(id) => take(world, id, Reins { is_a_life: true, spur: Spur::Creep, quarry: None }),
    }
}

fn head(world: &mut World, heading: Heading, quarry: Option<Id>) {
    world.resource_mut::<Helm>().heading = heading;
    world.resource_mut::<Reins>().quarry = quarry;
}

fn take(world: &mut World, id: Id, reins: Reins) {
    end_trip(world, TripEnd::LetGo);
    let trip = find(world, id).map(|(species, position, _)| trip_from(position, (id, species)));
    *world.resource_mut() = Helm { trip, heading: Heading::Stand, review: None };
    *world.resource_mut() = reins;
}

/// Adds the tick to the trip. A catch ends one trip and begins the next.
fn log_trip(world: &mut World) {
    let Some(id) = world.resource::<Helm>().steered() else { return };
    let Some((species, position, stride)) = find(world, id) else { return end_trip(world, TripEnd::Death) };
    let species_table = world.resource::<SpeciesTable>();
    let costs = species_table.instincts(species).search.ground_costs;
    let cost = cost_of_leg(stride.from.point(), position.point(), &world.resource::<Land>().0, costs);
    let has_caught = world.resource::<Ledger>().events.iter().any(|event| {
        matches!(event.happening, Happening::Death { eater: Some(eater), .. } if eater.creature.id == id)
            && !species_table[event.creature.species].is_plant()
    });

    let Some(trip) = &mut world.resource_mut::<Helm>().into_inner().trip else { return };
    trip.cost += cost;
    let is_in_the_same_cell = position.cell() == stride.from.cell();
    if is_in_the_same_cell && trip.trail.len() > 1 {
        trip.trail.pop();
    }
    trip.trail.push(position.point());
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
    let Some(trip) = world.resource_mut::<Helm>().trip.take() else { return };
    if let Some(review) = review(world, trip, end) {
        world.resource_mut::<Helm>().review = Some(review);
    }
}

/// A trip that ends in the cell where it began has nothing to be set against.
fn review(world: &World, trip: Trip, end: TripEnd) -> Option<Review> {
    let &first = trip.trail.first()?;
    let &last = trip.trail.last()?;
    if cell_at(first) == cell_at(last) {
        return None;
    }
    let terrain = &world.resource::<Land>().0;
    let PlantOrAnimal::Animal(instincts) = &world.resource::<SpeciesTable>()[trip.animal.1].role else {
        return None;
    };
    let options = instincts.search.exact();
    let mut searcher = Searcher::default();
    let outcome = searcher.find(terrain, cell_at(first), cell_at(last), &options);
    outcome.length.ok()?;

    // An animal that followed this path would start and end on the very same spots, and be priced the same way.
    let path = searcher.path();
    let between = path[1..path.len() - 1].iter().map(|&cell| middle(cell));
    let legs = std::iter::once(first).chain(between).chain([last]).tuple_windows();
    Some(Review {
        trip,
        end,
        ended: world.resource::<Clock>().tick,
        cheapest_path: path.to_vec(),
        cheapest_cost: legs.map(|(from, to)| cost_of_leg(from, to, terrain, options.ground_costs)).sum(),
        expanded: outcome.expanded,
    })
}

fn cell_at([x, y]: Point) -> Cell {
    Cell::new(x as u16, y as u16)
}

/// The length of a straight line in cells, times what the ground under it costs on average.
fn cost_of_leg(from: Point, to: Point, terrain: &Terrain, costs: GroundCosts) -> f64 {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let cost_of_piece = |piece: u8| {
        let share = (f32::from(piece) + 0.5) / f32::from(PIECES);
        let cell = cell_at([from[0] + share * dx, from[1] + share * dy]);
        if terrain.size().contains(cell) { cost_of(terrain.surface(cell), costs) } else { 1.0 }
    };
    let mean_cost = (0..PIECES).map(cost_of_piece).sum::<f64>() / f64::from(PIECES);
    f64::from(dx * dx + dy * dy).sqrt() * mean_cost
}
