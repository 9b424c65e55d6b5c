//! A show with no window, on a clock that a tick moves on.

use std::path::Path;
use std::time::Duration;

use web_time::Instant;

use super::{Premiere, Remark, Settings, Show, Wiring};
use crate::{Scenario, Simulation};

/// For tests, and for the soak.
pub struct Rehearsal {
    pub(crate) show: Show,
    pub(crate) world: Simulation,
    pub(crate) now: Instant,
}

impl Rehearsal {
    /// With the usual settings, and all its files in `home`.
    pub fn new(scenario: &Scenario, home: &Path) -> Self {
        Self::with(scenario, home, Settings { overlay_dir: home.join("overlay"), ..Settings::default() })
    }

    pub(crate) fn with(scenario: &Scenario, home: &Path, settings: Settings) -> Self {
        let (mut world, now) = (Simulation::new(scenario).expect("the scenario starts"), Instant::now());
        let premiere = Premiere {
            settings,
            wiring: Wiring::default(),
            home: home.into(),
            asked: Some(scenario.clone()),
        };
        let (show, resumed) = Show::open(premiere, &mut world, false, now);
        Self { show, world: resumed.unwrap_or(world), now }
    }

    /// Puts `name: message` in the queue that chat fills.
    pub fn say(&self, line: &str) {
        if let Some(remark) = Remark::from_line(line, self.now) {
            self.show.chat.sender.try_send(remark).expect("the queue has room");
        }
    }

    /// One tick, and the time that it takes at normal speed.
    pub fn tick(&mut self) {
        self.world.step().expect("the world goes on");
        self.show.after_tick(&mut self.world, self.now);
        self.wait(Duration::from_secs_f64(1.0 / self.world.scenario().rules().about().ticks_per_second));
    }

    /// The season, the viewers remembered, and the animals with names.
    pub fn census(&self) -> (u64, usize, usize) {
        let bulletin = self.show.bulletin(self.world.scenario());
        (bulletin.season, self.show.story.cast.viewers.len(), bulletin.named.len())
    }

    /// Lets time pass with the world paused.
    pub(crate) fn wait(&mut self, time: Duration) {
        self.now += time;
        if let Some(next) = self.show.attend(&mut self.world, self.now) {
            self.show.end_season(&self.world);
            self.world = next;
            self.show.begin_season(&mut self.world, false, self.now);
        }
    }
}
