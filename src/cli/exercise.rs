//! `ecosphere exercise` and `ecosphere mark`.

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use ecosphere_base::files;
use ecosphere_base::wording::{printable, suggest};
use ecosphere_search::lab::{Exercise, Marker, Part, Tier, Verdict, as_text_cell};
use itertools::Itertools;

use super::failure::{Failure, tell};
use super::{interrupt, maps};
use crate::link::Link;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere exercise
  ecosphere exercise best-weight --link
  ecosphere exercise best-weight > mine.toml")]
pub(super) struct Show {
    /// A built-in name or number, or a TOML file
    exercise: Option<String>,
    /// Print what goes after the site's address in a link to it
    #[arg(long, requires = "exercise")]
    link: bool,
}

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere mark better-guess answers > marks.csv")]
pub(super) struct Mark {
    /// A built-in name or number, or a TOML file
    exercise: String,
    /// Files that each hold one answer, or folders of them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
}

fn load(name: &str) -> Result<Arc<Exercise>, Failure> {
    match Exercise::built_in(name) {
        Some(exercise) => Ok(exercise),
        None if Path::new(name).exists() => parse(name.as_ref(), &maps::read_text(name.as_ref())?),
        None => {
            let hint = suggest(name, Exercise::all().iter().filter_map(|exercise| exercise.name));
            Err(Failure::BadInput(format!("no exercise or file is called `{name}`; {hint}")))
        }
    }
}

pub(super) fn parse(path: &Path, text: &str) -> Result<Arc<Exercise>, Failure> {
    text.parse().map(Arc::new).map_err(|error| Failure::BadInput(format!("{}, {error}", path.display())))
}

impl Show {
    pub fn execute(self) -> Result<(), Failure> {
        let mut out = io::stdout().lock();
        match self.exercise.as_deref().map(load).transpose()? {
            Some(exercise) if self.link => writeln!(out, "#{}", Link::Exercise(exercise))?,
            Some(exercise) => out.write_all(exercise.text.as_bytes())?,
            None => {
                for (number, exercise) in (1..).zip(Exercise::all()) {
                    writeln!(out, "{number}  {:20}  {}", exercise.name.unwrap_or_default(), exercise.task)?;
                }
            }
        }
        Ok(())
    }
}

impl Mark {
    pub fn execute(self) -> Result<(), Failure> {
        let (exercise, mut answers) = (load(&self.exercise)?, maps::files_among(&self.answers)?);
        let own_file =
            Some(Path::new(&self.exercise)).filter(|file| exercise.name.is_none() && file.is_file());
        answers
            .retain(|file| own_file.is_none_or(|own| !same_file::is_same_file(own, file).unwrap_or(false)));
        if let Some(missing) = answers.iter().find(|file| !file.exists()) {
            return Err(Failure::BadInput(format!(
                "there is no file or folder called {}",
                missing.display()
            )));
        }
        let mut rows = vec![["file", "tier", "score", "remark", "answer"].map(String::from)];
        for file in &answers {
            interrupt::check()?;
            rows.push(row(&exercise, file).map(|cell| as_text_cell(&printable(&cell))));
        }
        let count = |tier| format!("{} {tier}", rows.iter().filter(|row| row[1] == tier).count());
        let counts = Tier::NAMES.iter().rev().chain(&["none"]).copied().map(count).join(", ");
        io::stdout().write_all(files::to_csv(rows.into_iter()).as_bytes())?;
        tell(counts);
        Ok(())
    }
}

/// An answer that cannot be read has a row like any other.
fn row(exercise: &Arc<Exercise>, file: &Path) -> [String; 5] {
    let text = files::read_text(file).map_err(|error| error.to_string());
    let answer = text.and_then(|text| exercise.read_answer(&text));
    let verdict = answer.clone().map(|answer| Marker::new(exercise.clone(), answer).finish());
    let tier = verdict.as_ref().ok().and_then(Verdict::tier).map_or("none", Tier::name);
    let (score, remark) = match verdict {
        Ok(Verdict::Scored { score, tier }) => {
            let next = Tier::ALL.iter().find(|&&next| Some(next) > tier);
            (score.to_string(), next.map(|&next| format!("{next} needs {}", exercise.goal(next))))
        }
        Ok(Verdict::Broken(fault)) => (String::new(), Some(fault.message)),
        Err(cause) => (String::new(), Some(format!("it cannot be read: {cause}"))),
    };
    let settings = answer.iter().flat_map(|answer| exercise.question(answer, 0).panes[0].spell());
    let given = settings.filter(|(key, _)| key.parse::<Part>().is_ok_and(|part| exercise.lets_change(part)));
    let given = given.map(|(key, value)| format!("{key} = {value}")).join("; ");
    [file.display().to_string(), tier.into(), score, remark.unwrap_or_default(), given]
}
