//! Names, numbers and times as people read and type them.

mod named;
mod suggest;

use std::fmt::Display;
use std::str::FromStr;

pub use self::named::{Named, parse_name};
pub use self::suggest::{nearest, suggest};

/// `sea_hare` as `sea hare`.
pub fn plain(name: &str) -> String {
    name.replace(['_', '-'], " ")
}

/// `sea_hare` as `Sea hare`.
pub fn title(name: &str) -> String {
    sentence(&plain(name))
}

/// With a capital first letter.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// `ant` as `an ant`.
pub fn one(name: &str) -> String {
    format!("{} {}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }, plain(name))
}

/// Such as `cows`, `foxes` or `wolves`, by the commonest rules of English.
pub fn several(name: &str) -> String {
    let name = plain(name);
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    if ends_in(&["sheep", "fish", "deer"]) {
        name
    } else if ends_in(&["s", "x", "sh", "ch"]) {
        name + "es"
    } else if let Some(stem) = name.strip_suffix("lf") {
        format!("{stem}lves")
    } else {
        name + "s"
    }
}

/// Such as `grass, cow and tiger`.
pub fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A message that may quote anything, between backticks, made safe and short enough to show.
pub fn printable(message: &str) -> String {
    /// Characters.
    const LONGEST_QUOTE: usize = 120;
    const LONGEST: usize = 1500;
    let cut = |text: &str, most| match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    let parts = message.split('`').take(LONGEST).enumerate();
    let parts: Vec<_> = parts.map(|(place, part)| cut(part, [LONGEST, LONGEST_QUOTE][place % 2])).collect();
    let escaped =
        |letter: char| if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() };
    cut(&parts.join("`"), LONGEST).chars().map(escaped).collect()
}

/// With commas between the thousands.
pub fn count(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

pub fn number_up_to<N: FromStr + Default + PartialOrd + Display>(most: N, text: &str) -> Result<N, String> {
    let number = text.trim().parse().ok().filter(|number| N::default() <= *number && *number <= most);
    number.ok_or_else(|| format!("must be a number from 0 to {most}"))
}

/// Ticks as the time that they take at normal speed.
pub fn clock(ticks: u64, ticks_per_second: f64) -> String {
    let seconds = (ticks as f64 / ticks_per_second) as u64;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}
