mod costly;
mod exactness;
mod studies;

use std::f64::consts::SQRT_2;

use ecosphere_base::background::at_once;
use ecosphere_base::random::{Draw, Purpose};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::grid::{Areas, Cell, Ground, Size, Terrain};

const ENGINES: [Engine; 3] = [Engine::Grid, Engine::Pathfinding, Engine::Jps];

/// Written from the rules alone, with real square roots and none of the search's own code.
fn dijkstra(terrain: &Terrain, from: Cell, to: Cell) -> Option<f64> {
    dijkstra_by(terrain, from, to, |a, b| step_length(terrain, a, b))
}

fn dijkstra_by(
    terrain: &Terrain,
    from: Cell,
    to: Cell,
    step: impl Fn(Cell, Cell) -> Option<f64>,
) -> Option<f64> {
    let size = terrain.size();
    let mut best = vec![f64::INFINITY; size.area()];
    let mut waiting = vec![(0.0, from)];
    while let Some(nearest) = (0..waiting.len()).min_by(|&a, &b| f64::total_cmp(&waiting[a].0, &waiting[b].0))
    {
        let (length, cell) = waiting.swap_remove(nearest);
        if terrain.is_open(cell) && length < best[size.index(cell)] {
            best[size.index(cell)] = length;
            let around = size.around(cell, 1).cells();
            waiting.extend(around.filter_map(|next| Some((length + step(cell, next)?, next))));
        }
    }
    Some(best[size.index(to)]).filter(|length| length.is_finite())
}

fn step_length(terrain: &Terrain, a: Cell, b: Cell) -> Option<f64> {
    let clear = [b, Cell::new(a.x, b.y), Cell::new(b.x, a.y)].iter().all(|&cell| terrain.is_open(cell));
    match a.gap(b) {
        (0, 1) | (1, 0) if clear => Some(1.0),
        (1, 1) if clear => Some(SQRT_2),
        _ => None,
    }
}

pub(crate) fn queries() -> impl Strategy<Value = (Terrain, Cell, Cell)> {
    (1..24u16, 1..24u16, 0.0..0.4).prop_flat_map(|(width, height, walls)| {
        let size = Size::new(width, height);
        let cell = || (0..width, 0..height).prop_map(|(x, y)| Cell::new(x, y));
        let terrain =
            prop::collection::vec(prop::bool::weighted(walls), size.area()).prop_map(move |blocked| {
                Terrain::from_fn(
                    size,
                    |cell| if blocked[size.index(cell)] { Ground::Rock } else { Ground::Open },
                )
            });
        (terrain, cell(), cell())
    })
}

fn record(terrain: &Terrain, ends: [Cell; 2], options: &Options) -> Trace {
    let mut recording = Recording::default();
    loop {
        if let Some(trace) = recording.go_on(Query::new(terrain, ends, options, None)) {
            return at_once(recording.into_steps_of(trace));
        }
    }
}

fn every_setting() -> impl Iterator<Item = Options> {
    let weighted =
        |heuristic| [0.5, 1.0, 2.5].map(|weight| Options { heuristic, weight, ..Options::default() });
    let guides = Heuristic::ALL.iter().copied().flat_map(weighted);
    guides.flat_map(|options| ENGINES.map(|engine| Options { engine, ..options }))
}

