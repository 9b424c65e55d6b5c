//! `path` with several goals, at any angle, and learning as it walks.

use super::studying::column;
use super::*;

const DOTS: &str = "%%%%%%%\n%. P .%\n% %%% %\n%.    %\n%%%%%%%\n";

#[test]
fn the_dots_of_a_maze_or_several_goals_give_the_cheapest_walk_through_them_all() {
    let shell = shell();
    shell.write("dots.lay", DOTS);
    let walk = shell.ok("path dots.lay --neighbours 4 --trace steps.csv");
    assert_eq!(rows(&walk.out)[0][..5], ["3", "1", "1", "3", "8.000000"]);
    assert!(walk.err.contains("`.` marks 3 goals"), "{}", walk.err);
    assert!(walk.err.contains("5,1 1,1 1,3"), "{}", walk.err);
    assert_eq!(column(&shell.read("steps.csv"), "goals_left")[0], "1 2 3");

    assert_eq!(
        rows(&shell.ok("path dots.lay --to 5,3 --to 4,1 --to 4,1").out)[0][2..5],
        ["5", "3", "4.000000"]
    );
    let check = shell.ok("path dots.lay --heuristic farthest+tree --check").out;
    assert_eq!(column(&check, "holds"), ["no", "no"]);
    let table = shell.ok("path dots.lay --compare --algorithm astar,greedy --heuristic auto").out;
    assert_eq!(column(&table, "setting")[1], "Greedy tour, to the nearest goal first");
    shell.refuses("path dots.lay --engine jps", "only the grid engine can visit several goals");
    shell.refuses("path dots.lay --to 1,1 --heuristic nearest", "there is only one goal");
}

#[test]
fn too_many_dots_are_refused_and_a_greedy_tour_says_what_it_is() {
    let shell = shell();
    shell.write("many.lay", format!("%P{}%\n", ".".repeat(30)));
    shell.refuses("path many.lay", "at most 18 goals, and this has 30");
    let greedy = shell.ok("path many.lay --algorithm greedy");
    assert_eq!(rows(&greedy.out)[0][4], "30.000000");
    assert!(greedy.err.contains("may not be the shortest"), "{}", greedy.err);
}

#[test]
fn theta_writes_turning_points_and_stands_in_one_table_with_steps_and_smoothing() {
    let shell = shell();
    shell.write("field.txt", "S....\n.....\n.....\n....G\n");
    assert_eq!(rows(&shell.ok("path field.txt --algorithm theta --cells path.csv").out)[0][4], "5.000000");
    assert_eq!(shell.read("path.csv"), "x,y\n0,0\n4,3\n");
    let table =
        shell.ok("path field.txt --compare --algorithm astar,theta --smooth=both --heuristic auto").out;
    assert_eq!(column(&table, "mean_length"), ["5.2426", "5.0000", "5.0000", "5.0000"]);
    assert_eq!(column(&table, "excess_percent")[..2], ["0.000", "-4.628"]);
}

#[test]
fn corners_can_be_cut_and_a_query_with_no_path_is_counted() {
    let shell = shell();
    shell.write("gap.txt", "S#\n#G\n");
    let table = shell.ok("path gap.txt --compare --corners avoid,cut --heuristic octile").out;
    assert_eq!(column(&table, "no_path"), ["1", "0"]);
    assert_eq!(column(&table, "mean_length"), ["", "1.4142"]);
}

#[test]
fn lrta_learns_over_trials_and_catches_a_goal_that_moves() {
    let shell = shell();
    shell.write("trap.txt", "......\n.###..\n.S.#G.\n.###..\n");
    let length = |flags: &str| -> f64 {
        rows(&shell.ok(&format!("path trap.txt --neighbours 4 --explore lrta {flags}")).out)[0][4]
            .parse()
            .unwrap()
    };
    assert!(length("") > 9.0);
    assert_eq!(length("--trials 50"), 9.0);
    assert_ne!(rows(&shell.ok("path trap.txt --explore lrta --goal-moves flees").out)[0][2..4], ["4", "2"]);
    shell.refuses("path trap.txt --trials 3", "--explore");
}
