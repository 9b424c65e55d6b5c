//! One creature, described for the inspector.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use ecosphere_search::lab::Recipe;
use ecosphere_search::search::Moment;

use super::scenery::{Seen, SeenItem};
use super::senses;
use crate::model::scene::{Figure, Gauge, LatestSearch, Portrait, middle};
use crate::model::{Action, Clock, FamilyTree, Helm, Heritage, Id, Land, Reins};
use crate::worlds::ecosphere::creatures::{
    Activity, DEADLY_THIRST, Family, Identity, Instincts, LastSearch, Memory, SpeciesTable, Trek,
};

pub fn describe(world: &mut World, id: Id) -> Option<Portrait> {
    let entity = find::<With<Memory>>(world, id).or_else(|| find::<Without<Memory>>(world, id))?;
    let mut parts = world.query::<(Identity, &Family, Option<Seen>)>();
    let mut heirs = world.query::<(&Id, &Heritage)>();
    let (identity, family, animal) = parts.get(world, entity).ok()?;
    let species_table = world.resource::<SpeciesTable>();
    let creature = identity.creature();
    let traits = &species_table[creature.species];
    let vitals = creature.vitals?;

    let gauges = vec![
        Gauge::new("Energy", vitals.energy as f64, traits.life.max_energy as f64),
        Gauge::new("Age", vitals.age, vitals.lifespan),
    ];
    let is_full = vitals.energy >= traits.life.max_energy;
    let rooted = Figure::stepping(id, creature.species, middle(creature.cell), middle(creature.cell));
    let mut portrait = Portrait::new(rooted, if is_full { "Fully grown." } else { "Growing." }, gauges);
    if let Some(animal) = animal {
        portrait.figure = animal.figure(species_table);
        portrait.doing = if world.resource::<Helm>().steered() == Some(id) {
            steered_doing(&animal, species_table.instincts(creature.species), is_full, world.resource())
                .into()
        } else {
            doing(&animal, species_table, world.resource::<Clock>().tick, is_full)
        };
        let instincts = species_table.instincts_of(creature.species, animal.genes);
        if instincts.is_replaced {
            // On a bench neither energy nor age decides anything.
            portrait.gauges.clear();
        }
        add_animal(&mut portrait, &animal, instincts);
        portrait.sight = Some(senses::sight(*animal.position, instincts, &world.resource::<Land>().0));
        portrait.belief = senses::belief(&animal, world.resource::<Clock>().tick);
        // Searching again is cheaper than having every animal keep what it expanded.
        portrait.search = animal.memory.last_search.map(|LastSearch { from, to, outcome }| {
            let formula = instincts.formula_under(animal.action()).cloned();
            let recipe = Recipe { formula, ..instincts.search_under(animal.action()).into() };
            let trace = recipe.on(&world.resource::<Land>().0).trace([from, to]);
            let expanded = trace.expansions().collect();
            let fringe = trace.open_set(Moment::END, usize::MAX);
            LatestSearch { ends: [from, to], recipe, outcome, expanded, fringe, path: trace.path }
        });
    }
    portrait.facts.push(("Offspring", family.offspring.to_string()));
    if family.parent != Id::NONE {
        portrait.relations.push(("Parent", family.parent, creature.species));
    }
    portrait.family = heirs.get(world, entity).ok().map(|(_, &heritage)| {
        FamilyTree::of(id, heritage, heirs.iter(world).map(|(&id, heritage)| (id, heritage)))
    });
    Some(portrait)
}

fn find<Among: QueryFilter>(world: &mut World, id: Id) -> Option<Entity> {
    world
        .query_filtered::<(Entity, &Id), Among>()
        .iter(world)
        .find(|&(_, &each)| each == id)
        .map(|(entity, _)| entity)
}

