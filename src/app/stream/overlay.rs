//! A stream's clean view. It is laid out for 720p and scaled to the window, in type that is large and
//! on solid cards, so that it survives video compression.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{
    Align, Align2, Color32, Grid, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use ecosphere_base::wording;
use ecosphere_sim::model::{Role, Species};
use ecosphere_stream::show::{ShowStatus, Standing, Vote};
use web_time::Instant;

use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::Frame;

/// Points.
const HEIGHT: f32 = 720.0;

pub(super) fn plugin(app: &mut App) {
    let cards = (
        (scale_to_window, show).chain().run_if(in_state(Screen::Stream)),
        // It also shows beside the controls, since the vote goes on.
        show_vote.run_if(not(in_state(Screen::Lab))),
    );
    app.add_systems(LayOut, cards.in_set(Place::Cards));
}

fn scale_to_window(root: Res<Root>) {
    let context = root.ctx();
    let zoom = (context.zoom_factor() * root.max_rect().height() / HEIGHT).clamp(0.25, 12.0);
    if (zoom / context.zoom_factor() - 1.0).abs() > 0.005 {
        context.set_zoom_factor(zoom);
    }
}

fn show(root: Res<Root>, shown: Shown) {
    let Some(status) = &shown.frame.show else { return };
    root.float("census", Align2::LEFT_TOP, |ui| census(ui, &shown, status));
    root.float("commands", Align2::CENTER_TOP, |ui| commands(ui, &shown, status));
    if let Some((ending, next)) = &status.finale {
        root.float("finale", Align2::CENTER_CENTER, |ui| finale(ui, &shown, status, ending, *next));
    } else if !status.leaders.is_empty() {
        root.float("leaders", Align2::RIGHT_TOP, |ui| leaders(ui, &shown, &status.leaders, false));
    }
    if !status.ticker.is_empty() {
        root.float("ticker", Align2::LEFT_BOTTOM, |ui| ticker(ui, status));
    }
}

fn show_vote(root: Res<Root>, frame: Res<Frame>) {
    if let Some(open) = frame.show.as_ref().and_then(|status| status.vote.as_ref()) {
        root.float("vote", Align2::RIGHT_BOTTOM, |ui| vote(ui, open));
    }
}

fn words(ui: &mut Ui, text: impl Into<String>, colour: Color32) {
    ui.add(egui::Label::new(RichText::new(text).size(20.0).color(colour)).extend());
}

fn number(ui: &mut Ui, number: u64, width: f32, colour: Color32) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(width);
        words(ui, wording::count(number), colour);
    });
}

fn icon(ui: &mut Ui, shown: &Shown, species: Option<Species>) {
    match species {
        Some(species) => shown.portrait(ui, species, 28.0),
        None => ui.label(""),
    };
}

fn census(ui: &mut Ui, shown: &Shown, status: &ShowStatus) {
    const MOST_ROWS: usize = 8;
    let frame = &shown.frame;
    words(ui, format!("Season {}  ·  {}", status.season, frame.clock(frame.tick)), theme::GOLD);
    Grid::new("census").spacing(vec2(6.0, 0.0)).min_col_width(28.0).show(ui, |ui| {
        for (species, tally) in Species::zip(&frame.tallies).take(MOST_ROWS) {
            icon(ui, shown, Some(species));
            words(ui, wording::title(&shown.frame.name_of(species)), shown.looks[species.index()].colour);
            number(ui, tally.alive.into(), 92.0, theme::TEXT);
            ui.end_row();
        }
    });
    curves(ui, shown, frame.tick.saturating_sub(frame.history.recent_span()), vec2(184.0, 56.0));
}

/// Each species on its own scale, from tick `first` on.
fn curves(ui: &mut Ui, shown: &Shown, first: u64, size: egui::Vec2) {
    let (plot, _) = ui.allocate_exact_size(size, Sense::empty());
    ui.painter().rect_filled(plot, 4.0, theme::WELL);
    let (plot, samples) = (plot.shrink(4.0), shown.frame.history.between(first, shown.frame.tick));
    let [first, _, ..] = samples else { return };
    for (species, look) in shown.looks.iter().enumerate() {
        let top = samples.iter().map(|sample| sample.counts[species]).fold(1, u32::max) as f32;
        let points =
            samples.iter().step_by(samples.len().div_ceil(size.x as usize / 3)).chain(samples.last()).map(
                |sample| {
                    let across = (sample.tick - first.tick) as f32 / (shown.frame.tick - first.tick) as f32;
                    pos2(
                        plot.left() + across * plot.width(),
                        plot.bottom() - sample.counts[species] as f32 / top * plot.height(),
                    )
                },
            );
        let mut points: Vec<_> = points.collect();
        points.dedup();
        ui.painter().add(Shape::line(points, Stroke::new(2.5, look.colour)));
    }
}

