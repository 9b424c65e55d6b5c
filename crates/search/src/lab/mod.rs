//! Studying searches, for the lab and the `path` command: formulas, comparisons, pictures and lessons.

mod comparison;
mod formula;
mod lessons;
pub mod palette;
mod picture;
mod question;
mod recipe;

pub use comparison::{Comparison, seeded_queries};
pub use formula::Formula;
pub use lessons::Lesson;
pub use picture::draw_search;
pub use question::Question;
pub use recipe::{Recipe, cheapest_cost};
