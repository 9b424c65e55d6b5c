//! One animal, carrying out what its mind intends.

use ecosphere_search::grid::Cell;
use ecosphere_search::search::Searcher;

use super::escape::EscapeSearch;
use crate::model::{Chase, ChaseEnd, Species, Work};
use crate::worlds::ecosphere::creatures::Activity;
use crate::worlds::ecosphere::deciding::{Behaviours, Intent, Pace};
use crate::worlds::ecosphere::sensing::{Claim, Perception};

/// One thread's working memory, and what it has to report.
#[derive(Default)]
pub struct Scratch {
    pub searcher: Searcher,
    /// Finds the cheapest path, to set an animal's own against.
    pub judge: Searcher,
    pub escape: EscapeSearch,
    pub work: [Work; Species::LIMIT],
    pub ended_chases: Vec<(Chase, ChaseEnd)>,
    pub claims: Vec<Claim>,
    pub is_cut_short: bool,
}

/// Flight, pursuit and thinking each add their part in a file of their own.
pub struct Planner<'a, 's> {
    pub animal: Perception<'a>,
    pub scratch: &'s mut Scratch,
}

impl Planner<'_, '_> {
    #[inline]
    pub fn plan(&mut self, behaviours: &Behaviours) {
        self.catch_up();
        loop {
            let intent = behaviours.decide(&self.animal);
            if self.carry_out(intent) || self.animal.is_thwarted {
                return;
            }
            self.animal.is_thwarted = true;
        }
    }

    /// Takes in what has come about since the last tick, so that the mind decides on how things stand.
    #[inline]
    fn catch_up(&mut self) {
        if matches!(self.animal.memory.activity, Activity::Fleeing(_)) {
            self.finish_thought();
        } else if self.animal.has_prey_died() {
            self.turn_to(Activity::Idle);
            self.animal.target = None;
        }
    }

    /// Returns false if it comes to nothing, and leaves the animal free to do something else.
    #[inline]
    fn carry_out(&mut self, intent: Intent) -> bool {
        match intent {
            Intent::CarryOn => {}
            Intent::Flee(hunter) => self.flee(hunter),
            Intent::GoFor(food) => return self.go_for(food) || self.give_up(),
            Intent::Pursue { prey, cells } => self.pursue(prey, &cells),
            Intent::GiveUpChase => return self.let_prey_escape(),
            Intent::WalkTo(goal) => return self.walk_to(goal) || self.give_up(),
            Intent::Wander { bearing, cells } => {
                self.turn_to(Activity::Wandering);
                self.animal.memory.bearing = bearing;
                self.animal.route.follow(&cells);
            }
            Intent::Rest { until } => self.turn_to(Activity::Resting { until }),
            Intent::Follow { cells, pace } => self.follow(&cells, pace),
            Intent::Seek { goal, pace } => return self.seek(goal, pace) || self.give_up(),
        }
        true
    }

    /// Returns false once it knows that there is no path.
    fn walk_to(&mut self, goal: Cell) -> bool {
        if self.animal.memory.activity != Activity::Wandering {
            self.turn_to(Activity::Wandering);
        }
        self.head_for(goal)
    }

    fn follow(&mut self, cells: &[Cell], pace: Pace) {
        self.set_pace(pace);
        if cells.is_empty() && matches!(pace, Pace::Walking) {
            self.animal.memory.activity = Activity::Idle;
        }
        self.animal.memory.last_search = None;
        self.animal.route.follow(cells);
    }

    /// Returns false once it knows that there is no path.
    fn seek(&mut self, goal: Cell, pace: Pace) -> bool {
        self.set_pace(pace);
        let has_route = self.head_for(goal);
        if let Pace::Stalking(prey) | Pace::Chasing(prey) = pace {
            self.aim_at(prey);
        }
        has_route
    }

    /// It keeps its route.
    fn set_pace(&mut self, pace: Pace) {
        match pace {
            Pace::Walking => {
                self.end_chase(ChaseEnd::Interrupted);
                self.animal.memory.activity = Activity::Wandering;
            }
            Pace::Stalking(prey) => {
                self.end_chase(ChaseEnd::Interrupted);
                self.animal.keep_in_mind(&prey);
                self.animal.memory.activity = Activity::Stalking(prey.id, prey.species);
            }
            Pace::Chasing(prey) => {
                self.animal.keep_in_mind(&prey);
                self.run_after(prey);
            }
            Pace::Fleeing(hunter) => {
                self.animal.memory.activity = Activity::Fleeing(self.flight_from(hunter))
            }
        }
    }

    /// Drops its route, breaks off any chase, and does something else.
    pub fn turn_to(&mut self, activity: Activity) {
        self.end_chase(ChaseEnd::Interrupted);
        self.animal.memory.activity = activity;
        self.animal.route.clear();
    }

    pub fn end_chase(&mut self, end: ChaseEnd) {
        if let Some(chase) = self.animal.memory.chase.take() {
            self.scratch.ended_chases.push((*chase, end));
        }
    }
}
