use super::*;
use crate::model::Cause;

#[test]
fn e3_eating_takes_no_time_so_a_cow_eats_on_every_tick() {
    let mut world = drawn("cgggg", "cow.reach=4");
    for left in (0..4).rev() {
        assert_eq!(world.run(1).count(GRASS), left);
    }
}

#[test]
fn e5_prey_within_reach_is_eaten_at_once_and_prey_beyond_it_is_not() {
    assert_eq!(drawn("T.c", "tiger.reach=2").run(1).deaths(), [(COW, Cause::Eaten)]);
    assert_eq!(drawn("T.c", "tiger.reach=1.99").run(1).deaths(), []);
}

#[test]
fn e5_a_plant_is_within_reach_0_anywhere_in_its_cell() {
    let mut world = drawn("cg", "");
    assert_eq!(world.run(4).count(GRASS), 1);
    assert_eq!(place(&mut world, COW), [1.0, 0.5]);
    assert_eq!(world.run(1).count(GRASS), 0);
}

#[test]
fn e5_nothing_is_eaten_through_a_wall_or_across_a_blocked_diagonal() {
    for drawing in ["T#c", "T~c", "T# #c", "T# .c", "c#g", "c# #g"] {
        let mut world = drawn(drawing, &format!("tiger.reach=3 cow.reach=3 {STILL_COWS} {STILL_TIGERS}"));
        assert_eq!(world.run(1).deaths(), [], "{drawing}");
    }
    assert_eq!(drawn("T. .c", "tiger.reach=3").run(1).count(COW), 0);
}

#[test]
fn e5_one_cow_feeds_one_of_two_tigers_by_lot() {
    let left_wins = seeds_where(|seed| {
        let mut world = drawn("TcT", &format!("tiger.reach=1 {seed}"));
        let energies: Vec<_> = world.run(1).all(TIGER).into_iter().map(energy).collect();
        assert!(energies == [1000, 500] || energies == [500, 1000]);
        energies[0] == 1000
    });
    assert!((75..=125).contains(&left_wins), "{left_wins}");
}

#[test]
fn the_tiger_that_loses_one_cow_eats_another_in_the_same_tick() {
    for seed in 0..20 {
        assert_eq!(drawn("TcT .c.", &format!("tiger.reach=2 seed={seed}")).run(1).count(COW), 0);
    }
}

#[test]
fn a_cow_that_is_eaten_does_not_eat_afterwards() {
    let cow_went_first = seeds_where(|seed| {
        let mut world = drawn("Tcg", &format!("tiger.reach=1 cow.reach=1 cow.sight=0 {seed}"));
        let ate = world.run(1).count(GRASS) == 0;
        assert_eq!(energy(world.the(TIGER)), if ate { 1050 } else { 1000 });
        ate
    });
    assert!((75..=125).contains(&cow_went_first), "{cow_went_first}");
}

#[test]
fn e6_the_eater_gets_everything_even_past_its_maximum() {
    let mut world = drawn("T.", "tiger.reach=1");
    put(&mut world, COW, Cell::new(1, 0), 987, 0);
    assert_eq!(energy(world.run(1).the(TIGER)), 1487);
}

#[test]
fn e6_the_yield_is_rounded_down_and_the_catch_cost_taken_off() {
    for (cow, gain) in [(100, 29 - 7), (103, 29 - 7), (10, 2 - 7)] {
        let mut world = drawn("T.", "tiger.reach=1 cow.food_yield=0.29 cow.catch_cost=7");
        put(&mut world, COW, Cell::new(1, 0), cow, 0);
        assert_eq!(energy(world.run(1).the(TIGER)), 500 + gain);
    }
}

#[test]
fn e7_a_full_animal_neither_seeks_food_nor_eats() {
    for (held, eats) in [(999, true), (1000, false), (1500, false)] {
        let mut world = drawn("g.g", "");
        put(&mut world, COW, Cell::new(0, 0), held, 0);
        assert_eq!(world.run(40).count(GRASS), if eats { 1 } else { 2 });
        assert!(matches!(activity(&mut world, COW), Activity::Resting { .. }));
    }
}

#[test]
fn a_meal_pause_delays_the_next_search_by_that_many_ticks() {
    let mut world = drawn("g..g", "cow.meal_pause=10");
    put(&mut world, COW, Cell::new(0, 0), 500, 0);
    assert_eq!(place(world.run(11), COW), [0.5, 0.5]);
    assert_eq!(activity(world.run(1), COW), Activity::Grazing(Cell::new(3, 0)));
}
