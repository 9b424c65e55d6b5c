//! Going for food: the route to it, and the beginning and end of a chase.

use ecosphere_search::grid::Cell;

use super::planner::Planner;
use crate::model::{Chase, ChaseEnd};
use crate::worlds::ecosphere::creatures::Activity;
use crate::worlds::ecosphere::sensing::{Food, Sighting};

impl Planner<'_, '_> {
    /// Returns false once it knows that there is no path.
    pub fn go_for(&mut self, food: Food) -> bool {
        match self.animal.target {
            None => self.animal.route.clear(),
            // It keeps to the old route while it works out the new one.
            Some((target, _)) if !target.is(food) => self.animal.route.thought = None,
            Some(_) => {}
        }
        match food {
            Food::Plant(cell) => self.graze(cell),
            Food::Animal(prey) => self.hunt(prey),
        }
    }

    fn graze(&mut self, cell: Cell) -> bool {
        self.end_chase(ChaseEnd::Switched);
        self.animal.memory.activity = Activity::Grazing(cell);
        self.head_for(cell)
    }

    fn hunt(&mut self, prey: Sighting) -> bool {
        let begins_chase = self.set_pace_for(prey);
        let has_route = self.head_for(prey.position.cell());
        self.aim_at(prey);
        if begins_chase && !has_route {
            // It never ran a step, so there was no chase.
            self.animal.memory.chase = None;
        }
        has_route
    }

    pub fn pursue(&mut self, prey: Sighting, cells: &[Cell]) {
        self.set_pace_for(prey);
        self.animal.memory.last_search = None;
        self.animal.route.follow(cells);
        self.aim_at(prey);
    }

    /// Stalks the prey, or runs after it. Returns whether that begins a chase.
    fn set_pace_for(&mut self, prey: Sighting) -> bool {
        self.animal.keep_in_mind(&prey);
        let runs = self.animal.memory.chase.is_some() || self.animal.can_pounce(&prey);
        let begins_chase = runs && self.animal.memory.activity != Activity::Chasing(prey.id, prey.species);
        if begins_chase {
            self.end_chase(ChaseEnd::Switched);
            self.run_after(prey);
        } else if !runs {
            self.animal.memory.activity = Activity::Stalking(prey.id, prey.species);
        }
        begins_chase
    }

    pub fn aim_at(&mut self, prey: Sighting) {
        if self.animal.route.goal() == Some(prey.position.cell()) {
            self.animal.route.aim = Some(prey.position);
        }
    }

    /// Begins a chase, or turns the one that it is on to this prey.
    pub fn run_after(&mut self, prey: Sighting) {
        let animal = &mut self.animal;
        let fresh = Chase::new(animal.now(), (animal.id, animal.species), (prey.id, prey.species));
        let chase = animal.memory.chase.get_or_insert_with(|| Box::new(fresh));
        chase.prey = fresh.prey;
        animal.memory.activity = Activity::Chasing(prey.id, prey.species);
    }

    /// For an animal that has found no path. Returns whether it now stands to recover from a chase.
    pub fn give_up(&mut self) -> bool {
        self.animal.memory.gave_up_until = self.animal.after(self.animal.instincts.feeding.give_up);
        self.animal.memory.chase.is_some() && self.let_prey_escape()
    }

    /// Returns whether it now stands to recover.
    pub fn let_prey_escape(&mut self) -> bool {
        self.end_chase(ChaseEnd::Escaped);
        let recovery = self.animal.instincts.chasing.recovery;
        self.animal.memory.fatigue = 0;
        self.animal.target.take_if(|_| self.animal.is_target_lost);
        self.turn_to(Activity::Recovering { until: self.animal.after(recovery) });
        recovery > 0
    }
}
