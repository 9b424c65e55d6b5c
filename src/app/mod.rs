//! The window.
//!
//! A [`driver`] ticks the simulation and publishes frames. The [`game`] holds
//! what the player has chosen, and the [`panels`] and the [`view`] draw it with egui, so all three run
//! in tests with no GPU. Only the [`shell`] knows about Bevy's renderer.

mod driver;
mod game;
mod lab;
mod panels;
pub(crate) mod shell;
mod studio;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod worlds;

pub(crate) use game::{Opening, Screen};
pub(crate) use studio::Booking;

use crate::wording;
