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
    let wanted = Wanted {
        keys: vec!["code"],
        column,
        is_an_answer: &is_an_answer,
        is_code: true,
        signature: &|_| None,
        except,
    };
    let programs_of = |Submission { student, pieces }| (student, likeliest(pieces, function));
    Ok(super::read(paths, &wanted)?.into_iter().filter(|each| !is_a_readme(each)).map(programs_of).collect())
}

/// All of a student's programs. If there are none, the one file that is most like one, to say what is wrong with.
fn likeliest(pieces: Vec<Piece>, function: &str) -> Vec<HandedIn> {
    let rate = |piece: Piece| {
        let text = piece.text.as_deref().unwrap_or_default();
        let has_the_function = defines(text, function);
        let likeness = (text.to_lowercase().contains(function), has_extension(piece.place.as_ref(), "py"));
        let program = handed_in(piece);
        let speaks_for_itself = program.source.as_ref().is_ok_and(|source| !source.is_python());
        (has_the_function || speaks_for_itself, likeness, program)
    };
    let (programs, others): (Vec<_>, Vec<_>) =
        pieces.into_iter().map(rate).partition(|&(is_a_program, ..)| is_a_program);
    let nearest = others
        .into_iter()
        .max_by_key(|&(_, (names_it, is_python), _)| (is_python, names_it))
        .filter(|_| programs.is_empty());
    programs.into_iter().chain(nearest).map(|(.., program)| program).collect()
}

/// A teacher's or a student's word about the files, which is nobody's entry.
fn is_a_readme(Submission { student, pieces }: &Submission) -> bool {
    pieces.len() == 1 && student.eq_ignore_ascii_case("readme")
}

fn handed_in(Piece { place, text }: Piece) -> HandedIn {
    let path = Path::new(&place);
    let executable =
        path.is_file().then(|| Source::read(path).ok()).flatten().filter(|source| !source.is_python());
    let source = executable.map_or_else(|| text.and_then(|text| Source::python(path, text)), Ok);
    let file = path.file_name().unwrap_or_default().to_string_lossy().into();
    HandedIn { place, file, source }
}
