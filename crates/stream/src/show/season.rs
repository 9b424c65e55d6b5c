//! One world of a show, from its start to its finale, and the record from which it is replayed.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use ecosphere_base::wording;
use ecosphere_search::grid::Cell;
use ecosphere_sim::minds::Advice;
use ecosphere_sim::model::Cause;
use ecosphere_sim::simulation::{Command, WorldEvent};
use ecosphere_sim::{Game, Scenario, ScenarioError};
use web_time::Instant;

use super::cast::{Cast, Score, Span};
use crate::chat::Login;
use crate::settings::seconds;

const FINALE: Duration = Duration::from_secs(15);
const PODIUM: usize = 3;
/// No more advice is taken, so that the command that replays the season fits on a command line.
const MOST_CUES: usize = 20_000;

/// The keys of the initial counts of some species, and those counts.
pub(crate) type Start = Vec<(String, u32)>;

/// What the show has done to its world. It is written as `run --at` takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Event(WorldEvent),
    Advice(Advice),
}

impl fmt::Display for Cue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Event(event) => event.fmt(formatter),
            Self::Advice(advice) => advice.fmt(formatter),
        }
    }
}

impl FromStr for Cue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self::Advice).or_else(|_| text.parse().map(Self::Event))
    }
}

#[derive(Default)]
pub(crate) struct Season {
    /// From 1.
    pub number: u64,
    /// Complete TOML, as it was when the season began.
    pub scenario: String,
    /// Each with the tick after which it came.
    pub events: Vec<(u64, Cue)>,
    /// The streamer's own start, if chat voted for another.
    pub usual_start: Start,
    /// The streamer has changed the world, or brought it from a save.
    pub is_touched: bool,
}

impl Season {
    pub fn next(&self, game: &Game, is_touched: bool) -> Self {
        Self { number: self.number + 1, scenario: game.scenario().to_toml(), is_touched, ..Self::default() }
    }

    pub fn bring(&mut self, event: WorldEvent, game: &mut Game) -> Option<Cell> {
        self.events.push((game.tick(), Cue::Event(event)));
        game.apply(&Command::Bring(event));
        game.last_event()?.sight
    }

    /// The error follows the viewer's name.
    pub fn advise(&mut self, advice: Advice, game: &mut Game) -> Result<(), &'static str> {
        if self.events.len() >= MOST_CUES {
            return Err("must wait for the next season");
        }
        game.check_advice(advice)?;
        self.events.push((game.tick(), Cue::Advice(advice)));
        game.apply(&Command::Advise(advice));
        Ok(())
    }

    /// A world for the season after: the settings as they are now, with a new `seed` and no flood, and with the
    /// usual start unless chat has `voted` for one. Also returns that season's `usual_start`.
    pub fn sequel(&self, game: &Game, seed: u64, voted: &Start) -> Result<(Game, Start), ScenarioError> {
        let mut draft = game.scenario().draft().clone();
        draft.set_map(Scenario::from_toml(&self.scenario)?.draft().map().cloned());
        draft.set("seed", seed as i64);
        for (key, count) in &self.usual_start {
            draft.set(key, i64::from(*count));
        }
        let usual = draft.validate()?;
        let mut usual_start = Start::new();
        for (key, count) in voted {
            usual_start.push((key.clone(), usual.number(key).unwrap_or_default() as u32));
            draft.set(key, i64::from(*count));
        }
        Ok((Game::new(&draft.validate()?)?, usual_start))
    }

    pub fn file_name(&self) -> String {
        format!("season-{}.toml", self.number)
    }

    /// The scenario, under a comment with the command that replays it up to `tick`.
    pub fn record(&self, tick: u64) -> String {
        let events: String =
            self.events.iter().map(|(tick, event)| format!(" --at {tick}={event}")).collect();
        let warning = if self.is_touched {
            "# The streamer changed this world, so the replay will differ.\n"
        } else {
            ""
        };
        format!("# ecosphere run {} --ticks {tick}{events}\n{warning}\n{}", self.file_name(), self.scenario)
    }
}

/// The time between two seasons.
pub(super) struct Finale {
    pub ending: String,
    /// The season's best scores as they were at its end.
    pub podium: Vec<(Login, Score)>,
    /// When the next thing is due.
    pub next_season: Instant,
}

impl Finale {
    pub fn new(ending: String, cast: &Cast, now: Instant) -> Self {
        let best = cast.leaders(PODIUM, Span::ThisSeason).into_iter();
        let podium = best.map(|(login, viewer)| (login.clone(), viewer.score_over(Span::ThisSeason)));
        Self {
            ending,
            podium: podium.filter(|(_, score)| score.total() > 0).collect(),
            next_season: now + FINALE,
        }
    }
}

/// How the season has ended, if it has. `length` is in seconds, or 0 for none.
pub(super) fn ending(game: &Game, length: u32) -> Option<String> {
    if game.failure().is_none() {
        return (time_left(game, length)?.is_zero()).then(|| after("Time is up", game));
    }
    let all = game.scenario().species().zip(game.ledger().tallies());
    let first = all.filter(|(_, tally)| tally.extinct_at.is_some()).min_by_key(|(_, tally)| tally.extinct_at);
    let fate = first.map(|(name, tally)| {
        format!("The last {} {}", wording::plain(name), tally.last_death.map_or("is gone", Cause::fate))
    });
    Some(after(fate.as_deref().unwrap_or("It ended"), game))
}

/// Adds the season's clock.
pub(super) fn after(ending: &str, game: &Game) -> String {
    format!("{ending} after {}", wording::clock(game.tick(), game.scenario().about().ticks_per_second))
}

pub(super) fn time_left(game: &Game, length: u32) -> Option<Duration> {
    (length > 0).then(|| seconds(length).saturating_sub(duration(game.tick(), game)))
}

/// At normal speed.
pub(super) fn duration(ticks: u64, game: &Game) -> Duration {
    let seconds = ticks as f64 / game.scenario().about().ticks_per_second;
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
