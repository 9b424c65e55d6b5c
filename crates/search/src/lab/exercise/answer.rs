//! What a student hands in.

use ecosphere_base::wording::{Named, nearest};
use toml::{Table, Value};

use super::fields::table;
use super::{Case, Exercise, Part, handwriting};
use crate::grid::{Legend, Maze};
use crate::lab::keys::as_typed;
use crate::lab::{Formula, Question, Recipe};

/// Bytes. Room for the largest map that an exercise can have, with commas.
const LONGEST: usize = 256 << 10;
/// The first release wrote none. Since then formulas are Python's.
const FORMAT_KEY: &str = "format";
const FORMAT: i64 = 2;

/// It differs from what the exercise starts with only in the parts that may be changed.
#[derive(Clone, PartialEq)]
pub struct Answer {
    pub(super) recipe: Recipe,
    /// If the answer is a map.
    pub(super) case: Option<Case>,
}

impl Exercise {
    /// What the student starts from.
    pub fn blank_answer(&self) -> Answer {
        Answer {
            recipe: self.recipe.clone(),
            case: self.lets_change(Part::Map).then(|| self.cases[0].clone()),
        }
    }

    /// What the lab's first pane and map come to.
    pub fn answer_in(&self, Question { terrain, ends, panes, .. }: &Question) -> Answer {
        let mut answer = self.blank_answer();
        let pane = &panes[0];
        for part in &self.parts {
            match part {
                Part::Formula => answer.recipe.formula.clone_from(&pane.formula),
                Part::Weight => answer.recipe.options.weight = pane.options.weight,
                Part::Landmarks => answer.recipe.landmarks.clone_from(&pane.landmarks),
                Part::Ties => answer.recipe.options.ties = pane.options.ties,
                Part::Map => {
                    answer.case = Some(Case { terrain: terrain.clone(), ends: *ends, more_goals: Vec::new() })
                }
            }
        }
        answer
    }

    /// TOML with a key for each part.
    pub fn write_answer(&self, answer: &Answer) -> String {
        let mut table = Table::new();
        for (part, text) in self.spell_answer(answer) {
            table.insert(part.to_string(), text.into());
        }
        if self.lets_change(Part::Formula) {
            table.insert(FORMAT_KEY.into(), FORMAT.into());
        }
        table.to_string()
    }

    /// Each part that may be changed, as it would be typed.
    pub fn spell_answer(&self, answer: &Answer) -> Vec<(Part, String)> {
        let mut parts = Vec::new();
        for (key, text) in answer.recipe.spell() {
            if let Some(&part) = self.parts.iter().find(|part| part.name() == key) {
                parts.push((part, text));
            }
        }
        if let Some(case) = &answer.case {
            parts.push((Part::Map, Maze::spell(&case.terrain, Some(case.ends))));
        }
        parts
    }

    /// It takes TOML, with or without quotes. Where there is only one part, its bare value will do. Lines
    /// that say whose it is are passed over.
    pub fn read_answer(&self, text: &str) -> Result<Answer, String> {
        self.read_noting(text, &mut Vec::new())
    }

    /// What [`Self::read_answer`] takes to be no part of the answer, other than a signature and comments in code.
    pub fn passed_over(&self, text: &str) -> Vec<String> {
        let mut passed_over = handwriting::headings(text);
        self.read_noting(text, &mut passed_over).map(|_| passed_over).unwrap_or_default()
    }

    fn read_noting(&self, text: &str, passed_over: &mut Vec<String>) -> Result<Answer, String> {
        if text.len() > LONGEST {
            return Err(format!("an answer can have at most {} KiB", LONGEST >> 10));
        }
        let given = self.parts_in(text, passed_over)?;
        if given.is_empty() {
            return Err(format!("it gives no {}", self.parts[0]));
        }
        let mut answer = self.blank_answer();
        for (part, value) in given {
            let words = self.set_among_words(&mut answer, part, &value);
            passed_over.extend(words.map_err(|error| format!("`{part}`: {error}"))?);
        }
        answer.recipe.conflict().map_or(Ok(answer), |conflict| Err(conflict.into()))
    }

    /// Reads what [`Self::write_answer`] wrote, in this release or in the first.
    pub fn read_kept_answer(&self, text: &str) -> Result<Answer, String> {
        let mut table = table(text).unwrap_or_default();
        if !table.contains_key(FORMAT_KEY)
            && let Some(Value::String(formula)) = table.get_mut(Part::Formula.name())
        {
            *formula = Formula::respell_old(formula);
            return self.read_answer(&table.to_string());
        }
        self.read_answer(text)
    }

    /// Reads a file that was handed in. One that has the very name and layout that the game gives its own is
    /// taken to be the game's, and so keeps the meaning that it had when it was saved.
    pub fn read_answer_file(&self, file_name: &str, text: &str) -> Result<Answer, String> {
        let has_the_layout =
            || text == text.to_lowercase() && table(text).is_ok_and(|table| table.to_string() == text);
        if file_name.ends_with("answer.toml") && text.len() <= LONGEST && has_the_layout() {
            self.read_kept_answer(text)
        } else {
            self.read_answer(text)
        }
    }

