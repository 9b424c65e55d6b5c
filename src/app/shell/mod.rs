//! The Bevy application around the game: the GPU and the frame loop, in a window or a web page.

mod application;
#[cfg(target_family = "wasm")]
pub(crate) mod browser;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
mod ground;
mod outline;
mod screenshot;
mod sprites;
