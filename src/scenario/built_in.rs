//! The scenarios that ship inside the program.

/// A scenario file of `assets/scenarios`.
#[derive(Clone, Copy)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),+ $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../assets/scenarios/", $name, ".toml")) }),+]
    };
}

/// In the order of the menu. The first is the default.
pub(crate) const BUILT_IN: &[BuiltIn] = built_in![
    "savanna",
    "too-many-tigers",
    "no-tigers",
    "maze",
    "food-web",
    "continent",
    "heuristic-duel",
    "castaways",
    "sanctuary",
    "short-sighted",
    "sharks",
    "greedy-sharks",
    "doodlebugs",
    "reef",
    "wolf-sheep"
];

pub(super) fn named(name: &str) -> Option<BuiltIn> {
    BUILT_IN.iter().copied().find(|each| each.name.eq_ignore_ascii_case(name.trim()))
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|each| each.name)
}
