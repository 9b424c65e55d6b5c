//! Cards over the world: an extinction, a challenge, and passing messages.

use bevy_egui::egui::{self, Align2, Grid, ProgressBar, Rect, RichText, ScrollArea, Ui, vec2};

use super::{float, plots};
use crate::app::game::{Game, PastRun};
use crate::app::{theme, view, wording};
use crate::sim::Species;
use crate::simulation::Verdict;

const CARD_WIDTH: f32 = 440.0;

pub(super) fn show(context: &egui::Context, game: &mut Game, viewport: Rect) {
    let card = |game: &mut Game, contents: &dyn Fn(&mut Ui, &mut Game)| {
        float(context, "ending", viewport, Align2::CENTER_CENTER, |ui| {
            ui.set_width(CARD_WIDTH);
            let room = (context.content_rect().height() - 110.0).max(40.0);
            ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .show(ui, |ui| contents(ui, game));
            choices(ui, game);
        });
    };
    match (game.frame.verdict, latest_extinction(game)) {
        (Some(verdict), _) if !game.panels.has_seen_verdict => {
            card(game, &|ui, game| self::verdict(ui, game, verdict))
        }
        (None, Some((tick, species))) if game.form.challenge().is_none() => {
            card(game, &|ui, game| extinction(ui, game, tick, species))
        }
        _ => {}
    }
    // After a rewind, the verdict is to be heard again.
    game.panels.has_seen_verdict &= game.frame.verdict.is_some();
    if game.form.challenge().is_some() && game.frame.verdict.is_none() {
        float(context, "goal", viewport, Align2::CENTER_TOP, |ui| goal(ui, game));
    }
}

pub(super) fn show_notices(context: &egui::Context, game: &mut Game, viewport: Rect) {
    if game.offer.is_some() && !game.lab.is_open || game.frame.halt.is_some() || !game.notices.is_empty() {
        float(context, "notices", viewport, Align2::CENTER_BOTTOM, |ui| notices(ui, game));
    }
}

fn extinctions(game: &Game) -> impl Iterator<Item = (u64, Species)> {
    Species::zip(&game.frame.tallies).filter_map(|(species, tally)| Some((tally.extinct_at?, species)))
}

/// The one to announce. A world that restocks announces its own, briefly.
fn latest_extinction(game: &Game) -> Option<(u64, Species)> {
    let unheard = extinctions(game).filter(|each| !game.panels.acknowledged.contains(each));
    unheard.max().filter(|_| !game.frame.scenario.general().restock)
}

fn heading(ui: &mut Ui, game: &Game, species: Species, title: &str) {
    ui.horizontal(|ui| {
        view::portrait(ui, &game.view.atlas, &game.costumes[species.index()], 40.0);
        ui.heading(RichText::new(title).color(theme::GOLD));
    });
}

fn extinction(ui: &mut Ui, game: &mut Game, tick: u64, species: Species) {
    heading(ui, game, species, &format!("The last {} is gone", game.name_of(species)));
    story(ui, game, tick, species);
    curves_and_runs(ui, game, tick);
}

fn verdict(ui: &mut Ui, game: &mut Game, verdict: Verdict) {
    let tick = match verdict {
        Verdict::Won => {
            let ticks = game.form.challenge().map_or(0, |each| each.ticks);
            ui.heading(RichText::new("Challenge won").color(theme::GOLD));
            ui.label(format!("You kept {} alive for {}.", wards(game), game.frame.clock(ticks)));
            ticks
        }
        Verdict::Lost(species, tick) => {
            heading(ui, game, species, &format!("Challenge lost: no {} is left", game.name_of(species)));
            story(ui, game, tick, species);
            tick
        }
    };
    curves_and_runs(ui, game, tick);
}

fn story(ui: &mut Ui, game: &Game, tick: u64, species: Species) {
    let (frame, tally) = (&game.frame, &game.frame.tallies[species.index()]);
    let last = tally
        .last_death
        .map(|cause| format!(" The last to die {}.", wording::fate(cause)))
        .unwrap_or_default();
    let failure =
        frame.failure.as_deref().map(|failure| format!(" The run's failure: {}.", wording::plain(failure)));
    ui.label(format!("It happened at tick {}, after {}.{last}", wording::count(tick), frame.clock(tick)));
    ui.label(theme::note(format!(
        "Deaths over the run: {}.{}",
        wording::causes(tally),
        failure.unwrap_or_default()
    )));
}

