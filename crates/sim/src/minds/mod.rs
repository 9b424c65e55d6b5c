//! Named ways for an animal to decide, duels between two of them, the arena, and what decided a chase.

mod advice;
pub mod arena;
pub mod duel;
mod named;
mod release;
mod score;
mod telling;
#[cfg(test)]
mod tests;

use toml::Value;

pub use self::advice::{Advice, Nudge};
pub use self::named::{Mind, Side};
pub use self::release::{release, why_unfit};
pub(crate) use self::score::Sample;
pub use self::score::{Lead, Score};
pub use self::telling::{ChaseTale, tell_of_chase};

/// One of a species' keys, such as `search.weight`, and its value unless it is unset.
type MindSetting = (&'static str, Option<Value>);
