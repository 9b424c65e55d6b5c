//! Studying searches, for the lab and its commands: formulas, checks, comparisons, pictures, lessons and
//! exercises.

mod cheapest;
mod check;
mod comparison;
mod exercise;
mod formula;
mod keys;
mod lessons;
pub mod palette;
mod picture;
mod prepared;
mod question;
mod recipe;
#[cfg(test)]
mod tests;

pub use cheapest::{cheapest_cost, is_dearer, is_past_refereeing, why_no_path};
pub use check::{Bound, Breach, CLOSED_TOO_SOON, Check, decimals_to_show};
pub use comparison::{Comparer, Comparison, Mix, Queries, Row, seeded_queries};
pub use exercise::{Answer, Exam, Exercise, Fault, Marker, Part, SearchFunction, Tier, Verdict};
pub use formula::Formula;
pub use lessons::Lesson;
pub use picture::draw_search;
pub use prepared::Prepared;
pub use question::Question;
pub use recipe::{Placement, Recipe};
