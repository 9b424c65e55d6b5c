//! Marking search functions, each in a process of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ecosphere_search::lab::Exercise;

use super::{Class, MarkedPiece};
use crate::cli::failure::{Failure, echo};
use crate::cli::submissions::{self, HandedIn};
use crate::cli::{interrupt, progress};
use crate::programs::{ProgramSearch, Trouble};

pub(super) fn mark_all(
    exercise: &Arc<Exercise>,
    answers: &[PathBuf],
    column: Option<&str>,
    except: Option<&Path>,
) -> Result<Class, Failure> {
    let students = submissions::programs(answers, ProgramSearch::FUNCTION, column, except)?;
    // A student who checks their own work wants to see what it prints. A teacher does not, of a whole class.
    let shows_printing = matches!(&students[..], [(_, programs)] if programs.len() == 1);
    let bar = progress::bar(students.len() as u64, "students");
    let mut class = Vec::new();
    for (student, programs) in students {
        let mut marked = Vec::new();
        for program in &programs {
            interrupt::check()?;
            let (piece, printed) = mark(exercise, program)?;
            if shows_printing {
                bar.suspend(|| echo(&printed));
            }
            marked.push(piece);
        }
        class.push((student, marked));
        bar.inc(1);
    }
    Ok(class)
}

/// Returns what it printed too. A file that fails before it is given a query counts as unreadable.
fn mark(
    exercise: &Exercise,
    HandedIn { place, source, .. }: &HandedIn,
) -> Result<(MarkedPiece, String), Failure> {
    let source = match source {
        Ok(source) => source,
        Err(cause) => return Ok((MarkedPiece::unreadable(place, cause), String::new())),
    };
    match ProgramSearch::start(source) {
        Ok(mut search) => {
            let verdict = exercise.mark_code(&mut search);
            Ok((MarkedPiece::judged(place, exercise, verdict), search.finish()))
        }
        Err(Trouble::Forfeit(forfeit, printed)) => {
            Ok((MarkedPiece::unreadable(place, &forfeit.to_string()), printed))
        }
        Err(Trouble::Machine(message)) => Err(Failure::Other(message)),
    }
}
