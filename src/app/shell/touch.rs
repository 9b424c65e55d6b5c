//! On a touch screen, the page does a field's typing, since a canvas gets no keyboard.

use bevy::prelude::*;
use bevy_egui::egui::output::OutputEvent;
use bevy_egui::egui::{Event, Key, Memory, Modifiers};

use crate::app::common::layout::{Chrome, LayOut, Place, Root};
use crate::app::page;

pub(super) fn plugin(app: &mut App) {
    if page::is_touch_screen() {
        app.world_mut().resource_mut::<Chrome>().is_touch_screen = true;
        app.add_systems(LayOut, (type_the_answer.before(Place::Keys), ask.in_set(Place::After)));
    }
}

/// `said` is the text of the last control that was tapped. Some are a field only from the frame after.
fn ask(root: Res<Root>, mut said: Local<String>, mut was_typing: Local<bool>) {
    let text = |event: &OutputEvent| {
        let what = event.widget_info();
        what.current_text_value.clone().or(what.value.map(|number| number.to_string()))
    };
    if let Some(text) = root.ctx().output(|output| output.events.iter().find_map(text)) {
        *said = text;
    }
    let is_typing = root.ctx().text_edit_focused();
    if !std::mem::replace(&mut *was_typing, is_typing) && is_typing {
        page::ask_for_text(&said);
    }
}

/// Types over the field in one frame, and leaves it in the next.
fn type_the_answer(root: Res<Root>, mut has_typed: Local<bool>) {
    if std::mem::take(&mut *has_typed) {
        root.memory_mut(Memory::stop_text_input);
    }
    let Some(text) = page::take_text() else { return };
    let press =
        |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let events =
        [press(Key::A, Modifiers::COMMAND), press(Key::Backspace, Modifiers::NONE), Event::Text(text)];
    root.input_mut(|input| input.events.extend(events));
    *has_typed = true;
}
