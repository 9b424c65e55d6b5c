//! A predator-prey game in which tigers chase cows along A* paths.
//!
//! ```
//! use ecosphere::{Scenario, Simulation};
//!
//! let scenario = Scenario::load("wilds")?.with([("seed", "7"), ("species.tiger.initial", "60")])?;
//! let mut wilds = Simulation::new(&scenario)?;
//! for _ in 0..100 {
//!     wilds.step()?;
//! }
//! for (species, count) in wilds.populations() {
//!     println!("{species}: {count}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`search`] has the A* on its own, and [`grid`] has the maps that it runs on. With
//! `default-features = false` the library builds without Bevy's renderer.

#![warn(missing_docs)]

mod api;
#[cfg(feature = "gui")]
mod app;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
mod link;
mod programs;

pub use ecosphere_sim::{Halt, SaveError, ScenarioError};

pub use self::api::{Scenario, Simulation};

/// Cells, terrain and map files.
pub mod grid {
    pub use ecosphere_search::grid::{Cell, Ground, MapError, Size, Terrain};
}

/// Depth-limited A* on a grid: the search that animals, the lab and the `path` command all run.
///
/// [`Searcher`](search::Searcher) has an example, and [`find_with`](search::Searcher::find_with) has one
/// of a heuristic of one's own.
pub mod search {
    pub use ecosphere_search::search::{
        Algorithm, Corners, Engine, GroundCosts, Heuristic, Neighbours, NoPath, Options, Outcome, Searcher,
        Ties,
    };
}

/// What the web page, the Python package and the fuzzer need. Like all that these docs hide, any release may change it.
#[doc(hidden)]
pub mod internals {
    #[cfg(all(feature = "gui", target_family = "wasm"))]
    pub use crate::app::shell::browser::play as play_in_browser;
    pub use crate::link::Link;
    pub use crate::programs::protocol::{Move, view_line};
}
