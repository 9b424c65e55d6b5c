//! `mark`, on search functions.

use super::marking::column;
use super::*;

const BREADTH_FIRST: &str = "
def search(problem):
    paths = {problem.start: [problem.start]}
    queue = [problem.start]
    for cell in queue:
        if cell == problem.goal: return paths[cell]
        for to, _ in problem.neighbours(cell):
            if to not in paths:
                paths[to] = paths[cell] + [to]
                queue.append(to)
                if to == problem.goal: return paths[to] # early
";

const A_STAR: &str = "
import heapq
from ecosphere.mind import distance
def search(problem):
    limit = problem.limit or 1e9
    waiting = [(0, 0, 0, [problem.start])]
    closed = set()
    while waiting:
        _, _, g, path = heapq.heappop(waiting)
        if path[-1] == problem.goal: return path
        if path[-1] in closed: continue
        closed.add(path[-1])
        for to, cost in problem.neighbours(path[-1]):
            h = distance(to, problem.goal)
            if g + cost + h <= limit + 1e-9:
                heapq.heappush(waiting, (round(g + cost + h, 9), h, g + cost, path + [to]))
";

/// The tier and the remark.
fn marked(exercise: &str, code: &str) -> [String; 2] {
    let table = shell().write("ada.py", code).ok(&format!("mark {exercise} ada.py")).out;
    ["tier", "remark"].map(|name| column(&table, name).remove(0))
}

fn changed(code: &str, from: &str, to: &str) -> String {
    assert!(code.contains(from), "{from}");
    code.replace(from, to)
}

#[test]
fn each_tier_of_each_exercise_is_earned_by_the_search_that_it_is_meant_for() {
    let dijkstra = changed(A_STAR, "h = distance(to, problem.goal)", "h = 0");
    let euclidean =
        changed(A_STAR, "distance(to, problem.goal)", "__import__('math').dist(to, problem.goal)");
    let flooding = changed(BREADTH_FIRST, "return paths[to] # early", "pass");
    let flooding = changed(&flooding, "if cell == problem.goal: return paths[cell]", "pass")
        + "    return paths.get(problem.goal)";
    for (exercise, code, tier) in [
        ("breadth-first", BREADTH_FIRST.into(), "gold"),
        ("breadth-first", changed(BREADTH_FIRST, "return paths[to] # early", "pass"), "silver"),
        ("breadth-first", flooding, "bronze"),
        ("a-star", A_STAR.into(), "gold"),
        ("a-star", euclidean, "silver"),
        ("a-star", dijkstra.clone(), "bronze"),
        ("depth-limited", A_STAR.into(), "gold"),
        ("depth-limited", changed(A_STAR, "g + cost + h <= limit", "g + cost <= limit"), "silver"),
        ("depth-limited", dijkstra, "bronze"),
    ] {
        assert_eq!(marked(exercise, &code)[0], tier, "{exercise}\n{code}");
    }
}

#[test]
fn a_wrong_search_gets_a_counterexample() {
    let returning = |what: &str| format!("def search(problem):\n    return {what}");
    for (exercise, code, remark) in [
        (
            "a-star",
            BREADTH_FIRST.into(),
            "on map 1, from 0,2 to 6,2: its path costs 12.00, but this one costs 7.66: 0,2 > ",
        ),
        ("a-star", changed(A_STAR, "g + cost + h, 9", "g + cost + 3 * h, 9"), "but this one costs"),
        (
            "breadth-first",
            changed(BREADTH_FIRST, "for cell in queue:", "while queue and (cell := queue.pop()):"),
            "steps, but this one has",
        ),
        (
            "breadth-first",
            changed(BREADTH_FIRST, "if to not in paths", "if to != problem.goal"),
            "goes round in circles",
        ),
        ("depth-limited", changed(A_STAR, "problem.limit or 1e9", "1e9"), "and the limit is 24"),
        (
            "depth-limited",
            changed(A_STAR, "problem.limit or 1e9", "problem.limit - 3"),
            "it found no path, but this one costs",
        ),
        ("a-star", changed(A_STAR, "return path", "return path[::-1]"), "its path runs from 6,2 to 0,2"),
        (
            "a-star",
            changed(A_STAR, "while waiting", "while True"),
            "on map 2, from 0,0 to 6,2: ada.py, line 9: IndexError",
        ),
        ("a-star", returning("[problem.start, problem.goal]"), "is longer than one cell"),
        ("a-star", returning("[(x, 2) for x in range(7)]"), "it guessed the step from 0,2 to 1,2"),
        ("a-star", returning("problem.neighbours((3, 4))"), "3,4 is rock"),
        ("a-star", returning("7"), "a path is a list of cells"),
    ] {
        let [tier, told] = marked(exercise, &code);
        assert_eq!(tier, "none", "{code}");
        assert!(told.contains(remark), "{code}\n{told}");
    }
}

#[test]
fn a_class_gets_a_row_each_and_the_starter_earns_nothing() {
    let shell = shell();
    shell
        .write("class/ada.py", format!("{A_STAR}\nprint('hidden')"))
        .write("class/bo.py", "def search(problem)\n");
    shell.write("class/cy.py", shell.ok("exercise a-star --starter").out);
    let Finished { out, err, .. } = shell.ok("mark a-star class");
    assert_eq!(column(&out, "student"), ["ada", "bo", "cy"]);
    assert_eq!(column(&out, "tier"), ["gold", "unreadable", "none"]);
    assert_eq!(column(&out, "points"), ["3", "0", "0"]);
    assert!(column(&out, "remark")[1].contains("bo.py, line 1: SyntaxError"));
    assert_eq!(err, "1 gold, 0 silver, 0 bronze, 1 none, 1 unreadable\n");
    assert!(shell.ok("mark a-star class/ada.py").err.starts_with("hidden\n"));
}

#[test]
fn a_teacher_can_set_their_own_and_see_its_maps_but_the_lab_refuses_it() {
    let shell = shell();
    let own =
        "title = 'T'\ntask = \"Go.\\nimport os\"\nanswer = 'Code'\ntiers = [9, 6, 3]\n[[map]]\nrows = 'S..G'";
    shell.write("mine.toml", own).write("ada.py", A_STAR);
    assert_eq!(column(&shell.ok("mark mine.toml ada.py").out, "score"), ["3"]);
    assert!(shell.ok("exercise mine.toml --starter").out.starts_with("# Task: Go. import os\n"));
    assert!(shell.ok("exercise a-star --maps").out.starts_with("Map 1\n"));
    shell.refuses("lab mine.toml", "it asks for code, which the lab cannot run");
    shell.refuses("exercise a-star --link", "it has no link");
}

#[test]
fn an_exercise_that_asks_for_a_formula_runs_no_code() {
    let shell = shell();
    shell.write("ada.py", format!("open({:?}, 'w')\n{A_STAR}", shell.path("ran")));
    assert_eq!(column(&shell.ok("mark better-guess ada.py").out, "tier"), ["unreadable"]);
    assert!(!shell.path("ran").exists());
}
