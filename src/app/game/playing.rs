//! Choosing, starting and pacing a world.

use super::{Focus, Form, Game, PastRun};
use crate::Scenario;
use crate::app::driver::{Frame, Order, Speed};
use crate::app::view::Tool;
use crate::random::fresh_seed;

impl Game {
    /// Opens a built-in scenario or a file. If that fails, the running world is kept.
    pub fn choose(&mut self, name: &str) {
        self.offer = None;
        match Scenario::load(name) {
            Ok(scenario) => self.switch_to(name, scenario),
            Err(error) => self.complain(error.to_string()),
        }
    }

    pub(super) fn switch_to(&mut self, name: &str, scenario: Scenario) {
        // A challenge waits, so that the player can read its goal.
        self.order(Order::Open {
            name: name.into(),
            paused: scenario.challenge().is_some() || self.lab.is_open,
            scenario,
        });
    }

    /// Starts what the form shows, if that is valid.
    pub fn start(&mut self) {
        if let Some(scenario) = self.form.scenario() {
            self.order(Order::Restart { source: self.frame.source.number, scenario: scenario.clone() });
        }
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.form.set("seed", Some((seed as i64).into()));
    }

    pub fn start_with_new_seed(&mut self) {
        self.start_with_seed(fresh_seed());
    }

    pub fn start_with_seed(&mut self, seed: u64) {
        self.set_seed(seed);
        self.start();
    }

    pub fn reset_terrain(&mut self) {
        self.form.reset_terrain();
        self.start();
    }

    /// Sends the form's live changes to the running world.
    pub fn apply_live_changes(&mut self) {
        let changes = self.form.take_live_changes();
        if !changes.is_empty() {
            self.order(Order::Tune(changes));
        }
    }

    pub fn toggle_pause(&mut self) {
        self.pause(!self.frame.is_paused);
    }

    /// The frame is changed at once, so that a second press before the next one undoes the first.
    pub fn pause(&mut self, paused: bool) {
        self.frame.is_paused = paused;
        self.order(Order::Pause(paused));
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.frame.speed = speed;
        self.order(Order::Pace(speed));
    }

    pub fn has_chases(&self) -> bool {
        self.skin().has_chases
    }

    /// Follows the next chase to begin, at a speed at which it can be seen.
    pub fn show_a_chase(&mut self) {
        if self.has_chases() {
            self.focus.look_for_a_chase(&self.frame);
            self.set_speed(self.frame.speed.min(Speed::NORMAL));
            self.pause(false);
        }
    }

    /// The first frame of a start or a load has come. `old` is the last of the run before.
    pub(super) fn begin_run(&mut self, old: Frame) {
        let is_new_source = old.source.number != self.frame.source.number;
        self.focus = Focus::default();
        self.panels.begin_run();
        self.studio.director.restart();
        self.view.begin_run(is_new_source || old.scene.size != self.frame.scene.size);
        if is_new_source {
            self.past.clear();
            self.outlook.forecast = None;
            self.view.tool = Tool::Inspect;
            self.form = Form::new(self.frame.source.name.clone(), &self.frame.scenario);
            // A save goes on as it was.
            if !self.frame.source.is_save {
                (self.skin().on_choose)(self);
            }
        } else {
            self.offer = None;
            PastRun::remember(&mut self.past, old);
            self.form.started(&self.frame.scenario);
        }
    }
}
