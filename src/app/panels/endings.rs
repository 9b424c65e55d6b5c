//! Cards over the world: an extinction, and a challenge's verdict.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Button, Color32, Grid, Label, RichText, ScrollArea, Ui, vec2};
use ecosphere_base::random::fresh_seed;
use ecosphere_base::wording;
use ecosphere_sim::game::{Verdict, WhyGone};
use ecosphere_sim::model::{Cause, Species};
use ecosphere_sim::scenario::Challenge;

use super::populations::Curves;
use super::start::EditCounts;
use super::{celebration, field, goal_card, inspector, populations, trip_card};
use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::{Screen, Streaming};
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders, RunBegan};
use crate::app::play::form::Form;
use crate::app::play::past::PastRun;
use crate::app::play::{advice, challenges};
use crate::app::view::canvas::Canvas;

const CARD_WIDTH: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut dismissed: ResMut<Dismissed>| *dismissed = Dismissed::default();
    // Before the cards that give up room, so that it stays in the middle.
    let cards = show.in_set(Place::Cards).before(inspector::show);
    app.init_resource::<Dismissed>()
        .add_systems(Update, forget.run_if(on_message::<RunBegan>))
        .add_systems(LayOut, cards.run_if(in_state(Screen::World).and_then(in_state(Streaming::Off))));
}

/// The cards of this run that have been closed.
#[derive(Resource, Default)]
struct Dismissed {
    /// Each with its tick.
    extinctions: Vec<(u64, Species)>,
    verdict: bool,
    /// Seconds for which the card that is open has been.
    shown_for: f32,
}

#[derive(Clone, Copy)]
enum Ending {
    Extinction(u64, Species),
    Challenge(Verdict),
}

