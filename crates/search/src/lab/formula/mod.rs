//! A heuristic that a student types, in `dx` and `dy`.
//!
//! A formula is a Python expression. Whatever else is pasted in, such as a whole function or a spreadsheet's
//! cell, is translated into one. Where the text could be in several languages it is read in each of them, and
//! refused if they disagree.

mod first_release;
mod functions;
mod goal_words;
mod language;
mod parser;
mod spelling;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use ecosphere_base::wording;

use self::language::Language;
use self::parser::{Position, Reading};
use self::tree::Tree;
use crate::grid::{Cell, Terrain};
use crate::search::{GoalSet, Survey};

/// Characters, comments included.
const LONGEST: usize = 10_000;
/// Cells. An estimate that is less than this below 0 is a 0 that was rounded.
const ROUNDING: f64 = 1e-9;
const HINT: &str =
    "use dx, dy, numbers, + - * / ^ and min, max, abs or sqrt, as in max(dx, dy) + 0.4 * min(dx, dy)";

#[derive(Clone)]
pub struct Formula {
    text: Arc<str>,
    tree: Arc<Tree>,
}

impl Formula {
    /// One expression on one line, which reads back as the same formula.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// In cells. Where it has no value, which parsing makes unlikely, it is 0.
    pub fn estimate(&self, dx: u32, dy: u32) -> f64 {
        self.tree.value(dx.into(), dy.into()).map_or(0.0, |cells| cells.max(0.0))
    }

    /// The same in a tour, where `dx` and `dy` are to the nearest goal that is left.
    pub(crate) fn estimate_in_a_tour(&self, survey: &Survey, cell: Cell, left: GoalSet) -> f64 {
        let (dx, dy) = survey.gap_to_the_nearest(cell, left);
        let value = self.tree.value_with(dx.into(), dy.into(), &|word| word.at(survey, cell, left));
        value.map_or(0.0, |cells| cells.max(0.0))
    }

    /// Whether it has a word such as `nearest`, which means nothing with one goal.
    pub fn needs_several_goals(&self) -> bool {
        self.tree.has_goal_words()
    }

    /// Names an open cell from which it gives no distance to `goal`, if there is one.
    pub fn fault_towards(&self, terrain: &Terrain, goal: Cell) -> Option<String> {
        let mut open_cells = terrain.size().cells().filter(|&cell| terrain.is_open(cell));
        open_cells.find_map(|cell| {
            let (dx, dy) = cell.gap(goal);
            Some(format!("from {cell} to {goal}, {}", self.fault_at(dx, dy)?))
        })
    }

    /// Like parsing, but it also takes a formula that is well written and gives no distance.
    pub(super) fn read(typed: &str) -> Result<Self, String> {
        let Reading { tree, last_expression, .. } = agreed_reading(typed)?;
        let in_python = tree.to_string();
        let means_the_same =
            |text: &str| agreed_reading(text).is_ok_and(|it| it.tree.to_string() == in_python);
        let text = if last_expression == typed || means_the_same(&last_expression) {
            last_expression
        } else {
            agreed_reading(&in_python)?;
            in_python
        };
        Ok(Self { text: text.into(), tree: tree.folded().into() })
    }

    /// Names a `dx` and `dy` for which it gives no distance, of those that every formula is tried on.
    pub(super) fn fault(&self) -> Option<String> {
        trials().find_map(|(dx, dy)| self.fault_at(dx, dy))
    }

    fn fault_at(&self, dx: u32, dy: u32) -> Option<String> {
        match self.tree.value(dx.into(), dy.into()).filter(|cells| !cells.is_nan()) {
            Some(cells) if (-ROUNDING..f64::INFINITY).contains(&cells) => None,
            Some(cells) => Some(format!(
                "it gives {cells} for dx = {dx} and dy = {dy}, but a distance is a number from 0 up"
            )),
            None => Some(format!(
                "it has no value for dx = {dx} and dy = {dy}; look for a division by 0, or the root or \
                 logarithm of a number that has none"
            )),
        }
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let formula = Self::read(typed)?;
        formula.fault().map_or(Ok(formula), Err)
    }
}

/// The `dx` and `dy` that every formula is tried on: all the near ones, and some far ones.
fn trials() -> impl Iterator<Item = (u32, u32)> {
    let gaps = || (0..=32).chain([99, 500, 4095]);
    gaps().flat_map(move |dx| gaps().map(move |dy| (dx, dy)))
}

/// What `typed` means in every language that it could be in, wherever on the map its cells lie.
fn agreed_reading(typed: &str) -> Result<Reading, String> {
    if typed.chars().nth(LONGEST).is_some() {
        return Err(format!("a formula can have at most {} characters", wording::count(LONGEST as u64)));
    }
    let typed = tokens::with_decimal_points(typed);
    let tokens = tokens::read(&typed);
    let parse = |language, position| parser::parse(&typed, &tokens, language, position);

    let languages = Language::candidates(&tokens);
    if let Some(sign) = tokens::doubled_sign(&tokens)
        && languages.iter().any(|language| matches!(language, Language::JavaScript | Language::C))
    {
        return Err(format!("`{sign}` changes a variable, and cannot be in a formula; write `+ 1` or `- 1`"));
    }
    let mut readings = Vec::new();
    let mut first_error = None;
    for language in languages {
        match parse(language, Position::GOAL_AT_ORIGIN) {
            Ok(reading) => readings.push((language, reading)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    let mut readings = readings.into_iter();
    let Some((language, reading)) = readings.next() else { return Err(first_error.unwrap_or_default()) };
    for (other_language, other) in readings {
        if let Some((dx, dy)) = disagreement(&reading.tree, &other.tree) {
            return Err(format!(
                "for dx = {dx} and dy = {dy} it means one thing in {language} and another in {other_language}; \
                 write either `{}` or `{}`",
                reading.tree, other.tree
            ));
        }
    }
    if reading.uses_coordinates {
        for position in Position::ELSEWHERE {
            if disagreement(&reading.tree, &parse(language, position)?.tree).is_some() {
                return Err("it depends on where the two cells are, and not only on how far apart; \
                            is an `abs` missing?"
                    .into());
            }
        }
    }
    Ok(reading)
}

/// A `dx` and `dy` for which the two differ.
fn disagreement(one: &Tree, other: &Tree) -> Option<(u32, u32)> {
    if one == other {
        return None;
    }
    trials().find(|&(dx, dy)| {
        let value = |tree: &Tree| tree.value(dx.into(), dy.into()).filter(|cells| !cells.is_nan());
        value(one) != value(other)
    })
}

impl fmt::Debug for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
