//! Making a link to what is on show.

use ecosphere_search::lab::{Lesson, Question};

use crate::app::lab::state::Lab;
use crate::link::Link;

/// A link to an exercise does not give away the answer.
pub(crate) fn to_lab(lab: &Lab) -> Link {
    if let Some(attempt) = &lab.attempt {
        return Link::Exercise(attempt.exercise.clone());
    }
    let unedited = lab.lesson.filter(|&lesson| Question::of(lesson) == lab.question);
    let place = unedited.and_then(|lesson| Lesson::all().iter().position(|each| each.title == lesson.title));
    place.map_or_else(|| Link::Lab(lab.question.clone()), Link::Lesson)
}

/// Only a web page has an address to put one in.
#[cfg(any(test, target_family = "wasm"))]
pub(crate) mod for_sharing {
    use bevy::prelude::*;

    use super::{Lab, Link, to_lab};
    use crate::app::common::screen::Screen;
    use crate::app::play::form::Form;

    /// To the lab's question, or to the start of what the panel shows, unless that has an error.
    pub(crate) fn current_link(screen: Res<State<Screen>>, form: Res<Form>, lab: Res<Lab>) -> Option<Link> {
        match **screen {
            Screen::Lab => (!lab.has_a_fault()).then(|| to_lab(&lab)),
            _ => Some(Link::World { name: form.name.clone(), scenario: form.scenario()?.clone() }),
        }
    }
}
