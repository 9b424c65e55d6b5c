//! Each species' settings, in the units that the systems work in.

use std::num::NonZeroU32;
use std::ops::Index;

use bevy_ecs::prelude::*;
use ecosphere_base::bits::ones;
use ecosphere_search::lab::Formula;
use ecosphere_search::search::{GroundCosts, Options};

use super::{Age, Distance, Energy, ExpressedGenes};
use crate::model::{Abilities, Action, GeneRule, Kind, Role, Setup, Species};
use crate::worlds::ecosphere::settings::{
    Chasing, Drinking, Feeding, Fleeing, GroundCost, Growing, Hiding, Life, Moving, PlantNumbers, Replacing,
    Rivalry, Searching, Tactics,
};

#[derive(Resource)]
pub struct SpeciesTable(Vec<Traits>);

/// What every species has.
pub struct Traits {
    pub name: String,
    pub initial: u32,
    pub cap: u32,
    pub life: Life,
    pub role: PlantOrAnimal,
    pub genes: Vec<GeneRule>,
    /// The logarithm of the chance of no birth in a tick.
    pub log_of_no_birth: f64,
}

pub enum PlantOrAnimal {
    Plant(Growing),
    Animal(Box<Instincts>),
}

/// What only animals have.
#[derive(Clone)]
pub struct Instincts {
    pub eats_plants: SpeciesSet,
    pub eats_animals: SpeciesSet,
    pub hunted_by: SpeciesSet,
    /// Its own species and its `kin`.
    pub kind: SpeciesSet,
    pub sight: Distance,
    /// Unset if sight passes over everything.
    pub cover: Option<CoverRules>,
    pub reach: Distance,
    pub feeding: Feeding,
    pub rivalry: Rivalry,
    pub moving: Moving,
    pub chasing: Chasing,
    pub fleeing: Fleeing,
    pub tactics: Tactics,
    pub is_replaced: bool,
    /// Ticks between drinks. With 0 it never drinks.
    pub thirst: u32,
    /// It has what the ground costs the animal, whether or not the search heeds that.
    pub search: Options,
    /// In place of the search's heuristic.
    pub formula: Option<Formula>,
    /// Unset if thinking is instant.
    pub nodes_per_tick: Option<NonZeroU32>,
}

/// C1. They are the same for every species.
#[derive(Clone, Copy)]
pub struct CoverRules {
    pub thicket_haze: Distance,
    pub hiding_range: Distance,
}

impl SpeciesTable {
    pub fn new(setup: &Setup) -> Self {
        let traits = |(species, kind): (Species, &Kind)| {
            let PlantNumbers { initial, cap } = setup.values.of_species(&kind.name);
            let role = match kind.role {
                Role::Plant => PlantOrAnimal::Plant(setup.values.of_species(&kind.name)),
                Role::Animal => PlantOrAnimal::Animal(Box::new(Instincts::new(setup, kind))),
            };
            let life: Life = setup.values.of_species(&kind.name);
            let log_of_no_birth = libm::log1p(-life.birth_chance);
            let genes = setup.genes.iter().copied().filter(|rule| rule.species == species).collect();
            Traits { name: kind.name.clone(), initial, cap, life, role, genes, log_of_no_birth }
        };
        Self(Species::zip(&setup.kinds).map(traits).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Species, &Traits)> {
        Species::zip(&self.0)
    }

    pub fn get(&self, species: Species) -> Option<&Traits> {
        self.0.get(species.index())
    }

    /// An animal's own, if it has genes.
    pub fn instincts_of<'a>(&'a self, species: Species, genes: Option<&'a ExpressedGenes>) -> &'a Instincts {
        genes.map_or_else(|| self.instincts(species), |genes| &genes.instincts)
    }

    pub fn instincts(&self, animal: Species) -> &Instincts {
        match &self[animal].role {
            PlantOrAnimal::Animal(instincts) => instincts,
            PlantOrAnimal::Plant(_) => unreachable!("only an animal has a position"),
        }
    }
}

impl Index<Species> for SpeciesTable {
    type Output = Traits;

    fn index(&self, species: Species) -> &Traits {
        &self.0[species.index()]
    }
}

impl Traits {
    pub fn is_plant(&self) -> bool {
        matches!(self.role, PlantOrAnimal::Plant(_))
    }

    /// E7.
    pub fn is_hungry(&self, energy: Energy) -> bool {
        energy.0 < self.life.max_energy
    }

    /// E11.
    pub fn can_give_birth(&self, energy: Energy, age: Age) -> bool {
        energy.0 * 3 > self.life.max_energy && u64::from(age.0) * 5 > self.life.lifespan.into()
    }

