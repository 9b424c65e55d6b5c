//! Several goals.

use super::*;
use crate::grid::{Legend, Maze, Reading};
use crate::search::Moment;

fn tours() -> impl Strategy<Value = (Arc<Terrain>, Cell, Vec<Cell>)> {
    (any_queries(), 2..6usize, any::<u64>()).prop_filter_map("no open cell", |((terrain, _), count, seed)| {
        let open: Vec<Cell> = terrain.open_cells().collect();
        let mut dice = Draw::new(seed, Purpose::Target).dice();
        let start = dice.pick(&open)?;
        Some((terrain, start, (0..count).filter_map(|_| dice.pick(&open)).collect()))
    })
}

/// Tries every order, with the `pathfinding` crate between each two goals.
fn brute_force(terrain: &Terrain, from: Cell, goals: &[Cell], options: &Options) -> Option<f64> {
    let going_first_to = |first: usize| {
        let others = [&goals[..first], &goals[first + 1..]].concat();
        Some(
            cheapest_cost(terrain, from, goals[first], options).ok()?
                + brute_force(terrain, goals[first], &others, options)?,
        )
    };
    if goals.is_empty() { Some(0.0) } else { (0..goals.len()).filter_map(going_first_to).reduce(f64::min) }
}

fn on(maze: &str, keys: &str) -> (Prepared, [Cell; 2]) {
    let question = Question::on(Reading::of(maze, &Legend::default()).unwrap().maze, Vec::new());
    (recipe(keys).on(&question.terrain).visiting(question.goals()), question.ends)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_exact_tour_is_the_best_of_all_orders_and_a_greedy_one_is_no_better((terrain, start, goals) in tours()) {
        for moves in ["", "neighbours=4", "corners=cut"] {
            let best = brute_force(&terrain, start, &goals, &recipe(moves).options);
            for keys in ["", "algorithm=dijkstra", "formula=true_farthest", "algorithm=greedy", "algorithm=dfs"] {
                let search = recipe(&format!("{moves} {keys}")).on(&terrain).visiting(goals.clone());
                let trace = search.trace([start, goals[0]]);
                prop_assert_eq!(trace.outcome.length.is_ok(), best.is_some());
                let Some(best) = best else { continue };
                prop_assert_eq!(trace.path[0], start);
                prop_assert!(goals.iter().all(|goal| trace.path.contains(goal)));
                prop_assert!(trace.path.windows(2).all(|step| step[0].squared_distance(step[1]) <= 2 && terrain.is_open(step[1])));
                prop_assert!((search.cheapest([start, goals[0]]).unwrap() - best).abs() < 1e-5);
                prop_assert!(trace.cost > best - 1e-5);
                prop_assert!(trace.cost < best + 1e-5 || search.recipe.caveat(&terrain).is_some());
            }
        }
    }

    #[test]
    fn the_default_estimate_is_consistent_and_the_open_set_predicts_each_expansion((terrain, start, goals) in tours()) {
        let search = Recipe::default().on(&terrain).visiting(goals.clone());
        prop_assert!(search.check_query([start, goals[0]]).is_none_or(|check| check == Check::default()));
        let trace = search.trace([start, goals[0]]);
        prop_assert!((0..).zip(trace.expansions()).all(|(done, next)| trace.open_set(Moment::after(done), 1)[0] == next));
        prop_assert!(trace.way_back(Moment::after(trace.outcome.expanded)).iter().rev().eq(&trace.path));
        prop_assert_eq!(trace.work, search.work([start, goals[0]]));
    }
}

#[test]
fn one_cell_is_closed_once_for_each_set_of_goals_that_can_be_left_there() {
    let (search, ends) = on("G.S..G", "algorithm=dijkstra");
    let trace = search.trace(ends);
    assert_eq!(trace.outcome.length, Ok(7.0));
    assert_eq!(trace.closings(ends[0], Moment::END), 3);
    assert_eq!(trace.closings(ends[0], Moment::after(1)), 1);
}

#[test]
fn a_formula_is_judged_over_states_and_the_counterexample_names_the_goals_left() {
    let verdict = |formula: &str| {
        let (search, ends) = on("G.S..G\n..#...\nG.#..G", &format!("neighbours=4 formula={formula}"));
        search.check_query(ends).unwrap()
    };
    for sound in ["left", "nearest", "farthest", "nearest+tree", "true_nearest+true_tree", "dx+dy"] {
        assert_eq!(verdict(sound), Check::default(), "{sound}");
    }
    assert_eq!(verdict("farthest*(left>2)").verdict(), "admissible, but not consistent");
    let breach = verdict("nearest+left").inadmissible.unwrap().to_string();
    assert!(breach.starts_with("with goal"), "{breach}");
    assert!("tree / (left - 1)".parse::<Formula>().is_err());
}

#[test]
fn past_the_limit_only_a_greedy_tour_is_made_and_it_says_what_it_is() {
    let dots = format!("%P{}%", ".".repeat(40));
    let (exact, ends) = on(&dots, "");
    assert!(exact.recipe.misfit(&exact.terrain, 40).unwrap().contains("at most 18 goals"));
    assert_eq!(exact.trace(ends).outcome.length, Err(NoPath::TooManyStates));

    let (greedy, ends) = on(&dots, "algorithm=greedy");
    assert_eq!(greedy.trace(ends).outcome.length, Ok(40.0));
    assert_eq!(greedy.name(), "Greedy tour, to the nearest goal first");
}

#[test]
fn a_map_with_several_goals_reads_back_with_them() {
    let terrain = Terrain::from_rows(".M...\n..@..").unwrap();
    let ends = [(0, 0), (1, 0), (3, 0), (4, 0), (4, 1)].map(|(x, y)| Cell::new(x, y));
    let Maze { start, goal, more_goals, .. } =
        Reading::of(&Maze::spell_tour(&terrain, &ends), &Legend::default()).unwrap().maze;
    assert_eq!(start, Some(ends[0]));
    assert!(goal.into_iter().chain(more_goals).collect::<BTreeSet<_>>().iter().eq(&ends[1..]));
}
