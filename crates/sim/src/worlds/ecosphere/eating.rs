//! E3 and E5 to E7: whoever is hungry eats one thing that is within reach.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use ecosphere_base::random::Draw;

use super::animal_index::AnimalIndex;
use super::components::{Activity, Energy, Identity, Mind, Route};
use super::death::Removals;
use super::hunting::Food;
use super::plant_index::PlantIndex;
use super::position::Position;
use super::species::SpeciesTable;
use crate::model::{Chase, ChaseEnd, Clock, Creature, Land, Ledger, Species};

type Eater<'a> = (&'a mut Energy, &'a mut Mind, &'a mut Route);

/// A hungry animal with food in reach.
pub(super) struct Claim {
    pub turn: Draw,
    pub eater: Entity,
    pub species: Species,
    pub position: Position,
}

/// From planning to eating.
#[derive(Resource, Default)]
pub(super) struct Claims(pub Vec<Claim>);

/// Eaters take turns by lot, and each looks again when its turn comes. So one prey feeds one eater,
/// and an animal that has been eaten does not eat.
pub(super) fn eat(
    mut claims: ResMut<Claims>,
    (clock, species_table, land, animal_index): (Res<Clock>, Res<SpeciesTable>, Res<Land>, Res<AnimalIndex>),
    mut removals: Removals,
    mut bodies: ParamSet<(Query<Identity>, Query<&Mind>, Query<Eater<'static>>)>,
) {
    let finder = FoodFinder { species_table: &species_table, land: &land, animal_index: &animal_index };
    let mut eaten = EntityHashSet::new();
    let chases = removals.ledger.chases.iter().enumerate();
    let given_up: HashMap<_, _> =
        chases.map(|(place, (chase, _))| ((chase.hunter.0, chase.prey.0), place)).collect();
    claims.0.sort_unstable_by_key(|claim| claim.turn);
    for claim in claims.0.drain(..) {
        if !eaten.contains(&claim.eater)
            && let Some(prey) = finder.food_for(&claim, &removals.plant_index, |prey| eaten.contains(&prey))
        {
            let everyone = bodies.p0();
            let [eater, food] =
                [claim.eater, prey].map(|each| everyone.get(each).expect("it lives").creature());
            eaten.extend((!species_table[food.species].is_plant()).then_some(prey));
            removals.take_out(prey, food, &bodies.p1());
            let mut eaters = bodies.p2();
            let (energy, mind, route) = eaters.get_mut(claim.eater).expect("an eater is an animal");
            let eater_parts = (energy.into_inner(), mind.into_inner(), route.into_inner());
            feed(eater_parts, eater, food, &species_table, *clock, &mut removals.ledger);
            // The chase that it is on, or one given up earlier in the tick with the prey already within reach.
            let chases = &mut removals.ledger.chases;
            let is_this = |(chase, _): &(Chase, _)| (chase.hunter.0, chase.prey.0) == (eater.id, food.id);
            let latest = chases.last().is_some_and(is_this).then(|| chases.len() - 1);
            if let Some(place) = latest.or_else(|| given_up.get(&(eater.id, food.id)).copied()) {
                chases[place].1 = ChaseEnd::Caught;
            }
        }
    }
}

pub(super) struct FoodFinder<'w> {
    pub species_table: &'w SpeciesTable,
    pub land: &'w Land,
    pub animal_index: &'w AnimalIndex,
}

impl FoodFinder<'_> {
    /// E5: the nearest food within reach along a walkable line.
    pub fn food_for(
        &self,
        &Claim { turn, eater, species, position }: &Claim,
        plant_index: &PlantIndex,
        is_eaten: impl Fn(Entity) -> bool,
    ) -> Option<Entity> {
        let instincts = self.species_table.instincts(species);
        let is_clear = |spot| position.has_clear_line_to(spot, &self.land.0);
        let plant =
            plant_index.nearest(position.cell(), instincts.reach, instincts.eats_plants, turn, |cell| {
                is_clear(Position::middle_of(cell))
            });
        let animal =
            self.animal_index.nearest(position, instincts.reach, instincts.eats_animals, turn, |prey| {
                prey.entity != eater && !is_eaten(prey.entity) && is_clear(prey.position)
            });
        match Food::nearer(plant, animal, || turn.and(0u64).fraction() < 0.5)?.0 {
            Food::Plant(cell) => plant_index.plant_at(cell),
            Food::Animal(prey) => Some(prey.entity),
        }
    }
}

fn feed(
    (energy, mind, route): Eater,
    eater: Creature,
    prey: Creature,
    species_table: &SpeciesTable,
    clock: Clock,
    ledger: &mut Ledger,
) {
    let gain = species_table[prey.species].nourishment(Energy::of(prey));
    let pause = species_table.instincts(eater.species).feeding.meal_pause;
    let is_plant = species_table[prey.species].is_plant();
    let steps_onto_meal = is_plant && pause > 0 && prey.cell == eater.cell;

    energy.0 += gain;
    mind.meals += 1;
    mind.fatigue = 0;
    // The pause counts from the next tick, which is the first on which it could plan again.
    mind.activity = Activity::Feeding { until: clock.after(pause) + 1 };
    // A grazer bites as it enters a cell, and goes on to the middle to chew.
    route.follow(if steps_onto_meal { std::slice::from_ref(&prey.cell) } else { &[] });

    ledger.meal(prey, eater, Some(gain));
    ledger.chases.extend(mind.chase.take().map(|chase| (*chase, ChaseEnd::Switched)));
}
