//! Storing the world, the lab and the preferences as play goes on, since not every end gives warning.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use ecosphere_base::{IN_BROWSER, files};
use ecosphere_search::lab::Question;
use ecosphere_sim::Scenario;

use super::common::home::Home;
use super::common::notices::Notices;
use super::common::preferences::Preferences;
use super::common::screen::Streaming;
use super::driver::{Frame, Order, Orders, SendOrders};
use super::lab::state::Lab;
use super::links;
use super::play::form::Form;
use super::play::last_world::Offer;

/// Cells. Packing a larger map at each edit would make the lab stutter.
const LARGEST_LAB: usize = 1 << 20;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().run_system_cached(recall).expect("the game has its home, its lab and its preferences");
    app.add_systems(Last, keep.run_if(on_real_timer(Duration::from_secs(1))).before(SendOrders));
}

/// What is stored already.
#[derive(Resource)]
struct Kept {
    preferences: Preferences,
    question: Question,
    settings: Option<Scenario>,
    /// Whether the last visit's world has made way for this one's.
    has_world: bool,
}

fn recall(
    home: Res<Home>,
    preferences: Res<Preferences>,
    mut lab: ResMut<Lab>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    match files::read_text(&home.last_lab()).map(|text| text.parse()) {
        Ok(Ok(link)) => links::open_in_lab(link, &mut lab),
        Ok(Err(cause)) => notices.set_aside(&home.last_lab(), "last lab", cause),
        Err(_) => {}
    }
    let (preferences, question) = (preferences.clone(), lab.question.clone());
    commands.insert_resource(Kept { preferences, question, settings: None, has_world: false });
}

#[derive(SystemParam)]
pub(super) struct Keeping<'w> {
    home: Res<'w, Home>,
    frame: Res<'w, Frame>,
    form: Res<'w, Form>,
    lab: Res<'w, Lab>,
    offer: Res<'w, Offer>,
    streaming: Res<'w, State<Streaming>>,
    preferences: ResMut<'w, Preferences>,
    kept: ResMut<'w, Kept>,
}

impl Keeping<'_> {
    /// Stores all but the world, and returns whether that should be.
    fn store(&mut self, notices: &mut Notices) -> bool {
        // A glance at the window, with the offer unanswered, does not replace the world on offer.
        let has_played =
            *self.offer == Offer::Answered || self.frame.tick as f64 > 60.0 * self.frame.ticks_per_second();
        // A stream has its own autosave.
        let keeps_world = has_played && *self.streaming == Streaming::Off;
        if keeps_world {
            self.make_way();
            self.note_settings();
        }
        self.store_lab(notices);
        if self.kept.preferences != *self.preferences {
            self.kept.preferences = self.preferences.clone();
            self.preferences.store(&self.home, notices);
        }
        keeps_world
    }

    /// The world from before may never have been offered. There may be none.
    fn make_way(&mut self) {
        if !std::mem::replace(&mut self.kept.has_world, true) {
            std::fs::copy(self.home.last_world(), self.home.data.join("previous.ecosave")).ok();
        }
    }

    fn note_settings(&mut self) {
        let (source, Some(settings)) = (&self.frame.source, self.form.scenario()) else { return };
        let is_known = self.kept.settings.replace(settings.clone()).is_some_and(|kept| kept.is(settings));
        // The next visit must be able to open it by its name.
        let is_lasting = source.is_built_in() || !source.is_save && !IN_BROWSER;
        if !is_known
            && is_lasting
            && let Some(changes) = self.form.changes()
        {
            (self.preferences.scenario, self.preferences.changes) = (Some(self.form.name.clone()), changes);
        }
    }

    fn store_lab(&mut self, notices: &mut Notices) {
        let can_be_kept = self.lab.question.terrain.size().area() <= LARGEST_LAB && !self.lab.has_a_fault();
        if self.kept.question != self.lab.question && can_be_kept {
            self.kept.question = self.lab.question.clone();
            let (path, link) = (self.home.last_lab(), links::making::to_lab(&self.lab).to_string());
            if let failure @ Err(_) = files::write_atomically(&path, link.as_bytes()) {
                notices.report_saving(&path, &failure);
            }
        }
    }
}

pub(super) fn keep(mut keeping: Keeping, mut notices: ResMut<Notices>, mut orders: Orders) {
    if keeping.store(&mut notices) {
        orders.write(Order::Keep(keeping.home.last_world()));
    }
}

/// Stores everything and stops the simulation. Returns what could not be stored.
#[cfg(not(target_family = "wasm"))]
pub(super) fn close(mut keeping: Keeping, mut driver: ResMut<super::driver::Driver>) -> Vec<String> {
    let mut failures = Notices::default();
    if keeping.store(&mut failures) {
        driver.send(vec![Order::Save(keeping.home.last_world())]);
    }
    for report in driver.finish() {
        if let super::driver::Report::Saved(path, failure @ Err(_)) = report {
            failures.report_saving(&path, &failure);
        }
    }
    failures.shown.into_iter().map(|failure| failure.text).collect()
}