impl Ending {
    fn advice(self, frame: &Frame) -> Option<String> {
        match self {
            Self::Challenge(Verdict::Won) => None,
            Self::Challenge(Verdict::TooSlow) => advice::after_a_loss(frame, None),
            Self::Challenge(Verdict::Lost(gone, _)) | Self::Extinction(_, gone) => {
                advice::after_a_loss(frame, Some(gone))
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Again,
    NewSeed,
    ChangeTheCounts,
    NextChallenge,
    KeepWatching,
}

fn show(
    (root, canvas): (Res<Root>, Res<Canvas>),
    curves: Curves,
    preferences: Res<Preferences>,
    mut form: ResMut<Form>,
    mut dismissed: ResMut<Dismissed>,
    mut edit_counts: MessageWriter<EditCounts>,
    mut orders: Orders,
) {
    let frame = &curves.shown.frame;
    // After a rewind, the verdict is to be shown again.
    dismissed.verdict &= frame.challenge.verdict.is_some();
    let Some(ending) = ending_to_show(frame, &form, &dismissed) else {
        dismissed.shown_for = 0.0;
        return;
    };
    dismissed.shown_for += root.seconds();
    match ending {
        Ending::Challenge(Verdict::Won) if preferences.reduces_motion => {}
        Ending::Challenge(Verdict::Won) => celebration::confetti(root.ctx(), dismissed.shown_for),
        _ => celebration::gloom(&canvas.painter, dismissed.shown_for),
    }
    let mut choice = None;
    root.float("ending", Align2::CENTER_CENTER, |ui| {
        ui.set_width(CARD_WIDTH.min(root.card_room().x));
        let room = (root.card_room().y - 30.0).max(40.0);
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            let tick = tell(ui, &curves.shown, &form, ending, preferences.options);
            if let Some(advice) = ending.advice(frame) {
                show_advice(ui, &advice);
            }
            if let Some(score) = challenges::tell_score(frame, &preferences) {
                ui.label(score);
            }
            if form.challenge().is_none_or(|challenge| challenge.steer.is_none()) {
                curves_and_runs(ui, &curves, tick, preferences.options);
            } else if let Some(review) = &frame.helm.review {
                trip_card::compare(ui, &curves.shown, review, (0.35 * room).min(190.0));
            }
        });
        choice = ui.horizontal_wrapped(|ui| choices(ui, &form, frame.challenge.verdict)).inner;
        if let Some(error) = form.error() {
            theme::error_label(ui, &field::in_plain_words(error));
        }
    });
    match choice {
        None => return,
        Some(Choice::Again) => form.start(&mut orders),
        Some(Choice::NewSeed) => form.set_seed(fresh_seed()).start(&mut orders),
        Some(Choice::ChangeTheCounts) => {
            edit_counts.write(EditCounts);
            orders.write(Order::Pause(true));
        }
        Some(Choice::NextChallenge) => {
            if let Some(next) = challenges::next_after(&form.name) {
                orders.write(next);
            }
        }
        Some(Choice::KeepWatching) => {
            // Only a verdict has paused the world.
            if frame.challenge.verdict.is_some() {
                orders.write(Order::Pause(false));
            }
        }
    }
    *dismissed = Dismissed { extinctions: frame.extinctions().collect(), verdict: true, shown_for: 0.0 };
}

fn ending_to_show(frame: &Frame, form: &Form, dismissed: &Dismissed) -> Option<Ending> {
    if form.challenge().is_some() {
        return frame.challenge.verdict.filter(|_| !dismissed.verdict).map(Ending::Challenge);
    }
    let is_news =
        |each: &(u64, Species)| !dismissed.extinctions.contains(each) && needs_a_card(frame, each.1);
    let (tick, species) = frame.extinctions().filter(is_news).max()?;
    // A world that restocks announces its own, briefly.
    (!frame.scenario.general().restock).then_some(Ending::Extinction(tick, species))
}

/// The player knows of a cull, and the score card tells of a duel that is won.
fn needs_a_card(frame: &Frame, gone: Species) -> bool {
    let has_lost_a_duel =
        frame.duel.as_ref().is_some_and(|duel| duel.sides.contains(&gone) && duel.alive != [0, 0]);
    !has_lost_a_duel && frame.condition.why_gone[gone.index()] != Some(WhyGone::Removed)
}

/// Returns the tick on which it ended.
fn tell(ui: &mut Ui, shown: &Shown, form: &Form, ending: Ending, has_figures: bool) -> u64 {
    let frame = &shown.frame;
    let name = |species| frame.name_of(species);
    let (species, tick, title) = match ending {
        Ending::Challenge(Verdict::Won) => {
            tell_of_a_win(ui, frame, form);
            return frame.tick;
        }
        Ending::Challenge(Verdict::TooSlow) => {
            ui.heading(RichText::new("Challenge lost: the time ran out").color(theme::ERROR));
            return frame.tick;
        }
        Ending::Challenge(Verdict::Lost(species, tick)) => match frame.tallies[species.index()].extinct_at {
            None => (species, frame.tick, format!("Challenge lost: it began with no {}", name(species))),
            Some(_) if is_race_lost(frame, species) => {
                (species, tick, format!("Challenge lost: another got to the {} first", name(species)))
            }
            Some(_) => (species, tick, format!("Challenge lost: no {} is left", name(species))),
        },
        Ending::Extinction(tick, species) => (species, tick, format!("The last {} is gone", name(species))),
    };
    ui.horizontal(|ui| {
        let (sprite, tint) = shown.looks[species.index()].icon();
        ui.add(shown.atlas.image((sprite, tint * Color32::GRAY), 40.0));
        ui.add(Label::new(RichText::new(title).heading().color(theme::ERROR)).wrap());
    });
    if form.challenge().is_none_or(|challenge| challenge.steer.is_none()) {
        story(ui, frame, tick, species, has_figures);
    }
    tick
}

fn tell_of_a_win(ui: &mut Ui, frame: &Frame, form: &Form) {
    let banner = egui::Frame::new().fill(theme::GOLD).corner_radius(8).inner_margin(10);
    banner.show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new("★  Challenge won  ★").size(28.0).color(theme::INK))
        });
    });
    if let Some(challenge) = form.challenge().filter(|challenge| challenge.meals.is_none()) {
        let kept = goal_card::species_to_keep(challenge);
        ui.label(format!("You kept {kept} alive for {}.", frame.clock(challenge.ticks)));
    }
}

fn show_advice(ui: &mut Ui, advice: &str) {
    let frame = egui::Frame::new().fill(theme::WELL).corner_radius(6).inner_margin(8);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(advice).size(15.0).color(theme::GOLD));
    });
}

/// Whether the last of the species that is `gone` was eaten while the player, who was after it, had had no meal.
fn is_race_lost(frame: &Frame, gone: Species) -> bool {
    let Some(Challenge { steer: Some(steered), meals: Some(_), .. }) = frame.scenario.challenge() else {
        return false;
    };
    let kinds = frame.scenario.kinds();
    let Some(player) = kinds.iter().position(|kind| kind.name == steered) else { return false };
    let was_after_it = frame.scenario.diet(&kinds[player]).any(|food| food == kinds[gone.index()].name);
    was_after_it
        && frame.tallies[player].meals == 0
        && frame.tallies[gone.index()].last_death == Some(Cause::Eaten)
}

