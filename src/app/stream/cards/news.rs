//! What the show says: what it is and how to join, whose animal is on show, the ticker, an event's banner and a replay's caption.

use bevy_egui::egui::{ProgressBar, Ui};
use ecosphere_base::wording;
use ecosphere_sim::model::Role;
use ecosphere_stream::show::{Banner, Named, Rerun, ShowStatus};

use super::lettering::{LARGE, SMALL, sized, words};
use crate::app::art::looks::Shown;
use crate::app::common::theme;
use crate::app::driver::Frame;

/// Points.
const CAPTION: f32 = 24.0;

pub(super) fn invitation(ui: &mut Ui, frame: &Frame, status: &ShowStatus) {
    const MOST_LISTED: usize = 3;
    let animals = frame.scenario.kinds().iter().filter(|kind| kind.role == Role::Animal);
    let what = match frame.scenario.about().has_vitals {
        true => "A live ecosystem, where each animal finds its way by A*",
        false => "A live ecosystem of predators and prey",
    };
    sized(ui, what, SMALL, theme::MUTED);
    ui.horizontal(|ui| {
        for kind in animals.take(MOST_LISTED) {
            words(ui, format!("!{}", kind.name), theme::GOLD);
        }
        let queue =
            (status.waiting > 0).then(|| format!(" ({} waiting)", wording::count(status.waiting as u64)));
        words(ui, format!("to adopt{}", queue.unwrap_or_default()), theme::TEXT);
        ui.add_space(10.0);
        words(ui, "!help", theme::GOLD);
        words(ui, "for more", theme::TEXT);
    });
}

pub(super) fn rehearsal(ui: &mut Ui) {
    sized(ui, "This is a rehearsal. The viewers are made up.", SMALL, theme::ERROR);
}

pub(super) fn replay(ui: &mut Ui, frame: &Frame, Rerun { replay, named }: &Rerun) {
    let [hunter, prey] = [replay.chase.hunter, replay.chase.prey].map(|(id, species)| {
        named.get(&id).map_or_else(|| wording::one(&frame.name_of(species)), |each| each.name.to_string())
    });
    ui.horizontal(|ui| {
        sized(ui, "Replay", CAPTION, theme::GOLD);
        sized(ui, format!("{}: {hunter} after {prey}", replay.title), CAPTION, theme::TEXT);
    });
}

pub(super) fn arena(ui: &mut Ui, caption: &str) {
    ui.horizontal(|ui| {
        sized(ui, "Arena", CAPTION, theme::GOLD);
        sized(ui, caption, CAPTION, theme::TEXT);
    });
}

pub(super) fn portrait(ui: &mut Ui, shown: &Shown, Named { name, species }: &Named) {
    ui.horizontal(|ui| {
        shown.portrait(ui, *species, 56.0);
        sized(ui, &**name, LARGE, theme::of_a_viewer(name));
    });
}

/// Its bar runs out with the event.
pub(super) fn banner(ui: &mut Ui, banner: &Banner, tick: u64) {
    ui.horizontal(|ui| {
        sized(ui, &banner.title, LARGE, theme::GOLD);
        words(ui, banner.cause, theme::TEXT);
    });
    let left =
        banner.ends.saturating_sub(tick) as f32 / banner.ends.saturating_sub(banner.began).max(1) as f32;
    ui.add(ProgressBar::new(left).desired_width(ui.min_rect().width()).desired_height(6.0).fill(theme::GOLD));
}

pub(super) fn ticker(ui: &mut Ui, status: &ShowStatus) {
    const SIZE: f32 = 18.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    for line in &status.ticker {
        let parts = [
            (&line.who, theme::of_a_viewer(&line.who)),
            (&line.what, theme::TEXT),
            (&line.whom, theme::of_a_viewer(&line.whom)),
        ];
        let parts = parts.into_iter().filter(|(text, _)| !text.is_empty());
        ui.horizontal(|ui| {
            for (text, colour) in parts {
                sized(ui, text, SIZE, colour);
            }
        });
    }
}
