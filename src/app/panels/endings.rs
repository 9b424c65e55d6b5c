//! Cards over the world: an extinction, and a challenge's verdict.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Button, Color32, Label, RichText, ScrollArea, Ui};
use ecosphere_base::random::fresh_seed;
use ecosphere_base::{IN_BROWSER, wording};
use ecosphere_sim::game::campaign::{Medal, Stage};
use ecosphere_sim::game::{Verdict, WhyGone};
use ecosphere_sim::model::{Cause, Species};
use ecosphere_sim::scenario::Challenge;

use super::populations::Curves;
use super::start::EditCounts;
use super::{celebration, field, goal_card, inspector, life_card, medals, runs, trip_card};
use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::notices::Notices;
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::{Screen, Streaming};
use crate::app::common::side_panel::CopyLink;
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders, RunBegan};
use crate::app::play::form::Form;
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
            Self::Challenge(Verdict::TooSlow | Verdict::TooFew(_) | Verdict::LineEnded) => {
                advice::after_a_loss(frame, None)
            }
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
    Open(&'static str),
    TryItYourself,
    CopyResult,
    KeepWatching,
}

#[derive(SystemParam)]
struct Sharing<'w> {
    copy_link: MessageWriter<'w, CopyLink>,
    notices: ResMut<'w, Notices>,
}

impl Sharing<'_> {
    /// Only a page has an address to put before the link.
    fn copy_the_result(&mut self, root: &Root, frame: &Frame) {
        if IN_BROWSER {
            self.copy_link.write(CopyLink);
        } else if let Some(link) = challenges::result(frame) {
            root.ctx().copy_text(format!("#{link}"));
            self.notices.say("The result is copied. Paste it into the game, or after the address of its page, to watch the run.");
        }
    }
}

fn show(
    (root, canvas): (Res<Root>, Res<Canvas>),
    curves: Curves,
    preferences: Res<Preferences>,
    mut form: ResMut<Form>,
    mut dismissed: ResMut<Dismissed>,
    (mut edit_counts, mut sharing): (MessageWriter<EditCounts>, Sharing),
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
    let is_a_triumph =
        matches!(ending, Ending::Challenge(Verdict::Won)) || challenges::medal(frame).is_some();
    if !is_a_triumph {
        celebration::gloom(&canvas.painter, dismissed.shown_for);
    } else if !preferences.reduces_motion {
        celebration::confetti(root.ctx(), dismissed.shown_for);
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
            if let Some(stage) = Stage::named(&frame.source.name) {
                medals::marks(ui, stage, &frame.scenario);
            }
            if let Some(line) = &frame.challenge.line {
                life_card::summary(ui, frame, line, &line.lives);
            } else if form.challenge().is_none_or(|challenge| challenge.steer.is_none()) {
                runs::show(ui, &curves, tick, preferences.options);
            } else if let Some(review) = &frame.helm.review {
                trip_card::compare(ui, &curves.shown, review, (0.35 * room).min(190.0));
            }
        });
        choice = ui.horizontal_wrapped(|ui| choices(ui, &form, frame, &preferences)).inner;
        if let Some(error) = form.error() {
            theme::error_label(ui, &field::in_plain_words(error));
        }
    });
    match choice {
        None => return,
        Some(Choice::CopyResult) => return sharing.copy_the_result(&root, frame),
        Some(Choice::Again) => form.start(&mut orders),
        Some(Choice::NewSeed) => form.set_seed(fresh_seed()).start(&mut orders),
        Some(Choice::ChangeTheCounts) => {
            edit_counts.write(EditCounts);
            orders.write(Order::Pause(true));
        }
        Some(Choice::Open(name)) => _ = orders.write_batch(challenges::open(name)),
        Some(Choice::TryItYourself) => _ = orders.write_batch(challenges::open(&form.name)),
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
        Ending::Challenge(Verdict::TooFew(count)) => {
            let score = challenges::in_words(count.into(), &frame.scenario).unwrap_or_default();
            ui.heading(RichText::new(format!("Challenge lost: only {score}")).color(theme::ERROR));
            return frame.tick;
        }
        Ending::Challenge(Verdict::LineEnded) => {
            match challenges::medal(frame) {
                Some(medal) => banner(ui, "Your line has ended", Some(medal)),
                None => _ = ui.heading(RichText::new("Your line has ended").color(theme::ERROR)),
            }
            if let Some(line) = &frame.challenge.line {
                life_card::tell_of_a_death(ui, frame, line, line.latest());
            }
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
    banner(ui, "Challenge won", challenges::medal(frame));
    if let Some(stage) = Stage::named(&frame.source.name) {
        ui.label(RichText::new(stage.lesson).size(15.0));
    } else if let Some(challenge) = form.challenge().filter(|challenge| challenge.meals.is_none()) {
        let kept = goal_card::species_to_keep(challenge);
        ui.label(format!("You kept {kept} alive for {}.", frame.clock(challenge.ticks)));
    }
}

fn banner(ui: &mut Ui, words: &str, medal: Option<Medal>) {
    let banner =
        egui::Frame::new().fill(medal.map_or(theme::GOLD, medals::colour)).corner_radius(8).inner_margin(8);
    banner.show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(words).size(26.0).color(theme::INK));
            if let Some(medal) = medal {
                let words = format!("{}  A {medal} medal", medals::stars(Some(medal)).text());
                ui.label(RichText::new(words).size(18.0).color(theme::INK));
            }
        });
    });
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
    let Some(player) = kinds.iter().position(|kind| kind.name == *steered) else { return false };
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

fn choices(ui: &mut Ui, form: &Form, frame: &Frame, preferences: &Preferences) -> Option<Choice> {
    let can_start = form.error().is_none();
    let again = match frame.challenge.is_a_replay {
        true => (Choice::TryItYourself, "Try it yourself"),
        false => (Choice::Again, "Try again"),
    };
    let next =
        challenges::next_after(&form.name, preferences).map(|name| (Choice::Open(name), "Next challenge"));
    let mut offered = match frame.challenge.verdict {
        None => vec![
            (Choice::ChangeTheCounts, "Change the counts"),
            (Choice::NewSeed, "Try new luck"),
            (Choice::Again, "Watch it again"),
        ],
        Some(Verdict::LineEnded) => vec![(Choice::TryItYourself, "A new line")],
        Some(Verdict::Won) if !frame.challenge.is_a_replay => next.into_iter().chain([again]).collect(),
        Some(_) => [again].into_iter().chain(next).collect(),
    };
    if form.challenge().is_some_and(|each| !each.free.is_empty()) && !frame.challenge.is_a_replay {
        offered.push((Choice::ChangeTheCounts, "Change the start"));
    }
    if form.challenge().is_some_and(|each| each.budget > 0) {
        offered.push((Choice::CopyResult, "Copy result"));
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
