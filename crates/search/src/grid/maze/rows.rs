//! Cutting a maze's text into rows, and its rows into symbols.

use super::legend::number;
use crate::grid::lines::{Line, MapError};
use crate::grid::{Size, movingai};

/// What stands between a row's symbols.
#[derive(Clone, Copy, PartialEq)]
enum Between {
    Nothing,
    Blanks,
    Mark(char),
}

pub(super) struct Rows<'a> {
    pub lines: Vec<Line<'a>>,
    pub size: Size,
    between: Between,
}

impl<'a> Rows<'a> {
    /// Of a Moving AI map.
    pub fn under_a_header(text: &'a str) -> Result<Self, MapError> {
        let (size, lines) = movingai::rows_under_header(text)?;
        Ok(Self { lines, size, between: Between::Nothing })
    }

    /// `lines` are as they were typed, blank ones included.
    pub fn bare(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Self, MapError> {
        let most = usize::from(Size::MAX_SIDE);
        let is_filled = |line: &Line| !line.text.trim_matches(BRACKETS).is_empty();
        let filled: Vec<Line> = lines.clone().filter(is_filled).take(most + 1).collect();
        let first = *filled.first().ok_or(Line { number: 1, text: "" }.error("the map has no rows"))?;
        let has_numbers = filled.iter().any(|line| line.text.contains(|each: char| each.is_ascii_digit()));
        let mut rows = Self { between: between(&filled, has_numbers), lines: filled, size: Size::default() };
        let is_drawn = rows.between == Between::Nothing && !has_numbers;
        for line in &mut rows.lines {
            line.text = if is_drawn { line.text.trim_end() } else { unwrapped(line.text, rows.between) };
        }
        if let Between::Mark(mark) = rows.between
            && rows.lines.iter().all(|line| line.text.ends_with(mark))
        {
            rows.lines.iter_mut().for_each(|line| line.text = &line.text[..line.text.len() - 1]);
        }

        let length = |line: &Line<'a>| rows.symbols(*line).take(most + 1).count();
        // Where spaces are floor, editors trim them from the ends of rows.
        let dots = rows.lines.iter().map(|line| line.text.matches('.').count()).sum::<usize>();
        let may_be_ragged = is_drawn && (dots <= 1 || rows.lines.iter().any(|line| line.text.contains(' ')));
        let width =
            rows.lines.iter().take(if may_be_ragged { most } else { 1 }).map(length).max().unwrap_or(0);
        if width > most || rows.lines.len() > most {
            return Err(first.error(format!("a map can have at most {most} rows and {most} columns")));
        }
        if let Some(odd) = rows.lines.iter().find(|line| !may_be_ragged && length(line) != width) {
            return Err(odd.error(format!("this row has {} cells, but the first has {width}", length(odd))));
        }
        if may_be_ragged {
            // A row of nothing but floor is told from a blank line by its length.
            let is_floor =
                |line: &Line| line.text.len() == width && line.text.bytes().all(|each| each == b' ');
            rows.lines.extend(lines.filter(is_floor).take(most - rows.lines.len()));
            rows.lines.sort_by_key(|line| line.number);
        }
        rows.size = Size::new(width as u16, rows.lines.len() as u16);
        Ok(rows)
    }

    pub fn symbols(&self, Line { text, .. }: Line<'a>) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self.between {
            Between::Nothing => Box::new(text.split_inclusive(|_| true)),
            Between::Blanks => Box::new(text.split_whitespace()),
            Between::Mark(mark) => Box::new(text.split(mark).map(|each| each.trim_matches([' ', '"', '\'']))),
        }
    }
}

/// What a program's source has round a row.
const BRACKETS: [char; 7] = ['[', ']', '{', '}', ',', ' ', '\t'];

fn unwrapped(row: &str, between: Between) -> &str {
    match row.trim() {
        row if row.starts_with(['[', '{']) => row.trim_matches(BRACKETS),
        _ if between == Between::Mark('\t') => row.trim_end(),
        row => row,
    }
}

fn between(rows: &[Line], has_numbers: bool) -> Between {
    let first = unwrapped(rows[0].text, Between::Nothing);
    if let Some(mark) = [',', ';', '\t'].into_iter().find(|&mark| first.contains(mark)) {
        return Between::Mark(mark);
    }
    let is_spaced_out = |line: &Line| line.text.trim().chars().skip(1).step_by(2).all(|each| each == ' ');
    let is_a_symbol = |word: &str| word.chars().count() == 1 || number(word).is_some();
    let has_blanks = match has_numbers {
        true => first.split_whitespace().all(is_a_symbol),
        false => rows.iter().all(is_spaced_out) && rows.iter().any(|line| line.text.contains('.')),
    };
    if has_blanks && first.contains(' ') { Between::Blanks } else { Between::Nothing }
}
