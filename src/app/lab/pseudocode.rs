//! Each algorithm's pseudocode, with its current line lit.

use bevy_egui::egui::{Frame, Label, Margin, RichText, Ui};
use ecosphere_search::lab::Recipe;
use ecosphere_search::search::{Algorithm, Engine, Exploring, NoPath, Options};

use super::playback::BEATS;
use super::solver::PaneResult;
use crate::app::common::theme;

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Begin,
    Loop,
    Budget,
    Take,
    Test,
    Spread,
    Fail,
    Plan,
    Walk,
}

pub(super) fn show(ui: &mut Ui, result: &PaneResult, beat: u32) {
    let Recipe { options, exploring, .. } = result.search.recipe;
    let lit = current_line(result, beat);
    let is_a_tour = result.search.goals.is_some();
    let lines = match exploring {
        None if is_a_tour && options.algorithm == Algorithm::Greedy => {
            vec![(Line::Loop, "while a goal is left:\n  go to the nearest".into())]
        }
        Some(Exploring::Lrta) => of_lrta(),
        Some(exploring) => of_a_walker(exploring),
        None if options.algorithm.goes_by_age() => queue_or_stack(&options, is_a_tour),
        None => best_first(&options, is_a_tour),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let has_budget = options.max_expansions.is_some() || lit == Some(Line::Budget);
    for (line, text) in lines.into_iter().filter(|(line, _)| *line != Line::Budget || has_budget) {
        let (fill, colour) =
            if lit == Some(line) { (theme::GOLD, theme::INK) } else { (theme::PANEL, theme::TEXT) };
        Frame::new().fill(fill).corner_radius(4).inner_margin(Margin::symmetric(4, 1)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(RichText::new(text).monospace().size(11.5).color(colour)).extend());
        });
    }
    ui.add_space(4.0);
}

fn current_line(result: &PaneResult, beat: u32) -> Option<Line> {
    Some(match (result.trace.outcome.length, result.walk(beat)) {
        (_, None) if !result.trace.has_steps() => return None,
        (Err(NoPath::Budget), _) if beat == result.last_beat() => Line::Budget,
        (Err(_), _) if beat == result.last_beat() => Line::Fail,
        _ if beat == 0 => Line::Begin,
        (_, Some((journey, stage))) if journey.leg(stage)?.steps == stage.steps => Line::Plan,
        (_, Some(_)) => Line::Walk,
        _ => [Line::Spread, Line::Take, Line::Test][(beat % BEATS) as usize],
    })
}

const BUDGET: &str = "  if over budget: give up";

fn goal_test(is_a_tour: bool) -> String {
    if is_a_tour { "  if no goal is left: done" } else { "  if it is the goal: done" }.into()
}

fn limit(options: &Options) -> &'static str {
    if options.depth_limit.is_some() { "    if too dear: skip it\n" } else { "" }
}

fn best_first(options: &Options, is_a_tour: bool) -> Vec<(Line, String)> {
    let f = match options.algorithm {
        Algorithm::Dijkstra => "g",
        Algorithm::Greedy => "h",
        _ => "g + h",
    };
    let successor = if options.engine == Engine::Jps { "jump point" } else { "neighbour" };
    let (skip, even) =
        if options.reopens { ("", "\n      it, even if closed") } else { ("    if closed: skip it\n", "") };
    let shortcut = match options.algorithm {
        Algorithm::Theta => "    if our parent sees it:\n      go from there\n",
        _ if is_a_tour => "    cross off its goal\n",
        _ => "",
    };
    let (before, after) = if is_a_tour { (shortcut, "") } else { ("", shortcut) };
    let skip = format!("{before}{skip}{after}");
    let relax = format!("    if new or cheaper:\n      set g, parent; open{even}");
    vec![
        (Line::Begin, "open the start, g = 0".into()),
        (Line::Loop, "while any node is open:".into()),
        (Line::Budget, BUDGET.into()),
        (Line::Take, format!("  close the node with\n    the lowest f = {f}")),
        (Line::Test, goal_test(is_a_tour)),
        (Line::Spread, format!("  for each {successor}:\n{skip}{}{relax}", limit(options))),
        (Line::Fail, "there is no path".into()),
    ]
}

fn queue_or_stack(options: &Options, is_a_tour: bool) -> Vec<(Line, String)> {
    let [store, end, skipped, add] = match options.algorithm {
        Algorithm::BreadthFirst => ["queue", "front", "seen", "put it at the back"],
        _ => ["stack", "top", "closed", "put it on top"],
    };
    let skip = format!("    if {skipped}: skip it\n{}", limit(options));
    vec![
        (Line::Begin, format!("{store} = [start]")),
        (Line::Loop, format!("while the {store} has any:")),
        (Line::Budget, BUDGET.into()),
        (Line::Take, format!("  close the {end} node")),
        (Line::Test, goal_test(is_a_tour)),
        (Line::Spread, format!("  for each neighbour:\n{skip}    set its parent\n    {add}")),
        (Line::Fail, "there is no path".into()),
    ]
}

fn of_a_walker(exploring: Exploring) -> Vec<(Line, String)> {
    let plan = match exploring {
        Exploring::Repeated | Exploring::Lrta => "  A* from here to the goal",
        Exploring::Backward => "  A* from the goal to here",
        Exploring::Adaptive => "  A* from here to the goal\n  for each closed node:\n    h = g(goal) - g",
    };
    let lines = [
        (Line::Begin, "look around; take what\n  is unseen to be open"),
        (Line::Loop, "until at the goal:"),
        (Line::Budget, BUDGET),
        (Line::Plan, plan),
        (Line::Fail, "  if no path: give up"),
        (Line::Walk, "  while the way is clear:\n    take a step\n    look around"),
    ];
    lines.map(|(line, text)| (line, text.into())).into()
}

fn of_lrta() -> Vec<(Line, String)> {
    let lines = [
        (Line::Begin, "for each trial:"),
        (Line::Loop, "  until at the goal:"),
        (Line::Budget, "    if over budget: stop"),
        (Line::Plan, "    f = step + h, for\n      each neighbour\n    raise h(here) to the\n      lowest f"),
        (Line::Walk, "    step to that one"),
        (Line::Fail, "there is no path"),
    ];
    lines.map(|(line, text)| (line, text.into())).into()
}
