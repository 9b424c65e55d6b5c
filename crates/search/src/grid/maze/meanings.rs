//! What each symbol of one map means, and which must be asked about.

use std::collections::BTreeMap;
use std::fmt;

use ecosphere_base::wording;

use super::MazeError;
use super::legend::{Legend, Meaning, number, standard};
use super::symbol_grid::{Style, Symbol, SymbolGrid};
use crate::grid::{Ground, Surface};

/// What to do about a symbol that has a usual meaning, where the map suggests another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubts {
    Ask,
    Ignore,
}

/// The symbols that must be asked about, in order, and the line of the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Unexplained {
    pub symbols: Vec<String>,
    choices: BTreeMap<String, Vec<Meaning>>,
    line: usize,
}

impl Unexplained {
    pub fn has_numbers(&self) -> bool {
        self.symbols.iter().any(|symbol| number(symbol).is_some())
    }

    /// What a symbol seems to mean, the likeliest first. There are none if it could be anything.
    pub fn choices(&self, symbol: &str) -> &[Meaning] {
        self.choices.get(symbol).map_or(&[], Vec::as_slice)
    }
}

impl fmt::Display for Unexplained {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MOST_NAMED: usize = 10;
        let unknown = self.symbols.iter().filter(|symbol| self.choices(symbol).is_empty());
        let mut unknown: Vec<String> = unknown.take(MOST_NAMED + 1).map(|symbol| quoted(symbol)).collect();
        if let Some(last) = unknown.get_mut(MOST_NAMED) {
            *last = "more".into();
        }
        let mut questions = Vec::new();
        if !unknown.is_empty() {
            questions.push(format!("{} could mean a wall, floor or a cost", wording::list(&unknown)));
        }
        for (symbol, choices) in &self.choices {
            let choices: Vec<String> = choices.iter().map(Meaning::to_string).collect();
            questions.push(format!("{} could mean {}", quoted(symbol), choices.join(" or ")));
        }
        write!(formatter, "line {}: {}", self.line, questions.join(", and "))
    }
}

pub(super) fn quoted(symbol: &str) -> String {
    if symbol == " " { "a blank".into() } else { format!("`{symbol}`") }
}

pub(super) struct Meanings {
    /// By [`SymbolId::index`](super::symbol_grid::SymbolId::index).
    pub by_id: Vec<Meaning>,
    pub is_pacman: bool,
}

pub(super) fn meanings(
    grid: &SymbolGrid,
    symbols: &[Symbol],
    legend: &Legend,
    doubts: Doubts,
) -> Result<Meanings, MazeError> {
    let context = Context::new(grid.style, symbols, legend);
    let meant: Vec<(Symbol, Option<Meaning>)> =
        symbols.iter().map(|&symbol| (symbol, context.meaning(symbol.text))).collect();
    let evidence = Evidence::new(&meant, legend);

    let mut by_id = vec![Meaning::FLOOR; grid.symbol_count()];
    let mut asked = Unexplained { symbols: Vec::new(), choices: BTreeMap::new(), line: usize::MAX };
    for (symbol, meaning) in meant {
        if let Some(meaning) = meaning {
            let is_settled = doubts == Doubts::Ignore
                || grid.style == Style::MovingAi
                || legend.meaning(symbol.text).is_some();
            let choices = if is_settled { None } else { evidence.choices(symbol, meaning) };
            let Some(choices) = choices else {
                by_id[symbol.id.index()] = meaning;
                continue;
            };
            asked.choices.insert(standard(symbol.text), choices);
        }
        asked.symbols.push(standard(symbol.text));
        asked.line = asked.line.min(symbol.first_line);
    }
    if asked.symbols.is_empty() {
        return Ok(Meanings { by_id, is_pacman: context.is_pacman });
    }
    asked.symbols.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    asked.symbols.dedup();
    Err(MazeError::NeedsLegend(asked))
}

/// What the rest of a map says about a symbol's usual meaning.
struct Context<'a> {
    style: Style,
    legend: &'a Legend,
    is_pacman: bool,
    has_one_dot: bool,
    has_numbers: bool,
}

impl<'a> Context<'a> {
    fn new(style: Style, symbols: &[Symbol], legend: &'a Legend) -> Self {
        let count = |letter: &str| -> usize {
            let is_it = |text: &str| text.eq_ignore_ascii_case(letter) && legend.meaning(text).is_none();
            symbols.iter().filter(|symbol| is_it(symbol.text)).map(|symbol| symbol.count).sum()
        };
        let has_one_dot = count(".") == 1;
        let is_pacman = style != Style::MovingAi && count("P") > 0 && (has_one_dot || count("%") > 0);
        let has_numbers = symbols.iter().any(|symbol| number(symbol.text).is_some());
        Self { style, legend, is_pacman, has_one_dot, has_numbers }
    }

