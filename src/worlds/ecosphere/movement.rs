//! Animals glide along their routes.
//!
//! Each leg runs from somewhere in one cell to somewhere in the next. A legal step's cells form an
//! open rectangle, so the straight line between them never cuts a blocked corner.

use bevy_ecs::prelude::*;

use super::components::{Activity, Gait, Mind, Route, Stride};
use super::position::{Distance, Position};
use super::species::Bestiary;
use crate::sim::{Clock, Species};

pub(super) fn follow_routes(
    clock: Res<Clock>,
    bestiary: Res<Bestiary>,
    mut animals: Query<(&Species, &mut Position, &mut Stride, &mut Route, &mut Mind)>,
) {
    for (&species, mut position, mut stride, mut route, mut mind) in &mut animals {
        let instincts = bestiary.instincts(species);
        let (gait, speed) = match mind.activity {
            Activity::Fleeing(flight) if flight.burst_until.is_some_and(|until| clock.tick < until) => {
                (Gait::Burst, instincts.moving.run_speed + instincts.fleeing.burst_speed)
            }
            Activity::Fleeing(_) | Activity::Chasing(..) => (Gait::Run, instincts.moving.run_speed),
            _ => (Gait::Walk, instincts.moving.walk_speed),
        };
        let from = *position;
        let covered = advance(&mut position, &mut route, Distance::from_cells(speed));
        *stride = Stride { from, gait: if covered > Distance::ZERO { gait } else { Gait::Still } };
        if let Some(chase) = &mut mind.chase {
            chase.distance += covered.cells();
            mind.fatigue = mind.fatigue.saturating_add(1);
        } else {
            mind.fatigue = mind.fatigue.saturating_sub(1);
        }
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
