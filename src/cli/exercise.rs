//! `ecosphere exercise`.

use std::io;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use ecosphere_base::wording::{printable, suggest};
use ecosphere_search::grid::Maze;
use ecosphere_search::lab::Exercise;
use itertools::Itertools;

use super::failure::Failure;
use super::maps;
use crate::link::Link;
use crate::programs::examples;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere exercise
  ecosphere exercise best-weight --link
  ecosphere exercise best-weight > mine.toml
  ecosphere exercise a-star --starter > search.py")]
pub(super) struct Show {
    /// A built-in name or number, or a TOML file
    exercise: Option<String>,
    /// Print what goes after the site's address in a link to it
    #[arg(long, requires = "exercise")]
    link: bool,
    /// Print a Python file to start from, if it asks for code
    #[arg(long, requires = "exercise", conflicts_with = "link")]
    starter: bool,
    /// Print its maps, to follow a counterexample on
    #[arg(long, requires = "exercise", conflicts_with_all = ["link", "starter"])]
    maps: bool,
}

pub(super) fn load(name: &str) -> Result<Arc<Exercise>, Failure> {
    let is_named =
        |exercise: &&Arc<Exercise>| exercise.name.is_some_and(|own| own.eq_ignore_ascii_case(name.trim()));
    match Exercise::built_in(name).or_else(|| Exercise::all_for_code().iter().find(is_named).cloned()) {
        Some(exercise) => Ok(exercise),
        None if Path::new(name).exists() => {
            let exercise = Exercise::of_any_kind(&maps::read_text(name.as_ref())?);
            exercise.map(Arc::new).map_err(|error| Failure::BadInput(format!("{name}, {error}")))
        }
        None => {
            let all = Exercise::all().iter().chain(Exercise::all_for_code());
            let hint = suggest(name, all.filter_map(|exercise| exercise.name));
            Err(Failure::BadInput(format!("no exercise or file is called `{name}`; {hint}")))
        }
    }
}

impl Show {
    pub fn execute(self) -> Result<(), Failure> {
        let text = match self.exercise.as_deref().map(load).transpose()? {
            Some(exercise) if self.link && exercise.wants_code() => {
                return Err(Failure::BadInput(
                    "it asks for code, which the lab cannot run, so it has no link".into(),
                ));
            }
            Some(exercise) if self.starter && !exercise.wants_code() => {
                return Err(Failure::BadInput("it asks for no code, and is done in the lab".into()));
            }
            Some(exercise) if self.link => format!("#{}\n", Link::Exercise(exercise)),
            Some(exercise) if self.starter => starter_for(&exercise),
            Some(exercise) if self.maps => maps_of(&exercise),
            Some(exercise) => exercise.text.clone(),
            None => list(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn list() -> String {
    let numbered =
        (1..).zip(Exercise::all()).map(|(number, exercise): (u32, _)| (number.to_string(), exercise));
    let for_code = Exercise::all_for_code().iter().map(|exercise| ("-".to_owned(), exercise));
    let line = |(number, exercise): (String, &Arc<Exercise>)| {
        format!("{number}  {:20}  {}\n", exercise.name.unwrap_or_default(), exercise.task)
    };
    numbered.chain(for_code).map(line).collect()
}

/// With the task as a comment, in which a teacher's words cannot become code.
fn starter_for(exercise: &Exercise) -> String {
    let task = printable(&exercise.task.split_whitespace().join(" "));
    format!("# Task: {task}\n{}", examples::SEARCH)
}

fn maps_of(exercise: &Exercise) -> String {
    let drawn = (1..)
        .zip(exercise.maps())
        .map(|(number, map): (u32, _)| format!("Map {number}\n{}", Maze::spell(map, None)));
    drawn.map(|map| map.trim_end().to_owned() + "\n").join("\n")
}
