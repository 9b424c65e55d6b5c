//! Reading a map, and saying how it was read.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use ecosphere_base::wording;

use super::legend::{Legend, Meaning, number, standard};
use super::meanings::{Doubts, meanings, quoted};
use super::symbol_grid::SymbolGrid;
use super::{Maze, MazeError, other_formats, read_map_text, rows};
use crate::grid::lines::{Line, MapError, lines};
use crate::grid::{Areas, Cell, Ground, Surfaces, Terrain};

/// A map, and how it was read. It displays as one line for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub maze: Maze,
    /// Each symbol that the map has, in order of appearance.
    symbols: Vec<(String, Meaning)>,
    /// The lines that were taken for titles, sizes or notes.
    skipped: Vec<usize>,
}

/// The lines such as `legend 0=wall 2=2.5` and `legend start at 3,4` with which a file may begin.
#[derive(Default)]
struct OwnLegend<'a> {
    legend: Legend,
    start: Option<(Line<'a>, Cell)>,
    goals: Vec<(Line<'a>, Cell)>,
    last_line: usize,
}

impl Reading {
    /// `legend` wins over the file's own. It asks about a symbol that could mean two things.
    pub fn of(text: &str, legend: &Legend) -> Result<Self, MazeError> {
        Self::read(text, legend, Doubts::Ask)
    }

    /// The error names the file.
    pub fn of_file(path: &Path) -> Result<Self, String> {
        Self::of(&read_map_text(path)?, &Legend::default()).map_err(|error| match error {
            MazeError::Bad(_) => format!("{}, {error}", path.display()),
            MazeError::NeedsLegend(_) => {
                format!("{}, {error}; say which on a first line such as `legend X=wall`", path.display())
            }
        })
    }

    pub(super) fn with_usual_meanings(text: &str, legend: &Legend) -> Result<Self, MazeError> {
        Self::read(text, legend, Doubts::Ignore)
    }

    fn read(text: &str, legend: &Legend, doubts: Doubts) -> Result<Self, MazeError> {
        other_formats::refuse(text)?;
        let own = OwnLegend::read(text)?;
        // A table of costs that the lab saved begins so, and its first row may be any numbers.
        let is_saved = text.lines().next() == Some("legend numbers=cost");
        let legend = own.legend.overlaid(legend);
        let mut grid = rows::read(text, own.last_line, &legend)?;
        if let Some(doubt) = grid.doubt.take().filter(|_| doubts == Doubts::Ask && !is_saved) {
            return Err(doubt.into());
        }
        // Only `Maze::spell` writes an end in the legend, and it uses each letter in its usual sense.
        let is_spelled = own.start.is_some() || !own.goals.is_empty();
        let symbols = grid.symbols_in_use();
        let mut meanings =
            meanings(&grid, &symbols, &legend, if is_spelled { Doubts::Ignore } else { doubts })?;

        let mut maze = lay_out(&grid, &meanings.by_id)?;
        let size = maze.terrain.size();
        if let Some((line, cell)) = own.start.iter().chain(&own.goals).find(|(_, cell)| !size.contains(*cell))
        {
            return Err(line.error(size.off_the_map(cell)).into());
        }
        if let Some((line, cell)) = own.start
            && let Some(marked) = maze.start.replace(cell)
        {
            return Err(line.error(format!("the map marks this end too, at {marked}")).into());
        }
        own.goals.iter().for_each(|&(_, cell)| maze.add_goal(cell));
        // In a stored map, such as an exercise's, several dots are only floor.
        if meanings.is_pacman && maze.goal.is_none() && doubts == Doubts::Ask && legend.meaning(".").is_none()
        {
            for (cell, id) in grid.cells().filter(|&(_, id)| grid.text(id) == ".") {
                meanings.by_id[id.index()] = Meaning::Goal;
                maze.add_goal(cell);
            }
        }
        let mut seen = HashSet::new();
        let symbols = symbols.iter().map(|each| (standard(each.text), meanings.by_id[each.id.index()]));
        let symbols = symbols.filter(|(symbol, _)| seen.insert(symbol.clone()));
        Ok(Self { maze, symbols: symbols.collect(), skipped: grid.skipped.clone() })
    }

    fn describe_ends(&self) -> Vec<String> {
        let ends = [(Meaning::Start, self.maze.start, "start"), (Meaning::Goal, self.maze.goal, "goal")];
        let describe = |(meaning, cell, name): (Meaning, Option<Cell>, &str)| {
            let mark = self.symbols.iter().find(|(_, its)| *its == meaning);
            let goals = 1 + self.maze.more_goals.len();
            match (cell, mark) {
                (_, Some((symbol, Meaning::Goal))) if goals > 1 => {
                    format!("{} marks {goals} goals", quoted(symbol))
                }
                _ if meaning == Meaning::Goal && goals > 1 => format!("there are {goals} goals"),
                (Some(cell), Some((symbol, _))) => format!("{} is the {name} at {cell}", quoted(symbol)),
                (Some(cell), None) => format!("the {name} is at {cell}"),
                (None, _) => format!("no {name} is marked"),
            }
        };
        match self.maze.start.or(self.maze.goal) {
            Some(_) => ends.map(describe).into(),
            None => vec!["no start or goal is marked".into()],
        }
    }

    fn describe_ground(&self) -> Vec<String> {
        const MOST_NAMED: usize = 12;
        let is_its_own_cost = |(symbol, meaning): &&(String, Meaning)| {
            number(symbol).is_some() && Meaning::costing(symbol) == Some(*meaning)
        };
        let ground = self.symbols.iter().filter(|(_, meaning)| matches!(meaning, Meaning::Is(_)));
        let (mut costs, mut named): (Vec<_>, Vec<_>) = ground.partition(is_its_own_cost);
        if costs.len() <= 2 {
            named.append(&mut costs);
        }
        let describe = |(symbol, meaning): &&(String, Meaning)| format!("{} is {meaning}", quoted(symbol));
        let mut parts: Vec<String> = named.iter().take(MOST_NAMED).map(describe).collect();
        if named.len() > MOST_NAMED {
            parts.push(format!("{} more symbols are as in the legend", named.len() - MOST_NAMED));
        }
        let costs = costs.iter().filter_map(|(symbol, _)| number(symbol));
        if let (Some(least), Some(most)) = (costs.clone().reduce(f64::min), costs.reduce(f64::max)) {
            parts.push(format!("the numbers from {least} to {most} are costs"));
        }
        parts
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MOST_LISTED: usize = 5;
        let parts = [self.describe_ends(), self.describe_ground()].concat();
        write!(formatter, "{} cells; {}", self.maze.terrain.size(), parts.join(", "))?;
        let skipped: Vec<String> = self.skipped.iter().map(usize::to_string).collect();
        match skipped.len() {
            0 => Ok(()),
            1 => write!(formatter, "; line {} is not part of the map", skipped[0]),
            2..=MOST_LISTED => {
                write!(formatter, "; lines {} are not part of the map", wording::list(&skipped))
            }
            count => write!(formatter, "; {count} lines of words are not part of the map"),
        }
    }
}

impl<'a> OwnLegend<'a> {
    fn read(text: &'a str) -> Result<Self, MapError> {
        let mut own = Self::default();
        for line in lines(text) {
            let (first_word, entries) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
            if !first_word.eq_ignore_ascii_case("legend") {
                break;
            }
            // A spreadsheet pads the line with empty cells.
            let entries = entries.trim_end_matches([',', ';']);
            let place = |cell: &str| match cell.parse::<Cell>() {
                Ok(cell) => Ok((line, cell)),
                Err(error) => Err(line.error(error.to_string())),
            };
            match entries.split_once(" at ") {
                Some(("start", cell)) => own.start = Some(place(cell)?),
                Some(("goal", cell)) => own.goals.push(place(cell)?),
                _ => own.legend.add(entries).map_err(|error| line.error(error))?,
            }
            own.last_line = line.number;
        }
        Ok(own)
    }
}

fn lay_out(grid: &SymbolGrid, meanings: &[Meaning]) -> Result<Maze, MapError> {
    let mut maze = Maze::from(Terrain::from_fn(grid.size(), |_| Ground::Open));
    let mut goals_symbol = None;
    for (cell, id) in grid.cells() {
        let symbol = grid.text(id);
        let rival = match meanings[id.index()] {
            Meaning::Is(surface) => {
                maze.terrain.pave(cell, surface);
                None
            }
            Meaning::Start => maze.start.replace(cell).map(|first| ("start", first)),
            // Several goals have one letter. Two letters are more likely a start and a goal.
            Meaning::Goal => {
                maze.add_goal(cell);
                let is_alike = goals_symbol.get_or_insert(symbol).eq_ignore_ascii_case(symbol);
                maze.goal.filter(|_| !is_alike).map(|first| ("goal", first))
            }
        };
        if let Some((name, first)) = rival {
            let message = format!("`{symbol}` at {cell} is a second {name}, after the one at {first}");
            return Err(grid.rows[usize::from(cell.y)].line.error(message));
        }
    }
    Ok(maze)
}
