//! The scenarios that ship inside the program.

/// A scenario file of the crate's `scenarios` folder.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),+ $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../scenarios/", $name, ".toml")) }),+]
    };
}

/// What a new player sees, and what a command with no scenario means.
pub const DEFAULT: &str = "wilds";

/// In the order of the menu.
pub const BUILT_IN: &[BuiltIn] = built_in![
    "wilds",
    "waterholes",
    "valley",
    "savanna",
    "too-many-tigers",
    "no-tigers",
    "maze",
    "food-web",
    "continent",
    "heuristic-duel",
    "arena",
    "arms-race",
    "evolving-search",
    "tigers-life",
    "cows-life",
    "first-catch",
    "run-for-it",
    "beat-a-star",
    "bare-island",
    "first-herd",
    "drought-year",
    "castaways",
    "overgrazed-valley",
    "sanctuary",
    "tiger-country",
    "short-sighted",
    "first-well",
    "long-dry",
    "sharks",
    "greedy-sharks",
    "doodlebugs",
    "reef",
    "wolf-sheep",
    "wolf-sheep-classroom"
];

pub(super) fn named(name: &str) -> Option<BuiltIn> {
    BUILT_IN.iter().copied().find(|each| each.name.eq_ignore_ascii_case(name.trim()))
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|each| each.name)
}
