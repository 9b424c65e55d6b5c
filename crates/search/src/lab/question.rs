//! What the lab is asked: one query on one map, and the ways of searching it.

use std::sync::Arc;

use super::{Lesson, Recipe};
use crate::grid::{Cell, Ground, Terrain};

/// Cloning it is cheap.
#[derive(Clone, PartialEq)]
pub struct Question {
    pub terrain: Arc<Terrain>,
    /// The start and the goal.
    pub ends: [Cell; 2],
    pub panes: Vec<Recipe>,
}

impl Question {
    pub const MOST_PANES: usize = 4;

    pub fn of(lesson: &Lesson) -> Self {
        Self {
            terrain: Arc::new(lesson.terrain()),
            ends: lesson.ends(),
            panes: lesson.panes.iter().map(|&options| options.into()).collect(),
        }
    }

    /// Whether the map has any marsh or thicket.
    pub fn is_costly(&self) -> bool {
        Ground::COSTLY.into_iter().any(|ground| self.terrain.has(ground))
    }
}
