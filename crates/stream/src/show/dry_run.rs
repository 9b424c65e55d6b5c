//! A show with no window, on a clock that a tick moves on.

use std::path::Path;
use std::time::Duration;

use ecosphere_sim::model::scene::{Scene, Watch};
use ecosphere_sim::{Game, Scenario};
use web_time::Instant;

use super::{Show, ShowStart, ShowStatus};
use crate::chat::ChatCommand;
use crate::settings::{Flags, Settings};

/// Every dry run has the same luck, so that none passes or fails by chance.
const SEED: u64 = 1;

/// For tests, and for the soak.
pub struct DryRun {
    pub(crate) show: Show,
    pub(crate) world: Game,
    pub(crate) now: Instant,
}

impl DryRun {
    /// With the usual settings, and all its files in `home`.
    pub fn new(scenario: &Scenario, home: &Path) -> Self {
        Self::with(scenario, home, Settings { overlay_dir: home.join("overlay"), ..Settings::default() })
    }

    pub fn with(scenario: &Scenario, home: &Path, settings: Settings) -> Self {
        let mut world = Game::new(scenario).expect("the scenario starts");
        let now = Instant::now();
        let asked = Some(scenario.clone());
        let start = ShowStart { settings, flags: Flags::default(), home: home.into(), asked, seed: SEED };
        let (show, resumed) = Show::open(start, &mut world, false, now);
        Self { show, world: resumed.unwrap_or(world), now }
    }

    /// Puts `name: message` in the queue that chat fills.
    pub fn say(&self, line: &str) {
        if let Some(command) = ChatCommand::from_line(line, self.now) {
            self.show.chat.sender.try_send(command).expect("the queue has room");
        }
    }

    /// One tick, and the time that it takes at normal speed.
    pub fn tick(&mut self) {
        self.world.step().expect("the world goes on");
        self.show.after_tick(&mut self.world, self.now);
        self.wait(Duration::from_secs_f64(1.0 / self.world.scenario().about().ticks_per_second));
    }

    pub fn status(&self) -> ShowStatus {
        self.show.status(&self.world)
    }

    pub fn scene(&mut self, watch: &Watch) -> Scene {
        self.world.scene(watch)
    }

    /// Lets time pass with the world paused.
    pub fn wait(&mut self, time: Duration) {
        self.now += time;
        if let Some(next) = self.show.attend(&mut self.world, self.now) {
            self.show.end_season(&self.world);
            self.world = next;
            self.show.begin_season(&mut self.world, false, self.now);
        }
    }
}
