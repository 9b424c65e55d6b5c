//! One moment of a run, as the window sees it.

use std::ops::RangeInclusive;
use std::time::Duration;

use bevy::prelude::*;
use ecosphere_base::wording;
use ecosphere_sim::Scenario;
use ecosphere_sim::model::scene::Scene;
use ecosphere_sim::model::{
    Cause, Chase, ChaseEnd, Creature, Event, GenePool, Helm, Id, Pet, Role, Species, Tally,
};
use ecosphere_sim::simulation::{Occurrence, Restocks, Score, Verdict};
use ecosphere_stream::show::ShowStatus;
use web_time::Instant;

use super::gene_history::GeneHistory;
use super::history::History;
use super::pace::Speed;
use super::seeking::Rewind;
use super::source::Source;

#[derive(Resource)]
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
    /// One for each of the scenario's genes.
    pub gene_pools: Vec<GenePool>,
    pub gene_history: GeneHistory,
    /// Animals' births and deaths in view since the last frame.
    pub sparks: Vec<Spark>,
    /// How the selected creature died, if it has.
    pub obituary: Option<(u64, Event)>,
    /// The latest chase of a creature that was selected when it ended, and the tick on which it did.
    pub ended_chase: Option<(Chase, ChaseEnd, u64)>,
    /// The selected creature that `scene` and `obituary` answer for.
    pub selected: Option<Id>,
    pub failure: Option<String>,
    pub restocks: Restocks,
    pub verdict: Option<Verdict>,
    /// Of a challenge that was won in this run.
    pub score: Option<Score>,
    pub helm: Helm,
    pub last_event: Option<Occurrence>,
    /// In the order of their ids.
    pub pets: Vec<Pet>,
    /// Why the challenge no longer counts.
    pub void: Option<String>,
    /// Why the simulation cannot go on.
    pub halt: Option<String>,
    pub is_repeatable: bool,
    /// The ticks that the timeline can go to.
    pub reach: RangeInclusive<u64>,
    /// Bytes, for the past.
    pub budget: usize,
    pub rewind: Option<Rewind>,
    pub can_undo: bool,
    /// The run that this one replaced is kept.
    pub can_go_back: bool,
    /// Present during a stream.
    pub show: Option<ShowStatus>,
    pub is_paused: bool,
    pub speed: Speed,
    /// As a multiple of normal speed, once it has been measured.
    pub speed_reached: Option<f64>,
    /// When this tick began to be shown, and for how long it will be.
    pub shown: (Instant, Duration),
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
        self.scenario.about().ticks_per_second
    }

    pub fn name_of(&self, species: Species) -> String {
        wording::plain(&self.scenario.kinds()[species.index()].name)
    }

    pub fn pet(&self, id: Id) -> Option<&Pet> {
        self.pets.binary_search_by_key(&id, |pet| pet.id).ok().map(|place| &self.pets[place])
    }

    /// A plant has no name of its own.
    pub fn given_name(&self, id: Id, species: Species) -> Option<String> {
        let is_animal = self.scenario.kinds()[species.index()].role == Role::Animal;
        is_animal.then(|| self.pet(id).map_or_else(|| id.name(), |pet| pet.name.clone()))
    }

    /// Such as `Mossfoot the tiger`.
    pub fn title_of(&self, id: Id, species: Species) -> String {
        let kind = self.name_of(species);
        self.given_name(id, species).map_or_else(|| wording::one(&kind), |name| format!("{name} the {kind}"))
    }

    /// Each species that has died out, after the tick on which it did.
    pub fn extinctions(&self) -> impl Iterator<Item = (u64, Species)> {
        Species::zip(&self.tallies).filter_map(|(species, tally)| Some((tally.extinct_at?, species)))
    }

    /// Ticks as the time that they take at normal speed.
    pub fn clock(&self, ticks: u64) -> String {
        wording::clock(ticks, self.ticks_per_second())
    }
}