fn story(ui: &mut Ui, frame: &Frame, tick: u64, species: Species, has_figures: bool) {
    let Some(WhyGone::Died { downfall, figures }) = &frame.condition.why_gone[species.index()] else {
        return;
    };
    ui.label(RichText::new(downfall.sentence()).size(16.0));
    ui.label(figures);
    if has_figures {
        let when = format!("It happened at tick {}, after {}.", wording::count(tick), frame.clock(tick));
        let deaths = format!("Deaths over the run: {}.", frame.tallies[species.index()].causes());
        let failure = frame.condition.failure.as_deref();
        let failure = failure.map(|failure| format!(" The run's failure: {}.", wording::plain(failure)));
        ui.label(theme::note(format!("{when} {deaths}{}", failure.unwrap_or_default())));
    }
}

/// The curves end soon after `tick`, however far the world has run on behind the card.
fn curves_and_runs(ui: &mut Ui, curves @ Curves { shown, past, .. }: &Curves, tick: u64, has_seeds: bool) {
    ui.allocate_ui(vec2(ui.available_width().min(CARD_WIDTH), 100.0), |ui| {
        populations::run_until(ui, curves, tick + tick / 10)
    });
    ui.spacing_mut().interact_size.y = 16.0;
    ScrollArea::horizontal().show(ui, |ui| runs(ui, shown, past, has_seeds));
}

fn runs(ui: &mut Ui, shown: &Shown, past: &[PastRun], has_seeds: bool) {
    Grid::new("runs").spacing(vec2(12.0, 3.0)).min_col_width(24.0).show(ui, |ui| {
        ui.label(theme::note("Began with"));
        for name in shown.frame.scenario.species() {
            ui.label(theme::note(wording::plain(name)));
        }
        if has_seeds {
            ui.label(theme::note("seed"));
        }
        ui.label(theme::note("and then"));
        ui.end_row();
        for (back, run) in std::iter::once(&PastRun::of(&shown.frame)).chain(past.iter()).enumerate() {
            let mut cell = |text: String| {
                ui.label(RichText::new(text).size(13.0).color(if back == 0 {
                    theme::TEXT
                } else {
                    theme::MUTED
                }))
            };
            cell(if back == 0 { "This run".into() } else { format!("{back} before") });
            for &count in run.history.samples()[0].counts.iter() {
                cell(wording::count(count));
            }
            if has_seeds {
                cell(run.seed.to_string());
            }
            cell(match (run.extinction, run.absent) {
                (Some((tick, species)), _) => {
                    format!("no {} by {}", shown.frame.name_of(species), shown.frame.clock(tick))
                }
                (None, Some(species)) => format!("it had no {}", shown.frame.name_of(species)),
                (None, None) => format!("all lived to {}", shown.frame.clock(run.ticks)),
            });
            ui.end_row();
        }
    });
}

fn choices(ui: &mut Ui, form: &Form, verdict: Option<Verdict>) -> Option<Choice> {
    let challenge = form.challenge();
    let can_start = form.error().is_none();
    let mut offered = match verdict {
        None => vec![
            (Choice::ChangeTheCounts, "Change the counts"),
            (Choice::NewSeed, "Try new luck"),
            (Choice::Again, "Watch it again"),
        ],
        Some(Verdict::Won) => vec![(Choice::NextChallenge, "Next challenge"), (Choice::Again, "Try again")],
        Some(_) => vec![(Choice::Again, "Try again"), (Choice::NextChallenge, "Next challenge")],
    };
    if challenge.is_some_and(|each| !each.free.is_empty()) {
        offered.push((Choice::ChangeTheCounts, "Change the start"));
    }
    offered.push((Choice::KeepWatching, "Keep watching"));
    let mut chosen = None;
    for (place, (choice, name)) in offered.into_iter().enumerate() {
        let button = if place == 0 { theme::primary(name) } else { Button::new(name) };
        let starts = matches!(choice, Choice::Again | Choice::NewSeed);
        if ui.add_enabled(can_start || !starts, button).clicked() {
            chosen = Some(choice);
        }
    }
    chosen
}
