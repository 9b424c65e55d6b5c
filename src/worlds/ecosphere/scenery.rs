//! The ecosphere as a viewer sees it.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use super::components::{Activity, Age, Energy, Gait, Mind, Route, Stride};
use super::meadow::Meadow;
use super::portrait;
use super::position::Position;
use super::species::Bestiary;
use crate::sim::scene::{Cover, Figure, Growth, Mark, Point, Pose, Pursuit, Runner, Scene, Watch};
use crate::sim::{Id, Land, Species};

/// Ticks. A full animal lies down only if it will stay full for this long.
const WORTH_LYING_DOWN: i64 = 40;

#[derive(QueryData)]
pub(super) struct Seen {
    pub id: &'static Id,
    species: &'static Species,
    energy: &'static Energy,
    age: &'static Age,
    position: &'static Position,
    stride: &'static Stride,
    pub route: &'static Route,
    pub mind: &'static Mind,
}

pub(super) fn draw(world: &mut World, watch: &Watch) -> Scene {
    let portrait = watch.selected.and_then(|id| portrait::describe(world, id));
    let (mut animals, mut energies) = (world.query::<Seen>(), world.query::<&Energy>());
    let (bestiary, meadow) = (world.resource::<Bestiary>(), world.resource::<Meadow>());
    let terrain = world.resource::<Land>().0.clone();
    let region = terrain.size().clip(watch.region);

    let cover = Cover::sample(region, |cell| {
        let (species, energy) = (meadow.species_at(cell)?, energies.get(world, meadow.plant_at(cell)?).ok()?);
        Some(Growth { species, height: (energy.0 * 255 / bestiary[species].life.max_energy).min(255) as u8 })
    });
    let in_view = animals.iter(world).filter(|animal| region.contains(animal.position.cell()));
    let figures = in_view.map(|animal| animal.figure(bestiary)).collect();

    let chasing =
        animals.iter(world).filter_map(|hunter| Some((hunter.mind.chase?, hunter.runner(bestiary))));
    let chasing: Vec<_> = chasing.collect();
    let mut quarry: HashMap<Id, Option<Runner>> =
        chasing.iter().map(|(chase, _)| (chase.prey.0, None)).collect();
    for animal in animals.iter(world) {
        quarry.entry(*animal.id).and_modify(|runner| *runner = Some(animal.runner(bestiary)));
    }
    let pursuits = chasing
        .into_iter()
        .filter_map(|(chase, hunter)| {
            Some(Pursuit { start: chase.start, hunter, prey: quarry[&chase.prey.0].clone()? })
        })
        .collect();
    Scene { size: terrain.size(), terrain: Some(terrain), cover, figures, pursuits, portrait }
}

impl SeenItem<'_, '_> {
    pub fn figure(&self, bestiary: &Bestiary) -> Figure {
        let life = &bestiary[*self.species].life;
        let surplus = self.energy.0 - life.max_energy;
        let will_stay_full = surplus > WORTH_LYING_DOWN * bestiary.instincts(*self.species).moving.rest_cost;
        let pose = match (self.stride.gait, self.mind.activity) {
            (Gait::Run | Gait::Burst, _) => Pose::Run,
            (Gait::Walk, Activity::Stalking(..)) => Pose::Stalk,
            (Gait::Walk, _) => Pose::Walk,
            (Gait::Still, Activity::Feeding { .. }) => Pose::Feed,
            (Gait::Still, Activity::Resting { .. }) if will_stay_full => Pose::Rest,
            (Gait::Still, _) => Pose::Stand,
        };
        let mark = match self.mind.activity {
            Activity::Stalking(..) => Some(Mark::Stalking),
            Activity::Chasing(..) => Some(Mark::Hunting),
            Activity::Fleeing(_) => Some(Mark::Fleeing),
            Activity::Recovering { .. } => Some(Mark::Tired),
            _ => None,
        };
        let maturity = (5.0 * self.age.0 as f32 / life.lifespan as f32).min(1.0);
        let (at, was) = (self.position.point(), self.stride.from.point());
        Figure { id: *self.id, species: *self.species, at, was, pose, mark, maturity }
    }

    pub fn path(&self) -> Vec<Point> {
        self.route.waypoints().map(Position::point).collect()
    }

    fn runner(&self, bestiary: &Bestiary) -> Runner {
        Runner { figure: self.figure(bestiary), path: self.path() }
    }
}
