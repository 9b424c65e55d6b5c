//! The keyboard. One table serves both the keys and their help.

use bevy_egui::egui::{self, Event, Key, Modifiers};

use super::{Errand, Game};
use crate::app::driver::Order;
use crate::app::lab;
use crate::app::studio::{self, Mode};
use crate::app::view::Tool;

pub(crate) struct Shortcut {
    pub modifiers: Modifiers,
    pub key: Key,
    pub help: &'static str,
    pub action: fn(&mut Game),
}

impl Shortcut {
    pub const fn plain(key: Key, help: &'static str, action: fn(&mut Game)) -> Self {
        Self { modifiers: Modifiers::NONE, key, help, action }
    }

    pub const fn command(key: Key, help: &'static str, action: fn(&mut Game)) -> Self {
        Self { modifiers: Modifiers::COMMAND, key, help, action }
    }
}

const IN_A_WORLD: &[Shortcut] = &[
    Shortcut::plain(Key::Space, "Pause or play", Game::toggle_pause),
    Shortcut::plain(Key::N, "One tick", |game| game.order(Order::Step)),
    Shortcut::plain(Key::Comma, "Slower", |game| game.set_speed(game.frame.speed.shifted(-1))),
    Shortcut::plain(Key::Period, "Faster", |game| game.set_speed(game.frame.speed.shifted(1))),
    Shortcut::plain(Key::C, "Show me a chase", Game::show_a_chase),
    Shortcut::plain(Key::F, "Follow the inspected creature", |game| game.focus.toggle_following()),
    Shortcut::plain(Key::W, "See the whole world", Game::see_whole_world),
    Shortcut::plain(Key::D, "Dots or pictures", |game| game.preferences.dots ^= true),
    Shortcut::plain(Key::P, "Plots on or off", |game| game.preferences.plots ^= true),
    Shortcut::plain(Key::L, "The A* lab", Game::open_lab),
    Shortcut::plain(Key::Escape, "Put down the brush, close the inspector", |game| {
        game.view.tool = Tool::Inspect;
        game.focus.select(None);
    }),
    Shortcut::command(Key::Z, "Undo a stroke", |game| game.order(Order::Undo)),
    Shortcut::command(Key::S, "Quick save", Game::quick_save),
    Shortcut::command(Key::L, "Quick load", Game::quick_load),
    Shortcut::command(Key::O, "Open a file", |game| game.documents.ask(Errand::Open)),
];

const EVERYWHERE: &[Shortcut] = &[
    Shortcut::plain(Key::H, "This help", |game| game.panels.shows_help ^= true),
    Shortcut::plain(Key::F12, "Screenshot", Game::take_screenshot),
    Shortcut::command(Key::Num0, "Reset the window size and UI scale", Game::reset_layout),
    Shortcut::command(Key::Q, "Quit", Game::quit),
];

impl Game {
    /// The lab's or the world's own keys, and then the general ones that those do not hide.
    pub fn shortcuts(&self) -> impl Iterator<Item = &'static Shortcut> + use<> {
        let (own, general) = match self.studio.mode {
            Mode::OnAir => (studio::KEYS, &[][..]),
            _ if self.lab.is_open => (lab::KEYS, &[][..]),
            Mode::Backstage => (studio::KEYS, IN_A_WORLD),
            Mode::Off => (self.skin().keys, IN_A_WORLD),
        };
        let is_hidden = |general: &Shortcut| {
            own.iter().any(|each| (each.key, each.modifiers) == (general.key, general.modifiers))
        };
        own.iter().chain(general.iter().chain(EVERYWHERE).filter(move |general| !is_hidden(general)))
    }

    pub fn obey_keys(&mut self, context: &egui::Context) {
        if self.documents.is_asking() {
            return;
        }
        self.follow_pasted_link(context);
        if self.panels.resumes_on_any_key {
            if context.input(|input| {
                input
                    .events
                    .iter()
                    .any(|event| matches!(event, Event::Key { pressed: true, repeat: false, .. }))
            }) {
                self.close_help();
            }
            return;
        }
        // Escape takes the focus from a field or closes a menu before this runs, and should do no more.
        let is_typing = context.text_edit_focused() || self.panels.had_keyboard;
        for shortcut in self.shortcuts() {
            let is_for_the_field = is_typing
                && (shortcut.modifiers.is_none() && shortcut.key != Key::F12 || shortcut.key == Key::Z);
            if !is_for_the_field {
                for _ in 0..context
                    .input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.key))
                {
                    (shortcut.action)(self);
                }
            }
        }
    }

    pub fn close_help(&mut self) {
        self.panels.shows_help = false;
        if std::mem::take(&mut self.panels.resumes_on_any_key) {
            self.pause(false);
        }
    }

    pub fn see_whole_world(&mut self) {
        self.focus.tracking = super::Tracking::Off;
        self.view.camera.fit(self.frame.scene.size);
    }
}
