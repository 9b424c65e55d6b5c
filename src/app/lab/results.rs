//! Under the panes: the playback controls, and a row of results for each pane.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Grid, Label, Panel, ProgressBar, RichText, ScrollArea, Slider, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_search::search::{NoPath, Work};

use super::solver::{Answer, Solver};
use super::state::Lab;
use crate::app::common::layout::Root;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

pub(super) fn show(mut root: ResMut<Root>, mut lab: ResMut<Lab>, mut solver: ResMut<Solver>) {
    if lab.solution.is_some() && root.ctx().current_pass_index() == 0 {
        let (last, is_a_walk) = (lab.last_beat(), lab.is_a_walk());
        lab.playback.advance(root.input(|input| input.stable_dt), last, is_a_walk);
    }
    let is_compact = root.is_compact;
    Panel::bottom("results").resizable(false).frame(theme::bar()).show(&mut root, |ui| {
        if solver.progress().is_some() || solver.is_cancelled() {
            progress(ui, &mut solver);
        } else {
            controls(ui, &mut lab, is_compact);
        }
        if !is_compact {
            table(ui, &lab);
        }
    });
}

pub(super) fn show_in_sheet(mut side: ResMut<Side>, lab: Res<Lab>) {
    side.scope(|ui| table(ui, &lab));
}

/// In place of the controls, while there is nothing for them to play.
fn progress(ui: &mut Ui, solver: &mut Solver) {
    ui.horizontal(|ui| {
        let progress = solver.progress();
        let button =
            Button::new(if progress.is_some() { "Cancel" } else { "Search" }).min_size(vec2(76.0, 26.0));
        if ui.add(button).clicked() {
            solver.set_cancelled(progress.is_some());
        }
        match progress {
            Some(share) => ui.add(ProgressBar::new(share).text("Searching…")),
            None => ui.label(theme::note("The search was cancelled.")),
        };
    });
}

fn controls(ui: &mut Ui, lab: &mut Lab, is_compact: bool) {
    let last = lab.last_beat();
    ui.horizontal(|ui| {
        let play =
            if lab.playback.is_playing { Button::new("⏸ Pause") } else { theme::primary("▶ Play") };
        if ui.add(play.min_size(vec2(76.0, 26.0))).on_hover_text("Space").clicked() {
            lab.toggle_play();
        }
        for (name, beats, key) in [("Back", -1, "Left arrow"), ("Step", 1, "Right arrow")] {
            if ui.button(name).on_hover_text(format!("One line of the pseudocode ({key})")).clicked() {
                lab.step(beats);
            }
        }
        ui.spacing_mut().slider_width = 70.0;
        if ui.available_width() > 320.0 {
            let (speed, help) = match lab.is_a_walk() {
                true => (&mut lab.playback.walking_speed, "Steps a second"),
                false => (&mut lab.playback.speed, "Expansions a second"),
            };
            let speed = Slider::new(speed, 0.5..=50_000.0).logarithmic(true).max_decimals(1).suffix("/s");
            ui.add(speed).on_hover_text(help);
        }
        if is_compact {
            let help = "One finger draws and does not pan";
            lab.editor.is_in_hand ^=
                ui.add(Button::new("Draw").selected(lab.editor.is_in_hand)).on_hover_text(help).clicked();
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 6.0).max(20.0);
        let mut beat = lab.playback.beat(last);
        let scrubber = ui.add(Slider::new(&mut beat, 0..=last).show_value(false).smart_aim(false));
        ui.ctx().accesskit_node_builder(scrubber.id, |node| node.set_label("progress"));
        if scrubber.changed() {
            lab.playback.seek(beat);
        }
    });
}

