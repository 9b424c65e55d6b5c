//! What a search comes to.

use serde::{Deserialize, Serialize};

/// Why a search found no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// An end is not on the map.
    #[error("an end is off the map")]
    OffMap,
    /// The start is water or rock.
    #[error("the start is blocked")]
    StartBlocked,
    /// The goal is water or rock.
    #[error("the goal is blocked")]
    GoalBlocked,
    /// No path of any length exists.
    #[error("the goal is walled off")]
    WalledOff,
    /// The search found nothing within the depth limit.
    #[error("the depth limit stopped the search")]
    DepthLimit,
    /// The search used up its expansions.
    #[error("the expansion budget ran out")]
    Budget,
    /// The engine cannot follow the options, as jump point search cannot with four neighbours.
    #[error("the engine cannot honour these options")]
    Unsupported,
    /// Jump point search was given a map on which some cells cost more than others.
    #[error("jump point search needs every cell to cost the same, since it skips over them unseen")]
    CostlyGround,
    /// A tour through several goals passed the limit on its states.
    #[error("an exact tour would take over 2,000,000 states")]
    TooManyStates,
}

/// What a search found, and the work it took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The path's length in cells, whatever the ground, or why none reaches the goal.
    pub length: Result<f64, NoPath>,
    /// Nodes taken from the open set, the goal included.
    pub expanded: u32,
}

impl Outcome {
    /// One with this length and this work.
    pub fn new(length: Result<f64, NoPath>, expanded: u32) -> Self {
        Self { length, expanded }
    }
}