/// The curves end soon after `tick`, however far the world has run on behind the card.
fn curves_and_runs(ui: &mut Ui, game: &Game, tick: u64) {
    ui.allocate_ui(vec2(CARD_WIDTH, 100.0), |ui| plots::run_until(ui, game, tick + tick / 10));
    ui.spacing_mut().interact_size.y = 16.0;
    Grid::new("runs").spacing(vec2(12.0, 3.0)).min_col_width(24.0).show(ui, |ui| {
        ui.label(theme::note("Began with"));
        game.frame.scenario.species().for_each(|name| drop(ui.label(theme::note(wording::plain(name)))));
        ["seed", "and then"].into_iter().for_each(|name| drop(ui.label(theme::note(name))));
        ui.end_row();
        for (back, run) in std::iter::once(&PastRun::of(&game.frame)).chain(&game.past).enumerate() {
            let mut cell = |text: String| {
                ui.label(RichText::new(text).size(13.0).color(if back == 0 {
                    theme::TEXT
                } else {
                    theme::MUTED
                }))
            };
            cell(if back == 0 { "This run".into() } else { format!("{back} before") });
            run.history
                .samples()
                .iter()
                .take(1)
                .flat_map(|first| first.counts.iter())
                .for_each(|&count| drop(cell(wording::count(count))));
            cell(run.seed.to_string());
            cell(match run.extinction {
                Some((tick, species)) => {
                    format!("no {} by {}", game.name_of(species), game.frame.clock(tick))
                }
                None => format!("all lived to {}", game.frame.clock(run.ticks)),
            });
            ui.end_row();
        }
    });
}

fn choices(ui: &mut Ui, game: &mut Game) {
    let is_challenge = game.form.challenge().is_some();
    ui.horizontal(|ui| {
        let mut has_chosen = false;
        let mut choice = |response: egui::Response| response.clicked().then(|| has_chosen = true).is_some();
        if choice(ui.add(theme::primary(if is_challenge { "Try again" } else { "Same seed again" }))) {
            game.start();
        }
        if !is_challenge && choice(ui.button("New seed")) {
            game.start_with_new_seed();
        }
        if choice(ui.button(if is_challenge { "Change the start" } else { "Change the counts" })) {
            game.panels.wants_counts = true;
            game.pause(true);
        }
        choice(ui.button("Keep watching"));
        if has_chosen {
            game.panels.acknowledged = extinctions(game).collect();
            game.panels.has_seen_verdict = true;
        }
    });
}

/// The species that a challenge asks the player to keep.
fn wards(game: &Game) -> String {
    let names: Vec<String> =
        game.form.challenge().iter().flat_map(|each| &each.keep).map(|name| wording::plain(name)).collect();
    wording::list(&names)
}

fn goal(ui: &mut Ui, game: &Game) {
    let ticks = game.form.challenge().map_or(1, |challenge| challenge.ticks);
    ui.set_width(280.0);
    ui.label(format!("Goal: keep {} alive for {}", wards(game), game.frame.clock(ticks)));
    ui.add(ProgressBar::new(game.frame.tick as f32 / ticks as f32).desired_height(6.0).fill(theme::GOLD));
}

fn notices(ui: &mut Ui, game: &mut Game) {
    ui.set_max_width(560.0);
    if let Some(halt) = &game.frame.halt {
        ui.label(RichText::new(format!("The world has stopped: {halt}")).color(theme::ERROR));
    }
    game.notices.retain(|notice| {
        let text = RichText::new(notice.text.replace('`', "")).color(if notice.is_error {
            theme::ERROR
        } else {
            theme::TEXT
        });
        !ui.add(egui::Label::new(text).sense(egui::Sense::CLICK)).on_hover_text("Click to dismiss").clicked()
    });
    if let Some(tick) = game.offer.filter(|_| !game.lab.is_open) {
        ui.horizontal(|ui| {
            ui.label(format!("Your last world is kept, at tick {}.", wording::count(tick)));
            if ui.add(theme::primary("Continue it")).clicked() {
                game.continue_last_world();
            }
            if ui.button("No thanks").clicked() {
                game.offer = None;
            }
        });
    }
}
