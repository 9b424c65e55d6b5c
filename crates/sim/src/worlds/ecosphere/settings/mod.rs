//! The ecosphere's scenario keys.
//!
//! A habit that not every animal has, such as stalking or keeping a territory, is off unless its table asks for it.

mod checks;
mod dry_land;
mod genes;
mod tactics;

use ecosphere_base::IN_BROWSER;
use ecosphere_base::wording::Named;
use ecosphere_search::grid::Size;
use ecosphere_search::search::{Engine, Heuristic, Options};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

pub use self::checks::{can_sprout, check, check_room, why_idle};
pub use self::dry_land::{Drinking, Seasons, Wearing};
pub use self::genes::gene_rules;
pub use self::tactics::{Chases, Heads, Looks, Pounces, Tactics};
use crate::model::{Kind, Role, Schema, Species};
use crate::settings::{Fault, Group, Values, settings};

const MAX_SIDE: i64 = Size::MAX_SIDE as i64;
const EVERY_CELL: i64 = MAX_SIDE * MAX_SIDE;
const MOST_ANIMALS: i64 = 2_000_000;
/// Of all species together. Each takes about 750 bytes, and a page has far less memory than a program.
pub const MOST_ANIMALS_IN_ALL: u32 = if IN_BROWSER { 300_000 } else { 4_000_000 };
const MOST_ENERGY: i64 = 1_000_000_000;
pub const MOST_TICKS: i64 = 1_000_000_000;
/// Cells.
pub const FARTHEST_SIGHT: f64 = 64.0;
pub const LONGEST_SEARCH: f64 = 1e7;
/// Cells a tick.
pub const TOP_SPEED: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Landform {
    Plains,
    Island,
    Maze,
    Rivers,
    Regions,
}

settings! {
    pub struct Geography as "Land" {
        /// Columns of cells.
        width: u16 = 192, Whole(1, MAX_SIDE), Restart;
        /// Rows of cells.
        height: u16 = 128, Whole(1, MAX_SIDE), Restart;
        /// The kind of terrain to generate.
        terrain: Landform = Landform::Plains, Choice(Landform::NAMES), Restart;
        /// Keeps the map while `seed` changes. Unset, the map follows `seed`.
        terrain_seed: Option<u64> = None, Whole(0, i64::MAX), Restart;
        /// The share of the map that is water, unless it is a maze.
        water: f64 = 0.11, Number(0.0, 0.7), Restart;
        /// The share of the map that is rock, unless it is a maze.
        rock: f64 = 0.04, Number(0.0, 0.25), Restart;
        /// The share of the map that is marsh. It is less if there is too little open ground.
        marsh: f64 = 0.0, Number(0.0, 1.0), Restart;
        /// The share of the map that is thicket. It is less if there is too little open ground.
        thicket: f64 = 0.0, Number(0.0, 1.0), Restart;
    }
}

settings! {
    pub struct Hiding as "Cover" {
        /// Rock blocks sight, and thicket shortens it and hides what stands in it. Without this, sight passes over all.
        cover: bool = false, Switch, Live;
        /// The cells of sight that are lost for each cell of thicket on the way.
        thicket_haze: f64 = 1.5, Number(0.0, FARTHEST_SIGHT), Live;
        /// What stands in thicket is seen only from within this many cells.
        hiding_range: f64 = 2.0, Number(0.0, FARTHEST_SIGHT), Live;
    }
}

settings! {
    pub struct PlantNumbers as "Numbers" {
        /// How many there are at the start. A plant takes far less computing time than an animal.
        initial: u32, Whole(0, EVERY_CELL), Restart;
        /// The most there can be. By default only space limits a plant.
        cap: u32 = EVERY_CELL as u32, Whole(0, EVERY_CELL), Restart;
    }
}

settings! {
    pub struct AnimalNumbers as "Numbers" {
        /// How many there are at the start. In a crowd each takes more computing time, since all flee or chase at once.
        initial: u32, Whole(0, MOST_ANIMALS), Restart;
        /// The most there can be. At the cap there are no births.
        cap: u32, Whole(0, MOST_ANIMALS), Restart;
    }
}

settings! {
    pub struct Placing as "Placing" {
        /// The first generation starts in this column, or as near as the ground allows. Unset, anywhere.
        start_column: Option<u16> = None, Whole(0, MAX_SIDE - 1), Restart;
        /// The first generation starts in this row, or as near as the ground allows. Unset, anywhere.
        start_row: Option<u16> = None, Whole(0, MAX_SIDE - 1), Restart;
    }
}

