//! `ecosphere mark`.

mod code;
mod written;

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use ecosphere_base::files;
use ecosphere_base::wording::printable;
use ecosphere_search::lab::{Exercise, Tier, Verdict};
use itertools::Itertools;

use super::exercise;
use super::failure::{Failure, tell};

const COLUMNS: [&str; 7] = ["file", "tier", "score", "remark", "answer", "student", "points"];

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere mark better-guess answers > marks.csv

An exercise that asks for code runs each file with all your rights: see the manual on how to run strangers' code.")]
pub(super) struct Mark {
    /// A built-in name or number, or a TOML file
    exercise: String,
    /// Files that each hold one answer, folders or zip files of them, or CSV tables with a row for each
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// The heading of a table's column of answers, or a part of it [default: the one that holds answers]
    #[arg(long, value_name = "HEADING")]
    column: Option<String>,
}

/// How an answer fared. A later one is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    Empty,
    Unreadable,
    Wrong,
    Scored { tier: Option<Tier>, merit: f64 },
}

impl Standing {
    fn tier(self) -> Option<Tier> {
        if let Self::Scored { tier, .. } = self { tier } else { None }
    }

    fn name(self) -> &'static str {
        if self == Self::Unreadable { "unreadable" } else { self.tier().map_or("none", Tier::name) }
    }
}

struct MarkedPiece {
    place: String,
    standing: Standing,
    score: Option<f64>,
    remark: String,
    /// As it was understood.
    answer: String,
}

/// Each student's name, and all that they handed in.
type Class = Vec<(String, Vec<MarkedPiece>)>;

impl MarkedPiece {
    fn unscored(place: &str, standing: Standing, remark: String) -> Self {
        Self { place: place.into(), standing, score: None, remark, answer: String::new() }
    }

    fn unreadable(place: &str, cause: &str) -> Self {
        Self::unscored(place, Standing::Unreadable, format!("it cannot be read: {cause}"))
    }

    fn judged(place: &str, exercise: &Exercise, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Broken(fault) => Self::unscored(place, Standing::Wrong, fault.message),
            Verdict::Scored { score, tier } => {
                let next = Tier::ALL.iter().find(|&&next| Some(next) > tier);
                let remark =
                    next.map(|&next| format!("{next} needs {}", exercise.goal(next))).unwrap_or_default();
                let standing = Standing::Scored { tier, merit: exercise.merit(score) };
                Self { score: Some(score), ..Self::unscored(place, standing, remark) }
            }
        }
    }

    fn add_remark(&mut self, words: &str) {
        if !self.remark.is_empty() {
            self.remark += "; ";
        }
        self.remark += words;
    }
}

impl Mark {
    pub fn execute(self) -> Result<(), Failure> {
        let exercise = exercise::load(&self.exercise)?;
        let except = exercise.name.is_none().then_some(Path::new(&self.exercise));
        let mark_all = if exercise.wants_code() { code::mark_all } else { written::mark_all };
        let mut rows = vec![COLUMNS.map(String::from)];
        let mut standings = Vec::new();
        for (student, marked) in mark_all(&exercise, &self.answers, self.column.as_deref(), except)? {
            let MarkedPiece { place, standing, score, remark, answer } = best_of(marked);
            let score = score.map(|score| score.to_string()).unwrap_or_default();
            let points = exercise.points(standing.tier()).to_string();
            let row = [place, standing.name().into(), score, remark, answer, student, points];
            rows.push(row.map(|cell| files::as_text_cell(&printable(&cell))));
            standings.push(standing);
        }
        io::stdout().write_all(files::to_csv(rows.into_iter()).as_bytes())?;
        tell(summary(&standings));
        Ok(())
    }
}

/// Such as `2 gold, 0 silver, 1 bronze, 3 none, 1 unreadable`.
fn summary(standings: &[Standing]) -> String {
    let counts = standings.iter().map(|standing| standing.name()).counts();
    let mut names: Vec<&str> = Tier::ALL.iter().rev().map(|tier| tier.name()).collect();
    names.push(Standing::Wrong.name());
    if standings.contains(&Standing::Unreadable) {
        names.push(Standing::Unreadable.name());
    }
    names.iter().map(|name| format!("{} {name}", counts.get(name).unwrap_or(&0))).join(", ")
}

/// Of all that one student handed in.
fn best_of(marked: Vec<MarkedPiece>) -> MarkedPiece {
    let handed_in = marked.len();
    let unreadable = marked.iter().filter(|piece| piece.standing == Standing::Unreadable).count();
    let best =
        marked.into_iter().reduce(|best, next| if next.standing > best.standing { next } else { best });
    let mut best = best.expect("a submission has a piece");
    if handed_in > 1 {
        let unread =
            if unreadable > 0 { format!(", of which {unreadable} cannot be read") } else { String::new() };
        best.add_remark(&format!("the best of {handed_in} handed in{unread}"));
    }
    best
}
