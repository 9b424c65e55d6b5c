//! Animals glide along their routes.
//!
//! Each leg runs from somewhere in one cell to somewhere in the next. A legal step's cells form an
//! open rectangle, so the straight line between them never cuts a blocked corner.

use bevy_ecs::prelude::*;
use itertools::{izip, multizip};

use super::components::{Activity, Gait, Mind, Route, Stride};
use super::position::{Distance, Position};
use super::species::{Instincts, SpeciesTable};
use super::speed::tables;
use crate::model::{Clock, Species, Workers};

/// Fewer animals than this move faster than another thread wakes up.
const BATCH: usize = 2000;

pub(super) fn follow_routes(
    clock: Res<Clock>,
    species_table: Res<SpeciesTable>,
    mut workers: ResMut<Workers>,
    mut animals: Query<(&Species, &mut Position, &mut Stride, &mut Route, &mut Mind)>,
) {
    for (species, mut positions, mut strides, mut routes, mut minds) in tables(&mut animals) {
        let batches = izip!(
            species.chunks(BATCH),
            positions.bypass_change_detection().chunks_mut(BATCH),
            strides.bypass_change_detection().chunks_mut(BATCH),
            routes.bypass_change_detection().chunks_mut(BATCH),
            minds.bypass_change_detection().chunks_mut(BATCH),
        );
        workers.each(batches, |batch| {
            for (&species, position, stride, route, mind) in multizip(batch) {
                let (from, (gait, speed)) =
                    (*position, pace(species_table.instincts(species), mind.activity, clock.tick));
                let covered = advance(position, route, Distance::from_cells(speed));
                *stride = Stride { from, gait: if covered > Distance::ZERO { gait } else { Gait::Still } };
                if let Some(chase) = &mut mind.chase {
                    chase.distance += covered.cells();
                    mind.fatigue = mind.fatigue.saturating_add(1);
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
