//! The ecosphere as a viewer sees it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use ecosphere_search::grid::{Areas, Region};

use super::senses;
use crate::model::scene::{Cover, Figure, Growth, Mark, Point, Pose, Pursuit, Runner, Scene, Watch};
use crate::model::{Action, Chase, Id, Land, Species};
use crate::worlds::ecosphere::creatures::{
    Activity, Age, Assignment, Energy, ExpressedGenes, Gait, LastSearch, LastSeen, Memory, Position, Route,
    SpeciesTable, Stride, Thirst,
};
use crate::worlds::ecosphere::drought::Climate;
use crate::worlds::ecosphere::sensing::PlantIndex;

/// Ticks. A full animal lies down only if it will stay full for this long.
const WORTH_LYING_DOWN: i64 = 40;
/// Ticks. A mark for a shorter thought would only flicker.
const LONG_THOUGHT: u32 = 5;
const USUAL_HEIGHT: u8 = 200;

#[derive(QueryData)]
pub struct Seen {
    pub id: &'static Id,
    species: &'static Species,
    energy: &'static Energy,
    age: &'static Age,
    pub position: &'static Position,
    stride: &'static Stride,
    pub route: &'static Route,
    pub memory: &'static Memory,
    pub last_seen: &'static LastSeen,
    pub genes: Option<&'static ExpressedGenes>,
    pub assignment: Option<&'static Assignment>,
    pub thirst: Option<&'static Thirst>,
}

pub fn scene(world: &mut World, watch: &Watch) -> Scene {
    let terrain = world.resource::<Land>().0.clone();
    let region = terrain.size().clip(watch.region);
    let cover = cover(world, region);
    let mut pursuits = pursuits(world, watch);
    let mut animals = world.query::<Seen>();
    let species_table = world.resource::<SpeciesTable>();
    let in_view = animals.iter(world).filter(|animal| region.contains(animal.position.cell()));
    let mut figures: Vec<Figure> = in_view.map(|animal| animal.figure(species_table)).collect();
    if let Some(seen) = senses::seen_in_a_life(world) {
        figures.retain(|figure| seen.contains(&figure.id));
        pursuits
            .retain(|chase| seen.contains(&chase.hunter.figure.id) && seen.contains(&chase.prey.figure.id));
    }
    let is_dry_season = world.resource::<Climate>().is_dry(*world.resource());
    Scene {
        size: terrain.size(),
        terrain: Some(terrain),
        cover,
        figures,
        pursuits,
        portrait: None,
        is_dry_season,
    }
}

fn cover(world: &mut World, region: Region) -> Cover {
    let mut energies = world.query::<&Energy>();
    let species_table = world.resource::<SpeciesTable>();
    let plant_index = world.resource::<PlantIndex>();
    // From afar no height can be made out, and each would cost a cache miss.
    let is_afar = Cover::stride_for(region) > 1;
    Cover::sample(region, |cell| {
        let species = plant_index.species_at(cell)?;
        if is_afar {
            return Some(Growth { species, height: USUAL_HEIGHT });
        }
        let energy = energies.get(world, plant_index.plant_at(cell)?).ok()?;
        Some(Growth {
            species,
            height: (energy.0 * 255 / species_table[species].life.max_energy).min(255) as u8,
        })
    })
}

fn pursuits(world: &mut World, watch: &Watch) -> Vec<Pursuit> {
    let mut animals = world.query::<Seen>();
    let species_table = world.resource::<SpeciesTable>();
    let animals = animals.query(world);
    let mut chases: Vec<_> =
        animals.iter().filter_map(|hunter| Some((*hunter.memory.chase.as_deref()?, hunter))).collect();
    chases.sort_by_cached_key(|(chase, hunter)| {
        let is_selected = [chase.hunter.0, chase.prey.0].map(Some).contains(&watch.selected);
        Reverse((is_selected, watch.region.contains(hunter.position.cell()), chase.start))
    });
    chases.truncate(Scene::MOST_PURSUITS);
    let mut quarry: BTreeMap<Id, Option<Runner>> =
        chases.iter().map(|(chase, _)| (chase.prey.0, None)).collect();
    for animal in &animals {
        if let Some(runner) = quarry.get_mut(animal.id) {
            *runner = Some(animal.runner(species_table));
        }
    }
    let pursuit = |(chase, hunter): (Chase, SeenItem)| {
        Some(Pursuit {
            start: chase.start,
            hunter: hunter.runner(species_table),
            prey: quarry[&chase.prey.0].clone()?,
        })
    };
    chases.into_iter().filter_map(pursuit).collect()
}

impl SeenItem<'_, '_> {
    pub fn figure(&self, species_table: &SpeciesTable) -> Figure {
        let life = &species_table[*self.species].life;
        let surplus = self.energy.0 - life.max_energy;
        let will_stay_full =
            surplus > WORTH_LYING_DOWN * species_table.instincts(*self.species).moving.rest_cost;
        let pose = match (self.stride.gait, self.memory.activity) {
            (Gait::Run | Gait::Burst, _) => Pose::Run,
            (Gait::Walk, Activity::Stalking(..)) => Pose::Stalk,
            (Gait::Walk, _) => Pose::Walk,
            (Gait::Still, Activity::Feeding { .. }) => Pose::Feed,
            (Gait::Still, Activity::Resting { .. }) if will_stay_full => Pose::Rest,
            (Gait::Still, _) => Pose::Stand,
        };
        let mark = match self.memory.activity {
            _ if self.is_hesitating(species_table) => Some(Mark::Thinking),
            Activity::Stalking(..) => Some(Mark::Stalking),
            Activity::Chasing(..) => Some(Mark::Hunting),
            Activity::Fleeing(_) => Some(Mark::Fleeing),
            Activity::Recovering { .. } => Some(Mark::Tired),
            _ => None,
        };
        let maturity = (5.0 * self.age.0 as f32 / life.lifespan as f32).min(1.0);
        let (at, was) = (self.position.point(), self.stride.from.point());
        let build = self.genes.map(|genes| genes.build).unwrap_or_default();
        Figure { id: *self.id, species: *self.species, at, was, pose, mark, maturity, build }
    }

    /// Whether it stands for want of a path, and for long enough to be seen.
    pub fn is_hesitating(&self, species_table: &SpeciesTable) -> bool {
        let ticks = |search: LastSearch| {
            species_table.instincts(*self.species).ticks_to_expand(search.outcome.expanded)
        };
        let is_searching = || {
            self.route.thought.is_some()
                && self.memory.last_search.is_some_and(|search| ticks(search) >= LONG_THOUGHT)
        };
        let is_deciding =
            || self.assignment.is_some_and(|given| given.ticks_of_thought() >= LONG_THOUGHT.into());
        self.stride.gait == Gait::Still && (is_searching() || is_deciding())
    }

    /// What its mind has told it to do.
    pub fn action(&self) -> Option<&Action> {
        self.assignment?.action.as_ref()
    }

    pub fn path(&self) -> Vec<Point> {
        self.route.waypoints().map(Position::point).collect()
    }

    fn runner(&self, species_table: &SpeciesTable) -> Runner {
        Runner { figure: self.figure(species_table), path: self.path() }
    }
}
