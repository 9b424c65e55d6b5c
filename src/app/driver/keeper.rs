//! When the world is saved as play goes on.

use std::io;
use std::time::Duration;

use web_time::Instant;

/// Between saves of a running world.
const INTERVAL: Duration = Duration::from_secs(4);
/// A large world waits this many times as long as its save took.
const THRIFT: u32 = 30;

#[derive(Default)]
pub(super) struct Keeper {
    pub is_up_to_date: bool,
    /// When the last save ended, and how long it took.
    last: Option<(Instant, Duration)>,
    has_failed: bool,
}

impl Keeper {
    /// Calls `save` if it is due. Of failures in a row, only the first is returned.
    pub fn keep(&mut self, is_running: bool, save: impl FnOnce() -> io::Result<()>) -> Option<io::Error> {
        let least = if is_running { INTERVAL } else { Duration::ZERO };
        if self.is_up_to_date
            || self.last.is_some_and(|(ended, took)| ended.elapsed() < least.max(took * THRIFT))
        {
            return None;
        }
        let began = Instant::now();
        let failure = save().err();
        (self.last, self.is_up_to_date) = (Some((Instant::now(), began.elapsed())), true);
        let is_known = std::mem::replace(&mut self.has_failed, failure.is_some());
        failure.filter(|_| !is_known)
    }
}
