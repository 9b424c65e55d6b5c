//! The choices from which a mind is built.

use ecosphere_search::grid::{Ground, Surfaces};

use super::*;
use crate::minds::Mind;
use crate::model::{Heading, Steering};
use crate::testing::{scenario, start};

fn searches(world: &Simulation) -> u64 {
    world.ledger().tallies()[TIGER.index()].work.searches
}

#[test]
fn the_easiest_prey_is_not_the_one_beyond_the_marsh() {
    let column_after = |choice| {
        drawn("cMMMT.....c", &format!("{STILL_COWS} tiger.tactics.chases={choice}")).run(5).the(TIGER).cell.x
    };
    assert!(column_after("nearest") < 4);
    assert!(column_after("easiest") > 4);
}

#[test]
fn a_tiger_leaves_alone_prey_that_a_fellow_is_nearer_to() {
    let mut world = drawn("c..T.T......c", &format!("{STILL_COWS} tiger.tactics.chases=unclaimed"));
    let columns: Vec<u16> = world.run(4).all(TIGER).iter().map(|tiger| tiger.cell.x).collect();
    assert_eq!(columns, [1, 7]);
}

#[test]
fn a_tiger_that_wants_to_be_sure_runs_from_afar_only_with_the_breath_for_it() {
    let runs = |changes: &str| {
        let mut world = drawn("T......c", &format!("tiger.pounce_range=2 {changes}"));
        matches!(activity(world.run(2), TIGER), Activity::Chasing(..))
    };
    assert!(!runs("tiger.stamina=100"));
    assert!(runs("tiger.stamina=100 tiger.tactics.pounces=when-sure"));
    assert!(!runs("tiger.stamina=20 tiger.tactics.pounces=when-sure"));
    assert!(runs("tiger.stamina=20 tiger.tactics.pounces=on-sight"));
}

#[test]
fn a_tiger_that_goes_straight_searches_only_when_no_simple_way_is_clear() {
    let searches_on = |land: &str| {
        let mut world = drawn(land, &format!("{STILL_COWS} tiger.tactics.heads=straight"));
        assert_eq!(world.run(80).count(COW), 0);
        searches(&world)
    };
    assert_eq!(searches_on("T......c"), 0);
    assert_eq!(searches_on("........ ........ T...~..c ........ ........"), 0);
    assert!(searches_on("T~.....c .~~~~~~. ........") > 0);
}

#[test]
fn a_tiger_that_cuts_prey_off_aims_ahead_of_it() {
    let row_after = |choice| {
        let land = format!("{} T......c.... {}", field(12, 1), field(12, 12));
        let mut world = drawn(
            &land,
            &format!("cow.sight=0 cow.walk_speed=0.2 tiger.run_speed=0.2 tiger.tactics.heads={choice}"),
        );
        let cow = world.the(COW).id;
        world.apply(&Command::Steer(Steering::Take(cow)));
        world
            .apply(&Command::Steer(Steering::Head(Heading::Along(ecosphere_search::grid::Direction::South))));
        place(world.run(20), TIGER)[1]
    };
    assert!(row_after("to-cut-off") > row_after("straight") + 0.3);
}

#[test]
fn a_scout_covers_more_ground_than_a_wanderer() {
    let blocks_visited = |choice| {
        let mut blocks = std::collections::HashSet::new();
        for seed in 0..6 {
            let mut world = drawn(
                &format!("T{} {}", ".".repeat(89), field(90, 89)),
                &format!("seed={seed} tiger.tactics.looks={choice}"),
            );
            for _ in 0..60 {
                let cell = world.run(40).the(TIGER).cell;
                blocks.insert((seed, cell.x / 15, cell.y / 15));
            }
        }
        blocks.len()
    };
    assert!(blocks_visited("new-ground") > blocks_visited("last-seen") * 5 / 4);
}

#[test]
fn a_hider_keeps_to_thicket_but_leaves_it_to_graze() {
    let ground_after = |energy| {
        let mut world = drawn("g...........F", "cow.tactics.hides=true cow.sight=12");
        put(&mut world, COW, Cell::new(5, 0), energy, 0);
        let cell = world.run(100).the(COW).cell;
        (world.terrain().unwrap().at(cell), world.count(GRASS))
    };
    assert_eq!(ground_after(1000), (Ground::Thicket, 1));
    assert_eq!(ground_after(500).1, 0);
}

#[test]
fn every_built_in_mind_goes_on_from_a_save_as_if_it_had_never_stopped() {
    for mind in Mind::CLEVER.into_iter().chain([Mind::Hider]) {
        let mut draft = scenario("arena", "").draft().clone();
        mind.give(mind.side().into(), &mut draft).unwrap();
        let mut world = Simulation::new(&draft.validate().unwrap()).unwrap();
        let mut resumed = Simulation::from_bytes(&world.run(257).save_to_bytes()).unwrap();
        assert_eq!(resumed.run(300).save_to_bytes(), world.run(300).save_to_bytes(), "{mind}");
        assert_ne!(world.creatures(), start("arena", "").run(557).creatures(), "{mind}");
    }
}
