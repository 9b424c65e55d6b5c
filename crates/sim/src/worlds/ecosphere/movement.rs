//! Animals glide along their routes.
//!
//! Each leg runs from somewhere in one cell to somewhere in the next. A legal step's cells form an
//! open rectangle, so the straight line between them never cuts a blocked corner.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Terrain;
use ecosphere_search::search::GroundCosts;
use itertools::{izip, multizip};

use super::components::{Activity, Gait, Mind, Route, Stride};
use super::genes::Nature;
use super::position::{Distance, Position};
use super::species::{Instincts, SpeciesTable};
use super::speed::{optional, tables};
use crate::model::{Clock, Course, Land, Species, Workers};

/// Fewer animals than this move faster than another thread wakes up.
const BATCH: usize = 2000;

type Mover = (
    &'static Species,
    Option<&'static Nature>,
    &'static mut Position,
    &'static mut Stride,
    &'static mut Route,
    &'static mut Mind,
);

pub(super) fn follow_routes(
    clock: Res<Clock>,
    land: Res<Land>,
    species_table: Res<SpeciesTable>,
    mut workers: ResMut<Workers>,
    mut animals: Query<Mover>,
) {
    let terrain = &*land.0;
    for (species, natures, mut positions, mut strides, mut routes, mut minds) in tables(&mut animals) {
        let batches = izip!(
            species.chunks(BATCH),
            optional(natures, species.len(), BATCH),
            positions.bypass_change_detection().chunks_mut(BATCH),
            strides.bypass_change_detection().chunks_mut(BATCH),
            routes.bypass_change_detection().chunks_mut(BATCH),
            minds.bypass_change_detection().chunks_mut(BATCH),
        );
        workers.each(batches, |batch| {
            for (&species, nature, position, stride, route, mind) in multizip(batch) {
                let (instincts, from) = (species_table.instincts_of(species, nature), *position);
                let (gait, speed) = pace(instincts, mind.activity, clock.tick);
                let (costs, reach) = (instincts.search.ground_costs, Distance::from_cells(speed));
                let covered = if costs.matter_on(terrain) {
                    let course = mind.chase.as_mut().map(|chase| &mut chase.course);
                    wade(position, route, reach, (terrain, costs), course)
                } else {
                    advance(position, route, reach)
                };
                *stride = Stride { from, gait: if covered > Distance::ZERO { gait } else { Gait::Still } };
                if let Some(chase) = &mut mind.chase {
                    let is_hesitating = route.thought.is_some() && covered == Distance::ZERO;
                    chase.distance += covered.cells();
                    chase.course.add_tick(position.since(from), route.thought.is_some(), is_hesitating);
                    mind.fatigue = mind.fatigue.saturating_add((!is_hesitating).into());
                } else {
                    mind.fatigue = mind.fatigue.saturating_sub(1);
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

/// Moves up to `stride` along the route, and returns how far it went.
fn advance(position: &mut Position, route: &mut Route, stride: Distance) -> Distance {
    let mut covered = Distance::ZERO;
    while covered < stride {
        let Some(waypoint) = route.waypoints().next() else { break };
        covered = covered + position.approach(waypoint, stride - covered);
        if *position == waypoint {
            route.cells.pop();
        }
    }
    covered
}

/// W2: like [`advance`], but a cell at a time, since in each the stride is divided by that cell's cost.
fn wade(
    position: &mut Position,
    route: &mut Route,
    stride: Distance,
    (terrain, costs): (&Terrain, GroundCosts),
    mut course: Option<&mut Course>,
) -> Distance {
    let (mut covered, mut left) = (Distance::ZERO, f64::from(stride.0));
    loop {
        let ground = terrain.at(position.cell());
        let (cost, next) = (costs.of(ground), route.waypoints().next());
        let Some(waypoint) = next.filter(|_| left >= cost) else { return covered };
        let went =
            position.approach(waypoint, Distance((left / cost) as i32).min(position.to_next_cell(waypoint)));
        (covered, left) = (covered + went, left - f64::from(went.0) * cost);
        if let Some(course) = &mut course {
            course.add_ground(ground, went.cells(), f64::from(went.0) * (cost - 1.0) / f64::from(stride.0));
        }
        if *position == waypoint {
            route.cells.pop();
        }
    }
}
