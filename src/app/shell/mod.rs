//! The Bevy application around the game: the GPU, the speaker and the frame loop, in a window or a web page.

mod application;
mod atlas;
#[cfg(target_family = "wasm")]
pub(crate) mod browser;
#[cfg(not(target_family = "wasm"))]
mod desk;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
mod fingers;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod first_screen;
mod ground;
mod ground_maps;
#[cfg(target_family = "wasm")]
mod idling;
mod keyboard;
#[cfg(target_family = "wasm")]
mod mirror;
mod outline;
mod pass;
mod pictures;
#[cfg(not(target_family = "wasm"))]
mod reader;
mod screenshot;
mod sky;
mod speaker;
#[cfg(target_family = "wasm")]
mod touch;
