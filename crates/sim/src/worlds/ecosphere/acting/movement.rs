//! Animals glide along their routes.
//!
//! Each leg runs from somewhere in one cell to somewhere in the next. A legal step's cells form an
//! open rectangle, so the straight line between them never cuts a blocked corner.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Surface, Surfaces, Terrain};
use ecosphere_search::search::GroundCosts;
use itertools::{izip, multizip};

use crate::model::{Clock, Course, Land, Species, Workers};
use crate::worlds::ecosphere::creatures::{
    Activity, Distance, ExpressedGenes, Gait, Instincts, Memory, Position, Route, SpeciesTable, Stride,
    cost_of,
};
use crate::worlds::ecosphere::speed::{optional, tables};

/// Fewer animals than this move faster than another thread wakes up.
const BATCH: usize = 2000;

type Mover = (
    &'static Species,
    Option<&'static ExpressedGenes>,
    &'static mut Position,
    &'static mut Stride,
    &'static mut Route,
    &'static mut Memory,
);

pub fn follow_routes(
    clock: Res<Clock>,
    land: Res<Land>,
    species_table: Res<SpeciesTable>,
    mut workers: ResMut<Workers>,
    mut animals: Query<Mover>,
) {
    let terrain = &*land.0;
    for (species, genes, mut positions, mut strides, mut routes, mut memories) in tables(&mut animals) {
        let batches = izip!(
            species.chunks(BATCH),
            optional(genes, species.len(), BATCH),
            positions.bypass_change_detection().chunks_mut(BATCH),
            strides.bypass_change_detection().chunks_mut(BATCH),
            routes.bypass_change_detection().chunks_mut(BATCH),
            memories.bypass_change_detection().chunks_mut(BATCH),
        );
        workers.each(batches, |batch| {
            for (&species, genes, position, stride, route, memory) in multizip(batch) {
                let instincts = species_table.instincts_of(species, genes);
                let from = *position;
                let (gait, speed) = pace(instincts, memory.activity, clock.tick);
                let course = memory.chase.as_mut().map(|chase| &mut chase.course);
                let costs = instincts.search.ground_costs;
                let covered = advance(position, route, Distance::from_cells(speed), terrain, costs, course);
                *stride = Stride { from, gait: if covered > Distance::ZERO { gait } else { Gait::Still } };
                if let Some(chase) = &mut memory.chase {
                    let is_hesitating = route.thought.is_some() && covered == Distance::ZERO;
                    chase.distance += covered.cells();
                    chase.course.add_tick(position.since(from), route.thought.is_some(), is_hesitating);
                    memory.fatigue = memory.fatigue.saturating_add((!is_hesitating).into());
                } else {
                    memory.fatigue = memory.fatigue.saturating_sub(1);
                }
            }
        });
    }
}

/// How an animal goes about an activity, and how fast, in cells a tick.
fn pace(Instincts { moving, fleeing, .. }: &Instincts, activity: Activity, now: u64) -> (Gait, f64) {
    match activity {
        Activity::Fleeing(flight) if flight.burst_until.is_some_and(|until| now < until) => {
            (Gait::Burst, moving.run_speed + fleeing.burst_speed)
        }
        Activity::Fleeing(_) | Activity::Chasing(..) => (Gait::Run, moving.run_speed),
        _ => (Gait::Walk, moving.walk_speed),
    }
}

/// W2: moves along the route, and returns how far it went. In each cell the stride is divided by that cell's cost.
#[inline(always)]
pub fn advance(
    position: &mut Position,
    route: &mut Route,
    stride: Distance,
    terrain: &Terrain,
    costs: GroundCosts,
    mut course: Option<&mut Course>,
) -> Distance {
    let is_costly = costs.matter_on(terrain);
    let mut covered = Distance::ZERO;
    let mut left = f64::from(stride.0);
    // With less than the cheapest ground costs, it cannot move at all.
    while left >= *GroundCosts::RANGE.start() {
        let Some(waypoint) = route.waypoints().next() else { return covered };
        // Where every cell costs 1, the edge of a cell changes nothing and is not looked for.
        let surface = is_costly.then(|| terrain.surface(position.cell()));
        let ground = surface.map(Surface::ground);
        let cost = surface.map_or(1.0, |surface| cost_of(surface, costs));
        if left < cost {
            return covered;
        }
        let mut step = Distance((left / cost) as i32);
        if ground.is_some() && step >= position.to_nearest_edge() {
            step = step.min(position.to_next_cell(waypoint));
        }
        let went = position.approach(waypoint, step);
        covered = covered + went;
        left -= f64::from(went.0) * cost;
        if let (Some(course), Some(ground)) = (&mut course, ground) {
            let ticks_lost = f64::from(went.0) * (cost - 1.0) / f64::from(stride.0);
            course.add_ground(ground, went.cells(), ticks_lost);
        }
        if *position == waypoint {
            route.cells.pop();
        }
    }
    covered
}
