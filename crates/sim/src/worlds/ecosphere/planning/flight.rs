//! Running from a hunter: when to choose a new refuge, and when to burst away.

use ecosphere_base::random::Purpose;
use ecosphere_search::search::GroundCosts;

use super::escape::{HUNTERS_HEEDED, Slowing};
use super::planner::Planner;
use crate::model::Species;
use crate::worlds::ecosphere::creatures::{Activity, Distance, Flight};
use crate::worlds::ecosphere::sensing::{Perception, Sighting};

/// Ticks for which it keeps to a decision, so that it does not dither between two ways out.
const COMMITMENT: u32 = 8;
/// A sixteenth of a cell, in a position's units.
const NUDGE: i32 = Distance::HALF_A_CELL.0 / 8;

impl Planner<'_, '_> {
    pub fn flee(&mut self, hunter: Sighting) {
        let mut flight = self.flight_from(hunter);
        let gap = self.animal.position.distance(hunter.position);
        let next = self.animal.route.waypoints().next();
        let is_unsafe = next.is_none_or(|next| next.distance(hunter.position) < gap);
        let is_thinking = self.animal.route.thought.is_some();
        if is_unsafe && !is_thinking && self.animal.now() >= flight.committed_until {
            self.choose_refuge(hunter.species);
            flight.committed_until = self.animal.after(self.commitment());
        }
        self.animal.memory.activity = Activity::Fleeing(flight);
    }

    /// The flight that is under way, or a new one, with its burst begun if the hunter is that near.
    pub fn flight_from(&mut self, hunter: Sighting) -> Flight {
        let from = (hunter.id, hunter.species);
        let mut flight = match self.animal.memory.activity {
            Activity::Fleeing(flight) => Flight { from, ..flight },
            _ => {
                self.turn_to(Activity::Idle);
                Flight { from, committed_until: 0, burst_until: None }
            }
        };
        let gap = self.animal.position.distance(hunter.position);
        let burst_range = Distance::from_cells(self.animal.instincts.fleeing.burst_range);
        if flight.burst_until.is_none() && gap < burst_range {
            let ticks = self.animal.draw(Purpose::Burst).dice().below(self.longest_burst() + 1);
            flight.burst_until = Some(self.animal.after(ticks));
        }
        flight
    }

    /// Thin prey has little left for a burst. So hunters do best when prey has outgrown its food, and
    /// worst when it is scarce and fat, which damps both ends of a cycle.
    fn longest_burst(&self) -> u32 {
        let animal = &self.animal;
        let max_energy = animal.species_table()[animal.species].life.max_energy;
        (i64::from(animal.instincts.fleeing.burst_ticks) * animal.energy.0.min(max_energy) / max_energy)
            as u32
    }

    /// Never longer than its run takes, or it would stand at the end of a short one.
    fn commitment(&self) -> u32 {
        let animal = &self.animal;
        let speed = animal.instincts.moving.run_speed + animal.instincts.fleeing.burst_speed;
        let ticks_to_goal = |goal| (animal.position.distance(goal).cells() / speed * 0.9) as u32;
        animal.route.waypoints().last().map_or(COMMITMENT, ticks_to_goal).min(COMMITMENT)
    }

    /// Leaves it with a route to safety, or with none if it is cornered.
    fn choose_refuge(&mut self, hunter: Species) {
        let animal = &self.animal;
        let terrain = animal.terrain();
        let search = &animal.instincts.search;
        let hunters_costs = animal.species_table().instincts(hunter).search.ground_costs;
        let slowing = Slowing {
            prey: search.planned_costs(),
            hunters: if search.ignores_ground { GroundCosts::PLAIN } else { hunters_costs },
        };
        let mut length = animal.instincts.fleeing.flee_distance;
        let escape = &mut self.scratch.escape;
        escape.lean = away_from_the_herd(animal);
        animal.list_hunters(HUNTERS_HEEDED, &mut escape.hunters);
        escape.survey(terrain, animal.position.cell(), length, slowing, animal.draw(Purpose::Flight));

        length = length.min(search.depth_limit.unwrap_or(length));
        // A nearer refuge may be within a search budget that a far one is not.
        let mut expanded = 0;
        while let Some(refuge) = self.scratch.escape.refuge_within(length) {
            expanded += self.search(refuge).expanded;
            if !self.scratch.searcher.path().is_empty() {
                self.take_up_path(refuge, expanded);
                return;
            }
            length /= 2.0;
        }
        self.animal.route.clear();
    }
}

/// A vector of length 1 that points away from those within its `elbow_room`, or else of length 0.
fn away_from_the_herd(animal: &Perception) -> [f32; 2] {
    let room = Distance::from_cells(animal.instincts.rivalry.elbow_room);
    if room == Distance::ZERO {
        return [0.0; 2];
    }
    // In whole numbers, so that the order of the sum does not matter.
    let mut push = [0, 0];
    animal.each_fellow_within(room, |other| {
        // Two on the very same spot need a nudge to part them.
        let mut nudge = animal.draw(Purpose::Flight).and(other.id).dice();
        push[0] += i64::from(animal.position.x - other.position.x + nudge.between(-NUDGE, NUDGE));
        push[1] += i64::from(animal.position.y - other.position.y + nudge.between(-NUDGE, NUDGE));
    });
    let [x, y] = push.map(|part| part as f32);
    let length = (x * x + y * y).sqrt().max(1.0);
    [x / length, y / length]
}
