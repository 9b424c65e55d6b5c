//! Lines of text from a socket or a pipe.

use std::io;
use std::io::{BufRead, Read};

/// Bytes. Twitch allows 8,191 for tags and 500 characters for a message.
pub(super) const LONGEST_LINE: usize = 16 << 10;

/// Reads lines in bounded memory, skipping any that is too long. A timeout loses nothing.
#[derive(Default)]
pub(crate) struct Lines {
    partial: Vec<u8>,
    is_skipping: bool,
}

impl Lines {
    /// `None` at the end of the input.
    pub fn next(&mut self, reader: &mut impl BufRead) -> io::Result<Option<String>> {
        loop {
            let room = LONGEST_LINE - self.partial.len();
            reader.take(room as u64).read_until(b'\n', &mut self.partial)?;
            let line = std::mem::take(&mut self.partial);
            let goes_on = line.len() == LONGEST_LINE && !line.ends_with(b"\n");
            let was_skipping = std::mem::replace(&mut self.is_skipping, goes_on);
            if line.is_empty() {
                return Ok(None);
            } else if !goes_on && !was_skipping {
                return Ok(Some(String::from_utf8_lossy(line.trim_ascii_end()).into()));
            }
        }
    }
}
