//! Chat from every source, in one bounded queue.

pub(crate) mod censor;
mod command;
#[cfg(not(target_family = "wasm"))]
mod tls;
pub(crate) mod twitch;

use std::io;
use std::io::{BufRead, Read};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, SyncSender};

use web_time::Instant;

pub use self::command::{ChatCommand, Login, Request};
pub use self::twitch::Link;
use self::twitch::{Patience, Twitch};
use crate::settings::{Channel, Flags};

/// When this many are waiting, the readers wait too.
const MOST_WAITING: usize = 8192;
/// Bytes. Twitch allows 8,191 for tags and 500 characters for a message.
const LONGEST_LINE: usize = 16 << 10;

pub(crate) struct Chat {
    pub inbox: Receiver<ChatCommand>,
    pub sender: SyncSender<ChatCommand>,
    server: Option<String>,
    twitch: Option<(Channel, Twitch)>,
}

impl Chat {
    pub fn new(flags: &Flags) -> Self {
        let (sender, inbox) = mpsc::sync_channel(MOST_WAITING);
        if flags.reads_stdin {
            let sender = sender.clone();
            std::thread::spawn(move || relay(io::stdin().lock(), &sender));
        }
        Self { inbox, sender, server: flags.server.clone(), twitch: None }
    }

    /// Reads this channel, or none, from now on.
    pub fn tune_to(&mut self, channel: Option<Channel>) {
        if channel.as_ref() != self.twitch.as_ref().map(|(channel, _)| channel) {
            let join = |channel: &Channel| {
                Twitch::join(channel.clone(), self.server.clone(), Patience::USUAL, self.sender.clone())
            };
            self.twitch = channel.map(|channel| (channel.clone(), join(&channel)));
        }
    }

    pub fn link(&self) -> Option<(Channel, Link)> {
        self.twitch.as_ref().map(|(channel, twitch)| (channel.clone(), twitch.link()))
    }
}

/// Passes on `name: message` lines until either end closes.
pub(crate) fn relay(mut reader: impl BufRead, sender: &SyncSender<ChatCommand>) {
    let mut lines = Lines::default();
    while let Ok(Some(line)) = lines.next(&mut reader) {
        if ChatCommand::from_line(&line, Instant::now()).is_some_and(|command| sender.send(command).is_err())
        {
            return;
        }
    }
}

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

#[cfg(test)]
mod tests {
    use self::Request;
    use super::*;

    fn heard(input: &[u8]) -> Vec<(String, Request)> {
        let (sender, inbox) = mpsc::sync_channel(99);
        relay(input, &sender);
        inbox.try_iter().map(|command| (command.name, command.request)).collect()
    }

    #[test]
    fn commands_ignore_case_spacing_and_invisible_endings() {
        for line in
            ["Ann: !cow", "\u{feff} Ann :!COW please\r\n", "Ann: !cow\u{e0000}", "Ann: !Cow \u{34f}\n\n"]
        {
            assert_eq!(heard(line.as_bytes()), [("Ann".into(), Request::Adopt("cow".into()))], "{line:?}");
        }
    }

    #[test]
    fn chatter_and_broken_or_endless_lines_are_skipped() {
        let endless = format!("Ann: !1 {}Bob: !2\n", "x".repeat(3 * LONGEST_LINE - 8));
        let input =
            [&b"Ann: nice !cow\n!cow\n: !cow\n\xff\xfe\n"[..], endless.as_bytes(), b"Cy: !3\nDi: !ME"]
                .concat();
        assert_eq!(heard(&input), [("Cy".into(), Request::Vote(2)), ("Di".into(), Request::Visit)]);
    }
}