fn table(ui: &mut Ui, lab: &Lab) {
    ui.spacing_mut().interact_size.y = 16.0;
    let beat = lab.playback.beat(lab.last_beat());
    let is_costly = lab.question.terrain.has_costs();
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("results").spacing(vec2(18.0, 3.0)).min_col_width(10.0).max_col_width(300.0).show(
            ui,
            |ui| {
                let length = if is_costly { "Cost (length)" } else { "Length" };
                for name in
                    ["", "Search", "Admissible", length, "Excess", "Expanded", "Largest open set", "Depth"]
                {
                    ui.label(theme::note(name));
                }
                ui.end_row();
                for pane in 0..lab.question.panes.len() {
                    let (known, name) =
                        (lab.answer_for(pane).map(|it| row(it, beat, is_costly)), lab.title(pane));
                    for (text, is_warning) in [((pane + 1).to_string(), false), (name, false)]
                        .into_iter()
                        .chain(known.into_iter().flatten())
                    {
                        let text = RichText::new(text).size(13.0).color(if is_warning {
                            theme::ERROR
                        } else {
                            theme::TEXT
                        });
                        ui.add(Label::new(text).wrap());
                    }
                    ui.end_row();
                }
            },
        );
    });
}

/// Each cell's text, and whether it is bad news. A result shows only once the search has reached it.
fn row(answer @ Answer { trace, cheapest, .. }: &Answer, beat: u32, is_costly: bool) -> Vec<(String, bool)> {
    let (admissible, plain) = (admissibility(answer), |text: String| (text, false));
    if beat < answer.last_beat() {
        return vec![
            admissible,
            plain("…".into()),
            plain("…".into()),
            plain(wording::count(answer.expanded_by(beat))),
        ];
    }
    let cost = trace.cost;
    let found = |length: f64| {
        plain(if is_costly { format!("{cost:.2} ({length:.2})") } else { format!("{length:.2}") })
    };
    let (length, excess) = match (trace.outcome.length, *cheapest) {
        (Ok(length), Ok(best)) if cost > best + 1e-6 => {
            (found(length), (format!("+{:.2} ({:.1}%)", cost - best, 100.0 * (cost / best - 1.0)), true))
        }
        (Ok(length), _) => (found(length), plain("none".into())),
        (Err(NoPath::CostlyGround), _) => {
            return vec![plain(String::new()), ("it cannot search costly ground".into(), true)];
        }
        (Err(why), Ok(best)) => ((why.to_string(), true), plain(format!("missed one of {best:.2}"))),
        (Err(why), Err(_)) => ((why.to_string(), true), plain(String::new())),
    };
    let Work { largest_open_set, greatest_depth, reopened, searches } = trace.work;
    let aside = match (searches, reopened) {
        (2.., _) => format!(" in {} searches", wording::count(searches)),
        (_, 1..) => format!(" ({} reopened)", wording::count(reopened)),
        _ => String::new(),
    };
    let mut cells = vec![admissible, length, excess, plain(wording::count(trace.outcome.expanded) + &aside)];
    if searches > 0 {
        cells.extend([largest_open_set, greatest_depth].map(wording::count).map(plain));
    }
    cells
}

fn admissibility(Answer { search, is_admissible, check, .. }: &Answer) -> (String, bool) {
    let caveat = search.recipe.caveat(&search.terrain);
    if search.recipe.options.algorithm.goes_by_age() {
        return (caveat.unwrap_or("no estimate").into(), caveat.is_some());
    }
    let verdict = match (is_admissible, check.too_high) {
        (Some(true), _) => "yes",
        (Some(false), _) => return ("no".into(), true),
        (None, 0) => "on this map, yes",
        (None, 1) => return ("no: too high at 1 cell".into(), true),
        (None, cells) => return (format!("no: too high at {} cells", wording::count(cells)), true),
    };
    match caveat {
        Some(caveat) => (format!("{verdict}, but {caveat}"), true),
        None if check.inconsistent.is_some() => {
            (format!("{verdict}, but not consistent"), !search.recipe.options.reopens)
        }
        None => (verdict.into(), false),
    }
}
