//! The lab in words: a step of a search, its result, and a cell.

use ecosphere_base::wording::count;
use ecosphere_search::grid::{Cell, Surface, Surfaces};
use ecosphere_search::search::{GoalSet, Journey, Node, Stage, Status, turning_points};

use super::picture::Picture;
use super::playback::{self, BEATS};
use super::setup::Setup;
use super::solver::PaneResult;

/// Of a path's turns, or the nodes that a step opens.
const MOST_NAMED: usize = 8;

/// What happens on a beat. On the last, that is the result.
pub(super) fn of_a_step(result: &PaneResult, beat: u32) -> String {
    if beat >= result.last_beat() {
        return of_the_result(result);
    }
    if let Some((journey, stage)) = result.walk(beat) {
        return of_a_walk(journey, stage).unwrap_or_default();
    }
    let moment = playback::moment(beat);
    let opened: Vec<String> = result.trace.just_opened(moment).map(|node| node.cell.to_string()).collect();
    let Some(Node { cell, left, f, g, h, .. }) = result.trace.current(moment) else {
        return format!("Only the start, {}, is open.", in_brief(opened));
    };
    match beat % BEATS {
        1 if left == GoalSet::NONE => {
            format!("Step {} closes {cell}: f {f:.2}, g {g:.2}, h {h:.2}.", moment.taken)
        }
        1 => format!("Step {} closes {cell} with {left} left: f {f:.2}, g {g:.2}, h {h:.2}.", moment.taken),
        2 if left == GoalSet::NONE => format!("{cell} is not the goal."),
        2 => format!("At {cell} it still needs {left}."),
        _ if opened.is_empty() => format!("From {cell} there is no new or cheaper way."),
        _ => format!("From {cell} it opens {}.", in_brief(opened)),
    }
}

fn of_a_walk(journey: &Journey, stage: Stage) -> Option<String> {
    let now = journey.footstep(stage)?;
    let Some(leg) = journey.leg(stage) else { return Some(format!("The walker is at {}.", now.walker)) };
    if leg.steps < stage.steps {
        return Some(format!(
            "In trial {} the walker is now at {}, and the goal at {}.",
            now.trial, now.walker, now.goal
        ));
    }
    let before = journey.leg(Stage { searches: stage.searches - 1, ..stage }).map_or(0, |leg| leg.expanded);
    let work = match leg.expanded - before {
        1 => "1 node".into(),
        nodes => format!("{} nodes", count(nodes)),
    };
    let learned = journey.learned(now.walker, stage).filter(|&cells| cells > 0.0);
    let lesson = learned
        .map(|cells| format!(" It knows that the goal is at least {cells:.2} away."))
        .unwrap_or_default();
    Some(format!("Search {}, from {}, expands {work}.{lesson}", count(stage.searches), now.walker))
}

fn of_the_result(result: &PaneResult) -> String {
    let trace = &result.trace;
    let work = count(trace.outcome.expanded);
    if let Err(why) = trace.outcome.length {
        return format!(
            "No path after {work} nodes: {}.",
            result.hidden_cause.clone().unwrap_or(why.to_string())
        );
    }
    let standing = match (result.excess(), result.saving()) {
        (Some(excess), _) => format!(", {excess:.2} more than the cheapest,"),
        (_, Some(saving)) => format!(", {saving:.2} less than any path of steps,"),
        _ => String::new(),
    };
    let turns: Vec<String> = turning_points(&trace.path).map(|cell| cell.to_string()).collect();
    let shape =
        if turns.is_empty() { "It is straight".into() } else { format!("It turns at {}", in_brief(turns)) };
    format!("A path of cost {:.2}{standing} after {work} nodes. {shape}.", trace.cost)
}

fn in_brief(mut cells: Vec<String>) -> String {
    if cells.len() > MOST_NAMED {
        let more = cells.split_off(MOST_NAMED).len();
        cells.push(format!("and {more} more"));
    }
    cells.join("; ")
}

/// A line for each thing that there is to say.
pub(super) fn of_a_cell(picture: &Picture, lab: &Setup, cell: Cell) -> Vec<String> {
    let state = match picture.status(cell) {
        _ if picture.is_in_fog(cell) => "in the fog".into(),
        _ if !picture.terrain.is_open(cell) => "blocked".into(),
        _ if picture.walk.is_some() => "seen".into(),
        Status::Unseen => "not seen".into(),
        Status::Open => "open".into(),
        Status::Closed(number) if picture.closings(cell) > 1 => {
            format!("closed {} times, last in step {number}", picture.closings(cell))
        }
        Status::Closed(number) => format!("closed in step {number}"),
        Status::ClosedAgain(number) => format!("reopened, and closed again in step {number}"),
    };
    let surface = match picture.terrain.surface(cell) {
        surface if surface != Surface::FLOOR && surface.ground().is_walkable() => format!(", {surface}"),
        _ => String::new(),
    };
    let mut lines = vec![format!("{cell}{surface}{}: {state}", marks_on(picture, lab, cell))];
    if let Some(Node { left, f, g, h, .. }) = picture.node(cell) {
        let left = if left == GoalSet::NONE { String::new() } else { format!(",  with {left} left") };
        lines.push(format!("f {f:.2},  g {g:.2},  h {h:.2}{left}"));
    }
    if let Some((estimate, truth)) = picture.estimate_and_truth(cell) {
        lines.push(format!("estimate {estimate:.2},  true distance {truth:.2}"));
    }
    if let Some(rise) = picture.rise(cell) {
        lines.push(format!("raised by {rise:.2}"));
    }
    if let Some(breach) = picture.broken_step(cell) {
        lines.push(breach.to_string());
    }
    lines
}

fn marks_on(picture: &Picture, lab: &Setup, cell: Cell) -> String {
    let goals = lab.question.goals();
    let result = picture.result();
    let landmarks = result.and_then(|result| result.search.landmarks.as_ref());
    let finished = result.filter(|result| picture.beat >= result.last_beat());
    match goals.iter().position(|&goal| goal == cell) {
        _ if cell == lab.question.ends[0] => ", the start".into(),
        Some(_) if goals.len() == 1 => ", the goal".into(),
        Some(place) => format!(", goal {}", place + 1),
        None if landmarks.is_some_and(|landmarks| landmarks.cells.contains(&cell)) => ", a landmark".into(),
        None if finished.is_some_and(|result| result.trace.path.contains(&cell)) => ", on the path".into(),
        None => String::new(),
    }
}
