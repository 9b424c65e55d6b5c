//! A save as bytes: a header that says what follows and whether it is whole, then plain records.
//!
//! The live types are never serialised, so they can change freely. To save something new:
//!
//! 1. Add a `format_N.rs` with the records that differ, and one conversion from the last format's `Save`.
//! 2. Point [`record`] at it, raise `VERSION`, and add its line to [`read`].
//! 3. Mend the `saving.rs` files that no longer compile, and add a fixture.

mod format_1;
mod format_2;
pub(crate) mod format_3;

use std::io;

/// The format that is written, and from which live worlds are made.
pub(crate) use self::format_3 as record;

const MAGIC: &[u8; 16] = b"ECOSPHERE SAVE\r\n";
pub(crate) const VERSION: u32 = 3;
/// The magic, the version, the length of the body, and its CRC-32.
const HEADER: usize = 16 + 4 + 8 + 4;

/// Why a save was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file could not be read.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not an Ecosphere save")]
    NotASave,
    /// It ends too soon.
    #[error("it is cut off")]
    CutOff,
    /// Its checksum or its contents are wrong.
    #[error("it is corrupted")]
    Corrupted,
    /// A later release wrote it, in this format version.
    #[error("a newer Ecosphere wrote it, in format {0}; this one reads up to format {VERSION}")]
    Newer(u32),
}

/// Saved state that does not fit its world.
#[derive(Debug)]
pub(crate) struct Unfit;

impl Unfit {
    pub fn unless(fits: bool) -> Result<(), Self> {
        if fits { Ok(()) } else { Err(Self) }
    }
}

pub(crate) fn write(save: record::Save) -> Vec<u8> {
    with_header(VERSION, &postcard::to_stdvec(&save).expect("plain data serialises"))
}

/// A save of any format, as the newest.
pub(crate) fn read(bytes: &[u8]) -> Result<record::Save, SaveError> {
    let save = match checked_body(bytes)? {
        (1, body) => format_1::Save::decode(body).ok().map(format_2::Save::from).map(Into::into),
        (2, body) => postcard::from_bytes::<format_2::Save>(body).ok().map(Into::into),
        (3, body) => postcard::from_bytes(body).ok(),
        _ => None,
    };
    save.ok_or(SaveError::Corrupted)
}

pub(crate) fn with_header(version: u32, body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    [MAGIC, &version.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), body].concat()
}

/// The format version and the body.
fn checked_body(bytes: &[u8]) -> Result<(u32, &[u8]), SaveError> {
    if bytes.iter().zip(MAGIC).any(|(byte, expected)| byte != expected) {
        return Err(SaveError::NotASave);
    }
    let (header, body) = bytes.split_at_checked(HEADER).ok_or(SaveError::CutOff)?;
    let field = |range: std::ops::Range<usize>| {
        header[range].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (version, length, checksum) = (field(16..20) as u32, field(20..28), field(28..32) as u32);
    if version > VERSION {
        Err(SaveError::Newer(version))
    } else if (body.len() as u64) < length {
        Err(SaveError::CutOff)
    } else if body.len() as u64 > length || crc32fast::hash(body) != checksum {
        Err(SaveError::Corrupted)
    } else {
        Ok((version, body))
    }
}
