//! The built-in minds, each a name for some settings.

use std::str::FromStr;

use ecosphere_base::wording::{Named, parse_name};
use ecosphere_search::search::Heuristic;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};
use toml::Value;

use super::MindSetting;
use crate::Scenario;
use crate::model::{Kind, SearchChoice};
use crate::scenario::{Draft, Niche};

/// Cells: all that a short-sighted hunter looks ahead, and what one that is cured of that does, for want of
/// a depth of its own.
const SHORT_SIGHT: f64 = 9.0;
const FULL_SIGHT: f64 = 100.0;

/// Whether a mind hunts or is hunted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Tiger,
    Cow,
}

impl Side {
    /// Whether the species eats an animal, or is eaten by one, as this side does.
    pub fn fits(self, scenario: &Scenario, kind: &Kind) -> bool {
        match self {
            Self::Tiger => scenario.niche(kind) == Niche::Hunter,
            Self::Cow => {
                scenario.kinds().iter().any(|other| scenario.diet(other).any(|food| food == kind.name))
            }
        }
    }
}

/// Values for some of a species' `search` keys, and for all its `tactics`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum Mind {
    Octile,
    Dijkstra,
    Greedy,
    Blind,
    ShortSighted,
    Scout,
    Sprinter,
    Beeline,
    Hider,
}

impl FromStr for Mind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "mind")
    }
}

impl Mind {
    /// The title of settings that are no named mind.
    pub const OWN: &str = "Build your own";
    /// The tigers that beat octile in the arena.
    pub const CLEVER: [Self; 3] = [Self::Scout, Self::Sprinter, Self::Beeline];

    pub fn title(self) -> &'static str {
        match self {
            Self::Octile => "Octile A*",
            Self::Dijkstra => "Dijkstra",
            Self::Greedy => "Greedy",
            Self::Blind => "Blind to the ground",
            Self::ShortSighted => "Short-sighted",
            Self::Scout => "Scout",
            Self::Sprinter => "Sprinter",
            Self::Beeline => "Beeline",
            Self::Hider => "Hider",
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Octile => "Finds the quickest way, and thinks little to find it.",
            Self::Dijkstra => "Finds the quickest way too, but looks everywhere first.",
            Self::Greedy => "Thinks least: it heads for the prey, whatever lies between.",
            Self::Blind => "Takes the shortest way, straight through marsh and thicket.",
            Self::ShortSighted => "Plans nine cells ahead, and so walks into dead ends.",
            Self::Scout => "With no prey in sight, it looks where it has not been lately.",
            Self::Sprinter => "Starts to run as soon as it has the breath to go all the way.",
            Self::Beeline => "Saves thought: it goes straight where it can, and otherwise searches hastily.",
            Self::Hider => "Keeps to thicket, where it is seen only from near by.",
        }
    }

    /// The side that it plays in the arena.
    pub fn side(self) -> Side {
        if self == Self::Hider { Side::Cow } else { Side::Tiger }
    }

    /// Why it can make no difference to the species, if so. Any animal searches.
    pub fn check_fit(self, scenario: &Scenario, kind: &Kind) -> Result<(), String> {
        let has_tactics = Self::CLEVER.contains(&self) || self == Self::Hider;
        if has_tactics && !self.side().fits(scenario, kind) {
            return Err(format!(
                "`{self}` is a {}'s mind, and is of no use to the {}",
                self.side().name(),
                kind.name
            ));
        }
        Ok(())
    }

    /// Gives it to the species of that name.
    pub fn give(self, species: &str, draft: &mut Draft) -> Result<(), String> {
        let scenario = draft.validate().map_err(|error| error.to_string())?;
        let (_, kind) = scenario.thinker(species)?;
        self.check_fit(&scenario, kind)?;
        for (key, value) in self.settings(&scenario, kind) {
            draft.assign(&key, value);
        }
        Ok(())
    }

    /// The mind that a species has, if it is a named one.
    pub fn of(scenario: &Scenario, kind: &Kind) -> Option<Self> {
        let has = |(name, value): MindSetting| scenario.value(&kind.key(name)) == value.as_ref();
        Self::ALL.iter().copied().find(|mind| mind.own_settings(scenario, kind).into_iter().all(has))
    }

    /// The keys and values that give this mind to a species. Its budget, its speed of thought and, unless
    /// that is short, its depth limit stay as `scenario` has them.
    pub fn settings(
        self,
        scenario: &Scenario,
        kind: &Kind,
    ) -> impl Iterator<Item = (String, Option<Value>)> + use<> {
        self.own_settings(scenario, kind).map(|(name, value)| (kind.key(name), value)).into_iter()
    }

    /// How one animal with this mind searches, whatever the rest of its species does.
    pub(crate) fn search(self) -> SearchChoice {
        SearchChoice {
            heuristic: Some(if self == Self::Dijkstra { Heuristic::Zero } else { Heuristic::Octile }),
            weight: Some(self.weight()),
            depth_limit: (self == Self::ShortSighted).then_some(SHORT_SIGHT),
            ignores_ground: Some(self == Self::Blind),
            partial_paths: Some(self == Self::ShortSighted),
        }
    }

    fn weight(self) -> f64 {
        match self {
            Self::Greedy => 1000.0,
            Self::Beeline => 4.0,
            _ => 1.0,
        }
    }

    pub(super) fn own_settings(self, scenario: &Scenario, kind: &Kind) -> [MindSetting; 11] {
        let own_depth = scenario.value(&kind.key("search.depth_limit")).and_then(Value::as_float);
        let depth = own_depth.filter(|&depth| depth > SHORT_SIGHT).unwrap_or(FULL_SIGHT);
        let choice =
            |mind, its_own: &str, usual: &str| Some(if self == mind { its_own } else { usual }.into());
        [
            ("search.heuristic", choice(Self::Dijkstra, "zero", "octile")),
            ("search.formula", None),
            ("search.weight", Some(self.weight().into())),
            ("search.ignores_ground", Some((self == Self::Blind).into())),
            ("search.depth_limit", Some(if self == Self::ShortSighted { SHORT_SIGHT } else { depth }.into())),
            ("search.partial_paths", Some((self == Self::ShortSighted).into())),
            ("tactics.chases", Some("nearest".into())),
            ("tactics.pounces", choice(Self::Sprinter, "when-sure", "in-range")),
            ("tactics.heads", choice(Self::Beeline, "straight", "by-search")),
            ("tactics.looks", choice(Self::Scout, "new-ground", "last-seen")),
            ("tactics.hides", Some((self == Self::Hider).into())),
        ]
    }
}
