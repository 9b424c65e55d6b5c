//! B1.

use ecosphere_search::grid::{Ground, Surfaces};

use super::*;
use crate::minds::{Side, arena};
use crate::testing::start;

#[test]
fn the_arenas_numbers_never_change_and_its_tigers_stay_hungry() {
    let mut world = start("arena", "");
    for _ in 0..1500 {
        assert!(world.run(1).counts().eq([30, 6]));
    }
    assert!(arena::catches(world.ledger().tallies()) > 3);
    assert!(world.views(Side::Tiger.species(), Whose::All).iter().all(|view| view.is_hungry));
}

#[test]
fn a_newcomer_stands_on_open_ground_beyond_the_hunters_sight() {
    let land = format!("Tc{}{} ", ".".repeat(16), "M".repeat(6));
    for seed in 0..30 {
        let mut world = drawn(&land, &format!("seed={seed} {STILL_COWS} tiger.reach=1.5 cow.replaced=true"));
        let scenario = changed(world.scenario(), "species.cow.initial=1").unwrap();
        let eaten = world.the(COW).id;
        world.apply(&Command::Retune(scenario));
        let newcomer = world.run(1).the(COW);
        assert_ne!(newcomer.id, eaten);
        assert!(newcomer.cell.x > 8, "{newcomer:?}");
        assert_eq!(world.terrain().unwrap().at(newcomer.cell), Ground::Open);
    }
}

#[test]
fn a_bench_that_is_all_in_sight_still_keeps_its_numbers() {
    let mut world = start("arena", "world.width=12 world.height=12");
    world.run(600);
    assert!(arena::catches(world.ledger().tallies()) > 30);
    assert!(world.counts().eq([30, 6]));
}
