//! The window: a Bevy app with a plugin for each feature.
//!
//! Only [`shell`] knows about the renderer, so all the rest runs in tests with no GPU. Each module uses only
//! those above it in this list, and a test holds it to that:
//!
//! - `page`: what a web page does for the game.
//! - [`driver`]: ticks the simulation, takes orders and publishes frames.
//! - [`common`]: screens, layout, keys, notices, preferences and the file dialog.
//! - [`art`]: how species and worlds look.
//! - [`play`]: what the player has chosen, and what they can do about the run.
//! - [`view`]: the world on the screen.
//! - [`sound`]: what is to be heard.
//! - [`lab`]: the A* lab.
//! - [`stream`]: the show and the streamer's controls.
//! - [`panels`]: the panels and cards round the world.
//! - [`sea`]: the keys and controls of SHARKS!.
//! - [`links`]: making and following links.
//! - [`keeping`]: what is stored for the next visit.
//! - [`game`]: all of those put together.
//! - [`shell`]: the GPU, the speaker and the frame loop, in a window or a web page.

mod art;
mod common;
mod driver;
pub(crate) mod game;
mod keeping;
mod lab;
mod links;
#[cfg(target_family = "wasm")]
mod page;
mod panels;
mod play;
mod sea;
pub(crate) mod shell;
mod sound;
mod stream;
#[cfg(test)]
mod tests;
mod view;