/// Property tests run the same cases every time.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn paths_are_legal_and_admissible_ones_match_dijkstra((terrain, from, to) in queries()) {
        let shortest = dijkstra(&terrain, from, to);
        let mut searcher = Searcher::default();
        for options in every_setting() {
            let length = searcher.find(&terrain, from, to, &options).length.ok();
            prop_assert_eq!(length.is_some(), shortest.is_some());
            let Some((length, shortest)) = length.zip(shortest) else { continue };
            let path = searcher.path();
            let walked: Option<f64> = path.windows(2).map(|step| step_length(&terrain, step[0], step[1])).sum();
            prop_assert_eq!(path[0], from);
            prop_assert_eq!(path[path.len() - 1], to);
            prop_assert!((walked.unwrap() - length).abs() < 1e-9);
            prop_assert!(!options.is_admissible() || (length - shortest).abs() < 1e-9, "{:?}", options);
        }
    }

    #[test]
    fn the_depth_limit_admits_exactly_the_paths_within_it((terrain, from, to) in queries()) {
        let Some(shortest) = dijkstra(&terrain, from, to).filter(|&length| length > 0.0) else { return Ok(()) };
        let mut searcher = Searcher::default();
        for options in every_setting() {
            let mut limited = |limit| searcher.find(&terrain, from, to, &Options { depth_limit: Some(limit), ..options });
            prop_assert_eq!(limited(shortest - 1e-5).length, Err(NoPath::DepthLimit));
            if options.is_admissible() {
                prop_assert!((limited(shortest).length.unwrap() - shortest).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn the_budget_admits_exactly_the_searches_within_it((terrain, from, to) in queries()) {
        let mut searcher = Searcher::default();
        for options in every_setting() {
            let free = searcher.find(&terrain, from, to, &options);
            if free.length.is_ok() {
                let mut limited = |most| searcher.find(&terrain, from, to, &Options { max_expansions: Some(most), ..options });
                prop_assert_eq!(limited(free.expanded), free);
                let short = free.expanded - 1;
                prop_assert_eq!(limited(short), Outcome { length: Err(NoPath::Budget), expanded: short });
            }
        }
    }

}

#[test]
fn a_hopeless_or_trivial_query_says_which_it_is() {
    let terrain = Terrain::from_rows("..@.\n..W.").unwrap();
    for engine in ENGINES {
        let options = Options { engine, ..Options::default() };
        let ask = |from: &str, to: &str| {
            let outcome =
                Searcher::default().find(&terrain, from.parse().unwrap(), to.parse().unwrap(), &options);
            (outcome.length, outcome.expanded)
        };
        assert_eq!(ask("0,0", "2,0"), (Err(NoPath::GoalBlocked), 0));
        assert_eq!(ask("2,1", "0,0"), (Err(NoPath::StartBlocked), 0));
        assert_eq!(ask("0,0", "3,0").0, Err(NoPath::WalledOff));
        assert_eq!(ask("0,0", "4,0"), (Err(NoPath::OffMap), 0));
        assert_eq!(ask("1,1", "1,1"), (Ok(0.0), 1));
    }
}

#[test]
fn on_open_ground_octile_expands_only_the_path_and_turns_once() {
    let terrain = Terrain::from_fn(Size::new(30, 30), |_| Ground::Open);
    let mut searcher = Searcher::default();
    assert_eq!(searcher.find(&terrain, Cell::new(0, 0), Cell::new(20, 7), &Options::default()).expanded, 21);
    let mut headings: Vec<_> = searcher.path().windows(2).map(|step| step[0].gap(step[1])).collect();
    headings.dedup();
    assert_eq!(headings, [(1, 1), (1, 0)]);
}

#[test]
fn each_heuristic_follows_its_formula() {
    let estimates: Vec<_> =
        Heuristic::ALL.iter().map(|each| each.estimate((4, 3), cost::Stride::PLAIN)).collect();
    let straight = Cost::STRAIGHT.0;
    let octile = straight + 3 * Cost::DIAGONAL.0;
    assert_eq!(estimates, [octile, 7 * straight, 5 * straight, 4 * straight, 0, octile]);
}

#[test]
fn manhattan_and_weights_over_one_are_not_admissible() {
    assert!(Options::default().is_admissible());
    assert!(!Options { heuristic: Heuristic::Manhattan, ..Options::default() }.is_admissible());
    assert!(!Options { weight: 1.1, ..Options::default() }.is_admissible());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_tie_break_finds_a_shortest_path_and_greedy_finds_some_path((terrain, from, to) in queries()) {
        let shortest = dijkstra(&terrain, from, to);
        let length = |options| Searcher::default().find(&terrain, from, to, &options).length.ok();
        for (&ties, engine) in Ties::ALL.iter().flat_map(|ties| [(ties, Engine::Grid), (ties, Engine::Jps)]) {
            let found = length(Options { ties, engine, ..Options::default() });
            prop_assert_eq!(found.map(|cells| (cells * 1e6).round()), shortest.map(|cells| (cells * 1e6).round()));
        }
        let greedy = length(Options { algorithm: Algorithm::Greedy, ..Options::default() });
        prop_assert_eq!(greedy.is_some(), shortest.is_some());
        prop_assert!(greedy.map(|cells| cells + 1e-9) >= shortest);
    }

    #[test]
    fn with_four_neighbours_manhattan_is_admissible_and_no_step_is_diagonal((terrain, from, to) in queries()) {
        let four = Options { neighbours: Neighbours::Four, heuristic: Heuristic::Manhattan, ..Options::default() };
        let mut searcher = Searcher::default();
        let referee = searcher.find(&terrain, from, to, &Options { engine: Engine::Pathfinding, heuristic: Heuristic::Zero, ..four });
        prop_assert!(four.is_admissible());
        prop_assert_eq!(searcher.find(&terrain, from, to, &four).length, referee.length);
        prop_assert!(searcher.path().windows(2).all(|step| step_length(&terrain, step[0], step[1]) == Some(1.0)));
    }

    #[test]
    fn a_trace_is_the_search_itself_and_its_open_set_predicts_each_expansion((terrain, from, to) in queries()) {
        let tied = Ties::ALL.iter().map(|&ties| Options { ties, ..Options::default() });
        for options in every_setting().filter(|options| options.engine != Engine::Pathfinding && options.weight >= 1.0).chain(tied) {
            let trace = record(&terrain, [from, to], &options);
            prop_assert_eq!(trace.outcome, Searcher::default().find(&terrain, from, to, &options));
            prop_assert_eq!(trace.expansions().count() as u32, trace.outcome.expanded);
            let mut largest = 0;
            for (done, next) in (0..).zip(trace.expansions()).take(40) {
                let open = trace.open_set(Moment::after(done), usize::MAX);
                prop_assert_eq!(open[0], next);
                largest = largest.max(open.len());
            }
            prop_assert!(trace.work.largest_open_set as usize >= largest);
        }
    }
}

#[test]
fn jump_point_search_matches_dijkstra_along_rows_longer_than_a_word() {
    let mut dice = Draw::new(1, Purpose::Terrain).dice();
    for (round, (width, height)) in
        [(300, 7), (7, 300), (129, 64), (56, 57), (64, 64)].into_iter().cycle().take(40).enumerate()
    {
        let walls = [0.0, 0.002, 0.02, 0.2][round % 4];
        let terrain = Terrain::from_fn(Size::new(width, height), |_| {
            if dice.happens(walls) { Ground::Rock } else { Ground::Open }
        });
        let open = terrain.open_cells().collect::<Vec<_>>();
        let mut searcher = Searcher::default();
        for _ in 0..30 {
            let [from, to] = [(); 2].map(|()| dice.pick(&open).unwrap());
            let [jumped, stepped] = [(Engine::Jps, Algorithm::AStar), (Engine::Grid, Algorithm::Dijkstra)]
                .map(|(engine, algorithm)| {
                    searcher
                        .find(&terrain, from, to, &Options { engine, algorithm, ..Options::default() })
                        .length
                });
            assert_eq!(jumped, stepped, "{from} to {to} in round {round}");
        }
    }
}

#[test]
fn options_that_an_engine_cannot_honour_are_refused() {
    let options = Options { engine: Engine::Jps, neighbours: Neighbours::Four, ..Options::default() };
    let terrain = Terrain::from_rows("..").unwrap();
    assert_eq!(
        Searcher::default().find(&terrain, Cell::new(0, 0), Cell::new(1, 0), &options).length,
        Err(NoPath::Unsupported)
    );
}
