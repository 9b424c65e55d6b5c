//! A predator-prey game in which tigers chase cows along A* paths.
//!
//! ```
//! use ecosphere::{Scenario, Simulation};
//!
//! let scenario = Scenario::load("savanna")?.with([("seed", "7"), ("species.tiger.initial", "60")])?;
//! let mut savanna = Simulation::new(&scenario)?;
//! for _ in 0..100 {
//!     savanna.step()?;
//! }
//! for (species, count) in savanna.populations() {
//!     println!("{species}: {count}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`search`] has the A* on its own, and [`grid`] the maps that it runs on.

#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, unused_imports, reason = "only the window draws or edits")
)]

#[cfg(feature = "gui")]
mod app;
pub mod cli;
mod experiment;
mod figure;
mod files;
pub mod grid;
#[doc(hidden)]
pub mod internals;
mod named;
mod random;
mod scenario;
pub mod search;
mod settings;
mod sim;
mod simulation;
#[cfg(feature = "gui")]
mod stream;
mod study;
mod suggest;
#[cfg(test)]
mod testing;
mod wording;
mod worlds;

pub use scenario::{Scenario, ScenarioError};
pub use simulation::{Halt, SaveError, Simulation};
