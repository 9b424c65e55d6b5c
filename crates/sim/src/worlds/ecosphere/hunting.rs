//! E4 and E7: a hungry animal goes for the nearest food.

use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::Cell;

use super::animal_index::Sighting;
use super::components::Activity;
use super::planning::Planner;
use super::position::Distance;
use super::settings::TOP_SPEED;
use super::species::Instincts;
use crate::model::{Chase, ChaseEnd};

#[derive(Clone, Copy)]
pub(super) enum Food {
    Plant(Cell),
    Animal(Sighting),
}

impl Food {
    /// Whichever is nearer. `plant_wins_a_tie` is only asked in a tie.
    pub fn nearer(
        plant: Option<(Cell, Distance)>,
        animal: Option<(Sighting, Distance)>,
        plant_wins_a_tie: impl FnOnce() -> bool,
    ) -> Option<(Self, Distance)> {
        let plant = plant.map(|(cell, distance)| (Self::Plant(cell), distance));
        let animal = animal.map(|(prey, distance)| (Self::Animal(prey), distance));
        match (plant, animal) {
            (Some((_, a)), Some((_, b))) if b < a || b == a && !plant_wins_a_tie() => animal,
            _ => plant.or(animal),
        }
    }
}

impl Planner<'_> {
    /// Returns whether food, or the loss of it, keeps the animal busy.
    pub fn hunt(&mut self) -> bool {
        if !self.is_hungry || self.now() < self.mind.gave_up_until {
            self.end_chase(ChaseEnd::Interrupted);
            return false;
        }
        let held = self.held_target();
        if self.mind.chase.is_some() {
            if held.is_none() && !self.prey_still_lives() {
                self.end_chase(ChaseEnd::Interrupted);
                self.turn_to(Activity::Idle);
            } else if held.is_none() || self.is_exhausted() {
                return self.let_prey_escape();
            }
        }
        let margin = Distance::from_cells(self.instincts.feeding.switch_margin) + Distance(1);
        let range = held.map_or(self.instincts.sight, |(_, distance)| distance - margin);
        let nearer = self.nearest_food(range);
        let Some((food, distance)) = nearer.or(held) else { return false };
        if held.is_none() {
            self.route.clear();
        } else if nearer.is_some() {
            self.route.thought = None;
        }
        let has_route = match food {
            Food::Plant(cell) => self.graze(cell),
            Food::Animal(prey) => self.go_after(prey, distance),
        };
        has_route || self.give_up()
    }

    /// For a steered animal, whose next cell is `next`: it breaks into a run when it makes for prey within
    /// its pounce range, and keeps it up until it stops or tires. Returns whether it runs.
    pub fn pursue(&mut self, next: Option<Cell>) -> bool {
        let (instincts, draw) = (self.instincts, self.draw(Purpose::Target));
        let is_other = |prey: &Sighting| prey.id != self.id;
        let nearest = self.around.animal_index.nearest(
            self.position,
            instincts.sight,
            instincts.eats_animals,
            draw,
            is_other,
        );
        let is_chasing = self.mind.chase.is_some();
        if is_chasing && (self.is_exhausted() || nearest.is_none() && self.prey_still_lives()) {
            self.let_prey_escape();
            return false;
        }
        let is_in_pursuit = |&(next, (prey, distance)): &(Cell, (Sighting, Distance))| {
            let gap = |from: Cell| from.squared_distance(prey.position.cell());
            is_chasing || self.can_pounce(distance) && gap(next) <= gap(self.position.cell())
        };
        let Some((_, (prey, _))) = next.zip(nearest).filter(|each| self.is_hungry && is_in_pursuit(each))
        else {
            self.end_chase(ChaseEnd::Interrupted);
            return false;
        };
        let fresh = Chase::new(self.now(), (self.id, self.species), (prey.id, prey.species));
        self.mind.chase.get_or_insert_with(|| fresh.into()).prey = fresh.prey;
        self.mind.activity = Activity::Chasing(prey.id, prey.species);
        true
    }

    fn can_pounce(&self, distance: Distance) -> bool {
        let range = Distance::from_cells(self.instincts.chasing.pounce_range);
        range == Distance::ZERO || distance <= range
    }

    /// The target that it already has, if that is still in sight.
    fn held_target(&self) -> Option<(Food, Distance)> {
        match self.mind.activity {
            Activity::Grazing(cell) => {
                let (dx, dy) = self.position.cell().gap(cell);
                let is_food = self
                    .around
                    .plant_index
                    .species_at(cell)
                    .is_some_and(|plant| self.instincts.eats_plants.has(plant));
                let distance = Distance::across(dx, dy);
                (is_food && distance <= self.instincts.sight).then_some((Food::Plant(cell), distance))
            }
            Activity::Stalking(id, species) | Activity::Chasing(id, species) => {
                let (prey, distance) =
                    self.around.animal_index.find(self.position, self.instincts.sight, id, species)?;
                Some((Food::Animal(prey), distance))
            }
            _ => None,
        }
    }

    fn nearest_food(&self, range: Distance) -> Option<(Food, Distance)> {
        if range < Distance::ZERO {
            return None;
        }
        let (around, instincts, draw) = (self.around, self.instincts, self.draw(Purpose::Target));
        let plant =
            around.plant_index.nearest(self.position.cell(), range, instincts.eats_plants, draw, |_| true);
        Food::nearer(plant, self.nearest_prey(range, draw), || draw.fraction() < 0.5)
    }

    fn nearest_prey(&self, range: Distance, draw: Draw) -> Option<(Sighting, Distance)> {
        let (index, &Instincts { eats_animals, kind, .. }) = (&self.around.animal_index, self.instincts);
        let is_fair_game = |prey: &Sighting| prey.id != self.id && !self.leaves_to_a_rival(prey);
        // A rival that is itself the prey is no reason to give way.
        let may_be_ringed = self.instincts.rivalry.gives_way && !kind.meets(eats_animals);
        for radius in index.circles(range, eats_animals) {
            let found = index.nearest_at_once(self.position, radius, eats_animals, draw, is_fair_game);
            if found.is_some()
                || may_be_ringed && radius < range && index.is_ringed(self.position, radius, kind, self.id)
            {
                return found;
            }
        }
        None
    }

    fn leaves_to_a_rival(&self, prey: &Sighting) -> bool {
        let nearer = self.position.distance(prey.position) - Distance(1);
        self.instincts.rivalry.gives_way
            && nearer >= Distance::ZERO
            && self.around.animal_index.has_any(prey.position, nearer, self.instincts.kind, prey.id)
    }

    /// It was in sight a tick ago, so if it lives it is at most two top strides beyond that now.
    fn prey_still_lives(&self) -> bool {
        let range = self.instincts.sight + Distance::from_cells(4.0 * TOP_SPEED);
        let prey = self.mind.chase.as_ref().map(|chase| chase.prey);
        prey.is_some_and(|(id, species)| {
            self.around.animal_index.find(self.position, range, id, species).is_some()
        })
    }

    fn is_exhausted(&self) -> bool {
        (1..=self.mind.fatigue).contains(&self.instincts.chasing.stamina)
    }

    fn graze(&mut self, cell: Cell) -> bool {
        self.end_chase(ChaseEnd::Switched);
        self.mind.activity = Activity::Grazing(cell);
        self.head_for(cell)
    }

    fn go_after(&mut self, prey: Sighting, distance: Distance) -> bool {
        let runs = self.mind.chase.is_some() || self.can_pounce(distance);
        let chasing = Activity::Chasing(prey.id, prey.species);
        let begins = runs && self.mind.activity != chasing;
        if begins {
            self.end_chase(ChaseEnd::Switched);
            let (hunter, prey) = ((self.id, self.species), (prey.id, prey.species));
            self.mind.chase = Some(Chase::new(self.now(), hunter, prey).into());
        }
        self.mind.activity = if runs { chasing } else { Activity::Stalking(prey.id, prey.species) };
        let has_route = self.head_for(prey.position.cell());
        if self.route.goal() == Some(prey.position.cell()) {
            self.route.aim = Some(prey.position);
        }
        if begins && !has_route {
            // It never ran a step, so there was no chase.
            self.mind.chase = None;
        }
        has_route
    }

    fn give_up(&mut self) -> bool {
        self.mind.gave_up_until = self.around.clock.after(self.instincts.feeding.give_up);
        self.mind.chase.is_some() && self.let_prey_escape()
    }

    /// Returns whether it now stands to recover.
    fn let_prey_escape(&mut self) -> bool {
        self.end_chase(ChaseEnd::Escaped);
        let recovery = self.instincts.chasing.recovery;
        self.mind.fatigue = 0;
        self.turn_to(Activity::Recovering { until: self.around.clock.after(recovery) });
        recovery > 0
    }
}
