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
//! [`search`] has the A* on its own, with an example of a heuristic of one's own, and [`grid`] has the
//! maps that it runs on. With `default-features = false` the library builds without Bevy's renderer.

#![cfg_attr(
    any(not(feature = "gui"), target_family = "wasm"),
    allow(dead_code, unused_imports, reason = "only the desktop has both the window and the commands")
)]

#[cfg(feature = "gui")]
mod app;
mod background;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
mod experiment;
mod figure;
mod files;
pub mod grid;
#[doc(hidden)]
pub mod internals;
mod link;
mod named;
#[cfg(target_family = "wasm")]
mod page;
mod random;
mod remark;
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

/// A browser gives the game one thread, and no sockets.
const IN_BROWSER: bool = cfg!(target_family = "wasm");
