//! Ecosphere's worlds, on Bevy ECS with no window.
//!
//! Each module knows only those above it in this list:
//!
//! - [`settings`]: how a setting is declared, with its range and help.
//! - `save_file`: the plain records that a save is made of.
//! - [`model`]: what all worlds share, and the contract that their rules fulfil.
//! - `worlds`: the rules.
//! - [`scenario`]: settings as users write them, checked against a world.
//! - [`simulation`]: one running world.
//! - [`minds`]: named ways for an animal to decide, duels between them, and the arena.
//! - [`game`]: a world as it is played, with its challenge, its scores and its rewinds.

pub mod game;
pub mod minds;
pub mod model;
mod save_file;
pub mod scenario;
pub mod settings;
pub mod simulation;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod worlds;

pub use game::Game;
pub use save_file::SaveError;
pub use scenario::{Scenario, ScenarioError};
pub use simulation::{Halt, Simulation};
