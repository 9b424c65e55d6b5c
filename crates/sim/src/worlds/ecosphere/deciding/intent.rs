//! All that a mind can ask of its body.

use ecosphere_search::grid::Cell;

use crate::worlds::ecosphere::sensing::{Food, Sighting};

/// What an animal means to do in this tick. If that comes to nothing, its mind is asked once more.
pub enum Intent {
    /// Keeps its activity and its route.
    CarryOn,
    /// Runs from this hunter, by A*, to the best refuge that it can find.
    Flee(Sighting),
    /// Goes for this food by A*: at a walk, until prey is near enough to run at.
    GoFor(Food),
    /// Goes for this prey at the same pace, but through these cells, with no search.
    Pursue { prey: Sighting, cells: Vec<Cell> },
    /// Lets its prey escape, and stands to get its breath back.
    GiveUpChase,
    /// Walks to this cell by A*.
    WalkTo(Cell),
    /// Walks straight on, in eighths of a turn from east, through these cells.
    Wander { bearing: Option<u8>, cells: Vec<Cell> },
    /// Stands until this tick.
    Rest { until: u64 },
    /// Goes through these cells, with no search. Each is a legal step from the one before.
    Follow { cells: Vec<Cell>, pace: Pace },
    /// Goes to this cell by A*.
    Seek { goal: Cell, pace: Pace },
}

/// Why an animal that follows a path of its own goes as fast as it does. It runs only after prey or from a hunter.
#[derive(Clone, Copy)]
pub enum Pace {
    Walking,
    Stalking(Sighting),
    Chasing(Sighting),
    Fleeing(Sighting),
}
