//! E16.

use super::*;

/// On one cell.
fn crowd(cows: usize, tigers: usize, changes: &str) -> Simulation {
    let mut world = drawn("...", changes);
    let spot = Cell::new(1, 0);
    (0..cows).for_each(|_| put(&mut world, COW, spot, 500, 0));
    (0..tigers).for_each(|_| put(&mut world, TIGER, spot, 500, 0));
    world
}

#[test]
fn each_tiger_on_a_pile_of_cows_eats_one_in_the_same_tick() {
    assert_eq!(crowd(1000, 700, "").run(1).count(COW), 300);
}

#[test]
fn a_pile_can_be_eaten_to_the_last() {
    assert_eq!(crowd(400, 900, "").run(1).count(COW), 0);
}

#[test]
fn who_is_eaten_from_a_pile_goes_by_lot() {
    let mut world = crowd(1000, 500, "");
    let middle = world.all(COW)[500].id;
    let older_survivors = world.run(1).all(COW).iter().filter(|cow| cow.id < middle).count();
    assert!((210..=290).contains(&older_survivors), "{older_survivors}");
}

#[test]
fn a_pile_of_cows_flees_as_one_cow_does() {
    let mut world = drawn("T.........", STILL_TIGERS);
    (0..300).for_each(|_| put(&mut world, COW, Cell::new(2, 0), 500, 0));
    assert!(world.run(12).all(COW).iter().all(|cow| cow.cell.x > 2));
}

#[test]
fn a_run_with_piles_survives_a_save() {
    let mut unbroken = crowd(2000, 300, "tiger.meal_pause=2");
    let mut resumed = Simulation::from_bytes(&unbroken.run(1).save_to_bytes()).unwrap();
    assert!(resumed.run(6).save_to_bytes() == unbroken.run(6).save_to_bytes());
}
