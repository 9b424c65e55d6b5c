//! The maps and lists of queries that came from files.

use std::sync::{Arc, OnceLock};

use ecosphere_search::grid::{Cell, Problem, Reading, Terrain};
use ecosphere_search::lab::Question;

const MOST_MAPS: usize = 200;
/// In all the maps that are remembered.
const MOST_CELLS: usize = 16 << 20;

/// A map as it was opened, before any edit.
pub(crate) struct MapFile {
    pub name: String,
    pub terrain: Arc<Terrain>,
    /// The start and the goal, if the file marks them.
    pub marked: [Option<Cell>; 2],
    /// Where S and G were put.
    pub ends: [Cell; 2],
    pub more_goals: Vec<Cell>,
    /// One line on how it was read.
    pub reading: String,
    /// The terrain as it is stored, once it has been.
    pub packed: OnceLock<String>,
}

/// A `.scen` file.
pub(crate) struct QueryFile {
    pub name: String,
    pub text: String,
    /// There is at least one.
    pub problems: Vec<Problem>,
    /// Why it seems to have been made for another map, if it does.
    pub doubt: Option<String>,
    /// The text as it is stored, once it has been.
    pub packed: OnceLock<String>,
}

#[derive(Clone)]
pub(crate) struct OpenedMap {
    pub file: Arc<MapFile>,
    pub queries: Option<Arc<QueryFile>>,
}

impl MapFile {
    pub fn new(name: String, reading: Reading) -> Self {
        let mut line = format!("{reading}.");
        let maze = reading.maze;
        let marked = [maze.start, maze.goal];
        let Question { terrain, ends, more_goals, .. } = Question::on(maze, Vec::new());
        line += &match marked {
            [Some(_), Some(_)] => String::new(),
            [Some(_), None] => format!(" G was put at {}.", ends[1]),
            [None, Some(_)] => format!(" S was put at {}.", ends[0]),
            [None, None] => format!(" S was put at {} and G at {}.", ends[0], ends[1]),
        };
        Self { name, terrain, marked, ends, more_goals, reading: line, packed: OnceLock::new() }
    }

    pub fn marks_an_end(&self) -> bool {
        self.marked != [None, None]
    }
}

impl QueryFile {
    /// Of memory.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.problems[..])
    }
}

/// Puts a map last in the list, in place of any that is the same, and forgets the oldest to make room.
pub(super) fn add(maps: &mut Vec<OpenedMap>, file: Arc<MapFile>) {
    maps.retain(|earlier| {
        earlier.file.terrain != file.terrain
            || earlier.file.marked != file.marked
            || earlier.file.more_goals != file.more_goals
    });
    maps.push(OpenedMap { file, queries: None });
    let cells = |maps: &[OpenedMap]| maps.iter().map(|map| map.file.terrain.size().area()).sum::<usize>();
    while maps.len() > MOST_MAPS || maps.len() > 1 && cells(maps) > MOST_CELLS {
        maps.remove(0);
    }
}
