use super::*;
use crate::model::Cause;
use crate::testing::start;

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt())
}

#[test]
fn e1_ages_and_energies_start_on_a_bell_curve() {
    let cows = drawn(&field(9, 9), "cow.initial=10000").all(COW);
    let ages: Vec<f64> = cows.iter().map(|cow| cow.vitals.unwrap().age.into()).collect();
    let energies: Vec<f64> = cows.iter().map(|&cow| energy(cow) as f64).collect();
    for (values, low, high) in [(ages, 0.0, 5000.0), (energies, 500.0, 1000.0)] {
        let (mean, deviation) = mean_and_deviation(&values);
        assert!(values.iter().all(|value| (low..=high).contains(value)));
        assert!(((mean - low) / (high - low) - 0.5).abs() < 0.01);
        assert!((deviation / (high - low) * 6.0 - 0.987).abs() < 0.03);
    }
}

#[test]
fn e1_creatures_start_evenly_over_open_ground_with_one_plant_to_a_cell() {
    let mut world = drawn(".#. ~..", "cow.initial=4000 grass.initial=4");
    for cell in world.terrain().unwrap().clone().open_cells() {
        let mut here = |species| world.all(species).iter().filter(|creature| creature.cell == cell).count();
        assert!((900..1100).contains(&here(COW)));
        assert_eq!(here(GRASS), 1);
    }
}

#[test]
fn e2_the_last_places_under_the_cap_go_by_lot() {
    let first_wins = seeds_where(|seed| {
        let mut world = drawn("....", &format!("cow.cap=5 cow.birth_chance=1 {seed}"));
        (0..4).for_each(|x| put(&mut world, COW, Cell::new(x, 0), 1000, 3000));
        let [(parent, _)] = world.run(1).births()[..] else { panic!("there was room for one") };
        assert_eq!(world.run(5).count(COW), 5);
        parent.id == Id(1)
    });
    assert!((30..=70).contains(&first_wins), "{first_wins}");
}

#[test]
fn e8_the_birth_chance_is_the_same_at_every_age_and_the_lifespan_is_inherited() {
    let mut world = drawn(
        &field(60, 60),
        "grass.birth_chance=0.1 grass.growth=100 grass.seed_radius=64 grass.lifespan=1000",
    );
    (0..10).for_each(|x| put(&mut world, GRASS, Cell::new(x, 0), 100, 200));
    let mut births = [0; 2];
    for tick in 0..798 {
        let children: Vec<_> = world.run(1).births().into_iter().map(|(_, child)| child).collect();
        assert!(children.iter().all(|child| child.vitals.unwrap().lifespan == 1000));
        births[tick / 399] += children.len();
        world.apply(&Command::Remove(children));
    }
    assert!(births.iter().all(|births| (350..450).contains(births)), "{births:?}");
}

#[test]
fn e9_a_calf_appears_beside_its_parent_and_never_across_a_blocked_diagonal() {
    for seed in 0..30 {
        let mut world = drawn(".#. #.. .#.", &format!("cow.birth_chance=1 seed={seed}"));
        put(&mut world, COW, Cell::new(1, 1), 1000, 3000);
        assert_eq!(world.run(1).births()[0].1.cell, Cell::new(2, 1));
    }
}

#[test]
fn e9_a_seedling_takes_a_free_open_cell_within_the_radius_or_there_is_no_birth() {
    let mut world = drawn("..#.g...", "grass.birth_chance=1 grass.seed_radius=2 grass.growth=100");
    put(&mut world, GRASS, Cell::new(3, 0), 100, 3000);
    let mut cells: Vec<u16> = world.run(20).all(GRASS).iter().map(|plant| plant.cell.x).collect();
    cells.sort_unstable();
    assert_eq!(cells, [1, 3, 4, 5]);
    assert_eq!(energy(world.all(GRASS)[1]), 100, "no birth, so no halving");
}

#[test]
fn e10_birth_halves_the_energy_and_the_child_first_acts_on_the_next_tick() {
    let mut world = drawn("..", "cow.birth_chance=1 cow.rest_cost=1 cow.walk_cost=1");
    put(&mut world, COW, Cell::new(0, 0), 1002, 3000);
    let vitals: Vec<_> =
        world.run(1).all(COW).iter().map(|&cow| (energy(cow), cow.vitals.unwrap().age)).collect();
    assert_eq!(vitals, [(501, 3001), (500, 0)]);
}

#[test]
fn e11_birth_needs_over_a_third_of_the_energy_and_over_a_fifth_of_the_lifespan() {
    // Each is a tick older by the time it could give birth.
    for (held, age, births) in [(301, 2000, 1), (300, 2000, 0), (301, 1999, 0)] {
        let mut world = drawn("..", "cow.birth_chance=1 cow.max_energy=900");
        put(&mut world, COW, Cell::new(0, 0), held, age);
        assert_eq!(world.run(1).births().len(), births);
    }
}

#[test]
fn e12_plants_grow_up_to_their_maximum() {
    let mut world = drawn("g", "grass.growth=20");
    assert_eq!([(); 4].map(|()| energy(world.run(1).the(GRASS))), [70, 90, 100, 100]);
}

#[test]
fn e12_animals_pay_for_resting_walking_and_running() {
    let costs = format!("cow.rest_cost=1 cow.walk_cost=10 cow.run_cost=100 {STILL_TIGERS}");
    let paid = |drawing| 500 - energy(drawn(drawing, &costs).run(2).the(COW));
    assert_eq!([paid("c"), paid("c...g"), paid("T.c.....")], [2, 20, 200]);
}

#[test]
fn e13_creatures_die_at_their_lifespan_and_animals_when_their_energy_is_gone() {
    let mut world = drawn("g#c#T", "grass.lifespan=3 cow.rest_cost=125 tiger.lifespan=5");
    let deaths = [(); 5].map(|()| world.run(1).deaths());
    assert_eq!(
        deaths,
        [
            vec![],
            vec![],
            vec![(GRASS, Cause::OldAge)],
            vec![(COW, Cause::Starved)],
            vec![(TIGER, Cause::OldAge)]
        ]
    );
}

#[test]
fn a_plant_with_no_energy_lives_and_the_dead_do_not_give_birth() {
    let mut world = drawn("..", "cow.birth_chance=1");
    put(&mut world, GRASS, Cell::new(1, 0), 0, 0);
    put(&mut world, COW, Cell::new(0, 0), 1000, 9999);
    assert_eq!(world.run(1).counts().collect::<Vec<_>>(), [1, 0, 0]);
}

#[test]
fn with_no_tigers_cows_still_graze() {
    let mut world = start("savanna", "species.tiger.initial=0");
    assert!(world.run(200).ledger().tallies()[COW.index()].meals > 500);
}

#[test]
fn there_is_no_birth_with_another_of_its_kind_in_its_territory() {
    for (drawing, territory, births) in [("...T", 3, 0), ("....T", 3, 1), (".c", 3, 1), ("T", 0, 1)] {
        let changes = format!("{STILL_TIGERS} tiger.birth_chance=1 tiger.territory={territory}");
        let mut world = drawn(drawing, &changes);
        put(&mut world, TIGER, Cell::new(0, 0), 1000, 3000);
        assert_eq!(world.run(1).births().len(), births, "{drawing}");
    }
}
