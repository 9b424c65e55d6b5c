//! T1 to T3.

use ecosphere_search::grid::{Ground, Surface, Surfaces};

use super::*;
use crate::model::Cause;
use crate::testing::start;
use crate::worlds::ecosphere::creatures::Thirst;

/// A full cow, behind a wall from the water.
const BEHIND_A_WALL: &str = "c.#........~ ..#......... ............";
const THIRSTY: &str = "cow.max_energy=100 cow.rest_cost=0 cow.walk_cost=0 cow.thirst=400 cow.walk_speed=0.2";
const SMALL: &str =
    "world.width=60 world.height=40 species.grass.initial=600 species.cow.initial=60 species.tiger.initial=3";

fn cost_at(field: &Simulation, cell: Cell) -> f64 {
    match field.terrain().unwrap().surface(cell) {
        Surface::Priced(price) => price.cost(),
        Surface::Of(_) => 1.0,
    }
}

fn dryness(field: &mut Simulation) -> u32 {
    let id = field.the(COW).id;
    component::<Thirst>(field, id).dryness
}

#[test]
fn a_thirsty_animal_walks_round_a_wall_to_drink_and_comes_back() {
    let mut field = drawn(BEHIND_A_WALL, THIRSTY);
    let columns: Vec<u16> = (0..600).map(|_| field.run(1).the(COW).cell.x).collect();
    let drank = columns.iter().position(|&column| column == 10).unwrap();
    assert!(columns[drank..drank + 80].iter().any(|&column| column <= 4));
}

#[test]
fn with_no_way_to_water_it_dies_of_thirst() {
    let mut field = drawn("c.#.~ ..#..", THIRSTY);
    let ticks = (1..2000).find(|_| field.run(1).count(COW) == 0).unwrap();
    assert_eq!(field.deaths(), [(COW, Cause::Thirst)]);
    assert!((800..=1200).contains(&ticks), "{ticks}");
}

#[test]
fn a_new_waterhole_is_used_at_once() {
    let mut field = drawn("c...#.~ ....#..", THIRSTY);
    field.run(700).apply(&Command::Paint(vec![(Cell::new(3, 1), Ground::Water)]));
    assert!(dryness(field.run(100)) < 100);
}

#[test]
fn in_a_dry_season_thirst_grows_twice_as_fast_and_nothing_sprouts() {
    let mut field = drawn("c#~", &format!("{THIRSTY} world.wet_season=50 world.dry_season=50"));
    let [early, late, dry] = [9, 40, 40].map(|ticks| dryness(field.run(ticks)));
    assert_eq!(late - early, 40);
    assert_eq!(dry - late, 80);

    let bare =
        "species.grass.initial=0 species.grass.birth_chance=0 species.cow.initial=0 species.tiger.initial=0";
    let mut plain = start("waterholes", &format!("{bare} world.wet_season=50 world.dry_season=50"));
    let sprouted = plain.run(49).count(GRASS);
    assert!(sprouted > 0);
    assert_eq!(plain.run(50).count(GRASS), sprouted);
    assert!(plain.run(10).count(GRASS) > sprouted);
}

#[test]
fn treks_wear_the_ground_down_to_1_and_it_grows_over() {
    let corridor = "c........~";
    let mut field = drawn(
        corridor,
        &format!("{THIRSTY} cow.thirst=60 world.rough_cost=1.5 world.wear=0.6 world.regrowth=0.001"),
    );
    let on_the_way = Cell::new(6, 0);
    assert_eq!(cost_at(&field, on_the_way), 1.5);
    let costs: Vec<f64> = (0..20).map(|_| cost_at(field.run(40), on_the_way)).collect();
    assert_eq!(costs.into_iter().reduce(f64::min), Some(1.0));
    field.apply(&Command::Cull(COW));
    assert_eq!(cost_at(field.run(1040), on_the_way), 1.5);
}

#[test]
fn thirst_and_trails_survive_a_save_and_never_become_the_map() {
    let mut unbroken = start("waterholes", SMALL);
    unbroken.run(1510).apply(&Command::Paint(vec![(Cell::new(5, 5), Ground::Rock)]));
    assert!(!unbroken.scenario().map().unwrap().has_prices());
    let mut resumed = Simulation::from_bytes(&unbroken.save_to_bytes()).unwrap();
    assert!(resumed.terrain() == unbroken.terrain());
    assert!(resumed.run(500).save_to_bytes() == unbroken.run(500).save_to_bytes());
}

#[test]
fn a_species_with_tactics_drinks_too() {
    let mut field = drawn(BEHIND_A_WALL, &format!("{THIRSTY} cow.tactics.hides=true"));
    assert_eq!(field.run(3000).count(COW), 1);
}
