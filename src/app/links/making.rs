//! Making a link to what is on show.

use bevy::prelude::*;
use ecosphere_search::lab::{Lesson, Question};

use crate::app::common::screen::Screen;
use crate::app::lab::state::Lab;
use crate::app::play::form::Form;
use crate::link::Link;

/// To the lab's question, or to the start of what the panel shows, unless that has an error.
pub(crate) fn current_link(screen: Res<State<Screen>>, form: Res<Form>, lab: Res<Lab>) -> Option<Link> {
    if *screen != Screen::Lab {
        return Some(Link::World { name: form.name.clone(), scenario: form.scenario()?.clone() });
    }
    let unedited = lab.lesson.filter(|&lesson| Question::of(lesson) == lab.question);
    let place = unedited.and_then(|lesson| Lesson::all().iter().position(|each| each.title == lesson.title));
    Some(place.map_or_else(|| Link::Lab(lab.question.clone()), Link::Lesson))
}