    /// E6: what an eater gains from one of these.
    pub fn nourishment(&self, energy: Energy) -> i64 {
        // In billionths, so that 0.29 of 100 is 29 and not a hair under it.
        let share = (self.life.food_yield * 1e9).round() as i128;
        (i128::from(energy.0.max(0)) * share / 1_000_000_000) as i64 - self.life.catch_cost
    }
}

impl Instincts {
    /// Whether it hunts no animal.
    #[inline]
    pub fn is_a_grazer(&self) -> bool {
        self.eats_animals.is_empty()
    }

    pub fn searches_like(&self, other: &Self) -> bool {
        self.search == other.search && self.formula == other.formula
    }

    /// Its search, with whatever options a mind has chosen for this action.
    #[inline]
    pub fn search_under(&self, action: Option<&Action>) -> Options {
        action.and_then(Action::search).map_or(self.search, |choice| choice.laid_over(self.search))
    }

    /// Its formula, unless a mind has chosen a heuristic for this action.
    #[inline]
    pub fn formula_under(&self, action: Option<&Action>) -> Option<&Formula> {
        let is_replaced = || action.and_then(Action::search).is_some_and(|choice| choice.heuristic.is_some());
        self.formula.as_ref().filter(|_| !is_replaced())
    }

    pub fn abilities(&self) -> Abilities {
        Abilities {
            sight: self.feeding.sight,
            walk_speed: self.moving.walk_speed,
            run_speed: self.moving.run_speed,
            pounce_range: self.chasing.pounce_range,
            stamina: self.chasing.stamina,
            nodes_per_tick: self.nodes_per_tick.map_or(0, NonZeroU32::get),
            ground_costs: self.search.ground_costs,
        }
    }

    /// W4.
    pub fn ticks_to_expand(&self, nodes: u32) -> u32 {
        self.nodes_per_tick.map_or(0, |rate| nodes / rate)
    }

    fn new(setup: &Setup, own: &Kind) -> Self {
        let values = &setup.values;
        let eats = |eater: &Kind, food: &Kind| {
            eater.role == Role::Animal && values.of_species::<Feeding>(&eater.name).eats.contains(&food.name)
        };
        let all_that = |test: &dyn Fn(&Kind) -> bool| {
            SpeciesSet(
                Species::zip(&setup.kinds).map(|(species, kind)| u32::from(test(kind)) << species.0).sum(),
            )
        };
        let feeding: Feeding = values.of_species(&own.name);
        let rivalry: Rivalry = values.of_species(&own.name);
        let searching: Searching = values.read(&own.key("search"));
        let hiding: Hiding = values.read("world");
        Self {
            eats_plants: all_that(&|other| other.role == Role::Plant && eats(own, other)),
            eats_animals: all_that(&|other| other.role == Role::Animal && eats(own, other)),
            hunted_by: all_that(&|other| eats(other, own)),
            kind: all_that(&|other| other.name == own.name || rivalry.kin.contains(&other.name)),
            sight: Distance::from_cells(feeding.sight),
            cover: hiding.cover.then(|| CoverRules {
                thicket_haze: Distance::from_cells(hiding.thicket_haze),
                hiding_range: Distance::from_cells(hiding.hiding_range),
            }),
            reach: Distance::from_cells(feeding.reach),
            // The sets above stand for these names, which every animal with genes would otherwise copy.
            feeding: Feeding { eats: Vec::new(), ..feeding },
            rivalry: Rivalry { kin: Vec::new(), ..rivalry },
            moving: values.of_species(&own.name),
            chasing: values.of_species(&own.name),
            fleeing: values.of_species(&own.name),
            tactics: values.read(&own.key("tactics")),
            is_replaced: values.of_species::<Replacing>(&own.name).replaced,
            thirst: values.of_species::<Drinking>(&own.name).thirst,
            search: search_options(&searching, values.read(&own.key("ground_cost"))),
            formula: searching.formula.and_then(|text| text.parse().ok()),
            nodes_per_tick: NonZeroU32::new(searching.nodes_per_tick),
        }
    }
}

fn search_options(searching: &Searching, GroundCost { marsh, thicket }: GroundCost) -> Options {
    let mut search = Options::default();
    search.engine = searching.engine;
    search.heuristic = searching.heuristic;
    search.weight = searching.weight;
    search.depth_limit = Some(searching.depth_limit);
    search.max_expansions = Some(searching.max_expansions);
    search.ground_costs = GroundCosts::new(marsh, thicket);
    search.ignores_ground = searching.ignores_ground;
    search.partial_paths = searching.partial_paths;
    search
}

/// Some species, a bit each.
#[derive(Clone, Copy)]
pub struct SpeciesSet(u32);

impl SpeciesSet {
    pub fn only(species: Species) -> Self {
        Self(1 << species.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// It may be asked of the number just past the last species, which the plant index gives to bare ground.
    pub fn has(self, species: Species) -> bool {
        u64::from(self.0) >> species.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Species> {
        ones(self.0).map(|place| Species(place as u8))
    }
}
