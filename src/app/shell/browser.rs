//! The game as a web page.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};
use itertools::Itertools;

use super::{application, outline};
use crate::app::game::{Game, Home, Opening, Preferences, Screen, Shortcut};
use crate::scenario::BUILT_IN;
use crate::{Scenario, Simulation, page};

/// Returns at once, and the browser then asks for each frame.
pub fn play() {
    let name = BUILT_IN[0].name;
    let savanna =
        Scenario::load(name).and_then(|scenario| Simulation::new(&scenario)).expect("it is built in");
    let opening = Opening { simulation: savanna, name: name.into(), is_chosen: true, screen: Screen::World };
    let window = Window {
        title: "Ecosphere".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // That would also stop pasting and the browser's own keys. The page stops only what the game uses.
        prevent_default_event_handling: false,
        resize_constraints: super::ANY_SIZE,
        ..default()
    };
    let mut app = application(Game::new(opening, Home::find()), window);
    app.add_systems(Last, (greet.run_if(run_once), pass_links, claim_keys, keep_preferences, report_failure));
    if page::wants_outline() {
        app.add_systems(Last, |egui: Single<(&mut EguiContext, &EguiOutput)>| {
            page::show_outline(&outline::of(egui));
        });
    }
    app.run();
}

fn greet(mut context: Single<&mut EguiContext>) {
    // The browser's own zoom has the same keys, and does the same.
    context.get_mut().options_mut(|options| options.zoom_with_keyboard = false);
    page::raise_curtain();
}

fn pass_links(mut game: NonSendMut<Game>) {
    if let Some(address) = page::take_link() {
        game.follow_link(&address);
    }
    if let Some(link) = game.requests.share.take() {
        page::share(&link);
    }
    match page::take_sharing() {
        Some(true) => game.say("The link is copied. It is in the address bar too."),
        Some(false) => game.say("The browser would not copy the link. It is in the address bar."),
        None => {}
    }
}

/// F5, for one, is the sea's while that is on show, and reloads the page elsewhere.
fn claim_keys(game: NonSend<Game>) {
    let name = |Shortcut { modifiers, key, .. }: &Shortcut| {
        format!("{}{}", if modifiers.command { "command+" } else { "" }, key.name())
    };
    page::claim_keys(&game.shortcuts().map(name).join(" "));
}

/// As they change, since a page is not given time to close.
fn keep_preferences(mut game: NonSendMut<Game>, mut stored: Local<Option<Preferences>>) {
    if *stored.get_or_insert_with(|| game.preferences.clone()) != game.preferences {
        *stored = Some(game.preferences.clone());
        game.store_preferences();
    }
}

fn report_failure(mut exits: MessageReader<AppExit>) {
    if exits.read().any(AppExit::is_error) {
        page::fail("The graphics card failed.");
    }
}
