//! The keyboard. Each feature adds its own shortcuts, and one list serves both the keys and their help.

use bevy::ecs::system::{SystemId, SystemParam};
use bevy::prelude::*;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers, Popup};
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
}

/// By scope, and then with the plain keys first.
#[derive(Resource, Default)]
struct Shortcuts(Vec<Shortcut>);

/// Whether a field or a menu had the keyboard at the end of the last frame.
#[derive(Resource, Default)]
pub(crate) struct WasTyping(bool);

pub(crate) const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or on macOS with Cmd.
pub(crate) const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub(crate) trait AddShortcut {
    fn add_shortcut<M>(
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
        let all = &mut self.world_mut().resource_mut::<Shortcuts>().into_inner().0;
        all.push(Shortcut { scope, keys, help, system });
        all.sort_by_key(|shortcut| (shortcut.scope, shortcut.keys.modifiers.command));
        self
    }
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
        scopes.extend(
            (*self.screen == Screen::World && self.frame.helm.trip.is_some()).then_some(Scope::Steering),
        );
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
    // Escape takes the focus from a field or closes a menu before this runs, and should do no more.
    let is_typing = root.ctx().text_edit_focused() || was_typing.0;
    for shortcut in keyboard.shortcuts().filter(|_| !picker.is_asking()) {
        let KeyboardShortcut { modifiers, logical_key: key } = shortcut.keys;
        let is_for_the_field = is_typing && (modifiers.is_none() && key != Key::F12 || key == Key::Z);
        if !is_for_the_field {
            let presses = root.input_mut(|input| input.count_and_consume_key(modifiers, key));
            (0..presses).for_each(|_| commands.run_system(shortcut.system));
        }
    }
}

fn note_typing(root: Res<Root>, picker: Res<Picker>, mut was_typing: ResMut<WasTyping>) {
    let context = root.ctx();
    let is_modal = picker.is_asking() || context.memory(|memory| memory.top_modal_layer().is_some());
    // A menu counts, but not a hint or a tooltip.
    was_typing.0 = context.text_edit_focused() || Popup::is_any_open(context) || is_modal;
}

pub(crate) fn quit(mut notices: ResMut<Notices>, mut exit: MessageWriter<AppExit>) {
    match IN_BROWSER {
        true => notices.say("To quit, close the tab."),
        false => _ = exit.write(AppExit::Success),
    }
}
