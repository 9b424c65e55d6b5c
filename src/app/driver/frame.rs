//! One moment of a run, as the window sees it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;
use ecosphere_base::wording;
use ecosphere_sim::Scenario;
use ecosphere_sim::game::{DuelScore, Entry, Pet};
use ecosphere_sim::model::scene::Scene;
use ecosphere_sim::model::{Helm, Id, Reins, Role, Species, Tally};
use ecosphere_stream::show::ShowStatus;

use super::attempt::ChallengeStatus;
use super::condition::Condition;
use super::genes::GeneStatus;
use super::history::History;
use super::playback::PlaybackStatus;
use super::seats::SeatStatus;
use super::seeking::RewindStatus;
use super::sightings::Sightings;
use super::source::WorldSource;

/// The world itself, and then a part from each feature.
#[derive(Resource)]
pub(crate) struct Frame {
    /// Goes up with each start or load.
    pub run: u64,
    pub source: WorldSource,
    /// Goes up when the scenario changes other than by the panel: by a rewind or a restock.
    pub revision: u64,
    pub scenario: Scenario,
    pub tick: u64,
    pub tallies: Vec<Tally>,
    pub scene: Scene,
    pub helm: Helm,
    pub reins: Reins,

    pub is_paused: bool,
    /// The ticks that the timeline can go to.
    pub reach: RangeInclusive<u64>,
    /// There is a stroke to take back.
    pub can_undo: bool,
    /// The run that this one replaced is kept.
    pub can_go_back: bool,
    pub condition: Condition,
    pub history: History,
    /// After a rewind it still has the entries that lie ahead.
    pub chronicle: Arc<Vec<Entry>>,
    pub genes: GeneStatus,
    pub sightings: Sightings,
    pub challenge: ChallengeStatus,
    /// Present if two kinds of hunter share the prey.
    pub duel: Option<DuelScore>,
    pub seats: Vec<SeatStatus>,
    /// The tick from which a replay can be saved.
    pub recorded_from: Option<u64>,
    /// The tick on which the replay that is playing ends.
    pub replay_ends_at: Option<u64>,
    /// In the order of their ids.
    pub pets: Vec<Pet>,
    pub rewinding: RewindStatus,
    pub playback: PlaybackStatus,
    /// Present during a stream.
    pub show: Option<ShowStatus>,
}

impl Frame {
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
