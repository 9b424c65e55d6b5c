//! The arena's card: the catches so far, a replay's end, and how the player's mind did against the built-in ones.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Grid, ProgressBar, Rect, RichText, Sense, Ui, pos2, vec2};
use ecosphere_base::wording::{self, Named};
use ecosphere_experiment::league::{Score, Standing, Trial};
use ecosphere_sim::minds::arena::{self, Design, Land};
use ecosphere_sim::minds::{Mind, duel};

use crate::app::common::layout::{Edge, LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::Frame;
use crate::app::play::trying::Trying;

/// Points: the least room in which the lands' columns fit, and the width of a bar.
const ROOM_FOR_LANDS: f32 = 440.0;
const BAR_WIDTH: f32 = 90.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Right).run_if(in_state(Screen::World)));
}

fn show(mut root: ResMut<Root>, frame: Res<Frame>, mut trying: ResMut<Trying>) {
    let is_a_bench = arena::is_a_bench(&frame.scenario);
    if !is_a_bench && frame.replay_ends_at.is_none() {
        return;
    }
    let has_room_for_lands = root.card_room().x >= ROOM_FOR_LANDS;
    let place = root.float("arena", Align2::LEFT_TOP, |ui| {
        ui.horizontal(|ui| headline(ui, &frame, is_a_bench));
        if let Some(trial) = trying.trial.as_ref().filter(|_| is_a_bench) {
            standings(ui, trial, has_room_for_lands);
            if ui.horizontal(|ui| footer(ui, &frame, trial)).inner {
                trying.trial = None;
            }
        }
    });
    root.give_up(Edge::Top, place);
}

fn headline(ui: &mut Ui, frame: &Frame, is_a_bench: bool) {
    if is_a_bench {
        ui.label(RichText::new(wording::count(arena::catches(&frame.tallies))).size(22.0).color(theme::GOLD));
        ui.label(format!("caught in {}", frame.clock(frame.tick)));
    }
    if let Some(end) = frame.replay_ends_at {
        ui.label(theme::note(format!("A replay, until {}", frame.clock(end))));
    }
}

fn standings(ui: &mut Ui, trial: &Trial, has_room_for_lands: bool) {
    if let Some(error) = &trial.error {
        theme::error_label(ui, error);
    }
    if trial.seeds_played() == 0 {
        return;
    }
    let lands = if has_room_for_lands { Land::ALL } else { &[] };
    let standings = trial.standings();
    let scale = standings.iter().map(|(_, standing)| 1.15 * standing.overall.value).fold(1.6, f64::max);
    Grid::new("standings").spacing(vec2(10.0, 0.0)).min_col_width(30.0).show(ui, |ui| {
        for heading in ["Mind", "Score", ""].into_iter().chain(lands.iter().map(|land| land.name())) {
            ui.label(theme::note(wording::title(heading)));
        }
        ui.end_row();
        for (mind, Standing { overall, by_land, .. }) in &standings {
            let colour = if mind.is_none() { theme::GOLD } else { theme::TEXT };
            let name = ui.label(RichText::new(mind.map_or("Yours", Mind::title)).color(colour));
            name.on_hover_text(mind.map_or("The mind that you built", Mind::sentence));
            ui.label(RichText::new(format!("{:.2}", overall.value)).color(colour));
            bar(ui, *overall, scale, colour);
            for score in &by_land[..lands.len()] {
                ui.label(theme::note(format!("{:.2}", score.value)));
            }
            ui.end_row();
        }
    });
    if let Some((_, own)) = standings.iter().find(|(mind, _)| mind.is_none()) {
        ui.label(RichText::new(verdict(own.overall)).size(13.0));
    }
}

/// A dot at the score, on a bar that spans its 95% interval, and a line at octile's.
fn bar(ui: &mut Ui, Score { value, low, high }: Score, scale: f64, colour: Color32) {
    let (track, response) = ui.allocate_exact_size(vec2(BAR_WIDTH, 20.0), Sense::hover());
    let place =
        |score: f64| pos2(track.left() + track.width() * (score / scale).min(1.0) as f32, track.center().y);
    ui.painter().vline(place(1.0).x, track.y_range(), (1.0, theme::MUTED));
    ui.painter().rect_filled(
        Rect::from_min_max(place(low), place(high)).expand(3.0),
        3,
        theme::fade(colour, 0.25),
    );
    ui.painter().circle_filled(place(value), 4.0, colour);
    response.on_hover_text(format!("Its 95% interval is {low:.2} to {high:.2}. Octile has 1."));
}

fn verdict(score: Score) -> String {
    let percent = 100.0 * (score.value - 1.0).abs();
    if score.is_clearly_better() {
        format!("Yours catches {percent:.0}% more than octile.")
    } else if score.is_clearly_worse() {
        format!("Yours catches {percent:.0}% less than octile.")
    } else {
        "Luck could explain any gap to octile.".into()
    }
}

/// Returns whether the player has done with the trial.
fn footer(ui: &mut Ui, frame: &Frame, trial: &Trial) -> bool {
    let is_dropped = ui.button(if trial.progress().is_some() { "Cancel" } else { "Clear" }).clicked();
    let is_on_show = |(_, kind)| Design::of(&frame.scenario, kind) == trial.design;
    match trial.progress() {
        Some(progress) => _ = ui.add(ProgressBar::new(progress).desired_width(140.0).desired_height(8.0)),
        None if !duel::hunters(&frame.scenario).into_iter().any(is_on_show) => {
            ui.label(theme::note("You have changed the mind since.").color(theme::GOLD));
        }
        None => _ = ui.label(theme::note(format!("{} seeds on each land", Trial::SEEDS))),
    }
    is_dropped
}
