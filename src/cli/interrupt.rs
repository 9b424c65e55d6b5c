//! Ctrl-C and SIGTERM, for commands that have something to tidy or to save.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::failure::Failure;

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // A second signal ends a program that is stuck.
        flag::register_conditional_default(signal, has_come.clone())
            .and_then(|_| flag::register(signal, has_come.clone()))
            .expect("these signals can be caught");
    }
    has_come
});

/// From the first call on, a signal no longer ends the program by itself.
pub(super) fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

pub(super) fn check() -> Result<(), Failure> {
    if has_come() { Err(Failure::Interrupted) } else { Ok(()) }
}
