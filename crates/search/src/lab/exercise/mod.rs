//! Exercises: a goal on fixed maps, and the marking of answers to it.

mod answer;
mod code;
mod fields;
mod file;
mod handwriting;
mod marking;
mod prose;
#[cfg(test)]
mod tests;

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use ecosphere_base::wording::{self, parse_name};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

pub use self::answer::Answer;
pub use self::code::{Exam, SearchFunction};
pub use self::marking::{Fault, Marker, Verdict};
use super::{Question, Recipe};
use crate::grid::{Cell, Terrain};

macro_rules! built_in {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../exercises/", $name, ".toml")))),+] };
}

/// Links name them by number, so a new one goes last.
const BUILT_IN: [(&str, &str); 9] = built_in!(
    "better-guess",
    "best-weight",
    "fool-greedy",
    "break-the-ties",
    "cheap-ground",
    "three-landmarks",
    "admissible-but-wrong",
    "four-corners",
    "every-dot"
);
/// Those that ask for code. The lab cannot run that, so they have no links or numbers.
const FOR_CODE: [(&str, &str); 3] = built_in!("breadth-first", "a-star", "depth-limited");

/// What a student may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Formula,
    Weight,
    Landmarks,
    Ties,
    Map,
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "part of an answer")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize, Deserialize, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Bronze,
    Silver,
    Gold,
}

impl Tier {
    /// From the lowest.
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Measure {
    /// Nodes, over all the cases.
    Expanded,
    /// The cost of the paths found, over that of the cheapest.
    Ratio,
}

/// One query on one map.
#[derive(Clone, PartialEq)]
struct Case {
    terrain: Arc<Terrain>,
    ends: [Cell; 2],
    more_goals: Vec<Cell>,
}

/// What an answer must keep to, whatever its score.
#[derive(Default)]
struct Rules {
    admissible: bool,
    consistent: bool,
    /// Percent, on each case.
    most_excess: Option<f64>,
    most_landmarks: Option<usize>,
    most_walls: Option<usize>,
    /// Whether a count of landmarks is no answer, since the program would then place them.
    landmarks_by_hand: bool,
}

pub struct Exercise {
    /// Its TOML.
    pub text: String,
    /// Only a built-in one has any.
    pub name: Option<&'static str>,
    pub title: String,
    pub task: String,
    pub hint: Option<String>,
    /// There are none if it asks for code.
    pub parts: Vec<Part>,
    /// What the student starts from.
    recipe: Recipe,
    cases: Vec<Case>,
    rules: Rules,
    measure: Measure,
    /// The score for each [`Tier`]. If they rise, a higher score is better.
    tiers: [f64; 3],
    /// What each [`Tier`] is worth in a gradebook.
    points: [f64; 3],
}

impl Exercise {
    /// Whether an answer must say where each landmark is, and not only how many there are.
    pub fn wants_landmarks_by_hand(&self) -> bool {
        self.rules.landmarks_by_hand
    }

    pub fn all() -> &'static [Arc<Self>] {
        static ALL: LazyLock<[Arc<Exercise>; BUILT_IN.len()]> =
            LazyLock::new(|| BUILT_IN.map(Exercise::named));
        &*ALL
    }

    /// Whether the answer is a search function, which only `mark` can run.
    pub fn wants_code(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn all_for_code() -> &'static [Arc<Self>] {
        static ALL: LazyLock<[Arc<Exercise>; FOR_CODE.len()]> =
            LazyLock::new(|| FOR_CODE.map(Exercise::named));
        &*ALL
    }

    fn named((name, text): (&'static str, &str)) -> Arc<Self> {
        Self { name: Some(name), ..Self::of_any_kind(text).expect("it is built in") }.into()
    }

    /// One for the lab, by its name or its number from 1.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        let name = name.trim();
        let place = match name.parse::<usize>() {
            Ok(number) => number.checked_sub(1)?,
            Err(_) => BUILT_IN.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))?,
        };
        Self::all().get(place).cloned()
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
        let Case { terrain, ends, more_goals } = answer.case.as_ref().unwrap_or(&self.cases[case]).clone();
        Question { terrain, ends, more_goals, panes: vec![answer.recipe.clone()] }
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

    pub fn points(&self, tier: Option<Tier>) -> f64 {
        tier.map_or(0.0, |tier| self.points[tier as usize])
    }

    /// A score as a number that is higher for a better answer, whichever way the tiers run.
    pub fn merit(&self, score: f64) -> f64 {
        if self.wants_more() { score } else { -score }
    }

    fn wants_more(&self) -> bool {
        self.tiers[0] < self.tiers[2]
    }
}
