//! Runs in the background: on threads, or in a browser on workers. Dropping a batch cancels them.

#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

use std::num::NonZeroUsize;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::threads::Batch;
#[cfg(target_family = "wasm")]
pub(crate) use self::workers::Batch;
#[cfg(target_family = "wasm")]
pub use self::workers::work_on;
use super::plan::Plan;

/// Cells. Several larger worlds at once would take too much memory.
const LARGEST_IN_PARALLEL: usize = 300_000;

impl Batch {
    /// With as many runs at once as the machine has room for.
    pub fn start(plan: &Plan) -> Self {
        let is_large = plan.scenarios.iter().any(|scenario| scenario.size().area() > LARGEST_IN_PARALLEL);
        Self::at_most(if is_large { NonZeroUsize::MIN } else { NonZeroUsize::MAX }, plan)
    }
}