    fn meaning(&self, symbol: &str) -> Option<Meaning> {
        self.legend.meaning(symbol).or_else(|| self.usual(symbol))
    }

    fn usual(&self, symbol: &str) -> Option<Meaning> {
        if self.style == Style::MovingAi {
            // There `S` and `G` are kinds of ground.
            return Some(Meaning::Is(Ground::of_symbol(symbol.parse().ok()?)?.into()));
        }
        let legend_gives = |end| self.legend.gives(end);
        match symbol {
            "." if self.is_pacman && self.has_one_dot && !legend_gives(Meaning::Goal) => Some(Meaning::Goal),
            // A ghost and a capsule.
            "G" | "g" | "O" | "o" if self.is_pacman => Some(Meaning::FLOOR),
            // It may be a number that was left out.
            " " if self.has_numbers && self.style == Style::Table => None,
            _ => match Meaning::usual(symbol)? {
                end @ (Meaning::Start | Meaning::Goal) if legend_gives(end) => Some(Meaning::FLOOR),
                // Among numbers, `a` and `b` are as likely to be roads.
                _ if self.has_numbers && matches!(symbol, "a" | "b") => None,
                meaning => Some(meaning),
            },
        }
    }
}

/// The signs that a map uses a letter in another sense than ours.
struct Evidence {
    /// How many different symbols would be the start.
    starts: usize,
    goals: usize,
    has_floor: bool,
    /// Whether it has a symbol, or a wall, that has no usual meaning.
    has_own_symbols: bool,
    /// Whether it has walls such as `#`, which the Moving AI format has not.
    has_drawn_walls: bool,
}

impl Evidence {
    fn new(meant: &[(Symbol, Option<Meaning>)], legend: &Legend) -> Self {
        let count = |wanted| meant.iter().filter(|(_, meaning)| *meaning == Some(wanted)).count();
        let is_floor = |meaning| matches!(meaning, Some(Meaning::FLOOR | Meaning::Is(Surface::Priced(_))));
        let is_own = |(symbol, meaning): &(Symbol, Option<Meaning>)| {
            meaning.is_none() || legend.meaning(symbol.text) == Some(Meaning::WALL)
        };
        Self {
            starts: count(Meaning::Start),
            goals: count(Meaning::Goal),
            has_floor: meant.iter().any(|&(_, meaning)| is_floor(meaning)),
            has_own_symbols: meant.iter().any(is_own),
            has_drawn_walls: meant.iter().any(|(symbol, _)| matches!(symbol.text, "#" | "%" | "█")),
        }
    }

    /// What else the symbol may mean, and then its `usual` meaning. `None` if there is no doubt.
    fn choices(&self, symbol: Symbol, usual: Meaning) -> Option<Vec<Meaning>> {
        let is_alone = symbol.count == 1;
        let has_other_walls = self.has_own_symbols || self.has_drawn_walls;
        let could_be_goal = is_alone && self.goals == 0 && (self.starts > 0 || has_other_walls);
        let could_be_start = is_alone && self.starts == 0 && (self.goals > 0 || has_other_walls);
        let mut choices = match (symbol.text.to_ascii_uppercase().as_str(), usual) {
            (_, Meaning::FLOOR) => return None,
            // Finish, target or treasure.
            ("F" | "T", _) if could_be_goal => vec![Meaning::Goal],
            // Mouse.
            ("M", _) if could_be_start => vec![Meaning::Start],
            // Origin, or the hero of a dungeon.
            ("O" | "@", _) if could_be_start && has_other_walls => vec![Meaning::Start],
            ("O", _) if could_be_goal && has_other_walls => vec![Meaning::Goal],
            // Open or a marked path, and free or frozen.
            ("O", _) if !self.has_floor || has_other_walls => vec![Meaning::FLOOR],
            ("F", _) if !self.has_floor && self.has_own_symbols => vec![Meaning::FLOOR],
            // Begin and end.
            ("B", Meaning::Goal) if is_alone && self.starts == 0 && self.goals == 2 => vec![Meaning::Start],
            ("G" | "GOAL", Meaning::Goal)
                if self.starts == 1 && self.goals == 1 && self.has_floor && !self.has_own_symbols =>
            {
                return None;
            }
            // Path, block, grass or empty. Two starts are more likely a slip.
            (_, Meaning::Start) if symbol.count > 2 => return Some(vec![Meaning::FLOOR, Meaning::WALL]),
            (_, Meaning::Goal) if symbol.count > 2 => vec![Meaning::FLOOR, Meaning::WALL],
            _ => return None,
        };
        choices.push(usual);
        Some(choices)
    }
}
