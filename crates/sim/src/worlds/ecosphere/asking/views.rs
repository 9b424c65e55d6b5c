//! M1: when a mind is asked, and what it is told.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::model::{Briefing, Clock, Id, Land, Species, Spotted, View, Whose};
use crate::worlds::ecosphere::creatures::{
    Activity, Assignment, Energy, ExpressedGenes, Gait, Instincts, LastSeen, Memory, PlantOrAnimal, Position,
    Route, SpeciesSet, SpeciesTable, Stride,
};
use crate::worlds::ecosphere::deciding::obeying;
use crate::worlds::ecosphere::sensing::{Perception, Sighting, Surroundings, index_animals};

/// Ticks from one question to the next, and the fewest when something calls for an earlier one.
pub const USUAL_INTERVAL: u64 = 10;
const SHORTEST_INTERVAL: u64 = 3;

type Asked = (
    Entity,
    &'static Id,
    &'static Species,
    &'static Energy,
    &'static Position,
    Option<&'static ExpressedGenes>,
    Option<&'static Assignment>,
    &'static mut Memory,
    &'static mut Route,
    &'static mut LastSeen,
);

#[derive(SystemParam)]
pub struct Viewer<'w, 's> {
    pub around: Surroundings<'w>,
    animals: Query<'w, 's, Asked>,
    strides: Query<'w, 's, &'static Stride>,
}

pub fn briefing(world: &World, species: Species) -> Option<Briefing> {
    let species_table = world.resource::<SpeciesTable>();
    let PlantOrAnimal::Animal(instincts) = &species_table.get(species)?.role else { return None };
    Some(briefing_of(instincts, species_table, world.resource()))
}

pub fn briefing_of(instincts: &Instincts, species_table: &SpeciesTable, land: &Land) -> Briefing {
    let of_the_first =
        |kinds: SpeciesSet| kinds.iter().next().map(|kind| species_table.instincts(kind).abilities());
    Briefing {
        terrain: land.0.clone(),
        body: instincts.abilities(),
        prey: of_the_first(instincts.eats_animals),
        hunter: of_the_first(instincts.hunted_by),
    }
}

/// Between ticks, the views as they will be in the next. Nothing moves before the minds are asked.
pub fn views_ahead(world: &mut World, species: Species, whose: Whose) -> Vec<View> {
    fn look(In((species, whose)): In<(Species, Whose)>, mut viewer: Viewer) -> Vec<View> {
        viewer.views(species, whose, |_, _| true).into_iter().map(|(_, view)| view).collect()
    }
    world.run_system_cached(index_animals).expect("the world is prepared");
    world.resource_mut::<Clock>().tick += 1;
    let views = world.run_system_cached_with(look, (species, whose)).expect("the world is prepared");
    world.resource_mut::<Clock>().tick -= 1;
    views
}

impl Viewer<'_, '_> {
    /// Of those that `has_a_mind`, in id order.
    pub fn views(
        &mut self,
        wanted: Species,
        whose: Whose,
        has_a_mind: impl Fn(Entity, Id) -> bool,
    ) -> Vec<(Entity, View)> {
        let mut views = Vec::new();
        for (entity, id, species, energy, position, genes, assignment, memory, route, last_seen) in
            &mut self.animals
        {
            if *species != wanted
                || !has_a_mind(entity, *id)
                || whose == Whose::Due && !may_be_asked(assignment, self.around.clock.tick)
            {
                continue;
            }
            let (memory, route, last_seen) =
                (memory.into_inner(), route.into_inner(), last_seen.into_inner());
            let parts = (&entity, id, species, energy, position, genes, assignment, memory, route, last_seen);
            let animal = Perception::new(&self.around, parts);
            if whose == Whose::All || is_due(&animal, assignment) {
                views.push((entity, view_of(&animal, &self.strides)));
            }
        }
        views.sort_unstable_by_key(|(_, view)| view.id);
        views
    }
}

fn may_be_asked(assignment: Option<&Assignment>, now: u64) -> bool {
    assignment.is_none_or(|given| {
        given.pending.is_none() && now.saturating_sub(given.asked_at) >= SHORTEST_INTERVAL
    })
}

fn is_due(animal: &Perception, assignment: Option<&Assignment>) -> bool {
    let Some(assignment) = assignment else { return true };
    let is_startled =
        !matches!(animal.memory.activity, Activity::Fleeing(_)) && animal.nearest_hunter().is_some();
    let is_time = animal.now() - assignment.asked_at >= USUAL_INTERVAL;
    is_startled || !animal.is_pausing() && (is_time || obeying::is_idle(animal))
}

fn view_of(animal: &Perception, strides: &Query<&Stride>) -> View {
    let instincts = animal.instincts;
    let spot = |other: &Sighting| spotted(animal, other, strides.get(other.entity).ok());
    let in_sight = |kinds| {
        let mut seen = Vec::new();
        animal.each_seen_within(instincts.sight, kinds, |other| seen.push(spot(other)));
        seen.sort_unstable_by(|one, other| {
            one.distance.total_cmp(&other.distance).then(one.id.cmp(&other.id))
        });
        seen.truncate(View::MOST_LISTED);
        seen
    };
    let target = animal.target.and_then(|(food, _)| food.animal());
    let stamina = instincts.chasing.stamina;
    View {
        id: animal.id,
        tick: animal.now(),
        cell: animal.position.cell(),
        place: animal.position.place(),
        is_hungry: animal.is_hungry,
        is_running: matches!(animal.memory.activity, Activity::Chasing(..) | Activity::Fleeing(_)),
        breath: (stamina > 0).then(|| stamina.saturating_sub(animal.memory.fatigue)),
        is_idle: obeying::is_idle(animal),
        is_stuck: obeying::is_stuck(animal),
        target: target.map(|prey| Spotted { ticks_ago: animal.ticks_since_sight(), ..spot(&prey) }),
        prey: in_sight(instincts.eats_animals),
        hunters: in_sight(instincts.hunted_by),
        fellows: in_sight(SpeciesSet::only(animal.species)),
    }
}

/// One that is only remembered has no stride to be seen.
fn spotted(animal: &Perception, other: &Sighting, stride: Option<&Stride>) -> Spotted {
    let place = other.position.place();
    let before = stride.map_or(place, |stride| stride.from.place());
    Spotted {
        id: other.id,
        cell: other.position.cell(),
        place,
        distance: animal.position.distance(other.position).cells(),
        velocity: [place[0] - before[0], place[1] - before[1]],
        is_running: stride.is_some_and(|stride| matches!(stride.gait, Gait::Run | Gait::Burst)),
        ticks_ago: 0,
    }
}