fn doing(animal: &SeenItem, species_table: &SpeciesTable, now: u64, is_full: bool) -> String {
    let name = |species| species_table[species].name.replace('_', " ");
    match animal.memory.activity {
        _ if animal.is_hesitating(species_table) => "Standing while it works out a path.".into(),
        Activity::Idle if animal.action() == Some(&Action::Wait) => "Waiting, as its mind chose.".into(),
        Activity::Wandering if matches!(animal.action(), Some(Action::Go { .. } | Action::Follow(_))) => {
            "Walking to a place that its mind chose.".into()
        }
        Activity::Wandering if animal.action().is_some() => "Wandering, as its mind chose.".into(),
        Activity::Wandering if let Some(trek) = animal.thirst.and_then(|thirst| thirst.trek) => match trek {
            Trek::ToWater { .. } => "Walking to the nearest water, because it is thirsty.".into(),
            Trek::Back { .. } => "Walking back from the water to where it was feeding.".into(),
        },
        Activity::Idle => "Looking around.".into(),
        Activity::Resting { .. } => "Resting, because it is full.".into(),
        Activity::Wandering if is_full => "Strolling. It is full.".into(),
        Activity::Wandering if now < animal.memory.gave_up_until => {
            "Wandering: it found no path to its food.".into()
        }
        Activity::Wandering => "Wandering: it is hungry, with no food in sight.".into(),
        Activity::Grazing(_) => "Walking to the nearest plant, because it is hungry.".into(),
        Activity::Stalking(_, prey) | Activity::Chasing(_, prey) if senses::belief(animal, now).is_some() => {
            format!("It has lost sight of the {}, and makes for where it last saw it.", name(prey))
        }
        Activity::Stalking(_, prey) if animal.action().is_some() => {
            format!("Stalking the {} that its mind chose.", name(prey))
        }
        Activity::Stalking(_, prey) => format!("Stalking the nearest {}: too far yet to run at.", name(prey)),
        Activity::Chasing(_, prey) => format!("Running down a {}, because it is hungry.", name(prey)),
        Activity::Feeding { .. } => "Feeding.".into(),
        Activity::Recovering { .. } => "Getting its breath back: its prey escaped.".into(),
        Activity::Fleeing(flight) if animal.route.is_finished() && animal.route.thought.is_none() => {
            format!("Cornered by a {}.", name(flight.from.1))
        }
        Activity::Fleeing(flight) if flight.burst_until.is_some_and(|until| now < until) => {
            format!("Bursting away: a {} is at its heels.", name(flight.from.1))
        }
        Activity::Fleeing(flight) => format!("Fleeing, because it saw a {}.", name(flight.from.1)),
    }
}

fn steered_doing(animal: &SeenItem, instincts: &Instincts, is_full: bool, reins: &Reins) -> &'static str {
    match animal.memory.activity {
        Activity::Chasing(..) => "Running after prey.",
        Activity::Fleeing(_) => "A hunter is in sight, so you run.",
        Activity::Feeding { .. } => "Feeding.",
        Activity::Recovering { .. } => "Getting your breath back.",
        _ if animal.route.thought.is_some() => "Working out the way.",
        _ if is_full => "Full, so you will not eat yet.",
        _ if instincts.is_a_grazer() => "Hungry. Stand on a plant to graze.",
        Activity::Stalking(..) => "Creeping up on prey.",
        _ if reins.is_a_life => "Hungry. Creep up on prey, and then sprint.",
        _ => "Hungry. Make for prey, and you will break into a run.",
    }
}

fn add_animal(portrait: &mut Portrait, animal: &SeenItem, instincts: &Instincts) {
    let memory = animal.memory;
    let stamina = instincts.chasing.stamina;
    portrait.path = animal.path();
    if let Some(thirst) = animal.thirst {
        let deadly = DEADLY_THIRST.saturating_mul(instincts.thirst);
        portrait.gauges.push(Gauge::new("Water", deadly.saturating_sub(thirst.dryness), deadly));
    }
    if stamina > 0 {
        let is_spent = matches!(memory.activity, Activity::Recovering { .. });
        let left = if is_spent { 0 } else { stamina.saturating_sub(memory.fatigue) };
        portrait.gauges.push(Gauge::new("Stamina", left, stamina));
    }
    match memory.activity {
        Activity::Stalking(id, species) | Activity::Chasing(id, species) => {
            portrait.relations.push(("Target", id, species))
        }
        Activity::Fleeing(flight) => portrait.relations.push(("Fleeing", flight.from.0, flight.from.1)),
        Activity::Grazing(cell) => portrait.figures.push(("Target", format!("the plant at {cell}"))),
        _ => {}
    }
    portrait.figures.push(("Sight", format!("{} cells", (10.0 * instincts.feeding.sight).round() / 10.0)));
    if let Some(search) = memory.last_search {
        let result =
            search.outcome.length.map_or_else(|why| why.to_string(), |cells| format!("{cells:.1} cells"));
        portrait.figures.push(("Last path", format!("{result}, {} nodes", search.outcome.expanded)));
    }
    if let Some(rate) = instincts.nodes_per_tick {
        portrait.figures.push(("Thinks", format!("{rate} nodes a tick")));
    }
    portrait.facts.push(("Meals", memory.meals.to_string()));
}
