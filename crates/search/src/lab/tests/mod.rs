mod angles;
mod learning;
mod tours;

use std::collections::BTreeSet;
use std::sync::Arc;

use ecosphere_base::random::{Draw, Purpose};
use proptest::prelude::*;

use super::*;
use crate::grid::generate::MapKind;
use crate::grid::{Areas, Cell, Ground, Size, Stepping, Surface, Surfaces, Terrain};
use crate::search::tests::{queries, seeded};
use crate::search::{Distances, NoPath, Options, Searcher, Trace};

fn recipe(keys: &str) -> Recipe {
    let mut recipe = Recipe::default();
    for (key, value) in keys.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        recipe.set(key, value).unwrap();
    }
    recipe
}

/// Random walls, with marsh and prices on the rest. Half of the maps have no cell cheaper than 1.
fn priced_queries() -> impl Strategy<Value = (Arc<Terrain>, [Cell; 2])> {
    (queries(), any::<u64>()).prop_map(|((mut terrain, from, to), seed)| {
        let mut dice = Draw::new(seed, Purpose::Terrain).dice();
        let cheap = dice.pick(&[0.1, 0.25, 1.0 / 3.0, 1.0, 1.0, 1.0]).unwrap();
        let surfaces = [1.0, cheap, 1.2345, 7.5, 100.0].map(Surface::costing);
        for cell in terrain.clone().open_cells() {
            terrain.pave(
                cell,
                if dice.happens(0.1) { Ground::Marsh.into() } else { dice.pick(&surfaces).unwrap() },
            );
        }
        (Arc::new(terrain), [from, to])
    })
}

fn any_queries() -> impl Strategy<Value = (Arc<Terrain>, [Cell; 2])> {
    prop_oneof![priced_queries(), queries().prop_map(|(terrain, from, to)| (Arc::new(terrain), [from, to]))]
}

/// The crate's Dijkstra, on steps and costs worked out from the rules alone, in billionths.
fn crates_cost(terrain: &Terrain, [from, to]: [Cell; 2], has_diagonals: bool) -> Option<f64> {
    let cost = |cell| match terrain.surface(cell) {
        Surface::Priced(price) => price.cost(),
        Surface::Of(ground) => [1.0, 3.0][usize::from(ground == Ground::Marsh)],
    };
    let steps = |&a: &Cell| {
        let is_clear = move |b: &Cell| {
            [*b, Cell::new(a.x, b.y), Cell::new(b.x, a.y)].iter().all(|&it| terrain.is_open(it))
        };
        let around = terrain.size().around(a, 1).cells().filter(is_clear);
        let around = around.filter(move |&b| has_diagonals || a.squared_distance(b) == 1);
        around
            .map(move |b| (b, (f64::from(a.squared_distance(b)).sqrt() * (cost(a) + cost(b)) * 0.5e9) as u64))
    };
    let found = pathfinding::directed::dijkstra::dijkstra(&from, steps, |&cell| cell == to);
    found.filter(|_| terrain.is_open(from)).map(|(_, cost)| cost as f64 / 1e9)
}

fn cost_of(trace: &Trace) -> Option<f64> {
    trace.outcome.length.ok().map(|_| trace.cost)
}

/// To within the rounding of steps.
fn agree(ours: Option<f64>, theirs: Option<f64>) -> bool {
    ours.is_some() == theirs.is_some() && ours.zip(theirs).is_none_or(|(a, b)| (a - b).abs() < 1e-6)
}