settings! {
    pub struct Replacing as "Bench" {
        /// Each one that dies is replaced at once, away from its hunters. That makes a bench, and no ecosystem.
        replaced: bool = false, Switch, Restart;
    }
}

settings! {
    pub struct Life as "Life" {
        /// The energy at which it is full.
        max_energy: i64, Whole(1, MOST_ENERGY), Restart;
        /// The age at which it dies, in ticks. A very short life slows the game, since a death takes much more
        /// computing than a tick of life.
        lifespan: u32, Whole(1, MOST_TICKS), Restart;
        /// The chance each tick of giving birth, once it is old enough and has the energy.
        birth_chance: f64, Number(0.0, 1.0), Restart;
        /// The energy that an eater pays to catch one.
        catch_cost: i64 = 0, Whole(0, MOST_ENERGY), Live;
        /// The share of its energy that an eater gets.
        food_yield: f64 = 1.0, Number(0.0, 1.0), Live;
    }
}

settings! {
    pub struct Growing as "Growth" {
        /// The energy that it gains each tick.
        growth: i64, Whole(0, MOST_ENERGY), Live;
        /// How far a seedling can be from its parent, in cells along each axis.
        seed_radius: u16 = 4, Whole(0, 64), Live;
        /// The chance each tick that one comes up, with no parent, on each cell that has no plant.
        sprout_chance: f64 = 0.0, Number(0.0, 1.0), Live;
    }
}

settings! {
    pub struct Feeding as "Feeding" {
        /// The species that it eats. Having this list is what makes it an animal.
        eats: Vec<String>, Names, Restart;
        /// How far it sees food and hunters, in cells.
        sight: f64 = 5.0, Number(0.0, FARTHEST_SIGHT), Live;
        /// How near food must be to be eaten, in cells.
        reach: f64 = 0.5, Number(0.0, 16.0), Live;
        /// Ticks that it wanders after finding no path to food.
        give_up: u32 = 20, Whole(0, MOST_TICKS), Live;
        /// It keeps its target until another is nearer by more than this many cells.
        switch_margin: f64 = 0.0, Number(0.0, 64.0), Live;
        /// Ticks from one look for food to the next, while it wanders or is on its way to some. With no plan, it looks at once.
        look_interval: u32 = 1, Whole(1, MOST_TICKS), Live;
        /// Ticks after a meal before it sets off for the next.
        meal_pause: u32 = 0, Whole(0, MOST_TICKS), Live;
    }
}

settings! {
    pub struct Rivalry as "Rivalry" {
        /// It gives birth only if no other of its species is within this many cells. 0 turns this off.
        territory: f64 = 0.0, Number(0.0, 64.0), Live;
        /// It does not go after prey if another of its species is nearer to that prey.
        gives_way: bool = false, Switch, Live;
        /// It leaves a plant to another of its species that is nearer, and within this many cells of the plant. When it
        /// flees, it leans away from those that are this near to it. So a herd spreads out. 0 turns this off.
        elbow_room: f64 = 0.0, Number(0.0, 16.0), Live;
        /// Other species that count as its own for `territory` and `gives_way`.
        kin: Vec<String> = Vec::new(), Names, Restart;
    }
}

settings! {
    pub struct Moving as "Moving" {
        /// Cells a tick when grazing, stalking or wandering.
        walk_speed: f64 = 0.05, Number(0.0, TOP_SPEED), Live;
        /// Cells a tick when chasing or fleeing.
        run_speed: f64 = 0.15, Number(0.0, TOP_SPEED), Live;
        /// The energy that it pays for a tick of standing still.
        rest_cost: i64 = 1, Whole(0, MOST_ENERGY), Live;
        /// The energy that it pays for a tick of walking.
        walk_cost: i64 = 2, Whole(0, MOST_ENERGY), Live;
        /// The energy that it pays for a tick of running.
        run_cost: i64 = 3, Whole(0, MOST_ENERGY), Live;
    }
}

settings! {
    pub struct GroundCost as "Ground cost" {
        /// What a cell of marsh costs it, where open ground costs 1. Its speed there is divided by this.
        marsh: f64 = 3.0, Number(1.0, 100.0), Live;
        /// What a cell of thicket costs it, where open ground costs 1. Its speed there is divided by this.
        thicket: f64 = 5.0, Number(1.0, 100.0), Live;
    }
}

