//! Under the panes: the playback controls, over the table of results.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Panel, ProgressBar, Slider, Ui, vec2};

use super::brush::Brush;
use super::picture::Picture;
use super::playback::Playback;
use super::solver::Solver;
use super::state::Lab;
use super::viewing::Viewing;
use super::{cursor, narration, table};
use crate::app::common::layout::Root;
use crate::app::common::number::NumberField;
use crate::app::common::side_panel::Side;
use crate::app::common::{focus, theme};

pub(super) fn show(
    mut root: ResMut<Root>,
    lab: Res<Lab>,
    mut solver: ResMut<Solver>,
    mut playback: ResMut<Playback>,
    mut brush: ResMut<Brush>,
    viewing: Res<Viewing>,
) {
    let last = solver.last_beat(&lab);
    if solver.solution(&lab).is_some() && root.ctx().current_pass_index() == 0 {
        playback.advance(root.input(|input| input.stable_dt), last, lab.is_a_walk());
    }
    let is_compact = root.is_compact;
    Panel::bottom("results").resizable(false).frame(theme::bar()).show(&mut root, |ui| {
        ui.horizontal(|ui| {
            if solver.progress().is_some() || solver.is_cancelled() {
                progress(ui, &mut solver);
                return;
            }
            buttons(ui, &mut playback, last);
            if ui.available_width() > 320.0 {
                speed(ui, &mut playback, lab.is_a_walk());
            }
            if is_compact {
                let draw = ui.add(Button::new("Draw").selected(brush.is_in_hand));
                brush.is_in_hand ^= draw.on_hover_text("One finger draws and does not pan").clicked();
            }
            scrubber(ui, &mut playback, last);
        });
        narrate(ui, &lab, &solver, &playback, &viewing, is_compact);
        if !is_compact {
            table::show(ui, &lab, &solver, &playback);
        }
    });
}

/// One line on the chosen pane's step and, while a pane has the focus, one on the cursor's cell.
fn narrate(
    ui: &mut Ui,
    lab: &Lab,
    solver: &Solver,
    playback: &Playback,
    viewing: &Viewing,
    is_compact: bool,
) {
    let step = match solver.result_for(lab, lab.focused) {
        // A screen reader could not keep up.
        Some(_) if playback.is_playing => "Playing.".into(),
        Some(result) => narration::of_a_step(result, playback.beat(result.last_beat())),
        None => lab.fault(lab.focused).unwrap_or_default(),
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    focus::announce(ui, &step, !is_compact);
    if viewing.shows_cursor && lab.question.terrain.size().contains(viewing.cursor) {
        let picture = Picture::of(lab.focused, lab, solver, playback, viewing);
        focus::announce(ui, &narration::of_a_cell(&picture, lab, viewing.cursor).join(". "), true);
        ui.label(theme::note(cursor::KEYS));
    }
}

pub(super) fn show_in_sheet(
    mut side: ResMut<Side>,
    lab: Res<Lab>,
    solver: Res<Solver>,
    playback: Res<Playback>,
) {
    side.scope(|ui| table::show(ui, &lab, &solver, &playback));
}

/// In place of the controls, while there is nothing for them to play.
fn progress(ui: &mut Ui, solver: &mut Solver) {
    let progress = solver.progress();
    let button = Button::new(if progress.is_some() { "Cancel" } else { "Search" }).min_size(vec2(76.0, 26.0));
    if ui.add(button).clicked() {
        solver.set_cancelled(progress.is_some());
    }
    match progress {
        Some(share) => ui.add(ProgressBar::new(share).text("Searching…")),
        None => ui.label(theme::note("The search was cancelled.")),
    };
}

fn buttons(ui: &mut Ui, playback: &mut Playback, last: u32) {
    let play = if playback.is_playing { Button::new("⏸ Pause") } else { theme::primary("▶ Play") };
    if ui.add(play.min_size(vec2(76.0, 26.0))).on_hover_text("Space").clicked() {
        playback.toggle(last);
    }
    for (name, beats, key) in [("Back", -1, "Left arrow"), ("Step", 1, "Right arrow")] {
        if ui.button(name).on_hover_text(format!("One line of the pseudocode ({key})")).clicked() {
            playback.step(beats, last);
        }
    }
}

fn speed(ui: &mut Ui, playback: &mut Playback, is_a_walk: bool) {
    let speed = if is_a_walk { &mut playback.walking_speed } else { &mut playback.speed };
    ui.spacing_mut().slider_width = 70.0;
    let field = NumberField::new("speed", speed, 0.1..=1e6).slider(0.5..=50_000.0).logarithmic().step(0.5);
    ui.add(field.suffix("/s")).on_hover_text(if is_a_walk {
        "Steps a second"
    } else {
        "Expansions a second"
    });
}

fn scrubber(ui: &mut Ui, playback: &mut Playback, last: u32) {
    ui.spacing_mut().slider_width = (ui.available_width() - 6.0).max(20.0);
    let mut beat = playback.beat(last);
    let scrubber = ui.add(Slider::new(&mut beat, 0..=last).show_value(false).smart_aim(false));
    ui.ctx().accesskit_node_builder(scrubber.id, |node| node.set_label("progress"));
    if scrubber.changed() {
        playback.seek(beat);
    }
}