/// Admissible on any ground, and far from consistent.
const JAGGED: &str = "formula=0.1*max(dx,dy)*((dx+2*dy)%3==0)";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_search_that_promises_the_cheapest_path_finds_the_crates((terrain, ends) in any_queries()) {
        for neighbours in [8, 4] {
            let cheapest = crates_cost(&terrain, ends, neighbours == 8);
            for keys in ["", "algorithm=dijkstra", "heuristic=octile weight=0.1", "landmarks=1", "landmarks=5 ties=oldest", "landmarks=0,0,3,2", &format!("{JAGGED} reopen=true")] {
                let recipe = recipe(&format!("{keys} neighbours={neighbours}"));
                let found = cost_of(&recipe.on(&terrain).trace(ends));
                prop_assert!(agree(found, cheapest), "{keys}: {found:?} against {cheapest:?}");
                prop_assert!(agree(cheapest_cost(&terrain, ends[0], ends[1], &recipe.options).ok(), cheapest));
            }
        }
    }

    #[test]
    fn reopening_mends_an_inconsistent_formula_on_plain_ground((terrain, from, to) in queries()) {
        let terrain = Arc::new(terrain);
        let recipe = recipe("formula=max(dx,dy)*((dx+2*dy)%3==0) reopen=true");
        prop_assert!(agree(cost_of(&recipe.on(&terrain).trace([from, to])), crates_cost(&terrain, [from, to], true)));
    }

    #[test]
    fn a_check_agrees_with_each_label_and_a_consistent_search_reopens_nothing((terrain, ends @ [_, goal]) in any_queries()) {
        for keys in ["", "ignores_ground=true", "heuristic=octile", "heuristic=euclidean", "heuristic=manhattan", "landmarks=3", "weight=0.25", "weight=1.5", JAGGED] {
            let prepared = recipe(&format!("{keys} reopen=true")).on(&terrain);
            let check = prepared.check(goal, &Distances::to(goal, &terrain, &prepared.recipe.options));
            prop_assert!(check.inadmissible.is_none() || check.inconsistent.is_some(), "{keys}");
            if prepared.recipe.is_admissible(&terrain) == Some(true) {
                prop_assert_eq!(check, Check::default(), "{}", keys);
                prop_assert_eq!(prepared.trace(ends).work.reopened, 0, "{}", keys);
            }
            if let Some(Breach { cell, bound, .. }) = check.inadmissible {
                prop_assert!(crates_cost(&terrain, [cell, goal], true).is_some_and(|cost| (cost - bound.cells()).abs() < 1e-6));
            }
        }
    }

    #[test]
    fn a_walker_arrives_exactly_when_it_can_and_never_learns_too_much((terrain, ends @ [from, to]) in any_queries()) {
        for keys in ["explore=repeated", "explore=backward neighbours=4", "explore=adaptive", "explore=adaptive heuristic=zero", "explore=adaptive heuristic=zero neighbours=4"] {
            let prepared = recipe(keys).on(&terrain);
            let mut searcher = Searcher::default();
            let trace = prepared.trace(ends);
            let cheapest = crates_cost(&terrain, ends, true);
            prop_assert_eq!(prepared.find(&mut searcher, ends), trace.outcome);
            prop_assert_eq!(cost_of(&trace).is_some(), cheapest.is_some());
            prop_assert!(cost_of(&trace).map(|it| it + 1e-3) >= cheapest);
            prop_assert!(trace.path.windows(2).all(|step| terrain.steps_from(step[0]).any(|way| step[0].step(way) == step[1])));
            prop_assert!(cheapest.is_none() || [trace.path[0], trace.path[trace.path.len() - 1]] == [from, to]);
            let journey = trace.journey.unwrap();
            let truth = Distances::to(to, &terrain, &prepared.recipe.options);
            for cell in terrain.open_cells() {
                let learned = journey.learned(cell, journey.stage(journey.events()));
                prop_assert!(learned.zip(truth.from(cell)).is_none_or(|(learned, truth)| learned <= truth + 1e-6), "{keys}");
            }
        }
    }
}

fn compared(keys: &[&str], maps: impl Iterator<Item = Terrain>, queries: usize) -> Vec<Row> {
    let (recipes, mut comparison): (Vec<_>, _) =
        (keys.iter().map(|keys| recipe(keys)).collect(), Comparison::default());
    for terrain in maps.map(Arc::new) {
        let mut comparer = Comparer::new(&recipes, &terrain, &[]);
        seeded_queries(&terrain, queries).into_iter().for_each(|ends| comparer.add(ends));
        comparison.add(comparer, None);
    }
    comparison.rows
}

fn mazes(count: u64) -> impl Iterator<Item = Terrain> {
    (1..=count).map(|seed| MapKind::Maze.generate(Size::new(48, 48), seed))
}

#[test]
fn over_seeded_mazes_the_adaptive_walker_expands_fewer_nodes() {
    for moves in [
        "ties=highest-g neighbours=4 heuristic=manhattan",
        "ties=lowest-g neighbours=4 heuristic=manhattan",
        "",
    ] {
        let keys = ["repeated", "adaptive"].map(|way| format!("explore={way} {moves}"));
        let rows = compared(&[&keys[0], &keys[1]], mazes(20), 1);
        assert_eq!(rows[1].solved, 20, "{moves}");
        assert!(rows[1].mean_expanded() < rows[0].mean_expanded(), "{moves}");
    }
}

#[test]
fn in_mazes_landmarks_save_two_thirds_of_octiles_work() {
    let rows = compared(&["", "landmarks=8"], mazes(3), 30);
    assert_eq!(rows[1].shortest, 90);
    assert!(3.0 * rows[1].mean_expanded() < rows[0].mean_expanded());
    assert_eq!(rows[1].table_bytes, 48 * 48 * 8 * 8);
}

#[test]
fn a_comparison_says_whose_fault_a_longer_path_is() {
    let jagged = "formula=max(dx,dy)*(dx%3==0)";
    let keys = ["", "heuristic=manhattan", "algorithm=greedy", jagged, &format!("{jagged} reopen=true")];
    let rows = compared(&keys, mazes(1), 20);
    let notes = [
        None,
        Some("this heuristic overestimates"),
        Some("greedy search promises nothing"),
        Some(CLOSED_TOO_SOON),
        None,
    ];
    assert!(rows.iter().map(Row::note).eq(notes));
    assert_eq!(rows[4].shortest, 20);
    assert!(rows[4].mean_expanded() > rows[3].mean_expanded());
}

