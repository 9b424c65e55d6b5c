//! Exercises: a goal on fixed maps, and the marking of answers to it.

mod answer;
mod file;
mod marking;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use ecosphere_base::{named_enum, wording};

pub use self::answer::Answer;
pub use self::marking::{Fault, Marker, Verdict};
use super::{Question, Recipe};
use crate::grid::{Cell, Terrain};

macro_rules! built_in {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../exercises/", $name, ".toml")))),+] };
}

/// Links name them by number, so a new one goes last.
const BUILT_IN: [(&str, &str); 7] = built_in!(
    "better-guess",
    "best-weight",
    "fool-greedy",
    "break-the-ties",
    "cheap-ground",
    "three-landmarks",
    "admissible-but-wrong"
);

named_enum! {
    /// What a student may change.
    pub enum Part as "part of an answer" {
        Formula = "formula",
        Weight = "weight",
        Landmarks = "landmarks",
        Ties = "ties",
        Map = "map",
    }
}

named_enum! {
    pub enum Tier as "tier" {
        Bronze = "bronze",
        Silver = "silver",
        Gold = "gold",
    }
}

named_enum! {
    enum Measure as "measure" {
        /// Nodes, over all the cases.
        Expanded = "expanded",
        /// The cost of the paths found, over that of the cheapest.
        Ratio = "ratio",
    }
}

/// One query on one map.
#[derive(Clone, PartialEq)]
struct Case {
    terrain: Arc<Terrain>,
    ends: [Cell; 2],
}

/// What an answer must keep to, whatever its score.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rules {
    admissible: bool,
    consistent: bool,
    /// Percent, on each case.
    most_excess: Option<f64>,
    most_landmarks: Option<usize>,
    most_walls: Option<usize>,
}

pub struct Exercise {
    /// Its TOML.
    pub text: String,
    /// Only a built-in one has any.
    pub name: Option<&'static str>,
    pub title: String,
    pub task: String,
    pub hint: Option<String>,
    pub parts: Vec<Part>,
    /// What the student starts from.
    recipe: Recipe,
    cases: Vec<Case>,
    rules: Rules,
    measure: Measure,
    /// The score for each [`Tier`]. If they rise, a higher score is better.
    tiers: [f64; 3],
}

impl Exercise {
    pub fn all() -> &'static [Arc<Self>] {
        static ALL: LazyLock<[Arc<Exercise>; BUILT_IN.len()]> = LazyLock::new(|| {
            BUILT_IN.map(|(name, text)| {
                Exercise { name: Some(name), ..text.parse().expect("it is built in") }.into()
            })
        });
        &*ALL
    }

    /// By its name, or its number from 1.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        let is_it = |(number, exercise): &(usize, &Arc<Self>)| {
            name.trim().parse() == Ok(*number)
                || exercise.name.is_some_and(|it| it.eq_ignore_ascii_case(name.trim()))
        };
        (1..).zip(Self::all()).find(is_it).map(|(_, exercise)| exercise.clone())
    }

    /// What progress is kept under. A teacher's exercise that has been changed is another one.
    pub fn key(&self) -> String {
        let letters = self.text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        let hash = letters.fold(0u32, |hash, byte| hash.wrapping_mul(65_599).wrapping_add(byte.into()));
        self.name.map_or_else(|| format!("{} {hash:08x}", self.title), String::from)
    }

    pub fn lets_change(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    pub fn cases(&self) -> usize {
        self.cases.len()
    }

    /// An answer at work on one of the cases.
    pub fn question(&self, answer: &Answer, case: usize) -> Question {
        let Case { terrain, ends } = answer.case.as_ref().unwrap_or(&self.cases[case]).clone();
        Question { terrain, ends, panes: vec![answer.recipe.clone()] }
    }

    /// Such as `at most 1,200 nodes`.
    pub fn goal(&self, tier: Tier) -> String {
        let bound = if self.wants_more() { "at least" } else { "at most" };
        format!("{bound} {}", self.in_words(self.tiers[tier as usize]))
    }

    pub fn in_words(&self, score: f64) -> String {
        match self.measure {
            Measure::Expanded => format!("{} nodes", wording::count(score as u64)),
            Measure::Ratio => format!("{score} × the cheapest"),
        }
    }

    fn wants_more(&self) -> bool {
        self.tiers[0] < self.tiers[2]
    }
}
