//! A world as a show that chat can join: names on animals, votes, predictions, replays and files for OBS.
//!
//! A [`show::Show`] runs on the simulation's thread and is told the time, so it needs no window and no
//! waiting. It hears the [`chat`], keeps to the streamer's [`settings`], and has a status for the window
//! to draw.

pub mod chat;
pub mod fonts;
pub mod settings;
pub mod show;
#[cfg(test)]
mod tests;
