//! The window's side of a stream: going on and off air, and the camera's director.

mod director;

use bevy_egui::egui::Key;

pub(super) use self::director::{Cue, Director};
use super::driver::Order;
use super::game::{Game, Shortcut};
use super::view::Tool;
use crate::Scenario;
use crate::stream::{Login, Premiere, Settings, Wiring};

/// What `ecosphere stream` asks for.
pub(crate) struct Booking {
    pub scenario: Scenario,
    pub wiring: Wiring,
    /// Lays the command's flags over the remembered settings.
    pub adjust: Box<dyn FnOnce(&mut Settings)>,
}

#[derive(Default)]
pub(super) struct Studio {
    /// As the panel shows them.
    pub settings: Settings,
    pub mode: Mode,
    pub director: Director,
    /// The text in the panel's fields for trying a command and for finding a name.
    pub trial: String,
    pub sought: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Off,
    /// The clean view.
    OnAir,
    /// The show goes on, with the controls in view.
    Backstage,
}

pub(super) const KEYS: &[Shortcut] =
    &[Shortcut::plain(Key::Escape, "The show or the controls", Game::toggle_controls)];

impl Game {
    /// Makes the running world a show.
    pub fn start_streaming(&mut self) {
        self.remember_stream_settings();
        self.go_on_air(Wiring::default(), None);
    }

    pub fn honour(&mut self, Booking { scenario, wiring, adjust }: Booking) {
        adjust(&mut self.studio.settings);
        self.go_on_air(wiring, Some(scenario));
    }

    fn go_on_air(&mut self, wiring: Wiring, asked: Option<Scenario>) {
        let premiere =
            Premiere { settings: self.studio.settings.clone(), wiring, home: self.home.data.clone(), asked };
        self.order(Order::Stream(Some(Box::new(premiere))));
        (self.studio.mode, self.studio.director) = (Mode::Backstage, Director::default());
        (self.offer, self.requests.resize) = (None, true);
        self.toggle_controls();
        self.pause(false);
    }

    pub fn stop_streaming(&mut self) {
        self.order(Order::Stream(None));
        (self.studio.mode, self.requests.resize) = (Mode::Off, true);
    }

    pub fn toggle_controls(&mut self) {
        self.view.tool = Tool::Inspect;
        self.focus.select(None);
        self.studio.mode = if self.studio.mode == Mode::OnAir { Mode::Backstage } else { Mode::OnAir };
    }

    /// Hands the panel's settings to the show, if there is one, and stores them.
    pub fn apply_stream_settings(&mut self) {
        self.order(Order::Configure(self.studio.settings.clone()));
        self.remember_stream_settings();
    }

    pub fn block_viewer(&mut self, login: &Login) {
        let list = &mut self.studio.settings.blocked;
        *list = format!("{}\n@{}", list.trim_end(), login.as_str()).trim_start().into();
        self.apply_stream_settings();
    }

    /// At once, since a stream may well end in a crash.
    fn remember_stream_settings(&mut self) {
        self.preferences.stream = self.studio.settings.clone();
        self.store_preferences();
    }
}
