//! E3 and E5 to E7: whoever is hungry eats one thing that is within reach.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

use crate::model::{Chase, ChaseEnd, Clock, Creature, Land, Ledger, Workers};
use crate::worlds::ecosphere::creatures::{Activity, Energy, Identity, Memory, Route, SpeciesTable};
use crate::worlds::ecosphere::removals::Removals;
use crate::worlds::ecosphere::sensing::{AnimalIndex, Claim, Claims, FoodFinder, PlantIndex};

type Eater<'a> = (&'a mut Energy, &'a mut Memory, &'a mut Route);

/// Fewer claims than this are looked into faster than another thread wakes up.
const BATCH: usize = 200;

/// What a claim comes to.
#[derive(Clone, Copy)]
struct Meal {
    eater: Creature,
    food: Creature,
    prey: Entity,
}

/// Eaters take turns by lot, and each looks again when its turn comes. So one prey feeds one eater,
/// and an animal that has been eaten does not eat.
pub fn eat(
    (mut claims, mut workers): (ResMut<Claims>, ResMut<Workers>),
    clock: Res<Clock>,
    species_table: Res<SpeciesTable>,
    land: Res<Land>,
    animal_index: Res<AnimalIndex>,
    mut removals: Removals,
    mut bodies: ParamSet<(Query<Identity>, Query<&Memory>, Query<Eater<'static>>)>,
) {
    let finder = FoodFinder { species_table: &species_table, land: &land, animal_index: &animal_index };
    let mut eaten = EntityHashSet::new();
    let chases = removals.ledger.chases.iter().enumerate();
    let given_up: HashMap<_, _> =
        chases.map(|(place, (chase, _))| ((chase.hunter.0, chase.prey.0), place)).collect();
    claims.0.sort_unstable_by_key(|claim| claim.turn);
    let foreseen = foresee(&claims.0, &finder, &removals.plant_index, &bodies.p0(), &mut workers);
    for (claim, foreseen) in claims.0.drain(..).zip(foreseen) {
        // A plant that still stands is still the nearest food, and no meal has changed it.
        let still_stands = |meal: &Meal| removals.plant_index.species_at(meal.food.cell).is_some();
        let look_again = || meal_for(&claim, &finder, &removals.plant_index, &bodies.p0(), &eaten);
        if !eaten.contains(&claim.eater)
            && let Some(Meal { eater, food, prey }) = foreseen.filter(still_stands).or_else(look_again)
        {
            if !species_table[food.species].is_plant() {
                eaten.insert(prey);
            }
            removals.take_out(prey, food, &bodies.p1());
            let mut eaters = bodies.p2();
            let (energy, memory, route) = eaters.get_mut(claim.eater).expect("an eater is an animal");
            let eater_parts = (energy.into_inner(), memory.into_inner(), route.into_inner());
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

/// What each grazer's claim would come to if its turn were the first.
fn foresee(
    claims: &[Claim],
    finder: &FoodFinder,
    plant_index: &PlantIndex,
    everyone: &Query<Identity>,
    workers: &mut Workers,
) -> Vec<Option<Meal>> {
    let nobody = EntityHashSet::new();
    let mut meals = vec![None; claims.len()];
    workers.each(claims.chunks(BATCH).zip(meals.chunks_mut(BATCH)), |(claims, meals)| {
        for (claim, meal) in claims.iter().zip(meals) {
            if finder.species_table.instincts(claim.species).is_a_grazer() {
                *meal = meal_for(claim, finder, plant_index, everyone, &nobody);
            }
        }
    });
    meals
}

fn meal_for(
    claim: &Claim,
    finder: &FoodFinder,
    plant_index: &PlantIndex,
    everyone: &Query<Identity>,
    eaten: &EntityHashSet,
) -> Option<Meal> {
    let prey = finder.food_for(claim, plant_index, |prey| eaten.contains(&prey))?;
    let [eater, food] = [claim.eater, prey].map(|each| everyone.get(each).expect("it lives").creature());
    Some(Meal { eater, food, prey })
}

fn feed(
    (energy, memory, route): Eater,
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
    memory.meals += 1;
    memory.fatigue = 0;
    // The pause counts from the next tick, which is the first on which it could plan again.
    memory.activity = Activity::Feeding { until: clock.after(pause) + 1 };
    // A grazer bites as it enters a cell, and goes on to the middle to chew.
    route.follow(if steps_onto_meal { std::slice::from_ref(&prey.cell) } else { &[] });

    ledger.meal(prey, eater, Some(gain));
    if let Some(chase) = memory.chase.take() {
        ledger.chases.push((*chase, ChaseEnd::Switched));
    }
}
