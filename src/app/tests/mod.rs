//! The panels, driven through egui with no window or GPU.

mod forecasting;
mod keeping;
mod lab;
mod linking;
mod sea;
mod starting;
mod streaming;
mod watching;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::driver::{Order, Speed};
use super::game::{Errand, Game, Home, Opening, Screen};
use super::{panels, theme};
use crate::sim::Species;
use crate::testing::start;

const COW: Species = Species(1);
const TIGER: Species = Species(2);

struct Player {
    window: Harness<'static, Game>,
    home: TempDir,
}

impl Player {
    /// At a paused world of a built-in scenario, with seed 1.
    fn at(name: &str, changes: &str) -> Self {
        Self::in_home(tempfile::tempdir().unwrap(), name, changes, true)
    }

    fn in_home(home: TempDir, name: &str, changes: &str, is_chosen: bool) -> Self {
        let game = Game::new(
            Opening { simulation: start(name, changes), name: name.into(), is_chosen, screen: Screen::World },
            Home::at(home.path()),
        );
        let window = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_step_dt(0.05)
            .build_ui_state(panels::show, game);
        theme::install(&window.ctx);
        let mut player = Self { window, home };
        if !is_chosen {
            player.game().raise_curtain();
            player.game().pause(true);
        }
        player.settle();
        player
    }

    fn game(&mut self) -> &mut Game {
        self.window.state_mut()
    }

    fn home(&self) -> &Path {
        self.home.path()
    }

    /// Shows frames until `is_done`. The deadline only keeps a failure from hanging.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Game) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self.window.state()) {
            assert!(Instant::now() < deadline, "it never happened");
            self.window.step();
            std::thread::yield_now();
        }
        self.window.run_steps(2);
        self
    }

    /// Waits until the driver has done all that it was told, and the window shows it.
    fn settle(&mut self) -> &mut Self {
        self.window.run_steps(2);
        for _ in 0..2 {
            let speed = self.game().frame.speed;
            self.game().order(Order::Pace(speed.shifted(1)));
            self.until(|game| game.frame.speed != speed);
            self.game().order(Order::Pace(speed));
            self.until(|game| game.frame.speed == speed);
        }
        self
    }

    fn step(&mut self, ticks: u64) -> &mut Self {
        (0..ticks).for_each(|_| self.game().order(Order::Step));
        self.settle()
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.window.get_by_label(label).scroll_to_me();
        self.window.run_steps(8);
        self.window.get_by_label(label).click();
        self.window.run_steps(8);
        self.settle()
    }

    /// Replaces a field's text, and presses no key after it.
    #[track_caller]
    fn type_in(&mut self, key: &str, text: &str) -> &mut Self {
        self.window.get_by_label(key).focus();
        self.window.step();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.settle()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.window.key_press(key);
        self.settle()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.window.hover_at(from);
        self.window.drag_at(from);
        self.window.hover_at(to);
        self.window.drop_at(to);
        self.settle()
    }

    fn sees(&self, words: &str) -> bool {
        self.window
            .query_all_by_role(Role::Label)
            .any(|node| node.accesskit_node().value().is_some_and(|text| text.contains(words)))
    }

    /// The counts with which the running world began.
    fn first_counts(&mut self) -> Vec<u32> {
        self.game().frame.history.samples()[0].counts.to_vec()
    }

    fn running(&mut self, key: &str) -> String {
        self.game().frame.scenario.value(key).unwrap().to_string()
    }

    /// Quits, and opens the window again as plain `ecosphere` would.
    fn come_back(mut self) -> Self {
        assert_eq!(self.game().close(), Vec::<String>::new());
        Self::in_home(self.home, "savanna", "", false)
    }
}
