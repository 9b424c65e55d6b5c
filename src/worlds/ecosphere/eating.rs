//! E3 and E5 to E7: whoever is hungry eats one thing that is within reach.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

use super::components::{Activity, Energy, Identity, Mind, Route};
use super::death::Graveyard;
use super::herds::Herds;
use super::hunting::Food;
use super::meadow::Meadow;
use super::position::Position;
use super::species::Bestiary;
use crate::random::Lot;
use crate::sim::{Chase, ChaseEnd, Clock, Creature, Land, Ledger, Species};

type Diner<'a> = (&'a mut Energy, &'a mut Mind, &'a mut Route);

/// A hungry animal with food in reach.
pub(super) struct Claim {
    pub turn: Lot,
    pub eater: Entity,
    pub species: Species,
    pub position: Position,
}

/// Eaters take turns by lot, and each looks again when its turn comes. So one prey feeds one eater,
/// and an animal that has been eaten does not eat.
pub(super) fn eat(
    In(mut claims): In<Vec<Claim>>,
    (clock, bestiary, land, herds): (Res<Clock>, Res<Bestiary>, Res<Land>, Res<Herds>),
    mut graveyard: Graveyard,
    mut bodies: ParamSet<(Query<Identity>, Query<&Mind>, Query<Diner<'static>>)>,
) {
    let larder = Larder { bestiary: &bestiary, land: &land, herds: &herds };
    let mut eaten = EntityHashSet::new();
    claims.sort_unstable_by_key(|claim| claim.turn);
    for claim in claims {
        if !eaten.contains(&claim.eater)
            && let Some(prey) = larder.food_for(&claim, &graveyard.meadow, |prey| eaten.contains(&prey))
        {
            let everyone = bodies.p0();
            let [eater, food] =
                [claim.eater, prey].map(|each| everyone.get(each).expect("it lives").creature());
            eaten.extend((!bestiary[food.species].is_plant()).then_some(prey));
            graveyard.take_out(prey, food, &bodies.p1());
            let mut diners = bodies.p2();
            let (energy, mind, route) = diners.get_mut(claim.eater).expect("an eater is an animal");
            let diner = (energy.into_inner(), mind.into_inner(), route.into_inner());
            feed(diner, eater, food, &bestiary, *clock, &mut graveyard.ledger);
        }
    }
}

pub(super) struct Larder<'w> {
    pub bestiary: &'w Bestiary,
    pub land: &'w Land,
    pub herds: &'w Herds,
}

impl Larder<'_> {
    /// E5: the nearest food within reach along a walkable line.
    pub fn food_for(
        &self,
        &Claim { turn, eater, species, position }: &Claim,
        meadow: &Meadow,
        is_eaten: impl Fn(Entity) -> bool,
    ) -> Option<Entity> {
        let instincts = self.bestiary.instincts(species);
        let is_clear = |spot| position.has_clear_line_to(spot, &self.land.0);
        let plant = meadow.nearest(position.cell(), instincts.reach, instincts.eats_plants, turn, |cell| {
            is_clear(Position::middle_of(cell))
        });
        let animal = self.herds.nearest(position, instincts.reach, instincts.eats_animals, turn, |prey| {
            prey.entity != eater && !is_eaten(prey.entity) && is_clear(prey.position)
        });
        match Food::nearer(plant, animal, || turn.and(0u64).fraction() < 0.5)?.0 {
            Food::Plant(cell) => meadow.plant_at(cell),
            Food::Animal(prey) => Some(prey.entity),
        }
    }
}

fn feed(
    (energy, mind, route): Diner,
    eater: Creature,
    prey: Creature,
    bestiary: &Bestiary,
    clock: Clock,
    ledger: &mut Ledger,
) {
    let gain = bestiary[prey.species].nourishment(Energy::of(prey));
    let pause = bestiary.instincts(eater.species).feeding.meal_pause;
    let is_plant = bestiary[prey.species].is_plant();
    let steps_onto_meal = is_plant && pause > 0 && prey.cell == eater.cell;

    energy.0 += gain;
    mind.meals += 1;
    mind.fatigue = 0;
    // The pause counts from the next tick, which is the first on which it could plan again.
    mind.activity = Activity::Feeding { until: clock.after(pause) + 1 };
    // A grazer bites as it enters a cell, and goes on to the middle to chew.
    route.follow(if steps_onto_meal { std::slice::from_ref(&prey.cell) } else { &[] });

    ledger.meal(prey, eater, Some(gain));
    ledger.chases.extend(mind.chase.take().map(|chase| (chase, ChaseEnd::Switched)));
    // This also corrects a chase given up earlier in the tick, with the prey already within reach.
    let is_this_chase = |chase: &Chase| (chase.hunter.0, chase.prey.0) == (eater.id, prey.id);
    if !is_plant && let Some((_, end)) = ledger.chases.iter_mut().rfind(|(chase, _)| is_this_chase(chase)) {
        *end = ChaseEnd::Caught;
    }
}