settings! {
    pub struct Chasing as "Chasing" {
        /// It stalks an animal at a walk until it is this many cells away. With 0 it runs on sight.
        pounce_range: f64 = 0.0, Number(0.0, 64.0), Live;
        /// Ticks that it can run after prey before it tires. With 0 it never tires.
        stamina: u32 = 0, Whole(0, MOST_TICKS), Live;
        /// Ticks that it stands after its prey escapes.
        recovery: u32 = 0, Whole(0, MOST_TICKS), Live;
        /// Ticks for which it goes on to where it last saw its prey. With 0 it gives up as soon as it loses sight.
        memory: u32 = 0, Whole(0, MOST_TICKS), Live;
    }
}

settings! {
    pub struct Fleeing as "Fleeing" {
        /// The length of one run from a hunter, in cells. It looks 1.5 times this far ahead, to avoid dead ends.
        flee_distance: f64 = 8.0, Number(2.0, 40.0), Live;
        /// When it chooses where to run, it also avoids hunters this many cells beyond its sight, so that it does not
        /// bounce between two.
        wariness: f64 = 0.0, Number(0.0, 64.0), Live;
        /// It speeds up, once in each flight, when a hunter comes within this many cells. 0 turns this off.
        burst_range: f64 = 0.0, Number(0.0, 64.0), Live;
        /// Cells a tick that a burst adds to its running speed.
        burst_speed: f64 = 0.0, Number(0.0, TOP_SPEED), Live;
        /// The longest burst of a full animal, in ticks. Each lasts a random time up to this, and less as its
        /// energy falls.
        burst_ticks: u32 = 0, Whole(0, MOST_TICKS), Live;
    }
}

settings! {
    pub struct Searching as "Search" {
        /// How A* estimates the distance left.
        heuristic: Heuristic = Heuristic::Octile, Choice(&["octile", "manhattan", "euclidean", "chebyshev", "zero"]), Live;
        /// An estimate of your own in place of the heuristic, from the columns `dx` and rows `dy` left.
        formula: Option<String> = None, Formula, Live;
        /// Multiplies the estimate. Above 1, paths may be longer but take less work.
        weight: f64 = 1.0, Number(0.0, Options::MAX_WEIGHT), Live;
        /// The most that a path may cost, which on open ground is its length in cells.
        depth_limit: f64 = 20.0, Number(0.0, LONGEST_SEARCH), Live;
        /// The most nodes that one search may expand.
        max_expansions: u32 = 300, Whole(0, 1_000_000_000), Live;
        /// Whose A* it uses: this game's, or the `pathfinding` crate's.
        engine: Engine = Engine::Grid, Choice(&["grid", "pathfinding"]), Live;
        /// It plans as if every cell cost 1, but marsh and thicket still slow it.
        ignores_ground: bool = false, Switch, Live;
        /// The nodes that it can expand in a tick, so that a hard search takes time. With 0 thinking is instant.
        nodes_per_tick: u32 = 0, Whole(0, 1_000_000_000), Live;
        /// When a limit stops its search, it heads for the node that came nearest to the goal.
        partial_paths: bool = false, Switch, Live;
    }
}

/// Species are whichever tables the scenario has.
pub fn schema(written: &Values) -> Result<Schema, Fault> {
    let mut species: Vec<Kind> = Vec::new();
    for key in written.0.keys() {
        let Some((name, _)) = key.strip_prefix("species.").and_then(|rest| rest.split_once('.')) else {
            continue;
        };
        if species.iter().any(|kind| kind.name == name) {
            continue;
        }
        if species.len() == Species::LIMIT {
            return Err(Fault::new(key, format!("adds a species past the limit of {}", Species::LIMIT)));
        }
        species.push(if written.get(&format!("species.{name}.eats")).is_some() {
            let mut animal = animal(name);
            animal.sections.extend(genes::sections(written, &format!("species.{name}"))?);
            animal
        } else {
            plant(name)
        });
    }
    Ok(Schema {
        world: vec![Geography::at("world"), Hiding::at("world"), Seasons::at("world"), Wearing::at("world")],
        species,
    })
}

fn plant(name: &str) -> Kind {
    Kind::new(name, Role::Plant, |at| vec![PlantNumbers::at(at), Life::at(at), Growing::at(at)])
}

fn animal(name: &str) -> Kind {
    Kind::new(name, Role::Animal, |at| {
        let search = Searching::at(format!("{at}.search"));
        vec![
            AnimalNumbers::at(at),
            Life::at(at),
            Feeding::at(at),
            Drinking::at(at),
            Rivalry::at(at),
            Moving::at(at),
            GroundCost::at(format!("{at}.ground_cost")),
            Chasing::at(at),
            Fleeing::at(at),
            search,
            Tactics::at(format!("{at}.tactics")),
            Placing::at(at),
            Replacing::at(at),
        ]
    })
}
