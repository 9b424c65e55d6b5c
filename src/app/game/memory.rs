//! What is kept from one visit to the next: preferences, the last settings and the last world.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::app::driver::{Order, Report};
use crate::app::studio::Mode;
use crate::scenario::Draft;
use crate::{SaveError, files, stream};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// Logical pixels.
    pub window: [u32; 2],
    pub ui_scale: f32,
    /// Whether creatures are dots at every zoom.
    pub dots: bool,
    pub paths: bool,
    pub plots: bool,
    /// The built-in name or the path of the last scenario, and what the player had changed in it.
    scenario: Option<String>,
    changes: toml::Table,
    /// The same for the last world, which may have come from a save or a map.
    world: String,
    pub stream: stream::Settings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            window: [1280, 720],
            ui_scale: 1.0,
            dots: false,
            paths: true,
            plots: true,
            scenario: None,
            changes: toml::Table::new(),
            world: "last world".into(),
            stream: stream::Settings::default(),
        }
    }
}

impl Preferences {
    pub const UI_SCALES: std::ops::RangeInclusive<f32> = 0.5..=3.0;
    /// Points that the controls need.
    const LEAST_ROOM: [f32; 2] = [600.0, 340.0];

    fn hides_the_controls(&self) -> bool {
        let has_room = (0..2).all(|axis| self.window[axis] as f32 / self.ui_scale >= Self::LEAST_ROOM[axis]);
        !has_room || !Self::UI_SCALES.contains(&self.ui_scale) || self.window.iter().any(|&side| side > 8192)
    }
}

impl Game {
    pub(super) fn recall_preferences(&mut self) {
        let path = self.home.preferences();
        match files::read_text(&path)
            .and_then(|text| toml::from_str(&text).map_err(|error| io::Error::other(error.message())))
        {
            Ok(preferences) => self.preferences = preferences,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => self.set_aside(&path, "preferences", error),
        }
        self.studio.settings = self.preferences.stream.clone();
        if self.preferences.hides_the_controls() {
            self.reset_layout();
            self.say("The remembered window size and UI scale would hide the controls, so they were reset.");
        }
    }

    /// Starts the last settings with a new seed, and looks for a world to continue.
    pub(super) fn recall_last_world(&mut self) {
        if let Some(name) = self.preferences.scenario.clone() {
            let restored = Draft::open(&name).and_then(|mut draft| {
                self.preferences.changes.iter().for_each(|(key, value)| draft.set(key, value.clone()));
                draft.validate()
            });
            match restored {
                Ok(scenario) => self.switch_to(&name, scenario),
                Err(error) => self.complain(format!("The last settings could not be restored: {error}")),
            }
        }
        if self.home.last_world().exists() {
            self.order(Order::Probe(self.home.last_world()));
        }
    }

    pub(super) fn offer_last_world(&mut self, probe: Result<u64, SaveError>) {
        match probe {
            Ok(tick) => self.offer = Some(tick),
            Err(error) => self.set_aside(&self.home.last_world(), "last world", error),
        }
    }

    pub fn continue_last_world(&mut self) {
        self.load(self.home.last_world(), self.preferences.world.clone());
        self.order(Order::Pause(false));
    }

    pub fn reset_layout(&mut self) {
        let Preferences { window, ui_scale, plots, .. } = Preferences::default();
        (self.preferences.window, self.preferences.ui_scale, self.preferences.plots) =
            (window, ui_scale, plots);
        self.requests.resize = true;
    }

    /// Stores everything and stops the simulation. Returns what could not be stored.
    pub fn close(&mut self) -> Vec<String> {
        // A glance at the window, with the offer unanswered, does not replace the world on offer.
        let has_played =
            self.offer.is_none() || self.frame.tick as f64 > 60.0 * self.frame.ticks_per_second();
        // A stream has its own autosave.
        if has_played && self.studio.mode == Mode::Off {
            // There may be none. The one before is kept, since it may never have been offered.
            std::fs::copy(self.home.last_world(), self.home.data.join("previous.ecosave")).ok();
            self.order(Order::Save(self.home.last_world()));
            self.preferences.world = self.form.name.clone();
            if Draft::open(&self.form.name).is_ok() {
                (self.preferences.scenario, self.preferences.changes) =
                    (Some(self.form.name.clone()), self.form.changes());
            }
        }
        self.driver.finish();
        self.notices.clear();
        for report in self.driver.reports() {
            if let Report::Saved(path, result) = report {
                self.report_saving(&path, result);
            }
        }
        self.store_preferences();
        self.notices.drain(..).filter(|notice| notice.is_error).map(|notice| notice.text).collect()
    }

    pub fn store_preferences(&mut self) {
        let path = self.home.preferences();
        let text = toml::to_string(&self.preferences).map_err(io::Error::other);
        if let Err(error) = text.and_then(|text| files::write_atomically(&path, text.as_bytes())) {
            self.report_saving(&path, Err(error));
        }
    }

    fn set_aside(&mut self, path: &Path, what: &str, cause: impl std::fmt::Display) {
        let kept = (!crate::IN_BROWSER)
            .then(|| format!(" The file is kept as {}.", files::set_aside(path).display()));
        self.complain(format!("Your {what} could not be read: {cause}.{}", kept.unwrap_or_default()));
    }
}
