//! Reading what users wrote, and writing so that a crash never leaves half a file.

#[cfg(target_family = "wasm")]
mod browser;
mod disk;
mod table;
mod text;

use std::io;

#[cfg(target_family = "wasm")]
pub use self::browser::write_atomically;
#[cfg(target_family = "wasm")]
pub use self::browser::{STORAGE, read_bytes};
#[cfg(not(target_family = "wasm"))]
pub use self::disk::read_bytes;
#[cfg(not(target_family = "wasm"))]
pub use self::disk::write_atomically;
pub use self::disk::{beside, replace, set_aside, write_if_new, write_without_syncing};
pub use self::table::{as_text_cell, split_row, to_csv};
pub use self::text::{NotText, decode_text, read_text};

/// Refuses a file of `length` bytes if that is over the limit.
fn check_length(length: u64, limit: u64) -> io::Result<()> {
    if length > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}
