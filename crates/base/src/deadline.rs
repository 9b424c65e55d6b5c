//! A time by which one thread wants another to stop what it is doing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

const NEVER: u64 = u64::MAX;

/// Its clones are one deadline. While none is set, asking costs next to nothing.
#[derive(Clone)]
pub struct Deadline {
    origin: Instant,
    /// Milliseconds after the origin.
    due: Arc<AtomicU64>,
}

impl Default for Deadline {
    fn default() -> Self {
        Self { origin: Instant::now(), due: Arc::new(NEVER.into()) }
    }
}

impl Deadline {
    /// Unless an earlier one is set.
    pub fn set_in(&self, time: Duration) {
        self.due.fetch_min((self.origin.elapsed() + time).as_millis() as u64, Ordering::Relaxed);
    }

    pub fn lift(&self) {
        self.due.store(NEVER, Ordering::Relaxed);
    }

    #[inline]
    pub fn has_passed(&self) -> bool {
        let due = self.due.load(Ordering::Relaxed);
        due != NEVER && self.origin.elapsed().as_millis() as u64 >= due
    }
}
