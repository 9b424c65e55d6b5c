//! Whole shows, on a clock that the test moves on.

mod adoption;
mod coaching;
mod interludes;
mod keeping;
mod predictions;
mod replays;
mod seasons;
mod staying;
mod streamerbot;
mod twitch;
mod votes;

use std::path::Path;
use std::time::Duration;

use ecosphere_sim::model::{Id, Species};
use ecosphere_sim::simulation::Command;
use ecosphere_sim::testing::changed;
use ecosphere_sim::{Game, Scenario};

use crate::chat::{ChatCommand, Link, Login, Request};
use crate::settings::*;
use crate::show::*;

const COW: Species = Species(1);
const TIGER: Species = Species(2);
const SMALL: &str = "seed=1 world.width=64 world.height=48 species.grass.initial=1900 species.cow.initial=40 species.tiger.initial=8";

fn scenario(changes: &str) -> Scenario {
    changed(&Scenario::load("savanna").unwrap(), &format!("{SMALL} {changes}")).unwrap()
}

/// The folder is named first, so that it is dropped last and outlasts the show's last write.
fn show(changes: &str, settings: Settings) -> (tempfile::TempDir, DryRun) {
    let home = tempfile::tempdir().unwrap();
    let stream = DryRun::with(&scenario(changes), home.path(), settings);
    (home, stream)
}

/// With nothing but the podium between seasons.
fn usual() -> Settings {
    Settings { interlude: false, ..Settings::default() }
}

/// With no votes, no end to the season, and no question unless the test asks for one.
fn quiet() -> Settings {
    Settings { events: vec![], question_interval: 86_400, season_length: 0, ..usual() }
}

/// The deadline only keeps a failure from hanging.
fn eventually(mut is_done: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(std::time::Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn login(name: &str) -> Login {
    Login::new(name).unwrap()
}

impl DryRun {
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
        self.show.hear(ChatCommand::ban(name, self.now).unwrap(), &self.world);
        self.seconds(0.0)
    }

    fn ticks(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.tick());
        self
    }

    /// Ticks until `is_done`, for up to ten minutes.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..12_000).any(|_| is_done(self) || is_done(self.ticks(1))), "it never happened");
        self
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.show.act(action, &mut self.world, self.now);
        self
    }

    fn configure(&mut self, settings: Settings) -> &mut Self {
        self.show.configure(&settings, self.now);
        self.seconds(0.0)
    }

    fn close(mut self) -> Game {
        self.show.close(&mut self.world, self.now);
        self.world
    }

    fn animal_of(&self, name: &str) -> Option<Id> {
        self.show.story.cast.viewers.get(&login(name))?.animal()
    }

    /// Takes a viewer's animal out of the world, as the streamer can.
    fn take_animal_of(&mut self, name: &str) -> &mut Self {
        let id = self.animal_of(name);
        let animal = self.world.creatures().into_iter().filter(|each| Some(each.id) == id).collect();
        self.world.apply(&Command::Remove(animal));
        self.show.after_command(&mut self.world, self.now);
        self.seconds(0.0)
    }

    /// Lets the ticker catch up, and returns what it shows.
    fn ticker(&mut self) -> Vec<String> {
        (0..6).for_each(|_| self.wait(Duration::from_millis(1500)));
        self.status().ticker.iter().map(|line| line.text()).collect()
    }

    fn tells(&mut self, words: &str) -> bool {
        self.ticker().iter().any(|line| line.contains(words))
    }
}
