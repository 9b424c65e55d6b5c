//! Keeping track of a target from one tick to the next: by sight, and by C2, from memory.

use bevy_ecs::entity::Entity;

use super::{Food, Perception, Sighting};
use crate::model::Id;
use crate::worlds::ecosphere::creatures::{Activity, Distance, Glimpse};
use crate::worlds::ecosphere::settings::TOP_SPEED;

impl Perception<'_> {
    /// A plant stays where it is, so cover does not make a grazer lose it.
    #[inline(always)]
    pub(super) fn find_target(&self) -> Option<(Food, Distance)> {
        let sight = self.instincts.sight;
        match self.memory.activity {
            Activity::Grazing(cell) => {
                let plant = self.around.plant_index.species_at(cell)?;
                let (dx, dy) = self.position.cell().gap(cell);
                let distance = Distance::across(dx, dy);
                let is_food = self.instincts.eats_plants.has(plant) && distance <= sight;
                let is_left = self.is_looking_about() && self.leaves_to_a_fellow(cell);
                (is_food && !is_left).then_some((Food::Plant(cell), distance))
            }
            Activity::Stalking(id, species) | Activity::Chasing(id, species) => {
                let (&prey, distance) = self.around.animal_index.find(self.position, sight, id, species)?;
                self.eyes().are_clear_to(prey.position).then_some((Food::Animal(prey), distance))
            }
            _ => None,
        }
    }

    /// C2: it forgets when the time is up, or when it comes to the spot and finds nothing.
    pub(super) fn recall_target(&self) -> Option<(Food, Distance)> {
        let (Activity::Stalking(id, species) | Activity::Chasing(id, species)) = self.memory.activity else {
            return None;
        };
        let Glimpse { position, tick, .. } = self.last_seen.of(id)?;
        let distance = self.position.distance(position);
        let is_fresh = self.now().saturating_sub(tick) <= self.instincts.chasing.memory.into();
        let prey = Sighting { entity: Entity::PLACEHOLDER, id, species, position };
        (is_fresh && distance > Distance::HALF_A_CELL).then_some((Food::Animal(prey), distance))
    }

    /// One particular animal that it eats, if that is in sight or is the target that it remembers.
    pub fn find_prey(&self, id: Id) -> Option<Sighting> {
        let target = self.target.and_then(|(food, _)| food.animal()).filter(|prey| prey.id == id);
        target.or_else(|| {
            let find =
                |species| self.around.animal_index.find(self.position, self.instincts.sight, id, species);
            let (&prey, _) = self.instincts.eats_animals.iter().find_map(find)?;
            self.eyes().are_clear_to(prey.position).then_some(prey)
        })
    }

    /// For how many ticks its target has been out of sight.
    pub fn ticks_since_sight(&self) -> u64 {
        let glimpse = self.last_seen.0.filter(|_| self.is_target_lost);
        glimpse.map_or(0, |glimpse| self.now().saturating_sub(glimpse.tick))
    }

    /// C2: takes note of the prey that it goes for, unless it only remembers that.
    pub fn keep_in_mind(&mut self, prey: &Sighting) {
        let is_lost =
            self.is_target_lost && self.target.is_some_and(|(food, _)| food.is(Food::Animal(*prey)));
        if !is_lost {
            let glimpse = Glimpse { prey: prey.id, position: prey.position, tick: self.now() };
            self.last_seen.0 = (self.instincts.chasing.memory > 0).then_some(glimpse);
        }
    }

    /// Whether the animal that it was chasing has died before its eyes. That was in sight a tick ago, so if it lives
    /// it is at most two top strides beyond that now.
    pub fn has_prey_died(&self) -> bool {
        let Some(chase) = &self.memory.chase else { return false };
        let (id, species) = chase.prey;
        let is_seen = self.target.is_some() && !self.is_target_lost;
        let was_seen =
            self.last_seen.of(id).is_none_or(|glimpse| self.now().saturating_sub(glimpse.tick) <= 1);
        let range = self.instincts.sight + Distance::from_cells(4.0 * TOP_SPEED);
        was_seen && !is_seen && self.around.animal_index.find(self.position, range, id, species).is_none()
    }
}
