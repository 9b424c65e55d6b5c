//! A world as a show that chat can join: names on animals, votes, seasons and files for OBS.
//!
//! A [`Show`] runs on the simulation's thread and is told the time, so it needs no window and no
//! waiting. The window draws its [`Bulletin`]s.

mod autosave;
mod ballot;
mod bulletin;
mod cast;
mod censor;
mod chat;
mod overlay;
mod rehearsal;
mod scribe;
mod season;
mod settings;
mod show;
#[cfg(test)]
mod tests;
mod ticker;
#[cfg(not(target_family = "wasm"))]
mod tls;
mod twitch;
mod visits;

pub(crate) use bulletin::{Bulletin, Sight, Standing, Vote};
pub use rehearsal::Rehearsal;
pub(crate) use settings::{Channel, FrameRate, Settings, Wiring};
pub(crate) use show::{Premiere, Show};
pub(crate) use twitch::Link;

pub(crate) use crate::remark::{Login, Remark};
