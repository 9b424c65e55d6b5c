//! What a student hands in.

use toml::{Table, Value};

use super::file::table;
use super::{Case, Exercise, Part};
use crate::grid::{Legend, Maze};
use crate::lab::keys::as_typed;
use crate::lab::{Question, Recipe};

/// Bytes. Room for the largest map that an exercise can have, with commas.
const LONGEST: usize = 256 << 10;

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
    pub fn answer_in(&self, Question { terrain, ends, panes }: &Question) -> Answer {
        let (mut answer, pane) = (self.blank_answer(), &panes[0]);
        for part in &self.parts {
            match part {
                Part::Formula => answer.recipe.formula.clone_from(&pane.formula),
                Part::Weight => answer.recipe.options.weight = pane.options.weight,
                Part::Landmarks => answer.recipe.landmarks.clone_from(&pane.landmarks),
                Part::Ties => answer.recipe.options.ties = pane.options.ties,
                Part::Map => answer.case = Some(Case { terrain: terrain.clone(), ends: *ends }),
            }
        }
        answer
    }

    /// TOML with a key for each part.
    pub fn write_answer(&self, answer: &Answer) -> String {
        let mut keys = answer.recipe.spell().to_vec();
        keys.extend(answer.case.iter().map(|case| ("map", Maze::spell(&case.terrain, Some(case.ends)))));
        keys.retain(|(key, _)| self.parts.iter().any(|part| part.name() == *key));
        keys.into_iter().map(|(key, text)| (key.to_owned(), Value::from(text))).collect::<Table>().to_string()
    }

    /// It takes TOML, with or without quotes. Where there is only one part, its bare value will do.
    pub fn read_answer(&self, text: &str) -> Result<Answer, String> {
        if text.len() > LONGEST {
            return Err(format!("an answer can have at most {} KiB", LONGEST >> 10));
        }
        let (mut answer, given) = (self.blank_answer(), self.parts_in(text.trim_start_matches('\u{feff}'))?);
        if given.is_empty() {
            return Err(format!("it gives no {}", self.parts[0]));
        }
        for (part, value) in given {
            let set = match part {
                _ if !self.lets_change(part) => Err("this exercise does not let it be changed".into()),
                Part::Map => self.read_map(&value).map(|case| answer.case = Some(case)),
                _ => answer.recipe.set(part.name(), &value),
            };
            set.map_err(|error| format!("`{part}`: {error}"))?;
        }
        answer.recipe.conflict().map_or(Ok(answer), |conflict| Err(conflict.into()))
    }

    fn parts_in(&self, text: &str) -> Result<Vec<(Part, String)>, String> {
        let is_a_part = |key: &str| key.parse::<Part>().is_ok();
        let as_toml = table(text);
        if let Some(table) = as_toml.as_ref().ok().filter(|table| table.keys().any(|key| is_a_part(key))) {
            return table.iter().map(|(key, value)| Ok((key.parse()?, as_typed(value)))).collect();
        }
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let pair = |line: &str| {
            let (key, value) = line.split_once(['=', ':'])?;
            Some((key.parse().ok()?, value.trim().trim_matches(['"', '\'', '“', '”']).into()))
        };
        match (lines.clone().map(pair).collect::<Option<Vec<_>>>(), &self.parts[..]) {
            (Some(pairs), _) if !pairs.is_empty() => Ok(pairs),
            (_, [Part::Map]) if !text.contains("\"\"\"") => Ok(vec![(Part::Map, text.into())]),
            (Some(none), _) => Ok(none),
            (None, &[part]) if lines.clone().all(|line| pair(line).is_none()) => {
                Ok(vec![(part, lines.collect::<Vec<_>>().join(" "))])
            }
            _ => as_toml.map(|_| Vec::new()),
        }
    }

    /// An end that is not marked stays where the exercise has it.
    fn read_map(&self, rows: &str) -> Result<Case, String> {
        let Maze { terrain, start, goal } =
            Maze::parse(rows, &Legend::default()).map_err(|it| it.to_string())?;
        let Case { terrain: given, ends: [from, to] } = &self.cases[0];
        if terrain.size() != given.size() {
            return Err(format!("it is {}, but must be {}", terrain.size(), given.size()));
        }
        Ok(Case { terrain: terrain.into(), ends: [start.unwrap_or(*from), goal.unwrap_or(*to)] })
    }
}
