//! `path` and `generate`, as a student or a teacher uses them.

use std::collections::HashMap;

use super::*;

/// The short way is 6 steps, and the long one 10.
pub const MAZE: &str = "#######\n#A    #\n# ### #\n# #B  #\n#   ###\n#######\n";
pub const GRID: &str = "1,9,1\n1,0,1\n1,1,1\n";
/// Admissible, and with four neighbours it misses the shortest way.
const TRAP: &str = "############\n#S....####G#\n#.###.####.#\n#.###......#\n#.....######\n############\n";

fn with_mazes() -> Shell {
    let shell = shell();
    shell.write("maze.txt", MAZE).write("grid.csv", GRID).write("trap.txt", TRAP);
    shell
}

/// Each row's cells by their column's name.
fn records(table: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column(table: &str, name: &str) -> Vec<String> {
    records(table).into_iter().map(|mut row| row.remove(name).unwrap()).collect()
}

fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_text_maze_needs_no_ends_and_its_path_can_be_written() {
    let shell = with_mazes();
    let out = shell.ok("path maze.txt --neighbours 4 --algorithm bfs --cells path.csv").out;
    assert_eq!(rows(&out)[0][..5], ["1", "1", "3", "3", "6.000000"]);
    assert_eq!(shell.read("path.csv"), "x,y\n1,1\n1,2\n1,3\n1,4\n2,4\n3,4\n3,3\n");
    assert_eq!(rows(&shell.ok("path maze.txt --to 2,1").out)[0][4], "1.000000");
    shell.refuses("path maze.txt --cells maze.txt", "is read by this command");
}

#[test]
fn a_grid_of_digits_asks_for_a_legend_and_is_costed_by_one() {
    let shell = with_mazes();
    let query = "path grid.csv --from 0,0 --to 2,0";
    shell.refuses(
        query,
        "line 1: `0`, `1` and `9` could mean a wall, floor or a cost; say which, as in --legend 0=wall",
    );
    for engine in ["grid", "pathfinding"] {
        let cost = |legend| {
            numbers(&shell.ok(&format!("{query} --engine {engine} --legend 0=wall {legend}")).out, "cost")
        };
        assert_eq!([cost("--legend numbers=cost"), cost("--legend 1=1 --legend 9=2.5")], [[6.0], [3.5]]);
    }
    let named = shell.ok(&format!("{query} --legend 0=wall,1=0.1,9=1 --heuristic octile"));
    assert!(named.err.contains("not admissible"));
    shell.refuses(&format!("{query} --legend 0=0"), "`0` is not a cost from 0.1 to 100");
    shell.refuses("path grid.csv --legend 0=wall,1=1,9=goal", "the map marks no start");
}

#[test]
fn a_check_shows_the_step_that_reopening_mends() {
    let shell = with_mazes();
    let search = "path trap.txt --neighbours 4 --heuristic dx*(dy==0)";
    assert_eq!(
        shell.ok(&format!("{search} --check")).out,
        "property,holds,x,y,next_x,next_y,estimate,bound\nadmissible,yes,,,,,,\nconsistent,no,1,1,1,2,9.0000,1.0000\n"
    );
    let closed = shell.ok(search);
    let reopened = shell.ok(&format!("{search} --reopen"));
    assert!(closed.err.contains("2.0000 longer"), "{}", closed.err);
    assert!(closed.err.contains("admissible but not consistent"), "{}", closed.err);
    assert!(reopened.err.contains("a shortest one"));
    assert!(reopened.err.contains("nodes reopened: "));
    let both = shell.ok(&format!("{search} --heuristic manhattan --compare --reopen=both")).out;
    assert_eq!(numbers(&both, "mean_length"), [15.0, 13.0, 13.0, 13.0]);
    assert_eq!(column(&both, "consistent"), ["no", "no", "yes", "yes"]);
}

#[test]
fn four_algorithms_on_a_text_maze_make_one_table() {
    let flags = "--compare --algorithm dfs,bfs,greedy,astar --heuristic manhattan --neighbours 4";
    let out = with_mazes().ok(&format!("path maze.txt {flags}")).out;
    assert_eq!(column(&out, "algorithm"), ["dfs", "bfs", "greedy", "astar"]);
    assert_eq!(numbers(&out, "mean_length")[1], 6.0);
    assert_eq!(numbers(&out, "largest_open_set")[1], 2.0);
    assert_eq!(numbers(&out, "greatest_depth")[1], 6.0);
    assert_eq!(
        column(&out, "note"),
        ["depth-first search promises nothing", "", "greedy search promises nothing", ""]
    );
}

#[test]
fn three_weights_and_three_heuristics_over_five_weighted_maps_make_one_table() {
    let shell = shell();
    shell.ok("generate wilds --seed 1 --count 5 --out wilds");
    let command =
        "path wilds --compare --queries 10 --heuristic octile,euclidean --heuristic dx+dy --weight 1,1.5,3";
    let pooled = shell.ok(command).out;
    let apart = shell.ok(&format!("{command} --by-map")).out;
    assert_eq!(numbers(&pooled, "queries"), [50.0; 9]);
    assert_eq!(numbers(&apart, "queries"), [10.0; 45]);
    let expanded = numbers(&pooled, "mean_expanded");
    let cost = numbers(&pooled, "mean_cost");
    assert!(expanded[0] > expanded[1]);
    assert!(expanded[1] > expanded[2]);
    assert!(cost[0] < cost[2]);
    assert!(
        (numbers(&apart, "mean_expanded").iter().step_by(9).sum::<f64>() / 5.0 - expanded[0]).abs() < 0.1
    );
    assert_eq!(column(&pooled, "note")[6], "this heuristic overestimates");
    assert!(column(&apart, "map")[9].ends_with("wilds-2.map"));
}

#[test]
fn over_fifty_mazes_the_adaptive_walker_expands_fewer_nodes_with_either_tie_break() {
    let shell = shell();
    shell.ok("generate maze --size 32x32 --seed 1 --count 50 --out mazes");
    let flags = "--explore repeated,adaptive --ties highest-g,lowest-g --heuristic manhattan --neighbours 4";
    let out = shell.ok(&format!("path mazes --compare --queries 1 {flags}")).out;
    let expanded = numbers(&out, "mean_expanded");
    assert_eq!(column(&out, "explore"), ["repeated", "repeated", "adaptive", "adaptive"]);
    assert!(expanded[2] < expanded[0]);
    assert!(expanded[3] < expanded[1]);
    assert_eq!(numbers(&out, "solved"), [50.0; 4]);
}

#[test]
fn a_walkers_length_is_what_it_walked() {
    let shell = shell();
    shell.write("hook.txt", "S...#G\n.####.\n......");
    let Finished { out, err, .. } = shell.ok("path hook.txt --neighbours 4 --explore adaptive");
    assert_eq!(numbers(&out, "length"), [15.0], "{out}{err}");
    assert!(err.contains("6.0000 longer"), "{out}{err}");
}

#[test]
fn landmarks_keep_the_length_and_tell_of_their_set_up_apart() {
    let shell = shell();
    shell.write("a.map", shell.ok("generate maze --seed 3").out);
    let query = "path a.map --from 0,0 --to 40,30";
    let octile = shell.ok(query).out;
    let landmarks = shell.ok(&format!("{query} --heuristic landmarks --landmarks 4"));
    assert_eq!(numbers(&octile, "length"), numbers(&landmarks.out, "length"));
    assert!(numbers(&landmarks.out, "expanded") < numbers(&octile, "expanded"));
    assert!(landmarks.err.contains("set-up took"));
    assert!(landmarks.err.contains("98,304 bytes"));
    assert!(
        shell.ok(&format!("{query} --landmark 40,30 --landmark 0,1")).err.contains("landmarks at 40,30 0,1:")
    );
    shell.refuses(&format!("{query} --landmark 2,2"), "the landmark at 2,2 is in a wall");
}

#[test]
fn what_cannot_go_together_is_refused() {
    for (more, message) in [
        ("--algorithm bfs --heuristic zero", "takes no --heuristic"),
        ("--algorithm dfs --reopen", "take no --ties or --reopen"),
        ("--algorithm bfs --engine jps", "only the grid engine"),
        ("--algorithm bfs --check", "no heuristic to --check"),
        ("--explore adaptive --heuristic landmarks", "a walker in fog cannot have them"),
        ("--explore adaptive --trace t.csv", "makes many"),
        ("--weight 1,2", "these options make 2 searches"),
        ("--heuristic octile,landmark", "did you mean `landmarks`?"),
        ("--check --to 0,0", "the goal is blocked"),
        ("trap.txt", "several maps need --compare"),
    ] {
        with_mazes().refuses(&format!("path maze.txt {more}"), message);
    }
}

#[test]
fn a_seed_gives_the_same_map_and_never_replaces_another() {
    let shell = shell();
    shell.ok("generate rooms --size 20x9 --seed 4 --count 2 --out maps");
    assert_eq!(shell.ok("generate Rooms --size 20X9 --seed 5").out, shell.read("maps/rooms-5.map"));
    shell.refuses("generate rooms --seed 5 --out maps", "is there already");
    shell.refuses("generate maze --size 5000x5", "each from 1 to 4096");
}

#[test]
fn the_default_search_finds_a_cheap_road_and_a_named_heuristic_is_used_as_named() {
    let shell = shell();
    shell.write("road.csv", "1,1,1,1,1,1,1,1\n1,1,1,1,1,1,1,1\n0.1,0.1,0.1,0.1,0.1,0.1,0.1,0.1\n");
    let query = "path road.csv --legend numbers=cost --from 0,0 --to 7,0";
    for engine in ["grid", "pathfinding"] {
        let Finished { out, err, .. } = shell.ok(&format!("{query} --engine {engine}"));
        assert_eq!(numbers(&out, "cost"), [3.8]);
        assert!(!err.contains("admissible"), "{err}");
    }
    assert_eq!(column(&shell.ok(&format!("{query} --check")).out, "holds"), ["yes", "yes"]);
    assert_eq!(numbers(&shell.ok(&format!("{query} --heuristic octile")).out, "cost"), [7.0]);
}

#[test]
fn costs_are_not_rounded() {
    let shell = shell();
    shell.write("marsh.txt", "MMMMM").write("third.csv", "0.33,0.33,0.33").write("fine.csv", "1.2345,1.2345");
    let check =
        shell.ok("path marsh.txt --to 4,0 --cost marsh=0.33 --heuristic octile --weight 0.33 --check");
    assert_eq!(column(&check.out, "holds"), ["yes", "yes"]);
    let cost =
        |more| numbers(&shell.ok(&format!("path {more} --legend numbers=cost --from 0,0")).out, "cost");
    assert_eq!(cost("third.csv --to 2,0 --algorithm dijkstra --depth-limit 0.66001"), [0.66]);
    assert_eq!(cost("fine.csv --to 1,0"), [1.2345]);
}

#[test]
fn a_comparison_is_of_the_maps_own_task_or_says_what_it_is_of() {
    let shell = with_mazes().with_a_map();
    shell.write("dots.lay", "%%%%%%%\n%.   .%\n% %%% %\n%. P .%\n%%%%%%%\n");
    let queries =
        |more| column(&shell.ok(&format!("path {more} --compare --heuristic octile")).out, "queries");
    shell
        .write("aimless.txt", "S..\n")
        .refuses("path aimless.txt --compare", "there is a start but no goal; give --to X,Y");
    assert_eq!(queries("dots.lay"), ["1"]);
    assert_eq!(queries("dots.lay --to 1,1"), ["1"]);
    assert_eq!(queries("dots.lay --queries 3"), ["3"]);
    assert_eq!(queries("maze.txt"), ["1"]);
    assert!(shell.ok("path open.map --compare").err.contains("comparing on 200 random pairs of cells"));

    shell.write("set/a.map", shell.read("open.map"));
    shell.write("set/a.map.scen", "version 1\n0 a.map 24 10 0 0 5 0 5\n0 a.map 24 10 0 0 0 2 2\n");
    assert_eq!(queries("set"), ["2"]);
    assert_eq!(queries("set --queries 3"), ["3"]);
}

#[test]
fn a_maze_that_needs_a_corner_cut_says_so() {
    let shell = shell();
    let err = shell.write("corner.txt", "S#.\n#..\n..G\n").ok("path corner.txt").err;
    assert!(err.contains("as from 0,0 to 1,1, and a step may not cut a wall's corner"), "{err}");
    assert!(!err.contains("walled off"), "{err}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_chart_names_a_map_in_characters_that_svg_allows() {
    let shell = shell();
    shell.write("maps/a\u{ffff}<.txt", MAZE).ok("path maps --compare --by-map --svg chart.svg");
    let chart = shell.read("chart.svg");
    assert!(!chart.contains('\u{ffff}'));
    assert!(chart.contains("&lt;.txt"));
}

#[test]
fn a_formula_that_gives_no_distance_somewhere_on_the_map_is_refused() {
    let shell = shell();
    shell.write("long.txt", ".".repeat(60)).write("long.scen", "version 1\n0 long 60 1 0 0 59 0 59\n");
    let search = "path long.txt --heuristic 1/abs(47-dx)";
    for more in ["--from 0,0 --to 59,0", "--to 59,0 --check", "--compare", "--scen long.scen"] {
        shell.refuses(&format!("{search} {more}"), "long.txt: --heuristic: from ");
    }
    shell.ok(&format!("{search} --from 0,0 --to 30,0"));
}
