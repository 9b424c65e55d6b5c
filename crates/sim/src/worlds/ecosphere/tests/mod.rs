//! The rules on small drawn maps, and properties of whole runs.

mod advice;
mod bench;
mod cover;
mod drought;
mod eating;
pub mod extending;
mod fleeing;
mod genes;
mod ground;
mod herding;
mod hunting;
mod layers;
mod life;
mod minds;
mod piles;
mod properties;
mod steering;
mod tactics;
mod thinking;
mod unbent;

use ecosphere_search::grid::Cell;

use super::creatures::{Activity, Memory, Position};
use crate::model::{ChaseEnd, Creature, Id, Newcomer, Species, Vitals, Whose};
use crate::simulation::Command;
use crate::testing::{changed, marks};
use crate::{Scenario, Simulation};

const GRASS: Species = Species(0);
const COW: Species = Species(1);
const TIGER: Species = Species(2);

/// Round numbers, no births and no optional mechanisms, so that tests do not move with the tuning.
const PLAIN: &str = r#"
    base = "none"
    seed = 1
    [species.grass]
    initial = 0
    max_energy = 100
    lifespan = 10000
    birth_chance = 0
    growth = 0
    [species.cow]
    initial = 0
    cap = 10000
    max_energy = 1000
    lifespan = 10000
    birth_chance = 0
    eats = ["grass"]
    sight = 4
    reach = 0
    walk_speed = 0.125
    run_speed = 0.25
    rest_cost = 0
    walk_cost = 0
    run_cost = 0
    [species.tiger]
    initial = 0
    cap = 10000
    max_energy = 1000
    lifespan = 10000
    birth_chance = 0
    eats = ["cow"]
    sight = 8
    reach = 0.5
    walk_speed = 0.125
    run_speed = 0.5
    rest_cost = 0
    walk_cost = 0
    run_cost = 0
"#;

const STILL_COWS: &str = "cow.walk_speed=0 cow.run_speed=0";
const STILL_TIGERS: &str = "tiger.walk_speed=0 tiger.run_speed=0";

/// `#` is rock, `~` water, `M` marsh and `F` thicket. `g`, `c` and `T` are creatures with half their most energy. Keys of
/// `changes` may leave out `species.`.
fn drawn(drawing: &str, changes: &str) -> Simulation {
    let ground = |mark| match mark {
        '#' => '@',
        '~' => 'W',
        'M' | 'F' => mark,
        _ => '.',
    };
    let rows: Vec<String> = drawing.split_whitespace().map(|row| row.chars().map(ground).collect()).collect();
    let in_full = |change: &str| {
        if change.starts_with("seed") || change.starts_with("world.") {
            change.into()
        } else {
            format!("species.{change}")
        }
    };
    let changes: Vec<String> = changes.split_whitespace().map(in_full).collect();
    let scenario = Scenario::from_toml(PLAIN).unwrap().with([("world.drawing", rows.join("\n"))]).unwrap();
    let mut world = Simulation::new(&changed(&scenario, &changes.join(" ")).unwrap()).unwrap();
    for (cell, mark) in marks(drawing) {
        match mark {
            'g' => put(&mut world, GRASS, cell, 50, 0),
            'c' => put(&mut world, COW, cell, 500, 0),
            'T' => put(&mut world, TIGER, cell, 500, 0),
            _ => {}
        }
    }
    world
}

fn field(width: usize, height: usize) -> String {
    vec![".".repeat(width); height].join(" ")
}

fn put(world: &mut Simulation, species: Species, cell: Cell, energy: i64, age: u32) {
    let key = world.scenario().kinds()[species.index()].key("lifespan");
    let lifespan = world.scenario().value(&key).unwrap().as_integer().unwrap() as u32;
    let newcomer =
        Newcomer { vitals: Some(Vitals { energy, age, lifespan }), ..Newcomer::new(species, cell) };
    assert_eq!(world.apply(&Command::Add(vec![newcomer])).len(), 1, "no room at {cell}");
}

fn energy(creature: Creature) -> i64 {
    creature.vitals.unwrap().energy
}

fn component<C: bevy_ecs::component::Component + Clone>(world: &mut Simulation, id: Id) -> C {
    let world = world.world();
    world.query::<(&Id, &C)>().iter(world).find(|(each, _)| **each == id).unwrap().1.clone()
}

fn activity(world: &mut Simulation, species: Species) -> Activity {
    let id = world.the(species).id;
    component::<Memory>(world, id).activity
}

/// In cells.
fn place(world: &mut Simulation, species: Species) -> [f32; 2] {
    let id = world.the(species).id;
    component::<Position>(world, id).point()
}

/// Runs until a chase ends.
fn next_ending(world: &mut Simulation) -> ChaseEnd {
    (0..1000).find_map(|_| world.run(1).ledger().chases.first().map(|&(_, end)| end)).expect("a chase ends")
}

/// How many of 200 seeds pass `test`.
fn seeds_where(test: impl Fn(&str) -> bool) -> usize {
    (0..200).filter(|seed| test(&format!("seed={seed}"))).count()
}
