//! A map as students have it: a text maze, a Pacman layout, a grid of numbers, or a Moving AI map.

mod legend;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;

use ecosphere_base::wording;

pub use self::legend::{Legend, Meaning};
use self::rows::Rows;
use super::lines::{MapError, lines, lines_as_typed};
use super::{Cell, Ground, Surface, Terrain};

/// A map, and the ends that are marked on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub terrain: Terrain,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MazeError {
    #[error(transparent)]
    Bad(#[from] MapError),
    #[error("{0}")]
    NeedsLegend(Unexplained),
}

/// Symbols that could mean anything, in order, and the line of the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Unexplained {
    pub symbols: Vec<String>,
    line: usize,
}

impl Unexplained {
    pub fn has_numbers(&self) -> bool {
        self.symbols.iter().any(|symbol| legend::number(symbol).is_some())
    }
}

impl fmt::Display for Unexplained {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MOST_NAMED: usize = 10;
        let named = self.symbols.iter().take(MOST_NAMED).map(|symbol| format!("`{symbol}`"));
        let rest = (self.symbols.len() > MOST_NAMED).then(|| "more".into());
        let symbols = wording::list(&named.chain(rest).collect::<Vec<_>>());
        write!(formatter, "line {}: {symbols} could mean a wall, floor or a cost", self.line)
    }
}

impl From<Terrain> for Maze {
    fn from(terrain: Terrain) -> Self {
        Self { terrain, start: None, goal: None }
    }
}

impl Maze {
    /// The text may begin with lines such as `legend 0=wall 2=2.5`, over which `legend` wins.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self, MazeError> {
        let first_word = |text: &str| text.split_whitespace().next().unwrap_or("").to_lowercase();
        if lines(text)
            .next()
            .is_some_and(|line| ["type", "height", "width"].contains(&&*first_word(line.text)))
        {
            return match *legend == Legend::default() {
                true => Ok(Terrain::from_map(text)?.into()),
                false => Self::of(&Rows::under_a_header(text)?, legend, false),
            };
        }
        let (mut own, mut last_of_legend) = (Legend::default(), 0);
        for line in lines(text).take_while(|line| first_word(line.text) == "legend") {
            let entries = line.text.split_once(char::is_whitespace).map_or("", |(_, entries)| entries);
            own.add(entries).map_err(|error| line.error(error))?;
            last_of_legend = line.number;
        }
        Self::of(&Rows::bare(lines_as_typed(text).skip(last_of_legend))?, &own.overlaid(legend), true)
    }

    /// In a Moving AI map letters such as `S` and `G` are kinds of ground, and so it `has_marks` only
    /// through its legend.
    fn of(rows: &Rows, legend: &Legend, has_marks: bool) -> Result<Self, MazeError> {
        let meanings = meanings(rows, legend, has_marks)?;
        let mut maze = Self::from(Terrain::from_fn(rows.size, |_| Ground::Open));
        for (y, &line) in (0..).zip(&rows.lines) {
            for (x, symbol) in (0..).zip(rows.symbols(line)) {
                let cell = Cell::new(x, y);
                let (end, name) = match meanings[symbol] {
                    Meaning::Is(surface) => {
                        maze.terrain.pave(cell, surface);
                        continue;
                    }
                    Meaning::Start => (&mut maze.start, "start"),
                    Meaning::Goal => (&mut maze.goal, "goal"),
                };
                if let Some(other) = end.replace(cell) {
                    Err(line.error(format!(
                        "`{symbol}` at {cell} is a second {name}, after the one at {other}"
                    )))?;
                }
            }
        }
        Ok(maze)
    }

    pub fn ends(&self) -> Option<[Cell; 2]> {
        Some([self.start?, self.goal?])
    }

    /// Rows that read back as `terrain`: its usual ones or, if it has prices, a table of costs. Each of
    /// the `ends` is marked if it is on plain floor.
    pub fn spell(terrain: &Terrain, ends: Option<[Cell; 2]>) -> String {
        let mut text = String::from(if terrain.has_prices() { "legend numbers=cost\n" } else { "" });
        let last = terrain.size().width - 1;
        for cell in terrain.size().cells() {
            match (terrain.surface(cell), ends.and_then(|ends| ends.iter().position(|&end| end == cell))) {
                (Surface::FLOOR, Some(end)) => text.push(['S', 'G'][end]),
                (Surface::FLOOR, _) if terrain.has_prices() => text.push('1'),
                // To a spreadsheet `@` begins a formula.
                (Surface::WALL, _) if terrain.has_prices() => text.push('#'),
                (Surface::Of(ground), _) => text.push(ground.symbol()),
                (Surface::Priced(price), _) => text += &price.cost().to_string(),
            }
            text.extend((terrain.has_prices() && (cell.x < last || last == 0)).then_some(','));
            text.extend((cell.x == last).then_some('\n'));
        }
        text
    }
}

/// What each symbol of the maze means.
fn meanings<'a>(
    rows: &Rows<'a>,
    legend: &Legend,
    has_marks: bool,
) -> Result<HashMap<&'a str, Meaning>, MazeError> {
    // Each symbol's first line, and how often it comes.
    let mut found: HashMap<&str, (usize, usize)> = HashMap::new();
    for &line in &rows.lines {
        rows.symbols(line).for_each(|symbol| found.entry(symbol).or_insert((line.number, 0)).1 += 1);
    }
    let count = |letter: &str| -> usize {
        let is_it = |symbol: &str| symbol.eq_ignore_ascii_case(letter) && legend.meaning(symbol).is_none();
        found.iter().filter(|(symbol, _)| is_it(symbol)).map(|(_, &(_, count))| count).sum()
    };
    let has_one_dot = count(".") == 1;
    let is_pacman = count("P") > 0 && (has_one_dot || count("%") > 0);
    let has_numbers = found.keys().any(|symbol| legend::number(symbol).is_some());
    let (has_start, has_goal) = (legend.gives(Meaning::Start), legend.gives(Meaning::Goal));
    let usual = |symbol: &str| match symbol {
        _ if !has_marks => Some(Meaning::Is(Ground::of_symbol(symbol.parse().ok()?)?.into())),
        "." if is_pacman && has_one_dot && !has_goal => Some(Meaning::Goal),
        // A ghost and a capsule.
        "G" | "g" | "O" | "o" if is_pacman => Some(Meaning::FLOOR),
        "" if has_numbers => None,
        _ => match Meaning::usual(&legend::standard(symbol))? {
            Meaning::Start if has_start => Some(Meaning::FLOOR),
            Meaning::Goal if has_goal => Some(Meaning::FLOOR),
            // Among numbers, `a` and `b` are as likely to be roads.
            _ if has_numbers && matches!(symbol, "a" | "b") => None,
            meaning => Some(meaning),
        },
    };
    let meaning = |symbol: &str| legend.meaning(symbol).or_else(|| usual(symbol));
    let unknown = found.iter().filter(|(symbol, _)| meaning(symbol).is_none());
    if let Some(line) = unknown.clone().map(|(_, &(line, _))| line).min() {
        let mut symbols: Vec<String> = unknown.map(|(symbol, _)| legend::standard(symbol)).collect();
        symbols.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        symbols.dedup();
        return Err(MazeError::NeedsLegend(Unexplained { symbols, line }));
    }
    Ok(found.keys().filter_map(|&symbol| Some((symbol, meaning(symbol)?))).collect())
}
