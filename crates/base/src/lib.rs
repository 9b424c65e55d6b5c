//! What all of Ecosphere's crates share. It knows nothing of grids, worlds or windows.

pub mod background;
pub mod bits;
pub mod deadline;
pub mod files;
pub mod random;
pub mod svg;
pub mod wording;

/// A browser gives the game one thread, and no sockets.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
