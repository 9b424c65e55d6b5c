//! Submissions that are programs.

use std::path::{Path, PathBuf};

use super::{Piece, Submission, Wanted};
use crate::cli::failure::Failure;
use crate::cli::maps::has_extension;
use crate::programs::{Source, defines};

pub(in crate::cli) struct HandedIn {
    /// As a [`Piece`] has it.
    pub place: String,
    /// The last part of that.
    pub file: String,
    /// Or why it is no program.
    pub source: Result<Source, String>,
}

/// Each student, with at least one program. `function` is the one that a Python file is to define.
pub(in crate::cli) fn programs(
    paths: &[PathBuf],
    function: &str,
    column: Option<&str>,
    except: Option<&Path>,
) -> Result<Vec<(String, Vec<HandedIn>)>, Failure> {
    let is_an_answer = |text: &str| defines(text, function);
    let wanted =
        Wanted { keys: vec!["code"], column, is_an_answer: &is_an_answer, signature: &|_| None, except };
    let programs_of = |Submission { student, pieces }| (student, likeliest(pieces, function));
    Ok(super::read(paths, &wanted)?.into_iter().map(programs_of).collect())
}

/// A student's write-up or picture is left out if they also handed in something that is more like a program.
fn likeliest(pieces: Vec<Piece>, function: &str) -> Vec<HandedIn> {
    let rated = pieces.into_iter().map(|piece| {
        let has_the_function = piece.text.as_deref().is_ok_and(|text| defines(text, function));
        let is_named_as_python = has_extension(piece.place.as_ref(), "py");
        let program = handed_in(piece);
        let speaks_for_itself = program.source.as_ref().is_ok_and(|source| !source.is_python());
        ((has_the_function || speaks_for_itself, is_named_as_python), program)
    });
    let mut rated: Vec<_> = rated.collect();
    rated.sort_by_key(|&(likeness, _)| std::cmp::Reverse(likeness));
    let programs = rated.iter().filter(|((is_a_program, _), _)| *is_a_program).count();
    rated.into_iter().take(programs.max(1)).map(|(_, program)| program).collect()
}

fn handed_in(Piece { place, text }: Piece) -> HandedIn {
    let path = Path::new(&place);
    let executable =
        path.is_file().then(|| Source::read(path).ok()).flatten().filter(|source| !source.is_python());
    let source = executable.map_or_else(|| text.and_then(|text| Source::python(path, text)), Ok);
    let file = path.file_name().unwrap_or_default().to_string_lossy().into();
    HandedIn { place, file, source }
}
