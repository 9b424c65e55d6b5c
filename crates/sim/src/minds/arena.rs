//! The arena: the bench on which minds are compared, and its lands.

use std::str::FromStr;

use ecosphere_base::wording::{Named, parse_name};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};
use toml::Value;

use super::{Mind, Side};
use crate::model::{Cause, Kind, Species, Tally};
use crate::scenario::Draft;
use crate::{Scenario, ScenarioError};

/// The built-in scenario.
pub const NAME: &str = "arena";
/// How long a match lasts: two minutes at normal speed.
pub const TICKS: u64 = 2400;

/// A mind as values for a species' keys, each without the `species.NAME.` that it begins with.
#[derive(Clone, Debug, PartialEq)]
pub struct Design(Vec<(String, Option<Value>)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Land {
    Meadow,
    Wood,
    Delta,
    Maze,
}

impl FromStr for Land {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "land")
    }
}

impl Land {
    /// The `world` keys and values that make it. The seed does the rest.
    pub fn settings(self) -> [(&'static str, Value); 7] {
        let (terrain, [width, height], [water, rock, marsh, thicket]) = match self {
            Self::Meadow => ("plains", [150, 100], [0.02, 0.0, 0.26, 0.01]),
            Self::Wood => ("plains", [170, 110], [0.02, 0.02, 0.15, 0.3]),
            Self::Delta => ("rivers", [180, 120], [0.14, 0.02, 0.3, 0.04]),
            Self::Maze => ("maze", [159, 104], [0.0, 0.0, 0.1, 0.01]),
        };
        [
            ("world.terrain", terrain.into()),
            ("world.width", width.into()),
            ("world.height", height.into()),
            ("world.water", water.into()),
            ("world.rock", rock.into()),
            ("world.marsh", marsh.into()),
            ("world.thicket", thicket.into()),
        ]
    }

    /// The land that a scenario has, if it is one of these.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let has = |(key, value): &(&str, Value)| scenario.value(key) == Some(value);
        Self::ALL.iter().copied().find(|land| scenario.map().is_none() && land.settings().iter().all(has))
    }

    pub fn lay(self, draft: &mut Draft) {
        for (key, value) in self.settings() {
            draft.set(key, value);
        }
    }
}

impl Side {
    /// Its species in the arena.
    pub fn species(self) -> Species {
        Species(u8::from(self == Self::Tiger))
    }
}

impl Design {
    pub fn of_named(mind: Mind) -> Self {
        let arena = built_in();
        let settings = mind.own_settings(&arena, &arena.kinds()[mind.side().species().index()]);
        Self(settings.map(|(name, value)| (name.into(), value)).into())
    }

    /// The mind that a species has in any world. Its body, and so its speed of thought, is no part of that.
    pub fn of(scenario: &Scenario, kind: &Kind) -> Self {
        let names = Mind::Octile.own_settings(scenario, kind).map(|(name, _)| name);
        Self(names.map(|name| (name.into(), scenario.value(&kind.key(name)).cloned())).into())
    }

    pub fn give(&self, side: Side, draft: &mut Draft) {
        for (name, value) in &self.0 {
            draft.assign(&format!("species.{}.{name}", side.name()), value.clone());
        }
    }
}

pub fn built_in() -> Scenario {
    Scenario::load(NAME).expect("it is built in")
}

/// One match of `arena`.
pub fn on(arena: &Scenario, land: Land, seed: u64) -> Result<Scenario, ScenarioError> {
    arena.with(changes_for(land, seed))
}

/// What makes one match of an arena, as keys and values.
pub fn changes_for(land: Land, seed: u64) -> Vec<(String, String)> {
    let mut changes = Vec::from(land.settings().map(|(key, value)| (key.to_owned(), value.to_string())));
    changes.push(("seed".into(), seed.to_string()));
    changes
}

/// The arena with this mind on one side, and instinct on the other.
pub fn with(design: &Design, side: Side) -> Result<Scenario, ScenarioError> {
    let mut draft = built_in().draft().clone();
    design.give(side, &mut draft);
    draft.validate()
}

/// Whether its animals are replaced when they die.
pub fn is_a_bench(scenario: &Scenario) -> bool {
    scenario.kinds().iter().any(|kind| scenario.value(&kind.key("replaced")) == Some(&true.into()))
}

/// How many have been eaten, on a bench.
pub fn catches(tallies: &[Tally]) -> u64 {
    let deaths = tallies.iter().flat_map(Tally::deaths);
    deaths.filter(|&(cause, _)| cause == Cause::Eaten).map(|(_, count)| count).sum()
}
