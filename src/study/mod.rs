//! Studying searches, for the lab and the `path` command: formulas, comparisons, pictures and lessons.

mod comparison;
mod formula;
mod lessons;
pub(crate) mod palette;
mod picture;
mod question;
mod recipe;

pub(crate) use comparison::{Comparison, seeded_queries};
pub(crate) use formula::Formula;
pub(crate) use lessons::Lesson;
pub(crate) use picture::draw_search;
pub(crate) use question::Question;
pub(crate) use recipe::{Recipe, shortest_length};