#[test]
fn a_check_names_the_worst_cell_and_the_worst_step() {
    let terrain = Arc::new(Terrain::from_rows("....\n....").unwrap());
    let goal = Cell::new(0, 0);
    let rows = |keys| {
        let prepared = recipe(keys).on(&terrain);
        let table =
            prepared.check(goal, &Distances::to(goal, &terrain, &prepared.recipe.options)).to_csv(false);
        table.lines().skip(1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rows(""), "admissible,yes,,,,,, consistent,yes,,,,,,");
    assert_eq!(
        rows("heuristic=manhattan"),
        "admissible,no,1,1,,,2.0000,1.4142 consistent,no,1,1,0,0,2.0000,1.4142"
    );
    assert_eq!(rows("formula=3*(dx==3)"), "admissible,yes,,,,,, consistent,no,3,0,2,0,3.0000,1.0000");
    assert_eq!(rows("formula=1"), "admissible,no,0,0,,,1.0000,0.0000 consistent,no,0,0,,,1.0000,0.0000");
}

fn check(rows: &str, keys: &str) -> Check {
    let terrain = Arc::new(Terrain::from_rows(rows).unwrap());
    let prepared = recipe(keys).on(&terrain);
    let goal = Cell::new(0, 0);
    prepared.check(goal, &Distances::to(goal, &terrain, &prepared.recipe.options))
}

#[test]
fn an_estimate_that_is_exact_on_ground_of_any_cost_is_consistent() {
    let marsh = "MMMMM\nMMMMM\nMMMMM";
    for cost in ["0.33", "0.1", "0.7072", "0.333333333333", "0.99999"] {
        for estimate in [
            String::new(),
            format!("heuristic=octile weight={cost}"),
            format!("heuristic=euclidean weight={cost}"),
            format!("formula={cost}*(dx+dy+(sqrt(2)-2)*min(dx,dy))"),
        ] {
            let check = check(marsh, &format!("ground_cost.marsh={cost} {estimate}"));
            assert_eq!(check.verdict(), "admissible and consistent", "{cost} {estimate}");
        }
    }
}

#[test]
fn a_check_sees_the_smallest_overestimate_and_shows_it() {
    for keys in ["weight=1.000000001", "formula=max(dx,dy)+0.4142136*min(dx,dy)", "formula=dx+0.000000001"] {
        let check = check("...\n...\n...", keys);
        assert_eq!(check.verdict(), "not admissible", "{keys}");
        assert_eq!(check.example(), check.inadmissible);
        let table = check.to_csv(false);
        let row: Vec<_> = table.lines().nth(1).unwrap().split(',').collect();
        assert_ne!(row[6], row[7], "{keys}");
    }
}

#[test]
fn a_check_reaches_the_far_end_of_the_dearest_path() {
    let bends = ["@".repeat(100) + "F", "F".to_owned() + &"@".repeat(100)];
    let rows = (0..101).map(|y| if y % 2 == 0 { "F".repeat(101) } else { bends[y / 2 % 2].clone() });
    let snake = rows.collect::<Vec<_>>().join("\n");
    let breach = check(&snake, "ground_cost.thicket=100 formula=1000000*(dx+dy==200)").inadmissible.unwrap();
    assert_eq!(breach.bound, Bound::TrueDistance(520_000.0));
}

#[test]
fn a_price_is_kept_as_it_was_given() {
    for cost in ["1.2345", "1.0001", "0.3333333333333333"] {
        assert_eq!(Surface::costing(cost.parse().unwrap()).to_string(), format!("cost {cost}"));
    }
}

#[test]
fn a_goal_beyond_a_corner_is_not_called_walled_off() {
    let why = |rows| {
        let terrain = Terrain::from_rows(rows).unwrap();
        why_no_path(NoPath::WalledOff, &terrain, [Cell::new(0, 0), Cell::new(2, 2)], &Options::default())
    };
    assert!(why(".@.\n@..\n...").contains("as from 0,0 to 1,1, and a step may not cut a wall's corner"));
    assert!(why("..@\n..@\n@@.").contains("as from 1,1 to 2,2"));
    assert_eq!(why(".@@\n@.@\n@@@").as_str(), "the goal is walled off");
}

#[test]
fn the_rows_of_a_comparison_have_different_labels() {
    for lesson in Lesson::all() {
        let Question { terrain, mut panes, .. } = Question::of(lesson);
        panes.push(panes[0].clone());
        let mut comparison = Comparison::default();
        comparison.add(Comparer::new(&panes, &terrain, &[]), None);
        let labels: BTreeSet<_> = comparison.rows.iter().map(|row| comparison.label(row)).collect();
        assert_eq!(labels.len(), panes.len(), "{labels:?}");
    }
}

#[test]
fn the_panes_of_a_lesson_have_different_names() {
    for lesson in Lesson::all() {
        let Question { terrain, panes, .. } = Question::of(lesson);
        let names: BTreeSet<_> = panes.iter().map(|pane| pane.name(&terrain, 1)).collect();
        assert_eq!(names.len(), panes.len(), "{names:?}");
    }
}
