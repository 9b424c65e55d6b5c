//! E4: the nearest food that an animal sees, and does not leave to another of its kind.

use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::Cell;

use super::{Food, Perception, Sighting};
use crate::worlds::ecosphere::creatures::{Distance, Instincts, Position, SpeciesSet};

impl Perception<'_> {
    /// The nearest plant or animal within `range` that it eats and does not leave to a rival.
    pub fn nearest_food(&self, range: Distance) -> Option<Food> {
        if range < Distance::ZERO {
            return None;
        }
        // Remembered prey can be farther off than it sees.
        let range = range.min(self.instincts.sight);
        let draw = || self.draw(Purpose::Target);
        let plants = &self.around.plant_index;
        let is_free =
            |cell| self.eyes().are_clear_to(Position::middle_of(cell)) && !self.leaves_to_a_fellow(cell);
        let plant = plants.nearest(self.position.cell(), range, self.instincts.eats_plants, draw, is_free);
        let nearer = Food::nearer(plant, self.nearest_free_prey(range, draw), || draw().fraction() < 0.5);
        nearer.map(|(food, _)| food)
    }

    fn nearest_free_prey(&self, range: Distance, draw: impl Fn() -> Draw) -> Option<(&Sighting, Distance)> {
        let index = &self.around.animal_index;
        let &Instincts { eats_animals, kind, .. } = self.instincts;
        let eyes = self.eyes();
        let is_free = |prey: &Sighting| {
            prey.id != self.id && eyes.are_clear_to(prey.position) && !self.leaves_to_a_rival(prey)
        };
        // A rival that is itself the prey is no reason to give way.
        let may_be_ringed = self.instincts.rivalry.gives_way && !kind.meets(eats_animals);
        for radius in index.circles(range, eats_animals) {
            let found = index.nearest_at_once(self.position, radius, eats_animals, &draw, is_free);
            if found.is_some() {
                return found;
            }
            if may_be_ringed && radius < range && index.is_ringed(self.position, radius, kind, self.id) {
                break;
            }
        }
        None
    }

    #[inline]
    pub(super) fn leaves_to_a_fellow(&self, plant: Cell) -> bool {
        let room = Distance::from_cells(self.instincts.rivalry.elbow_room);
        if room == Distance::ZERO {
            return false;
        }
        let spot = Position::middle_of(plant);
        let nearer = room.min(self.position.distance(spot) - Distance(1));
        nearer >= Distance::ZERO
            && self.around.animal_index.has_any(spot, nearer, SpeciesSet::only(self.species), self.id)
    }

    fn leaves_to_a_rival(&self, prey: &Sighting) -> bool {
        let nearer = self.position.distance(prey.position) - Distance(1);
        self.instincts.rivalry.gives_way
            && nearer >= Distance::ZERO
            && self.around.animal_index.has_any(prey.position, nearer, self.instincts.kind, prey.id)
    }
}
