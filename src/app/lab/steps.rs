//! Beside the maps or under them: the pseudocode with its current line lit, and the top of the open set.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Grid, Panel, RichText, ScrollArea, Ui, vec2};
use ecosphere_base::wording::count;
use ecosphere_search::search::{Algorithm, Engine, Exploring, Journey, Moment, Node, Stage};

use super::playback::{self, Playback};
use super::solver::Solver;
use super::state::Lab;
use super::{board, pseudocode};
use crate::app::common::layout::Root;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

const LISTED: usize = 8;
/// Points that it takes beside the maps, and under them.
const WIDTH: f32 = 216.0;
const HEIGHT: f32 = 200.0;

/// The top of the open set, kept while its solution and moment stay the same.
#[derive(Default)]
pub(super) struct OpenList {
    made_from: Option<(u64, Moment)>,
    nodes: Vec<Node>,
}

#[derive(SystemParam)]
pub(super) struct Steps<'w, 's> {
    lab: Res<'w, Lab>,
    solver: Res<'w, Solver>,
    playback: Res<'w, Playback>,
    /// By pane.
    open_lists: Local<'s, Vec<OpenList>>,
}

/// It goes wherever that leaves the maps larger.
pub(super) fn show(mut root: ResMut<Root>, mut steps: Steps) {
    let room = root.available_size();
    if room.x <= 480.0 || root.is_compact {
        return;
    }
    let question = &steps.lab.question;
    let zoom_in = |room| board::best_grid(room, question.panes.len(), question.terrain.size()).1;
    if zoom_in(room - vec2(0.0, HEIGHT)) > zoom_in(room - vec2(WIDTH, 0.0)) {
        let panel = Panel::bottom("steps below").resizable(false).exact_size(HEIGHT).frame(theme::bar());
        panel.show(&mut root, |ui| scrolling(ui, |ui| steps.side_by_side(ui)));
    } else {
        let panel = Panel::right("steps").resizable(false).exact_size(WIDTH).frame(theme::bar());
        panel.show(&mut root, |ui| scrolling(ui, |ui| steps.one_over_the_other(ui)));
    }
}

pub(super) fn show_in_sheet(mut side: ResMut<Side>, mut steps: Steps) {
    side.collapsing("Pseudocode and open set", |ui| steps.one_over_the_other(ui));
}

fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
}

impl Steps<'_, '_> {
    fn one_over_the_other(&mut self, ui: &mut Ui) {
        self.pseudocode(ui, self.lab.focused);
        ui.separator();
        nodes(ui, self, self.lab.focused);
    }

    /// Those of every pane, if there is room.
    fn side_by_side(&mut self, ui: &mut Ui) {
        let all = 0..self.lab.question.panes.len();
        let has_room = ui.available_width() >= 2.0 * WIDTH * all.len() as f32;
        let panes = if has_room { all } else { self.lab.focused..self.lab.focused + 1 };
        ui.columns(2 * panes.len(), |columns| {
            for (pane, pair) in panes.zip(columns.chunks_mut(2)) {
                self.pseudocode(&mut pair[0], pane);
                pair[1].push_id(pane, |ui| nodes(ui, self, pane));
            }
        });
    }

    fn pseudocode(&self, ui: &mut Ui, pane: usize) {
        if let Some(result) = self.solver.result_for(&self.lab, pane) {
            pseudocode::show(ui, result, self.playback.beat(result.last_beat()));
        }
    }
}

