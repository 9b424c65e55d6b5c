//! Making a link to what is on show.

use bevy::prelude::*;

use crate::app::common::screen::Screen;
use crate::app::driver::Frame;
use crate::app::lab::state::Lab;
use crate::app::play::challenges;
use crate::app::play::form::Form;
use crate::link::Link;

/// To the lab's question, to a keeper's result, or to the start of what the panel shows, unless that has an error.
pub(crate) fn current_link(
    screen: Res<State<Screen>>,
    frame: Res<Frame>,
    form: Res<Form>,
    lab: Res<Lab>,
) -> Option<Link> {
    match **screen {
        Screen::Lab => (!lab.has_a_fault()).then(|| lab.link()),
        _ if let Some(result) = challenges::result(&frame) => Some(result),
        _ => Some(Link::World { name: form.name.clone(), scenario: form.scenario()?.clone() }),
    }
}
