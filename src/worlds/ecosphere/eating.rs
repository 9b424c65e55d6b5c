//! E3 and E5 to E7: whoever is hungry eats one thing that is within reach.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

use super::components::{Activity, Energy, Identity, Mind, Route};
use super::herds::Herds;
use super::hunting::Food;
use super::meadow::Meadow;
use super::position::Position;
use super::species::Bestiary;
use crate::random::{Lot, Purpose};
use crate::sim::{Chase, ChaseEnd, Clock, Creature, Id, Land, Ledger, Species};

type Diner<'a> = (Entity, &'a Id, &'a Species, &'a Energy, &'a Position, &'a Mind);

/// An animal with food in reach.
struct Claim {
    turn: Lot,
    eater: Entity,
    species: Species,
    position: Position,
}

/// Eaters take turns by lot, and each looks again when its turn comes. So one prey feeds one eater,
/// and an animal that has been eaten does not eat.
pub(super) fn eat(
    world: &mut World,
    diners: &mut QueryState<Diner<'static>>,
    everyone: &mut QueryState<Identity>,
) {
    let lot = world.resource::<Clock>().lot(Purpose::Meal);
    let mut eaten = EntityHashSet::new();
    let larder = Larder::new(world);
    let wanting = diners.iter(world).filter(|&(_, _, &species, &energy, _, mind)| {
        larder.bestiary[species].is_hungry(energy) && !matches!(mind.activity, Activity::Fleeing(_))
    });
    let mut claims: Vec<Claim> = wanting
        .map(|(eater, &id, &species, _, &position, _)| Claim { turn: lot.and(id), eater, species, position })
        .filter(|claim| larder.food_for(claim, &eaten).is_some())
        .collect();
    claims.sort_unstable_by_key(|claim| claim.turn);

    for claim in claims {
        if !eaten.contains(&claim.eater)
            && let Some(prey) = Larder::new(world).food_for(&claim, &eaten)
        {
            let [eater, food] =
                [claim.eater, prey].map(|each| everyone.get(world, each).expect("it lives").creature());
            eaten.insert(prey);
            super::death::take_out(world, prey, food);
            feed(world, claim.eater, eater, food);
        }
    }
}

struct Larder<'w> {
    bestiary: &'w Bestiary,
    land: &'w Land,
    herds: &'w Herds,
    meadow: &'w Meadow,
}

impl<'w> Larder<'w> {
    fn new(world: &'w World) -> Self {
        Self {
            bestiary: world.resource(),
            land: world.resource(),
            herds: world.resource(),
            meadow: world.resource(),
        }
    }

    /// E5: the nearest food within reach along a walkable line.
    fn food_for(
        &self,
        &Claim { turn, eater, species, position }: &Claim,
        eaten: &EntityHashSet,
    ) -> Option<Entity> {
        let instincts = self.bestiary.instincts(species);
        let is_clear = |spot| position.has_clear_line_to(spot, &self.land.0);
        let plant =
            self.meadow.nearest(position.cell(), instincts.reach, instincts.eats_plants, turn, |cell| {
                is_clear(Position::middle_of(cell))
            });
        let animal = self.herds.nearest(position, instincts.reach, instincts.eats_animals, turn, |prey| {
            prey.entity != eater && !eaten.contains(&prey.entity) && is_clear(prey.position)
        });
        match Food::nearer(plant, animal, || turn.and(0u64).fraction() < 0.5)?.0 {
            Food::Plant(cell) => self.meadow.plant_at(cell),
            Food::Animal(prey) => Some(prey.entity),
        }
    }
}

fn feed(world: &mut World, entity: Entity, eater: Creature, prey: Creature) {
    let (bestiary, clock) = (world.resource::<Bestiary>(), *world.resource::<Clock>());
    let gain = bestiary[prey.species].nourishment(Energy(prey.vitals.map_or(0, |vitals| vitals.energy)));
    let pause = bestiary.instincts(eater.species).feeding.meal_pause;
    let is_plant = bestiary[prey.species].is_plant();
    let steps_onto_meal = is_plant && pause > 0 && prey.cell == eater.cell;

    let mut animal = world.entity_mut(entity);
    let (mut energy, mut mind, mut route) =
        animal.get_components_mut::<(&mut Energy, &mut Mind, &mut Route)>().expect("an eater is an animal");
    energy.0 += gain;
    mind.meals += 1;
    mind.fatigue = 0;
    // The pause counts from the next tick, which is the first on which it could plan again.
    mind.activity = Activity::Feeding { until: clock.after(pause) + 1 };
    // A grazer bites as it enters a cell, and goes on to the middle to chew.
    route.follow(if steps_onto_meal { std::slice::from_ref(&prey.cell) } else { &[] });
    let chase = mind.chase.take();

    let mut ledger = world.resource_mut::<Ledger>();
    ledger.meal(prey, eater, Some(gain));
    ledger.chases.extend(chase.map(|chase| (chase, ChaseEnd::Switched)));
    // This also corrects a chase given up earlier in the tick, with the prey already within reach.
    let is_this_chase = |chase: &Chase| (chase.hunter.0, chase.prey.0) == (eater.id, prey.id);
    if !is_plant && let Some((_, end)) = ledger.chases.iter_mut().rfind(|(chase, _)| is_this_chase(chase)) {
        *end = ChaseEnd::Caught;
    }
}
