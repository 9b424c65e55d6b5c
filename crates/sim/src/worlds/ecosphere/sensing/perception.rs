//! What one animal perceives: its own state, the land, and the creatures in its sight.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::{Cell, Terrain};
use ecosphere_search::search::Options;

use super::{AnimalIndex, Eyes, Food, FoodFinder, PlantIndex, Sighting};
use crate::model::{Action, Clock, Id, Land, Species};
use crate::worlds::ecosphere::creatures::{
    Assignment, Distance, EARSHOT, Energy, ExpressedGenes, Instincts, LastSeen, Memory, Position, Route,
    SpeciesSet, SpeciesTable,
};

/// All that there is to perceive.
#[derive(SystemParam)]
pub struct Surroundings<'w> {
    pub clock: Res<'w, Clock>,
    pub land: Res<'w, Land>,
    pub species_table: Res<'w, SpeciesTable>,
    pub animal_index: Res<'w, AnimalIndex>,
    pub plant_index: Res<'w, PlantIndex>,
}

/// One animal's components, in the order of [`Perception`]'s fields.
pub type Perceiver<'a> = (
    &'a Entity,
    &'a Id,
    &'a Species,
    &'a Energy,
    &'a Position,
    Option<&'a ExpressedGenes>,
    Option<&'a Assignment>,
    &'a mut Memory,
    &'a mut Route,
    &'a mut LastSeen,
);

/// A behaviour is only lent this, so it can change nothing, and it learns of other animals only through the methods.
pub struct Perception<'a> {
    pub(super) around: &'a Surroundings<'a>,
    /// For a behaviour to look up components of its own.
    pub entity: Entity,
    pub id: Id,
    pub species: Species,
    pub energy: Energy,
    pub position: Position,
    pub instincts: &'a Instincts,
    /// What its mind has told it to do.
    pub action: Option<&'a Action>,
    pub memory: &'a mut Memory,
    pub route: &'a mut Route,
    pub(super) last_seen: &'a mut LastSeen,
    pub is_hungry: bool,
    /// The food that it was going for, if that is still in sight or remembered.
    pub target: Option<(Food, Distance)>,
    /// The target is out of sight, and is placed where it was last seen.
    pub is_target_lost: bool,
    /// What it first meant to do in this tick has come to nothing.
    pub is_thwarted: bool,
}

impl Surroundings<'_> {
    pub fn food_finder(&self) -> FoodFinder<'_> {
        FoodFinder { species_table: &self.species_table, land: &self.land, animal_index: &self.animal_index }
    }
}

impl<'a> Perception<'a> {
    #[inline(always)]
    pub fn new(around: &'a Surroundings<'a>, animal: Perceiver<'a>) -> Self {
        let (&entity, &id, &species, &energy, &position, genes, assignment, memory, route, last_seen) =
            animal;
        let mut perception = Self {
            around,
            entity,
            id,
            species,
            energy,
            position,
            instincts: around.species_table.instincts_of(species, genes),
            action: assignment.map(|assignment| assignment.action.as_ref().unwrap_or(&Action::Wait)),
            memory,
            route,
            last_seen,
            is_hungry: around.species_table[species].is_hungry(energy),
            target: None,
            is_target_lost: false,
            is_thwarted: false,
        };
        perception.target = perception.find_target();
        if perception.target.is_none() && perception.instincts.chasing.memory > 0 {
            perception.target = perception.recall_target();
            perception.is_target_lost = perception.target.is_some();
        }
        perception
    }

    pub fn now(&self) -> u64 {
        self.around.clock.tick
    }

    /// The tick that comes `ticks` from now.
    pub fn after(&self, ticks: u32) -> u64 {
        self.around.clock.after(ticks)
    }

    /// This animal's draw in this tick.
    pub fn draw(&self, purpose: Purpose) -> Draw {
        self.around.clock.draw(purpose).and(self.id)
    }

