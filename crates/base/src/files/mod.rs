//! Reading what users wrote, and writing so that a crash never leaves half a file.

#[cfg(target_family = "wasm")]
mod browser;
mod disk;

use std::io;
use std::path::Path;

#[cfg(target_family = "wasm")]
pub use self::browser::write_atomically;
#[cfg(target_family = "wasm")]
pub use self::browser::{STORAGE, read_bytes};
#[cfg(not(target_family = "wasm"))]
pub use self::disk::read_bytes;
#[cfg(not(target_family = "wasm"))]
pub use self::disk::write_atomically;
pub use self::disk::{beside, set_aside, write_in_haste};

/// Bytes. Room for the largest map saved as UTF-16.
const TEXT_LIMIT: u64 = 64 << 20;

/// Reads UTF-8 text, or whatever encoding its byte order mark names. Every line comes to end in LF.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, TEXT_LIMIT)?).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Refuses a file of `length` bytes if that is over the limit.
fn check_length(length: u64, limit: u64) -> io::Result<()> {
    if length > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// The rows as a CSV table, quoted where they need it.
pub fn to_csv<Row: IntoIterator<Item = String>>(rows: impl Iterator<Item = Row>) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    rows.for_each(|row| table.write_record(row).expect("the rows are of one length"));
    String::from_utf8(table.into_inner().expect("memory can be written to")).expect("it was all text")
}
