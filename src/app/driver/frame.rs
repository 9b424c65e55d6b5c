//! One moment of a run, as the window sees it.

use std::ops::RangeInclusive;
use std::time::Duration;

use web_time::Instant;

use super::{History, Speed};
use crate::Scenario;
use crate::sim::scene::Scene;
use crate::sim::{Cause, Creature, Event, Id, Tally};
use crate::simulation::{Restocks, Verdict};
use crate::stream::Bulletin;

pub(crate) struct Frame {
    /// Goes up with each start or load.
    pub run: u64,
    pub source: Source,
    /// Goes up when the scenario changes other than by the panel: by a rewind or a restock.
    pub revision: u64,
    pub scenario: Scenario,
    pub tick: u64,
    pub tallies: Vec<Tally>,
    pub scene: Scene,
    pub history: History,
    /// Animals' births and deaths in view since the last frame.
    pub sparks: Vec<Spark>,
    /// How the selected creature died, if it has.
    pub obituary: Option<(u64, Event)>,
    /// The selected creature that `scene` and `obituary` answer for.
    pub selected: Option<Id>,
    pub failure: Option<String>,
    pub restocks: Restocks,
    pub verdict: Option<Verdict>,
    /// Why the simulation cannot go on.
    pub halt: Option<String>,
    pub is_repeatable: bool,
    /// The ticks that the timeline can go to.
    pub reach: RangeInclusive<u64>,
    pub can_undo: bool,
    /// Present during a stream.
    pub bulletin: Option<Bulletin>,
    pub is_paused: bool,
    pub speed: Speed,
    /// As a multiple of normal speed, once it has been measured.
    pub speed_reached: Option<f64>,
    /// When this tick began to be shown, and for how long it will be.
    pub shown: (Instant, Duration),
}

/// Where a world's settings came from.
#[derive(Clone)]
pub(crate) struct Source {
    /// Goes up with each scenario opened or save loaded, but not with a restart.
    pub number: u64,
    /// A built-in name or a path.
    pub name: String,
    pub is_save: bool,
}

/// A birth, or a death by some cause.
#[derive(Clone, Copy)]
pub(crate) struct Spark {
    pub creature: Creature,
    pub death: Option<Cause>,
}

impl Frame {
    /// How far creatures have got from where they were to where they are, from 0 to 1.
    pub fn progress(&self, now: Instant) -> f32 {
        let (since, length) = self.shown;
        if length.is_zero() {
            1.0
        } else {
            now.saturating_duration_since(since).div_duration_f32(length).min(1.0)
        }
    }

    pub fn ticks_per_second(&self) -> f64 {
        self.scenario.rules().about().ticks_per_second
    }

    /// Ticks as the time that they take at normal speed.
    pub fn clock(&self, ticks: u64) -> String {
        crate::app::wording::clock(ticks, self.ticks_per_second())
    }
}
