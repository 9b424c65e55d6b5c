//! The minds that `ecosphere mind` prints. None has the name of a built-in mind, so all can meet in a league.

pub(crate) struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal),+) => {
        &[$(Example { name: $name, text: include_str!(concat!("../../python/examples/", $name, ".py")) }),+]
    };
}

pub(crate) const MINDS: &[Example] = examples!["starter", "explorer", "own-search", "starter-cow"];

/// For an exercise that asks for code.
pub(crate) const SEARCH: &str = include_str!("../../python/examples/exercises/search.py");

impl Example {
    /// Its docstring.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_matches('"')
    }
}