fn commands(ui: &mut Ui, shown: &Shown, status: &ShowStatus) {
    const MOST_LISTED: usize = 4;
    let animals = shown.frame.scenario.kinds().iter().filter(|kind| kind.role == Role::Animal);
    ui.horizontal(|ui| {
        animals.take(MOST_LISTED).for_each(|kind| words(ui, format!("!{}", kind.name), theme::GOLD));
        let queue =
            (status.waiting > 0).then(|| format!(" ({} waiting)", wording::count(status.waiting as u64)));
        words(ui, format!("to adopt{}", queue.unwrap_or_default()), theme::TEXT);
        ui.add_space(10.0);
        words(ui, "!me", theme::GOLD);
        words(ui, "to visit", theme::TEXT);
    });
}

fn leaders(ui: &mut Ui, shown: &Shown, standings: &[Standing], in_full: bool) {
    let deeds = if in_full { &["Meals", "Escapes", "Young", "Deaths"][..] } else { &[] };
    Grid::new("leaders").spacing(vec2(8.0, 0.0)).min_col_width(28.0).show(ui, |ui| {
        ui.label("");
        words(ui, "Leaders", theme::GOLD);
        deeds.iter().chain(&["Points"]).for_each(|&heading| words(ui, heading, theme::MUTED));
        ui.end_row();
        for Standing { name, species, score, .. } in standings {
            icon(ui, shown, *species);
            words(ui, &**name, theme::TEXT);
            for count in
                [score.meals, score.escapes, score.offspring, score.deaths].into_iter().take(deeds.len())
            {
                number(ui, count, 54.0, theme::TEXT);
            }
            number(ui, score.points(), 54.0, theme::GOLD);
            ui.end_row();
        }
    });
}

fn ticker(ui: &mut Ui, status: &ShowStatus) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for line in &status.ticker {
        ui.horizontal(|ui| {
            if !line.who.is_empty() {
                words(ui, &line.who, theme::GOLD);
            }
            words(ui, &line.what, theme::TEXT);
        });
    }
}

fn vote(ui: &mut Ui, vote: &Vote) {
    const WIDTH: f32 = 250.0;
    ui.set_width(WIDTH);
    words(ui, vote.countdown(Instant::now()), theme::GOLD);
    let total = vote.options.iter().map(|&(_, votes)| votes).sum::<u32>().max(1);
    for (key, (what, votes)) in (1..).zip(&vote.options) {
        let bar = |share: f32| Rect::from_min_size(ui.cursor().min, vec2(WIDTH * share, 30.0));
        ui.painter().rect_filled(bar(1.0), 5.0, theme::WELL);
        ui.painter().rect_filled(bar(*votes as f32 / total as f32), 5.0, ui.visuals().selection.bg_fill);
        ui.allocate_ui_with_layout(vec2(WIDTH, 30.0), Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(6.0);
            words(ui, format!("!{key}  {what}"), theme::TEXT);
            number(ui, (*votes).into(), (ui.available_width() - 6.0).max(0.0), theme::TEXT);
        });
    }
}

fn finale(ui: &mut Ui, shown: &Shown, status: &ShowStatus, ending: &str, next: Instant) {
    ui.label(RichText::new(format!("Season {} is over", status.season)).size(32.0).color(theme::GOLD));
    words(ui, ending, theme::TEXT);
    curves(ui, shown, 0, vec2(540.0, 120.0));
    if !status.leaders.is_empty() {
        leaders(ui, shown, &status.leaders, true);
    }
    let seconds = next.saturating_duration_since(Instant::now()).as_secs() + 1;
    words(ui, format!("A new season begins in {seconds}"), theme::MUTED);
}
