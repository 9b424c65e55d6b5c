//! LRTA*, repeated trials, a goal that moves, and queries with no path.

use super::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn over_trials_lrta_settles_on_a_cheapest_path_and_never_overestimates((terrain, from, to) in queries()) {
        let search = recipe("explore=lrta trials=10000").on(&Arc::new(terrain));
        let Trace { outcome, cost, journey, work, .. } = search.trace([from, to]);
        prop_assert_eq!(outcome.length.err(), search.cheapest([from, to]).err());
        let Ok(cheapest) = search.cheapest([from, to]) else { return Ok(()) };
        prop_assert!(work.trials < 10_000);
        prop_assert!((cost - cheapest).abs() < 1e-5);
        let journey = journey.unwrap();
        let end = journey.stage(journey.events());
        let truth = Distances::to(to, &search.terrain, &search.recipe.options);
        for cell in search.terrain.open_cells() {
            prop_assert!(journey.learned(cell, end).is_none_or(|learned| learned <= truth.from(cell).unwrap() + 1e-6));
        }
    }

    #[test]
    fn every_walker_catches_a_goal_that_moves_at_half_its_speed((terrain, from, to) in queries(), motion in "wanders|flees") {
        let terrain = Arc::new(terrain);
        for exploring in ["repeated", "adaptive", "backward", "lrta"] {
            let search = recipe(&format!("explore={exploring} goal_moves={motion} trials=2")).on(&terrain);
            let Trace { outcome, journey, .. } = search.trace([from, to]);
            prop_assert_eq!(outcome.length.is_ok(), search.cheapest([from, to]).is_ok());
            let journey = journey.unwrap();
            for trial in journey.trials(journey.stage(journey.events())).into_iter().filter(|_| outcome.length.is_ok()) {
                prop_assert_eq!([trial[0].walker, trial[0].goal], [from, to]);
                prop_assert_eq!(trial[trial.len() - 1].walker, trial[trial.len() - 1].goal);
                prop_assert!(trial.iter().all(|each| terrain.is_open(each.walker) && terrain.is_open(each.goal)));
                prop_assert!(trial.windows(2).all(|pair| (1..=2).contains(&pair[0].walker.squared_distance(pair[1].walker))));
                prop_assert!(trial.windows(2).filter(|pair| pair[0].goal != pair[1].goal).count() <= trial.len() / 2);
            }
        }
    }
}

#[test]
fn lrta_raises_its_own_cell_to_the_lowest_f_beside_it() {
    let terrain = Arc::new(Terrain::from_rows("...\n.@.").unwrap());
    let trace = recipe("explore=lrta heuristic=manhattan neighbours=4")
        .on(&terrain)
        .trace([Cell::new(0, 1), Cell::new(2, 1)]);
    let journey = trace.journey.unwrap();
    assert_eq!(journey.learned(Cell::new(0, 1), journey.stage(1)), Some(4.0));
    assert_eq!(trace.outcome.length, Ok(4.0));
    assert_eq!(trace.outcome.expanded, 4);
}

#[test]
fn a_comparison_counts_the_queries_that_have_no_path_for_each_kind_of_move() {
    let terrain = Arc::new(Terrain::from_rows("..@\n@@.").unwrap());
    let mut comparer = Comparer::new(&[recipe("explore=repeated"), recipe("corners=cut")], &terrain, &[]);
    comparer.add([Cell::new(0, 0), Cell::new(2, 1)]);
    comparer.add([Cell::new(0, 0), Cell::new(1, 0)]);
    let mut comparison = Comparison::default();
    comparison.add(comparer, None);
    let counts: Vec<_> = comparison.rows.iter().map(|row| [row.queries, row.no_path]).collect();
    assert_eq!(counts, [[1, 1], [2, 0]]);
    assert!(comparison.title().ends_with("and 1 with none"));
}
