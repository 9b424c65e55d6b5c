//! The keyboard. Each feature adds its own shortcuts, and one list serves both the keys and their help.

use bevy::ecs::system::{SystemId, SystemParam};
use bevy::prelude::*;
use bevy_egui::egui::{Event, InputState, Key, KeyboardShortcut, Modifiers, Popup};
use ecosphere_base::IN_BROWSER;
use itertools::Itertools;

use super::layout::{LayOut, Place, Root};
use super::notices::Notices;
use super::picker;
use super::picker::Picker;
use super::screen::{Screen, Streaming};
use crate::app::driver::Frame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shortcuts>()
        .init_resource::<WasTyping>()
        .add_systems(
            LayOut,
            (obey_keys.in_set(Place::Keys), note_typing.in_set(Place::After).before(picker::take_files)),
        )
        .add_shortcut(Scope::Everywhere, command(Key::Q), "Quit", quit);
}

/// Where a shortcut works. If two have the same keys, the one whose scope comes first here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Stream,
    Lab,
    /// While the player steers an animal.
    Steering,
    /// In a world with the rules of this name.
    Rules(&'static str),
    World,
    Everywhere,
}

pub(crate) struct Shortcut {
    scope: Scope,
    pub keys: KeyboardShortcut,
    pub help: &'static str,
    pub system: SystemId,
    /// Whether it is obeyed again and again while its key is held.
    repeats: bool,
}

/// By scope, and then with the plain keys first.
#[derive(Resource, Default)]
struct Shortcuts(Vec<Shortcut>);

/// What had the keyboard at the end of the last frame.
#[derive(Resource, Default)]
pub(crate) struct WasTyping {
    in_a_field_or_menu: bool,
    on_a_control: bool,
}

pub(crate) const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or on macOS with Cmd.
pub(crate) const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub(crate) trait AddShortcut {
    /// It is obeyed once, however long its key is held.
    fn add_shortcut<M>(
        &mut self,
        scope: Scope,
        keys: KeyboardShortcut,
        help: &'static str,
        system: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self;

    /// For a step, which a held key takes many of.
    fn add_repeating_shortcut<M>(
        &mut self,
        scope: Scope,
        keys: KeyboardShortcut,
        help: &'static str,
        system: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self;
}

impl AddShortcut for App {
    fn add_shortcut<M>(
        &mut self,
        scope: Scope,
        keys: KeyboardShortcut,
        help: &'static str,
        system: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self {
        let system = self.register_system(system);
        add(self, Shortcut { scope, keys, help, system, repeats: false })
    }

    fn add_repeating_shortcut<M>(
        &mut self,
        scope: Scope,
        keys: KeyboardShortcut,
        help: &'static str,
        system: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self {
        let system = self.register_system(system);
        add(self, Shortcut { scope, keys, help, system, repeats: true })
    }
}

fn add(app: &mut App, shortcut: Shortcut) -> &mut App {
    let all = &mut app.world_mut().resource_mut::<Shortcuts>().into_inner().0;
    all.push(shortcut);
    all.sort_by_key(|shortcut| (shortcut.scope, shortcut.keys.modifiers.command));
    app
}

/// The shortcuts, as they stand on this screen.
#[derive(SystemParam)]
pub(crate) struct Keyboard<'w> {
    all: Res<'w, Shortcuts>,
    screen: Res<'w, State<Screen>>,
    streaming: Res<'w, State<Streaming>>,
    frame: Res<'w, Frame>,
}

impl Keyboard<'_> {
    pub fn scopes(&self) -> Vec<Scope> {
        let mut scopes = match (**self.screen, **self.streaming) {
            (Screen::Stream, _) => vec![Scope::Stream, Scope::Everywhere],
            (Screen::Lab, _) => vec![Scope::Lab, Scope::Everywhere],
            (Screen::World, Streaming::On) => vec![Scope::Stream, Scope::World, Scope::Everywhere],
            (Screen::World, Streaming::Off) => {
                vec![Scope::Rules(self.frame.scenario.about().name), Scope::World, Scope::Everywhere]
            }
        };
        if *self.screen == Screen::World && self.frame.helm.trip.is_some() {
            scopes.push(Scope::Steering);
        }
        scopes
    }

    /// Those that work now.
    pub fn shortcuts(&self) -> impl Iterator<Item = &Shortcut> {
        let scopes = self.scopes();
        self.within(move |scope| scopes.contains(&scope)).unique_by(|shortcut| shortcut.keys)
    }

    pub fn within(&self, is_wanted: impl Fn(Scope) -> bool) -> impl Iterator<Item = &Shortcut> {
        self.all.0.iter().filter(move |shortcut| is_wanted(shortcut.scope))
    }
}

pub(crate) fn obey_keys(
    root: Res<Root>,
    keyboard: Keyboard,
    picker: Res<Picker>,
    was_typing: Res<WasTyping>,
    mut commands: Commands,
) {
    if picker.is_asking() {
        return;
    }
    // Escape takes the focus from a field or closes a menu before this runs, and should do no more.
    let is_typing = root.ctx().text_edit_focused() || was_typing.in_a_field_or_menu;
    for shortcut in keyboard.shortcuts() {
        if is_typing && is_for_a_field(shortcut.keys)
            || was_typing.on_a_control && is_for_a_control(shortcut.keys)
        {
            continue;
        }
        for _ in 0..root.input_mut(|input| take_presses(input, shortcut)) {
            commands.run_system(shortcut.system);
        }
    }
}

/// A field has its own undo and redo.
fn is_for_a_field(keys: KeyboardShortcut) -> bool {
    match keys.logical_key {
        Key::Z | Key::Y => true,
        Key::F12 => false,
        _ => keys.modifiers.is_none(),
    }
}

fn is_for_a_control(keys: KeyboardShortcut) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Escape, Space};
    matches!(keys.logical_key, Space | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown)
}

/// Returns how many times it is to be obeyed.
fn take_presses(input: &mut InputState, shortcut: &Shortcut) -> usize {
    let KeyboardShortcut { modifiers, logical_key } = shortcut.keys;
    let is_first_press = |event: &&Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == logical_key);
    let first_presses = input.events.iter().filter(is_first_press).count();
    let presses = input.count_and_consume_key(modifiers, logical_key);
    if shortcut.repeats { presses } else { presses.min(first_presses) }
}

fn note_typing(root: Res<Root>, picker: Res<Picker>, mut was_typing: ResMut<WasTyping>) {
    let context = root.ctx();
    let is_modal = picker.is_asking() || context.memory(|memory| memory.top_modal_layer().is_some());
    // A menu counts, but not a hint or a tooltip.
    was_typing.in_a_field_or_menu = context.text_edit_focused() || Popup::is_any_open(context) || is_modal;
    was_typing.on_a_control = context.memory(|memory| memory.focused().is_some());
}

pub(crate) fn quit(mut notices: ResMut<Notices>, mut exit: MessageWriter<AppExit>) {
    if IN_BROWSER {
        notices.say("To quit, close the tab.");
    } else {
        exit.write(AppExit::Success);
    }
}
