//! What the lab is asked: one query on one map, and the ways of searching it.

use std::sync::Arc;

use super::{Lesson, Recipe};
use crate::grid::{Cell, Legend, Maze, Size, Terrain};

/// Cloning it is cheap.
#[derive(Clone, PartialEq)]
pub struct Question {
    pub terrain: Arc<Terrain>,
    /// The start and the goal.
    pub ends: [Cell; 2],
    /// With any, the way must go through them too, in any order.
    pub more_goals: Vec<Cell>,
    pub panes: Vec<Recipe>,
}

impl Question {
    pub const MOST_PANES: usize = 4;

    pub fn of(lesson: &Lesson) -> Self {
        let maze = Maze::parse(&lesson.map, &Legend::default()).expect("it is built in");
        let ends = maze.ends().expect("a lesson has both ends");
        Self {
            terrain: Arc::new(maze.terrain),
            ends,
            more_goals: maze.more_goals,
            panes: lesson.panes.clone(),
        }
    }

    /// An end that is not marked goes on open ground, towards its corner of the map.
    pub fn on(Maze { terrain, start, goal, more_goals }: Maze, panes: Vec<Recipe>) -> Self {
        let Size { width, height } = terrain.size();
        let near = |cell| terrain.nearest_open(cell).unwrap_or(cell);
        let ends = [
            start.unwrap_or_else(|| near(Cell::new(width / 10, height / 6))),
            goal.unwrap_or_else(|| near(Cell::new(width - 1 - width / 10, height - 1 - height / 6))),
        ];
        Self { terrain: Arc::new(terrain), ends, more_goals, panes }
    }

    pub fn goals(&self) -> Vec<Cell> {
        [&self.ends[1..], &self.more_goals].concat()
    }

    pub fn goal_count(&self) -> usize {
        1 + self.more_goals.len()
    }
}
