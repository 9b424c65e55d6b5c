//! A stream's clean view. It is laid out for 720p and scaled to the window, in type that is large and
//! on solid cards, so that it survives video compression.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Grid, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use web_time::Instant;

use super::float;
use crate::app::game::Game;
use crate::app::{theme, view, wording};
use crate::sim::{Role, Species};
use crate::stream::{Bulletin, Standing, Vote};

/// Points.
const HEIGHT: f32 = 720.0;

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let context = &ui.ctx().clone();
    let zoom = (context.zoom_factor() * ui.max_rect().height() / HEIGHT).clamp(0.25, 12.0);
    if (zoom / context.zoom_factor() - 1.0).abs() > 0.005 {
        context.set_zoom_factor(zoom);
    }
    let viewport = view::show_directed(ui, game);
    let Some(bulletin) = &game.frame.bulletin else { return };
    float(context, "census", viewport, Align2::LEFT_TOP, |ui| census(ui, game, bulletin));
    float(context, "commands", viewport, Align2::CENTER_TOP, |ui| commands(ui, game, bulletin));
    if let Some((ending, next)) = &bulletin.finale {
        float(context, "finale", viewport, Align2::CENTER_CENTER, |ui| {
            finale(ui, game, bulletin, ending, *next)
        });
    } else if !bulletin.leaders.is_empty() {
        float(context, "leaders", viewport, Align2::RIGHT_TOP, |ui| {
            leaders(ui, game, &bulletin.leaders, false)
        });
    }
    if !bulletin.ticker.is_empty() {
        float(context, "ticker", viewport, Align2::LEFT_BOTTOM, |ui| ticker(ui, bulletin));
    }
    show_vote(context, game, viewport);
}

/// It also shows beside the controls, since the vote goes on.
pub(super) fn show_vote(context: &egui::Context, game: &Game, viewport: Rect) {
    if let Some(open) = game.frame.bulletin.as_ref().and_then(|bulletin| bulletin.vote.as_ref()) {
        float(context, "vote", viewport, Align2::RIGHT_BOTTOM, |ui| vote(ui, open));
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

fn icon(ui: &mut Ui, game: &Game, species: Option<Species>) {
    match species {
        Some(species) => view::portrait(ui, &game.view.atlas, &game.costumes[species.index()], 28.0),
        None => ui.label(""),
    };
}

fn census(ui: &mut Ui, game: &Game, bulletin: &Bulletin) {
    const MOST_ROWS: usize = 8;
    let frame = &game.frame;
    words(ui, format!("Season {}  ·  {}", bulletin.season, frame.clock(frame.tick)), theme::GOLD);
    Grid::new("census").spacing(vec2(6.0, 0.0)).min_col_width(28.0).show(ui, |ui| {
        for (species, tally) in Species::zip(&frame.tallies).take(MOST_ROWS) {
            icon(ui, game, Some(species));
            words(ui, wording::title(&game.name_of(species)), game.costumes[species.index()].colour);
            number(ui, tally.alive.into(), 92.0, theme::TEXT);
            ui.end_row();
        }
    });
    curves(ui, game, frame.tick.saturating_sub(frame.history.recent_span()), vec2(184.0, 56.0));
}

/// Each species on its own scale, from tick `first` on.
fn curves(ui: &mut Ui, game: &Game, first: u64, size: egui::Vec2) {
    let (plot, _) = ui.allocate_exact_size(size, Sense::empty());
    ui.painter().rect_filled(plot, 4.0, theme::WELL);
    let (plot, samples) = (plot.shrink(4.0), game.frame.history.between(first, game.frame.tick));
    let [first, _, ..] = samples else { return };
    for (species, costume) in game.costumes.iter().enumerate() {
        let top = samples.iter().map(|sample| sample.counts[species]).fold(1, u32::max) as f32;
        let points =
            samples.iter().step_by(samples.len().div_ceil(size.x as usize / 3)).chain(samples.last()).map(
                |sample| {
                    let across = (sample.tick - first.tick) as f32 / (game.frame.tick - first.tick) as f32;
                    pos2(
                        plot.left() + across * plot.width(),
                        plot.bottom() - sample.counts[species] as f32 / top * plot.height(),
                    )
                },
            );
        let mut points: Vec<_> = points.collect();
        points.dedup();
        ui.painter().add(Shape::line(points, Stroke::new(2.5, costume.colour)));
    }
}

fn commands(ui: &mut Ui, game: &Game, bulletin: &Bulletin) {
    const MOST_LISTED: usize = 4;
    let animals = game.frame.scenario.kinds().iter().filter(|kind| kind.role == Role::Animal);
    ui.horizontal(|ui| {
        animals.take(MOST_LISTED).for_each(|kind| words(ui, format!("!{}", kind.name), theme::GOLD));
        let queue =
            (bulletin.waiting > 0).then(|| format!(" ({} waiting)", wording::count(bulletin.waiting as u64)));
        words(ui, format!("to adopt{}", queue.unwrap_or_default()), theme::TEXT);
        ui.add_space(10.0);
        words(ui, "!me", theme::GOLD);
        words(ui, "to visit", theme::TEXT);
    });
}

fn leaders(ui: &mut Ui, game: &Game, standings: &[Standing], in_full: bool) {
    let deeds = if in_full { &["Meals", "Escapes", "Young", "Deaths"][..] } else { &[] };
    Grid::new("leaders").spacing(vec2(8.0, 0.0)).min_col_width(28.0).show(ui, |ui| {
        ui.label("");
        words(ui, "Leaders", theme::GOLD);
        deeds.iter().chain(&["Points"]).for_each(|&heading| words(ui, heading, theme::MUTED));
        ui.end_row();
        for Standing { name, species, score, .. } in standings {
            icon(ui, game, *species);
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

fn ticker(ui: &mut Ui, bulletin: &Bulletin) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for line in &bulletin.ticker {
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

fn finale(ui: &mut Ui, game: &Game, bulletin: &Bulletin, ending: &str, next: Instant) {
    ui.label(RichText::new(format!("Season {} is over", bulletin.season)).size(32.0).color(theme::GOLD));
    words(ui, ending, theme::TEXT);
    curves(ui, game, 0, vec2(540.0, 120.0));
    if !bulletin.leaders.is_empty() {
        leaders(ui, game, &bulletin.leaders, true);
    }
    let seconds = next.saturating_duration_since(Instant::now()).as_secs() + 1;
    words(ui, format!("A new season begins in {seconds}"), theme::MUTED);
}