fn nodes(ui: &mut Ui, Steps { lab, solver, playback, open_lists }: &mut Steps, pane: usize) {
    let Some(solution) = solver.solution_for(lab, pane) else { return };
    let result = &solution.panes[pane];
    open_lists.resize_with(lab.question.panes.len(), OpenList::default);
    let open_list = &mut open_lists[pane];
    let options = result.search.recipe.options;
    let beat = playback.beat(result.last_beat());
    let moment = playback::moment(beat);
    let made_from = Some((solution.number, moment));
    if open_list.made_from != made_from {
        *open_list = OpenList { made_from, nodes: result.trace.open_set(moment, LISTED) };
    }
    if options.engine == Engine::Pathfinding {
        ui.label(theme::note("The crate does not show its steps, only its result."));
    } else if let Some((journey, stage)) = result.walk(beat) {
        if result.search.recipe.exploring == Some(Exploring::Lrta) {
            latest_trials(ui, journey, stage);
        } else {
            latest_searches(ui, journey, stage);
        }
    } else if result.search.goals.is_some() && options.algorithm == Algorithm::Greedy {
        ui.label(theme::note("A greedy tour is a search for each goal, and shows only its result."));
    } else if result.search.goals.is_some() {
        open_states(ui, result.trace.current(moment), &open_list.nodes);
    } else {
        open_set(ui, options.algorithm, result.trace.current(moment), &open_list.nodes);
    }
}

fn open_set(ui: &mut Ui, algorithm: Algorithm, current: Option<Node>, nodes: &[Node]) {
    let (store, columns): (_, &[&str]) = match algorithm {
        Algorithm::BreadthFirst => ("queue", &["cell", "g"]),
        Algorithm::DepthFirst => ("stack", &["cell", "g"]),
        _ => ("open set", &["cell", "f", "g", "h"]),
    };
    // Where there is no estimate, f is g.
    let row = |&Node { cell, f, g, h, .. }: &Node| {
        [cell.to_string(), format!("{f:.2}"), format!("{g:.2}"), format!("{h:.2}")]
    };
    let rows = current.iter().chain(nodes).map(row);
    list(ui, &format!("Current node, then the {store}"), columns, current.is_some(), rows);
}

fn open_states(ui: &mut Ui, current: Option<Node>, nodes: &[Node]) {
    const MOST_NAMED: u32 = 4;
    let row = |&Node { cell, left, f, g, .. }: &Node| {
        let left =
            if left.count() <= MOST_NAMED { left.numbers().join(" ") } else { format!("({})", left.count()) };
        [cell.to_string(), left, format!("{f:.1}"), format!("{g:.1}")]
    };
    let rows = current.iter().chain(nodes).map(row);
    list(ui, "Current state, then the open set", &["cell", "goals left", "f", "g"], current.is_some(), rows);
}

fn latest_trials(ui: &mut Ui, journey: &Journey, stage: Stage) {
    let trials = journey.trials(stage).into_iter().rev().take(LISTED);
    let rows = trials.map(|steps| [count(steps[0].trial), count(steps.len() as u64 - 1)]);
    list(ui, "Its trials, the latest first", &["trial", "steps"], true, rows);
}

fn latest_searches(ui: &mut Ui, journey: &Journey, stage: Stage) {
    let row = |place: usize| {
        let leg = &journey.legs[place];
        let before = journey.legs[..place].last().map_or(0, |leg| leg.expanded);
        [(place + 1).to_string(), count(leg.steps), count(leg.expanded - before)]
    };
    let rows = (0..stage.searches as usize).rev().take(LISTED).map(row);
    list(ui, "Its searches, the latest first", &["search", "at step", "expanded"], true, rows);
}

fn list<const N: usize>(
    ui: &mut Ui,
    title: &str,
    columns: &[&str],
    is_first_lit: bool,
    rows: impl Iterator<Item = [String; N]>,
) {
    ui.spacing_mut().interact_size.y = 15.0;
    ui.add_space(4.0);
    ui.label(theme::note(title));
    Grid::new(title).spacing(vec2(6.0, 1.0)).min_col_width(42.0).show(ui, |ui| {
        for &name in columns {
            ui.label(theme::note(name));
        }
        ui.end_row();
        for (place, row) in rows.enumerate() {
            let colour = if place == 0 && is_first_lit { theme::GOLD } else { theme::TEXT };
            for text in row.into_iter().take(columns.len()) {
                ui.label(RichText::new(text).size(12.5).color(colour));
            }
            ui.end_row();
        }
    });
}
