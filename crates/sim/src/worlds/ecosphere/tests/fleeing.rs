use ecosphere_base::random::{Draw, Purpose};
use itertools::Itertools;

use super::*;
use crate::model::scene::Watch;

/// Every cell that the cow stands in over its first run from a tiger that stays put.
fn flight(drawing: &str, changes: &str) -> Vec<Cell> {
    let mut world = drawn(drawing, &format!("{STILL_TIGERS} {changes}"));
    (0..32).map(|_| world.run(1).the(COW).cell).collect()
}

#[test]
fn e14_it_runs_straight_away_hungry_or_not() {
    for held in [500, 2000] {
        let mut world = drawn(&field(41, 41), STILL_TIGERS);
        put(&mut world, TIGER, Cell::new(17, 20), 500, 0);
        put(&mut world, COW, Cell::new(20, 20), held, 0);
        assert_eq!(place(world.run(8), COW), [22.5, 20.5]);
    }
}

#[test]
fn e14_it_finishes_the_run_out_of_sight_and_does_not_eat_on_the_way() {
    let mut world = drawn("T..cgggggggggggggggg", STILL_TIGERS);
    assert_eq!(place(world.run(28), COW), [10.5, 0.5]);
    assert_eq!(world.count(GRASS), 16);
    assert!(world.run(10).count(GRASS) < 16);
}

#[test]
fn e14_it_runs_round_a_lake() {
    let drawing = "
        ......................
        ......~~~~............
        ..T..c~~~~............
        ......~~~~............
        ......................";
    assert!(flight(drawing, "").last().unwrap().x >= 9);
}

#[test]
fn e14_it_passes_up_a_dead_end_that_leads_straight_away() {
    let drawing = "
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ###########.#######
        ........T..c.......";
    for seed in 0..10 {
        assert_eq!(flight(drawing, &format!("seed={seed}")).last().unwrap().x, 11);
    }
}

#[test]
fn e14_it_slips_along_an_edge_and_not_into_the_corner() {
    let mut world = drawn(&field(30, 30), STILL_TIGERS);
    put(&mut world, TIGER, Cell::new(5, 5), 500, 0);
    put(&mut world, COW, Cell::new(3, 3), 500, 0);
    let Cell { x, y } = world.run(30).the(COW).cell;
    assert!(x.max(y) >= 8, "{x},{y}");
}

#[test]
fn e14_it_runs_between_two_hunters_and_not_past_either() {
    let mut rows = vec![".........".to_owned(); 31];
    rows[15] = ".T..c..T.".into();
    for cell in flight(&rows.join(" "), "") {
        assert!(cell.gap(Cell::new(4, 15)).0 <= cell.gap(Cell::new(4, 15)).1, "{cell}");
    }
}

#[test]
fn e14_cornered_it_stands_and_does_not_eat() {
    let mut world = drawn("...................T..g", STILL_TIGERS);
    put(&mut world, COW, Cell::new(22, 0), 500, 0);
    assert_eq!(place(world.run(30), COW), [22.5, 0.5]);
    assert_eq!(world.count(GRASS), 1);
    let selected = Some(world.the(COW).id);
    assert_eq!(
        world.scene(&Watch { selected, ..Watch::default() }).portrait.unwrap().doing,
        "Cornered by a tiger."
    );
}

#[test]
fn it_flees_even_on_a_tiny_search_budget_or_having_given_up_on_food() {
    let corridor = "T..c...............";
    assert!(flight(corridor, "cow.search.max_expansions=2")[7].x >= 5);
    assert!(flight(corridor, "cow.search.depth_limit=1")[7].x >= 5);
    let mut world = drawn("...c............... ################### ...g...............", "cow.give_up=500");
    put(world.run(1), TIGER, Cell::new(0, 0), 1000, 0);
    assert!(matches!(activity(world.run(1), COW), Activity::Fleeing(_)));
}

#[test]
fn a_cow_as_fast_as_the_tiger_or_faster_gets_away() {
    for speed in [0.5, 0.9] {
        let mut world = drawn(&format!("T..c{}", field(200, 1)), &format!("cow.run_speed={speed}"));
        assert!(world.run(100).the(COW).cell.x > world.the(TIGER).cell.x);
    }
}

#[test]
fn a_burst_comes_once_in_a_flight_and_lasts_a_random_time_in_proportion_to_energy() {
    let burst = "cow.burst_range=9 cow.burst_speed=0.25 cow.burst_ticks=16 cow.sight=60";
    let mut gained: Vec<u32> = (0..100)
        .map(|seed| {
            let mut world =
                drawn(&format!("Tc{}", field(60, 1)), &format!("{STILL_TIGERS} {burst} seed={seed}"));
            ((place(world.run(12), COW)[0] - 1.5) * 4.0) as u32 - 12
        })
        .collect();
    gained.sort_unstable();
    gained.dedup();
    assert_eq!(gained, [0, 1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_wary_animal_seldom_bounces_between_hunters() {
    // A bounce is a turn back that comes soon after another.
    let bounces = |wariness: f64, seed| {
        let mut world = drawn(&field(50, 50), &format!("{STILL_TIGERS} cow.wariness={wariness} seed={seed}"));
        let mut dice = Draw::new(seed, Purpose::Stocking).dice();
        for _ in 0..40 {
            put(&mut world, TIGER, Cell::new(dice.below(50) as u16, dice.below(50) as u16), 1000, 0);
        }
        put(&mut world, COW, Cell::new(25, 25), 500, 0);
        let step = |_| {
            let (before, after) = (place(&mut world, COW), place(world.run(1), COW));
            let is_fleeing = matches!(activity(&mut world, COW), Activity::Fleeing(_));
            [0, 1].map(|axis| if is_fleeing { after[axis] - before[axis] } else { 0.0 })
        };
        let turns_back =
            (0..200).map(step).tuple_windows().positions(|(a, b)| a[0] * b[0] + a[1] * b[1] < 0.0);
        turns_back.tuple_windows().filter(|(first, second)| second - first <= 12).count()
    };
    let [plain, wary] =
        [0.0, 3.0].map(|wariness| (0..100).map(|seed| bounces(wariness, seed)).sum::<usize>());
    assert!(10 * wary < plain, "{plain} bounces against {wary}");
}