    /// It gives the words that it passed over.
    fn set_among_words(&self, answer: &mut Answer, part: Part, typed: &str) -> Result<Vec<String>, String> {
        if !self.lets_change(part) {
            return Err("this exercise does not let it be changed".into());
        }
        let Err(error) = self.set(answer, part, typed) else { return Ok(Vec::new()) };
        if part == Part::Map {
            return Err(error);
        }
        let bare = handwriting::bare(typed, |line| {
            self.set(&mut answer.clone(), part, line.trim().trim_end_matches('.')).is_ok()
        })?;
        if bare.value.is_empty() {
            return Err(error);
        }
        self.set(answer, part, &bare.value).map(|()| bare.passed_over)
    }

    fn set(&self, answer: &mut Answer, part: Part, value: &str) -> Result<(), String> {
        match part {
            Part::Map => self.read_map(value).map(|case| answer.case = Some(case)),
            Part::Formula => read_formula(value).map(|formula| answer.recipe.formula = Some(formula)),
            Part::Weight => match handwriting::with_a_decimal_point(value) {
                weight if weight.contains(',') && weight.replace(',', "").parse::<u64>().is_ok() => {
                    Err(format!(
                        "the comma in `{weight}` could mark decimals or thousands; for decimals use a point"
                    ))
                }
                weight => answer.recipe.set(part.name(), &weight),
            },
            Part::Landmarks | Part::Ties => answer.recipe.set(part.name(), value),
        }
    }

    fn parts_in(&self, text: &str, passed_over: &mut Vec<String>) -> Result<Vec<(Part, String)>, String> {
        let unsigned = handwriting::unsigned(text);
        let as_toml = table(text).or_else(|_| table(&unsigned));
        let text = &*unsigned;
        if let Ok(table) = &as_toml
            && table.keys().any(|key| key.parse::<Part>().is_ok())
        {
            return parts_of(table, passed_over);
        }
        let is_filled = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
        let lines: Vec<&str> = text.lines().filter(is_filled).filter(|line| !is_the_format(line)).collect();
        let pairs: Option<Vec<_>> = lines.iter().map(|line| pair(line)).collect();
        match (pairs, &self.parts[..]) {
            (Some(pairs), _) if !pairs.is_empty() => Ok(pairs),
            (_, [Part::Map]) if !text.contains("\"\"\"") => Ok(vec![(Part::Map, text.into())]),
            (Some(none), _) => Ok(none),
            (None, &[part]) if part != Part::Map => Ok(vec![(part, lines.join("\n"))]),
            _ => as_toml.map(|_| Vec::new()),
        }
    }

    /// An end that is not marked stays where the exercise has it.
    fn read_map(&self, rows: &str) -> Result<Case, String> {
        let Maze { terrain, start, goal, more_goals } =
            Maze::parse(rows, &Legend::default()).map_err(|it| it.to_string())?;
        let Case { terrain: given, ends: [from, to], .. } = &self.cases[0];
        if let Some(second) = more_goals.first() {
            return Err(format!("it has a second goal at {second}, but can have only one"));
        }
        if terrain.size() != given.size() {
            return Err(format!("it is {}, but must be {}", terrain.size(), given.size()));
        }
        Ok(Case { terrain: terrain.into(), ends: [start.unwrap_or(*from), goal.unwrap_or(*to)], more_goals })
    }
}

impl Answer {
    /// The name that a student wrote in the text of an answer, if any.
    pub fn signature(text: &str) -> Option<String> {
        handwriting::signature(text)
    }
}

/// One that gives no distance is a wrong answer, which marking will say. But if it gives one without a `- ` at its
/// start, that was the bullet of a list.
fn read_formula(typed: &str) -> Result<Formula, String> {
    let formula = Formula::read(typed);
    let after_a_dash =
        typed.trim_start().strip_prefix(['-', '–']).filter(|rest| rest.starts_with([' ', '\t']));
    match after_a_dash {
        Some(rest) if typed.parse::<Formula>().is_err() => rest.trim_start().parse().or(formula),
        _ => formula,
    }
}

fn parts_of(table: &Table, passed_over: &mut Vec<String>) -> Result<Vec<(Part, String)>, String> {
    let mut parts = Vec::new();
    for (key, value) in table {
        match key.parse() {
            Ok(part) => parts.push((part, as_typed(value))),
            Err(_) if key == FORMAT_KEY && value.as_integer().is_some_and(|format| format > FORMAT) => {
                return Err("it was saved by a newer release".into());
            }
            Err(error) if nearest(key, Part::NAMES.iter().copied()).is_some() && key != FORMAT_KEY => {
                return Err(error);
            }
            Err(_) if key == FORMAT_KEY || handwriting::is_for_the_teacher(&key.replace(['_', '-'], " ")) => {
            }
            Err(_) => passed_over.push(format!("{key} = {value}")),
        }
    }
    Ok(parts)
}

fn is_the_format(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case(FORMAT_KEY))
}

/// A line such as `weight = 1.5` or `Weight: 1.5`.
fn pair(line: &str) -> Option<(Part, String)> {
    let (key, value) = line.split_once(['=', ':'])?;
    Some((key.parse().ok()?, value.trim().into()))
}
