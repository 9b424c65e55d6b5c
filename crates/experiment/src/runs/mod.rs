//! Running a world to its outcome, many times over, and the statistics of the outcomes.

pub mod batch;
pub(crate) mod plan;
mod shard;
pub(crate) mod statistics;
pub mod threads;
pub mod trial;

pub use shard::Shard;
pub use statistics::Chance;
pub use threads::threads;
pub use trial::{Outcome, Samples};
