//! The settings as the panel shows them.
//!
//! Fields write their text straight into the draft, so what the panel shows is what starts.

use std::sync::Arc;

use bevy::prelude::*;
use ecosphere_search::grid::{Size, Terrain};
use ecosphere_sim::scenario::{Challenge, Draft};
use ecosphere_sim::settings::{Effect, Setting};
use ecosphere_sim::{Scenario, ScenarioError};
use toml::Value;

use crate::app::driver::{Frame, Order, Orders};

#[derive(Resource)]
pub(crate) struct Form {
    /// The built-in name or the path that the settings came from.
    pub name: String,
    /// The number of the frame's source that it was filled in from.
    source: u64,
    /// As it was opened.
    original: Scenario,
    challenge: Option<Challenge>,
    draft: Draft,
    checked: Result<Scenario, ScenarioError>,
    /// Keys edited since live changes were last sent.
    edited: Vec<String>,
    /// The size of the world before it was given a map.
    generated_size: Size,
}

impl Form {
    pub fn of(Frame { source, scenario, .. }: &Frame) -> Self {
        Self {
            name: source.name.clone(),
            source: source.number,
            original: scenario.clone(),
            challenge: scenario.challenge().cloned(),
            draft: scenario.draft().clone(),
            checked: Ok(scenario.clone()),
            edited: Vec::new(),
            generated_size: scenario.size(),
        }
    }

    /// The scenario that Start would begin, unless the form has an error.
    pub fn scenario(&self) -> Option<&Scenario> {
        self.checked.as_ref().ok()
    }

    pub fn original(&self) -> &Scenario {
        &self.original
    }

    /// Starts what it shows, if that is valid.
    pub fn start(&self, orders: &mut Orders) {
        if let Some(scenario) = self.scenario() {
            orders.write(Order::Restart { source: self.source, scenario: scenario.clone() });
        }
    }

    pub fn set_seed(&mut self, seed: u64) -> &Self {
        self.set("seed", Some((seed as i64).into()));
        self
    }

    pub fn error(&self) -> Option<&ScenarioError> {
        self.checked.as_ref().err()
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_ref()
    }

    pub fn is_locked(&self, key: &str) -> bool {
        let by_map = self.draft.map().is_some() && key.starts_with("world.");
        by_map
            || self.challenge.as_ref().is_some_and(|challenge| !challenge.free.iter().any(|free| free == key))
    }

    /// In a challenge everything waits for Start, and so does the first value of a gene.
    pub fn effect(&self, key: &str, setting: &Setting) -> Effect {
        if self.challenge.is_some() || self.original.is_a_gene(key) {
            Effect::Restart
        } else {
            setting.effect
        }
    }

    /// As typed, or else the default.
    pub fn value(&self, key: &str, setting: &Setting) -> Option<Value> {
        self.draft.get(key).cloned().or_else(|| setting.default?())
    }

    /// A whole number, if the key holds one.
    pub fn whole(&self, key: &str) -> Option<i64> {
        self.accepted(key, self.setting(key)?)?.as_integer()
    }

    /// A number of either kind, if the key holds one.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.accepted(key, self.setting(key)?)?.as_float().or(self.whole(key).map(|whole| whole as f64))
    }

    /// Whether the scenario or the player has given the key a value.
    pub fn is_set(&self, key: &str) -> bool {
        self.draft.get(key).is_some()
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.setting(key).and_then(|setting| self.accepted(key, setting)) == Some(true.into())
    }

    pub fn setting(&self, key: &str) -> Option<&'static Setting> {
        self.original.setting(key)
    }

    /// `None` unsets the key. A locked key stays as it is.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        if !self.is_locked(key) {
            self.draft.assign(key, value);
            self.edited.push(key.into());
            self.check();
        }
    }

    /// The keys that differ from the running world's, and will until the next start.
    pub fn waiting(&self, running: &Scenario) -> Vec<String> {
        let Some(next) = self.scenario().filter(|next| !next.is(running)) else { return Vec::new() };
        let restarts =
            |key: &String| next.setting(key).is_some_and(|each| self.effect(key, each) == Effect::Restart);
        next.differences(running).filter(restarts).collect()
    }

    /// The keys that the player has changed since opening it, other than the seed and the land's size
    /// under a map. `None` if it cannot be opened by its name, or has an error.
    pub fn changes(&self) -> Option<toml::Table> {
        let now = self.scenario()?;
        let original = Scenario::load(&self.name).ok()?;
        let keys = now.differences(&original).filter(|key| key != "seed" && !self.is_locked(key));
        Some(keys.filter_map(|key| now.value(&key).map(|value| (key, value.clone()))).collect())
    }

    /// If any live key has been edited, every live key that is valid on its own. They all go together,
    /// since one may have been refused until another made room for it.
    pub(super) fn take_live_changes(&mut self) -> Vec<(String, Option<Value>)> {
        let edited = std::mem::take(&mut self.edited);
        let is_live = |key: &str, setting: &Setting| self.effect(key, setting) == Effect::Live;
        if !edited.iter().any(|key| self.setting(key).is_some_and(|setting| is_live(key, setting))) {
            return Vec::new();
        }
        let live = self.original.settings().filter(|(key, setting)| is_live(key, setting));
        let with_values =
            live.map(|(key, setting)| (self.accepted(&key, setting), self.draft.get(&key).is_none(), key));
        with_values
            .filter(|(value, is_unset, _)| value.is_some() || *is_unset)
            .map(|(value, _, key)| (key, value))
            .collect()
    }

    pub fn is_painted(&self) -> bool {
        self.draft.map() != self.original.draft().map()
    }

    pub fn has_map(&self) -> bool {
        self.draft.map().is_some()
    }

    pub fn set_map(&mut self, map: Option<Arc<Terrain>>) {
        if self.draft.map().is_none() {
            self.generated_size = self.scenario().map_or(self.generated_size, |scenario| scenario.size());
        }
        self.draft.set_size(self.generated_size);
        self.draft.set_map(map);
        self.check();
    }

    /// Takes off the paint, or if there is none, the map.
    pub fn reset_terrain(&mut self) {
        self.set_map(self.original.draft().map().filter(|_| self.is_painted()).cloned());
    }

    /// Takes up what changed in the running world from `old` to `new`: its painted terrain, and its
    /// settings too if that was not the form's own doing.
    pub(super) fn follow(&mut self, old: &Scenario, new: &Scenario, is_revised: bool) {
        if old.is(new) {
            return;
        }
        if old.draft().map() != new.draft().map() {
            self.set_map(new.draft().map().cloned());
        }
        for (key, _) in new.settings().filter(|(key, _)| is_revised && old.value(key) != new.value(key)) {
            self.draft.assign(&key, new.value(&key).cloned());
        }
        self.check();
    }

    /// Shows the seed, which may have just been drawn.
    pub(super) fn started(&mut self, running: &Scenario) {
        if self.draft.get("seed").is_none() {
            self.draft.assign("seed", running.value("seed").cloned());
            self.check();
        }
    }

    /// For an error that only starting could find. The next edit clears it.
    pub(super) fn refuse(&mut self, error: ScenarioError) {
        self.checked = Err(error);
    }

    fn accepted(&self, key: &str, setting: &Setting) -> Option<Value> {
        setting.allowed.accept(&self.value(key, setting)?).ok()
    }

    fn check(&mut self) {
        self.checked = self.draft.validate();
    }
}