    /// Every animal knows the whole land.
    pub fn terrain(&self) -> &'a Terrain {
        &self.around.land.0
    }

    /// It also knows what each species is like.
    pub fn species_table(&self) -> &'a SpeciesTable {
        &self.around.species_table
    }

    #[inline]
    pub fn eyes(&self) -> Eyes<'a> {
        Eyes::new(self.terrain(), self.position, self.instincts)
    }

    /// Whether it is still feeding, or getting its breath back.
    pub fn is_pausing(&self) -> bool {
        self.memory.activity.is_a_pause_at(self.now())
    }

    /// Whether it has lately found no path, and should not search for another yet.
    pub fn has_given_up(&self) -> bool {
        self.is_thwarted || self.now() < self.memory.gave_up_until
    }

    /// Whether this is one of the ticks on which it looks for food. Animals take theirs in turn.
    #[inline]
    pub fn is_looking_about(&self) -> bool {
        let interval = self.instincts.feeding.look_interval;
        interval == 1 || self.now().wrapping_add(self.id.0).is_multiple_of(interval.into())
    }

    pub fn is_exhausted(&self) -> bool {
        let stamina = self.instincts.chasing.stamina;
        stamina > 0 && self.memory.fatigue >= stamina
    }

    /// Whether prey is near enough to run at.
    pub fn can_pounce(&self, prey: &Sighting) -> bool {
        let gap = self.position.distance(prey.position);
        if let Some(&Action::Chase { pounce: Some(range), .. }) = self.action {
            return gap <= Distance::from_cells(range);
        }
        let range = Distance::from_cells(self.instincts.chasing.pounce_range);
        range == Distance::ZERO || gap <= range
    }

    #[inline]
    pub fn search_options(&self) -> Options {
        self.instincts.search_under(self.action)
    }

    #[inline]
    pub fn nearest_hunter(&self) -> Option<Sighting> {
        self.nearest_in_sight(self.instincts.hunted_by, Purpose::Flight).copied()
    }

    /// M6: only a nudge tells it of a hunter that it does not see.
    pub fn nearest_hunter_in_earshot(&self) -> Option<Sighting> {
        let earshot = Distance::from_cells(EARSHOT);
        let tie = || self.draw(Purpose::Flight);
        let is_another = |other: &Sighting| other.id != self.id;
        let index = &self.around.animal_index;
        index
            .nearest(self.position, earshot, self.instincts.hunted_by, tie, is_another)
            .map(|(&hunter, _)| hunter)
    }

    /// The nearest animal in sight that it eats, whoever else is after it.
    pub fn nearest_prey(&self) -> Option<Sighting> {
        self.nearest_in_sight(self.instincts.eats_animals, Purpose::Target).copied()
    }

    /// Lists the hunters that it is wary of, or at least the nearest `enough` of them.
    pub fn list_hunters(&self, enough: usize, hunters: &mut Vec<(Distance, Cell)>) {
        let index = &self.around.animal_index;
        let mut eyes = self.eyes();
        eyes.range = eyes.range + Distance::from_cells(self.instincts.fleeing.wariness);
        for radius in index.circles(eyes.range, self.instincts.hunted_by) {
            hunters.clear();
            index.each_within(self.position, radius, self.instincts.hunted_by, |other, gap| {
                if other.id != self.id && eyes.are_clear_to(other.position) {
                    hunters.push((gap, other.position.cell()));
                }
            });
            if hunters.len() >= enough {
                break;
            }
        }
    }

    /// Visits the others of its species that it sees within `range`, in no particular order.
    pub fn each_fellow_within(&self, range: Distance, visit: impl FnMut(&Sighting)) {
        self.each_seen_within(range, SpeciesSet::only(self.species), visit);
    }

    /// Visits the others of `kinds` that it sees within `range`, in no particular order.
    pub fn each_seen_within(&self, range: Distance, kinds: SpeciesSet, mut visit: impl FnMut(&Sighting)) {
        let eyes = self.eyes();
        self.around.animal_index.each_within(self.position, range.min(eyes.range), kinds, |other, _| {
            if other.id != self.id && eyes.are_clear_to(other.position) {
                visit(other);
            }
        });
    }

    #[inline]
    fn nearest_in_sight(&self, kinds: SpeciesSet, tie: Purpose) -> Option<&Sighting> {
        if kinds.is_empty() {
            return None;
        }
        let eyes = self.eyes();
        let is_seen = |other: &Sighting| other.id != self.id && eyes.are_clear_to(other.position);
        let nearest =
            self.around.animal_index.nearest(self.position, eyes.range, kinds, || self.draw(tie), is_seen);
        nearest.map(|(animal, _)| animal)
    }
}
