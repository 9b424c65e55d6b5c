//! Whole shows, on a clock that the test moves on.

mod adoption;
mod keeping;
mod twitch;
mod votes;

use std::path::Path;
use std::time::Duration;

use ecosphere_sim::Scenario;
use ecosphere_sim::model::{Id, Species};
use ecosphere_sim::testing::changed;

use crate::chat::{ChatCommand, Link, Login, Request};
use crate::settings::*;
use crate::show::cast::Place;
use crate::show::*;

const COW: Species = Species(1);
const TIGER: Species = Species(2);
const SMALL: &str = "seed=1 world.width=64 world.height=48 species.grass.initial=1900 species.cow.initial=40 species.tiger.initial=8";

fn scenario(changes: &str) -> Scenario {
    changed(&Scenario::load("savanna").unwrap(), &format!("{SMALL} {changes}")).unwrap()
}

/// The folder goes second, so that it outlasts the show's last write.
fn show(changes: &str, settings: Settings) -> (Rehearsal, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    (Rehearsal::with(&scenario(changes), home.path(), settings), home)
}

fn login(name: &str) -> Login {
    Login::new(name).unwrap()
}

impl Rehearsal {
    fn seconds(&mut self, seconds: f64) -> &mut Self {
        self.wait(Duration::from_secs_f64(seconds));
        self
    }

    /// Says each line, and has the show hear them.
    fn hear(&mut self, lines: &[&str]) -> &mut Self {
        lines.iter().for_each(|line| self.say(line));
        self.seconds(0.0)
    }

    fn ban(&mut self, name: &str) -> &mut Self {
        let ban =
            ChatCommand { login: login(name), name: String::new(), request: Request::Ban, at: self.now };
        self.show.hear(ban, &self.world);
        self.seconds(0.0)
    }

    fn ticks(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.tick());
        self
    }

    fn status(&self) -> ShowStatus {
        self.show.status(self.world.scenario())
    }

    fn animal_of(&self, name: &str) -> Option<Id> {
        let Place::On(id) = self.show.story.cast.viewers.get(&login(name))?.place else { return None };
        Some(id)
    }

    /// Lets the ticker catch up, and returns what it shows.
    fn ticker(&mut self) -> Vec<String> {
        (0..8).for_each(|_| self.wait(Duration::from_secs(1)));
        self.status().ticker.iter().map(|line| line.text()).collect()
    }
}
