//! Skill shows in the arena. `docs/arena.md` has the full measurement.

use ecosphere_base::wording::Named;
use ecosphere_sim::Simulation;
use ecosphere_sim::minds::Mind;
use ecosphere_sim::minds::arena::{self, Design, Land};

/// On each land, over 30 seeds.
fn catches_of(mind: Mind) -> Vec<f64> {
    let arena = arena::with(&Design::of_named(mind), mind.side()).unwrap();
    let play = |land, seed| {
        let mut world = Simulation::new(&arena::on(&arena, land, seed).unwrap()).unwrap();
        (0..arena::TICKS).for_each(|_| world.step().unwrap());
        arena::catches(world.ledger().tallies()) as f64
    };
    Land::ALL.iter().map(|&land| (1..=30).map(|seed| play(land, seed)).sum()).collect()
}

#[test]
fn three_tigers_catch_a_fifth_more_than_octile_each_the_most_on_some_land_and_a_cow_is_caught_a_fifth_less() {
    let octile = catches_of(Mind::Octile);
    let against_octile = |own: &[f64]| {
        own.iter().zip(&octile).map(|(own, octile)| own / octile).sum::<f64>() / own.len() as f64
    };
    let clever = Mind::CLEVER.map(catches_of);
    for (mind, own) in Mind::CLEVER.iter().zip(&clever) {
        let score = against_octile(own);
        assert!(score >= 1.2, "{mind}: {score}");
        let is_the_best_on = |land: usize| clever.iter().all(|other| other[land] <= own[land]);
        assert!((0..Land::ALL.len()).any(is_the_best_on), "{mind}: {clever:?}");
    }
    assert!(against_octile(&catches_of(Mind::Hider)) <= 0.8);
}
