//! Marking answers that the lab can take: formulas, weights, landmarks, ties and maps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ecosphere_base::wording::Named;
use ecosphere_search::lab::{Answer, Exercise, Marker, Part};
use itertools::Itertools;

use super::{Class, MarkedPiece, Standing};
use crate::cli::failure::Failure;
use crate::cli::interrupt;
use crate::cli::submissions::{self, Piece, Submission, Wanted};

/// Characters, of what a remark quotes from an answer.
const LONGEST_QUOTATION: usize = 1000;

pub(super) fn mark_all(
    exercise: &Arc<Exercise>,
    answers: &[PathBuf],
    column: Option<&str>,
    except: Option<&Path>,
) -> Result<Class, Failure> {
    let wanted = Wanted {
        keys: exercise.parts.iter().map(|part| part.name()).collect(),
        column,
        is_an_answer: &|text| exercise.read_answer(text).is_ok(),
        is_code: false,
        signature: &Answer::signature,
        except,
    };
    let mut class = Vec::new();
    for Submission { student, pieces } in submissions::read(answers, &wanted)? {
        let marked = pieces.iter().map(|piece| interrupt::check().map(|()| mark(exercise, piece)));
        class.push((student, marked.try_collect()?));
    }
    Ok(class)
}

fn mark(exercise: &Arc<Exercise>, Piece { place, text }: &Piece) -> MarkedPiece {
    if text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
        return MarkedPiece::unscored(place, Standing::Empty, "it is empty".into());
    }
    let answer = match text.clone().and_then(|text| exercise.read_answer_file(place, &text)) {
        Ok(answer) => answer,
        Err(cause) => return MarkedPiece::unreadable(place, &cause),
    };
    let parts = exercise.spell_answer(&answer).into_iter().filter(|(part, _)| *part != Part::Map);
    let understood = parts.map(|(part, value)| format!("{part} = {value}")).join("; ");
    let mut marked = MarkedPiece::judged(place, exercise, Marker::new(exercise.clone(), answer).finish());
    let passed_over = text.as_deref().map(|text| exercise.passed_over(text)).unwrap_or_default();
    if !passed_over.is_empty() {
        let quoted = passed_over.iter().map(|line| format!("`{line}`")).join(", ");
        let shown: String = quoted.chars().take(LONGEST_QUOTATION).collect();
        let more = if shown.len() < quoted.len() { "… and more" } else { "" };
        marked.add_remark(&format!("passed over: {shown}{more}"));
    }
    MarkedPiece { answer: understood, ..marked }
}
