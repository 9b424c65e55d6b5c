//! What a caller chooses about a walk in fog.

use std::str::FromStr;

use ecosphere_base::random::{Draw, Purpose};
use ecosphere_base::wording::parse_name;
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

use super::query::Query;
use crate::grid::{Cell, Direction, Stepping};

#[derive(Clone, Copy)]
pub struct Walking {
    pub exploring: Exploring,
    /// The most times that it walks from the start. It stops sooner, after a trial in which it learns nothing.
    pub trials: u32,
    pub goal_moves: Option<GoalMotion>,
}

impl Walking {
    pub const MOST_TRIALS: u32 = 10_000;
}

/// How a walker in fog plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Exploring {
    /// A* afresh each time, from the walker to the goal.
    Repeated,
    /// Adaptive A*: after each search, a node that was expanded learns that the goal is at least
    /// the path's cost less its own g away.
    Adaptive,
    /// A* afresh each time, from the goal to the walker.
    Backward,
    /// Learning real-time A*: it expands only its own cell, raises that cell's estimate to the lowest f of its
    /// neighbours, and steps to that neighbour.
    Lrta,
}

impl FromStr for Exploring {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "way to explore")
    }
}

/// A goal that moves takes one step for each two of the walker's, who always knows where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum GoalMotion {
    /// At random, but the same for every walker.
    Wanders,
    /// To the neighbour that is farthest from the walker in a straight line, if that is farther.
    Flees,
}

impl GoalMotion {
    /// `steps` are those that the walker has taken in this trial.
    pub(super) fn step(self, query: Query, goal: Cell, walker: Cell, steps: usize) -> Option<Direction> {
        if steps % 2 == 1 {
            return None;
        }
        let ways = query.ways_from(goal);
        let lead = |way: &Direction| goal.step(*way).squared_distance(walker);
        match self {
            Self::Wanders => Draw::new(steps as u64, Purpose::Target).dice().pick(&ways.collect::<Vec<_>>()),
            Self::Flees => ways.max_by_key(lead).filter(|way| lead(way) > goal.squared_distance(walker)),
        }
    }
}

impl FromStr for GoalMotion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "way for a goal to move")
    }
}
