//! Beside the map: the pseudocode with its current line lit, and the top of the open set.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Grid, Label, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use ecosphere_search::search::{Algorithm, Engine, Moment, NoPath, Node, Options};

use super::playback;
use super::playback::BEATS;
use super::solver::Answer;
use super::state::Lab;
use crate::app::common::layout::Root;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

const LISTED: usize = 9;

/// The top of the open set, kept while its solution, pane and moment stay the same.
#[derive(Default)]
pub(super) struct OpenList {
    made_from: Option<(u64, usize, Moment)>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Begin,
    Loop,
    Budget,
    Take,
    Test,
    Spread,
    Fail,
}

pub(super) fn show(mut root: ResMut<Root>, lab: Res<Lab>, mut open_list: Local<OpenList>) {
    if root.available_width() > 480.0 && !root.is_compact {
        let panel = Panel::right("steps").resizable(false).exact_size(216.0).frame(theme::bar());
        panel.show(&mut root, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show(ui, |ui| contents(ui, &lab, &mut open_list));
        });
    }
}

pub(super) fn show_in_sheet(mut side: ResMut<Side>, lab: Res<Lab>, mut open_list: Local<OpenList>) {
    side.collapsing("Pseudocode and open set", |ui| contents(ui, &lab, &mut open_list));
}

fn contents(ui: &mut Ui, lab: &Lab, open_list: &mut OpenList) {
    let Some(solution) = lab.solution_for(lab.focused) else {
        return;
    };
    let (answer, options) = (&solution.panes[lab.focused], solution.question.panes[lab.focused].options);
    let beat = lab.playback.beat(answer.last_beat());
    let made_from = (solution.number, lab.focused, playback::moment(beat));
    if open_list.made_from != Some(made_from) {
        *open_list =
            OpenList { made_from: Some(made_from), nodes: answer.trace.open_set(made_from.2, LISTED) };
    }
    pseudocode(ui, &options, answer.trace.has_steps().then(|| current_line(answer, beat)));
    ui.separator();
    if options.engine == Engine::Pathfinding {
        ui.label(theme::note("The crate does not show its steps, only its result."));
    } else {
        open_set(ui, answer.trace.current(made_from.2), &open_list.nodes);
    }
}

fn current_line(answer: &Answer, beat: u32) -> Line {
    match answer.trace.outcome.length {
        Err(NoPath::Budget) if beat == answer.last_beat() => Line::Budget,
        Err(_) if beat == answer.last_beat() => Line::Fail,
        _ if beat == 0 => Line::Begin,
        _ => [Line::Spread, Line::Take, Line::Test][(beat % BEATS) as usize],
    }
}

fn pseudocode(ui: &mut Ui, options: &Options, lit: Option<Line>) {
    let f = match options.algorithm {
        Algorithm::Dijkstra => "g",
        Algorithm::Greedy => "h",
        _ => "g + h",
    };
    let successor = if options.engine == Engine::Jps { "jump point" } else { "neighbour" };
    let limit = if options.depth_limit.is_some() { "    if too dear: skip it\n" } else { "" };
    let lines = [
        (Line::Begin, "open the start, g = 0".to_owned()),
        (Line::Loop, "while any node is open:".into()),
        (Line::Budget, "  if over budget: give up".into()),
        (Line::Take, format!("  close the node with\n    the lowest f = {f}")),
        (Line::Test, "  if it is the goal: done".into()),
        (
            Line::Spread,
            format!(
                "  for each {successor}:\n    if closed: skip it\n{limit}    if new or cheaper:\n      set g, parent; open"
            ),
        ),
        (Line::Fail, "there is no path".into()),
    ];
    ui.spacing_mut().item_spacing.y = 0.0;
    for (line, text) in
        lines.into_iter().filter(|(line, _)| *line != Line::Budget || options.max_expansions.is_some())
    {
        let (fill, colour) =
            if lit == Some(line) { (theme::GOLD, theme::INK) } else { (theme::PANEL, theme::TEXT) };
        Frame::new().fill(fill).corner_radius(4).inner_margin(Margin::symmetric(4, 1)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(RichText::new(text).monospace().size(11.5).color(colour)).extend());
        });
    }
    ui.add_space(4.0);
}

fn open_set(ui: &mut Ui, current: Option<Node>, nodes: &[Node]) {
    ui.spacing_mut().interact_size.y = 15.0;
    ui.add_space(4.0);
    ui.label(theme::note("Current node, then the open set"));
    Grid::new("open set").spacing(vec2(6.0, 1.0)).min_col_width(42.0).show(ui, |ui| {
        ["cell", "f", "g", "h"].into_iter().for_each(|name| drop(ui.label(theme::note(name))));
        ui.end_row();
        let rows = current
            .iter()
            .map(|node| (node, theme::GOLD))
            .chain(nodes.iter().map(|node| (node, theme::TEXT)));
        for (&Node { cell, f, g, h, .. }, colour) in rows {
            for text in [cell.to_string(), format!("{f:.2}"), format!("{g:.2}"), format!("{h:.2}")] {
                ui.label(RichText::new(text).size(12.5).color(colour));
            }
            ui.end_row();
        }
    });
}
