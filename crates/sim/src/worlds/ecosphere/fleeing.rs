//! E14: an animal that sees a hunter runs from it.

use ecosphere_base::random::Purpose;
use ecosphere_search::search::GroundCosts;

use super::animal_index::Sighting;
use super::components::{Activity, Flight};
use super::escape::{HUNTERS_HEEDED, Slowing};
use super::planning::Planner;
use super::position::Distance;
use super::thinking::Pondered;
use crate::model::{ChaseEnd, Species};

/// Ticks for which it keeps to a decision, so that it does not dither between two ways out.
const COMMITMENT: u32 = 8;

impl Planner<'_> {
    /// Returns whether the animal is fleeing.
    pub fn flee(&mut self) -> bool {
        let is_under_way = matches!(self.mind.activity, Activity::Fleeing(_));
        let is_thinking = is_under_way && self.ponder() == Pondered::StillThinking;
        let Some((hunter, gap)) = self.nearest_hunter() else {
            // It finishes its run even so.
            return is_thinking || is_under_way && !self.route.is_finished();
        };
        let mut flight = self.flight_from(hunter, gap);
        let is_unsafe = self.route.waypoints().next().is_none_or(|next| next.distance(hunter.position) < gap);
        if is_unsafe && !is_thinking && self.now() >= flight.committed_until {
            self.choose_refuge(hunter.species);
            flight.committed_until = self.around.clock.after(self.commitment());
        }
        self.mind.activity = Activity::Fleeing(flight);
        true
    }

    /// For a steered animal: it runs while it sees a hunter. Returns whether it does.
    pub fn take_fright(&mut self) -> bool {
        let Some((hunter, gap)) = self.nearest_hunter() else { return false };
        self.mind.activity = Activity::Fleeing(self.flight_from(hunter, gap));
        true
    }

    /// The flight that is under way, or a new one, with its burst begun if the hunter is that near.
    fn flight_from(&mut self, hunter: Sighting, gap: Distance) -> Flight {
        let from = (hunter.id, hunter.species);
        let mut flight = match self.mind.activity {
            Activity::Fleeing(flight) => Flight { from, ..flight },
            _ => {
                self.end_chase(ChaseEnd::Interrupted);
                self.route.clear();
                Flight { from, committed_until: 0, burst_until: None }
            }
        };
        if flight.burst_until.is_none() && gap < Distance::from_cells(self.instincts.fleeing.burst_range) {
            let ticks = self.draw(Purpose::Burst).dice().below(self.longest_burst() + 1);
            flight.burst_until = Some(self.around.clock.after(ticks));
        }
        flight
    }

    /// Thin prey has little left for a burst. So hunters do best when prey has outgrown its food, and
    /// worst when it is scarce and fat, which damps both ends of a cycle.
    fn longest_burst(&self) -> u32 {
        let max_energy = self.around.species_table[self.species].life.max_energy;
        (i64::from(self.instincts.fleeing.burst_ticks) * self.energy.0.min(max_energy) / max_energy) as u32
    }

    fn nearest_hunter(&self) -> Option<(Sighting, Distance)> {
        let (sight, hunters) = (self.instincts.sight, self.instincts.hunted_by);
        if hunters.is_empty() {
            return None;
        }
        self.around
            .animal_index
            .nearest(self.position, sight, hunters, self.draw(Purpose::Flight), |other| other.id != self.id)
    }

    /// Never longer than its run takes, or it would stand at the end of a short one.
    fn commitment(&self) -> u32 {
        let speed = self.instincts.moving.run_speed + self.instincts.fleeing.burst_speed;
        let ticks_to_goal = |goal| (self.position.distance(goal).cells() / speed * 0.9) as u32;
        self.route.waypoints().last().map_or(COMMITMENT, ticks_to_goal).min(COMMITMENT)
    }

    /// Leaves it with a route to safety, or with none if it is cornered.
    fn choose_refuge(&mut self, hunter: Species) {
        let (instincts, draw) = (self.instincts, self.draw(Purpose::Flight));
        let (index, range) =
            (&self.around.animal_index, instincts.sight + Distance::from_cells(instincts.fleeing.wariness));
        for radius in index.circles(range, instincts.hunted_by) {
            let hunters = self.scratch.escape.hunters();
            index.each_within(self.position, radius, instincts.hunted_by, |other, gap| {
                hunters.extend((other.id != self.id).then_some((gap, other.position.cell())));
            });
            if hunters.len() >= HUNTERS_HEEDED {
                break;
            }
        }
        let (terrain, search) = (&*self.around.land.0, &instincts.search);
        let of_hunters = self.around.species_table.instincts(hunter).search.ground_costs;
        let slowing = Slowing {
            prey: search.planned_costs(),
            hunters: if search.ignores_ground { GroundCosts::PLAIN } else { of_hunters },
        };
        let mut length = instincts.fleeing.flee_distance;
        self.scratch.escape.survey(terrain, self.position.cell(), length, slowing, draw);
        length = length.min(search.depth_limit.unwrap_or(length));
        // A nearer refuge may be within a search budget that a far one is not.
        let mut expanded = 0;
        while let Some(refuge) = self.scratch.escape.refuge_within(terrain, length) {
            expanded += self.search(refuge).expanded;
            if !self.scratch.searcher.path().is_empty() {
                self.take_up_path(refuge, expanded);
                return;
            }
            length /= 2.0;
        }
        self.route.clear();
    }
}
