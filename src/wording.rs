//! Names, numbers and times as people read and type them.

use std::fmt::Display;
use std::str::FromStr;

use crate::sim::{Cause, Tally};

/// `sea_hare` as `sea hare`.
pub(crate) fn plain(name: &str) -> String {
    name.replace(['_', '-'], " ")
}

/// `sea_hare` as `Sea hare`.
pub(crate) fn title(name: &str) -> String {
    sentence(&plain(name))
}

/// With a capital first letter.
pub(crate) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `ant` as `an ant`.
pub(crate) fn one(name: &str) -> String {
    format!("{} {}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }, plain(name))
}

/// Such as `grass, cow and tiger`.
pub(crate) fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// With commas between the thousands.
pub(crate) fn count(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

pub(crate) fn number_up_to<N: FromStr + Default + PartialOrd + Display>(
    most: N,
    text: &str,
) -> Result<N, String> {
    let number = text.trim().parse().ok().filter(|number| N::default() <= *number && *number <= most);
    number.ok_or_else(|| format!("must be a number from 0 to {most}"))
}

/// Ticks as the time that they take at normal speed.
pub(crate) fn clock(ticks: u64, ticks_per_second: f64) -> String {
    let seconds = (ticks as f64 / ticks_per_second) as u64;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// Completes "It ...".
pub(crate) fn fate(cause: Cause) -> &'static str {
    match cause {
        Cause::Eaten => "was eaten",
        Cause::Starved => "starved",
        Cause::OldAge => "died of old age",
        Cause::Crowded => "was crowded out",
        Cause::Isolated => "died alone",
        Cause::Overgrown => "was overgrown",
        Cause::Displaced => "was displaced by a newborn",
        Cause::Cleared => "was cleared for a restock",
    }
}

/// Such as `212 eaten, 40 old age`, the commonest first.
pub(crate) fn causes(tally: &Tally) -> String {
    let mut deaths: Vec<_> = tally.deaths().collect();
    deaths.sort_by_key(|&(_, number)| std::cmp::Reverse(number));
    let each: Vec<_> =
        deaths.iter().map(|&(cause, number)| format!("{} {}", count(number), plain(cause.name()))).collect();
    if each.is_empty() { "none".into() } else { each.join(", ") }
}
