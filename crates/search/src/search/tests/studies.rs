//! Breadth-first and depth-first search, reopening, and the measures of a search's work.

use pathfinding::directed::bfs::bfs;

use super::costly::overgrown_queries;
use super::*;
use crate::grid::Areas;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_cells_status_is_that_of_its_latest_opening((terrain, from, to) in overgrown_queries(), taken in 1..40u32) {
        for algorithm in [Algorithm::AStar, Algorithm::Greedy, Algorithm::DepthFirst] {
            let trace = record(&terrain, [from, to], &Options { algorithm, ..Options::default() });
            for moment in [Moment::after(taken), Moment { taken, spread: taken - 1 }, Moment::END] {
                for cell in terrain.size().cells() {
                    prop_assert_eq!(trace.status(cell, moment), trace.status_by_openings(cell, moment));
                }
            }
        }
    }

    #[test]
    fn a_search_in_parts_ends_as_it_would_in_one_go((terrain, from, to) in overgrown_queries()) {
        let usual = Options::default();
        let plain = GroundCosts::PLAIN;
        for options in [
            usual,
            Options { weight: 2.0, reopens: true, ..usual },
            Options { algorithm: Algorithm::Theta, ..usual },
            Options { algorithm: Algorithm::DepthFirst, ..usual },
            Options { engine: Engine::Jps, ground_costs: plain, ..usual },
            Options { depth_limit: Some(12.0), ..usual },
            Options { max_expansions: Some(14), partial_paths: true, ..usual },
        ] {
            let mut searcher = Searcher::default();
            let outcome = searcher.find(&terrain, from, to, &options);
            let in_parts = record(&terrain, [from, to], &options);
            prop_assert_eq!(in_parts.outcome, outcome, "{:?}", options);
            prop_assert_eq!(in_parts.path, searcher.path(), "{:?}", options);
        }
    }

    #[test]
    fn breadth_first_takes_as_few_steps_as_the_crates_and_depth_first_finds_some_path((terrain, from, to) in overgrown_queries()) {
        let around = |&cell: &Cell| {
            terrain.size().around(cell, 1).cells().filter(|&next| step_length(&terrain, cell, next).is_some()).collect::<Vec<_>>()
        };
        let fewest = bfs(&from, around, |&cell| cell == to).filter(|_| terrain.is_open(from));
        let [wide, deep] = [Algorithm::BreadthFirst, Algorithm::DepthFirst]
            .map(|algorithm| record(&terrain, [from, to], &Options { algorithm, ..Options::default() }));
        prop_assert_eq!(wide.path.len(), fewest.as_ref().map_or(0, Vec::len));
        prop_assert_eq!(deep.outcome.length.is_ok(), fewest.is_some());
        prop_assert!(deep.path.windows(2).all(|step| step_length(&terrain, step[0], step[1]).is_some()));
        prop_assert!(deep.outcome.expanded <= terrain.room());
        prop_assert_eq!(deep.work.reopened, 0);
        if fewest.is_some() {
            prop_assert_eq!(wide.work.greatest_depth as usize, wide.path.len() - 1);
        }
    }

    #[test]
    fn the_open_set_predicts_each_expansion_and_the_gauge_counts_it((terrain, from, to) in overgrown_queries()) {
        let by_age = [Algorithm::BreadthFirst, Algorithm::DepthFirst].map(|algorithm| Options { algorithm, ..Options::default() });
        for options in by_age.into_iter().chain([Options { reopens: true, weight: 3.0, ..Options::default() }]) {
            let trace = record(&terrain, [from, to], &options);
            let open = |done| trace.open_set(Moment::after(done), usize::MAX);
            prop_assert!((0..).zip(trace.expansions()).all(|(done, next)| open(done)[0] == next));
            let largest = (0..=trace.outcome.expanded).map(|done| open(done).len()).max();
            prop_assert_eq!(Some(trace.work.largest_open_set as usize), largest);
        }
    }
}

#[test]
fn depth_first_search_goes_on_from_the_node_that_it_last_closed() {
    let terrain = Terrain::from_rows("...\n...\n...").unwrap();
    let options =
        Options { algorithm: Algorithm::DepthFirst, neighbours: Neighbours::Four, ..Options::default() };
    let trace = record(&terrain, [Cell::new(0, 0), Cell::new(1, 0)], &options);
    assert!(trace.expansions().map(|node| node.cell).eq(trace.path.iter().copied()));
    assert_eq!(trace.outcome.length, Ok(5.0));
    assert_eq!(trace.work.greatest_depth, 5);
}
