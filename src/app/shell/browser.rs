//! The game as a web page.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};
use ecosphere_sim::scenario::DEFAULT;
use ecosphere_sim::{Game, Scenario};
use itertools::Itertools;

use super::application::application;
use super::{idling, mirror, outline, touch};
use crate::app::common::keys::{Keyboard, Scope, Shortcut};
use crate::app::common::notices::Notices;
use crate::app::common::side_panel::{CopyLink, ShowLicences};
use crate::app::game::Opening;
use crate::app::links::FollowLink;
use crate::app::{links, page};
use crate::link;
use crate::link::Link;

/// Returns at once, and the browser then asks for each frame.
pub fn play() {
    let address = page::take_link();
    let linked = address.as_deref().and_then(linked_world);
    // Any other link is followed, or its fault shown, once the first world is up.
    let unfollowed = address.filter(|_| linked.is_none());
    let opening = linked.unwrap_or_else(first_world);
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page decides that, since in a frame it must leave the focus alone.
        focused: false,
        // That would also stop pasting and the browser's own keys. The page stops only what the game uses.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = application(opening, window);
    app.add_plugins((idling::plugin, mirror::plugin, touch::plugin));
    if let Some(address) = unfollowed {
        app.world_mut().write_message(FollowLink(address));
    }
    let copy = links::making::current_link.pipe(copy_link).run_if(on_message::<CopyLink>);
    let show_licences = (|| page::show_licences()).run_if(on_message::<ShowLicences>);
    app.add_systems(
        Last,
        (greet.run_if(run_once), hear_page, copy, show_licences, claim_keys, report_failure),
    );
    if page::wants_outline() {
        app.add_systems(Last, |egui: Single<(&mut EguiContext, &EguiOutput)>| {
            page::show_outline(&outline::of(egui));
        });
    }
    app.run();
}

fn linked_world(address: &str) -> Option<Opening> {
    let Ok(Link::World { name, scenario }) = address.parse() else { return None };
    Some(Opening { game: Game::new(&scenario).ok()?, name, is_chosen: true })
}

fn first_world() -> Opening {
    let game = Scenario::load(DEFAULT).and_then(|scenario| Game::new(&scenario));
    Opening { game: game.expect("it is built in"), name: DEFAULT.into(), is_chosen: false }
}

fn greet(mut context: Single<&mut EguiContext>) {
    // The browser's own zoom has the same keys, and does the same.
    context.get_mut().options_mut(|options| options.zoom_with_keyboard = false);
    page::hide_loading_screen();
}

fn hear_page(mut links: MessageWriter<FollowLink>, mut notices: ResMut<Notices>) {
    if let Some(address) = page::take_link() {
        links.write(FollowLink(address));
    }
    match page::take_sharing() {
        Some(true) => notices.say("The link is copied. It is in the address bar too."),
        Some(false) => notices.say("The browser would not copy the link. It is in the address bar."),
        None => {}
    }
}

fn copy_link(In(link): In<Option<Link>>, mut notices: ResMut<Notices>) {
    match link.map(|link| link.to_string()) {
        Some(link) if link.len() > link::LONGEST => notices.complain("This map is too large for a link."),
        Some(link) => page::share(&link),
        None => notices.complain("The settings have an error, so there is no link to them."),
    }
}

/// F5, for one, is the sea's while that is on show, and reloads the page elsewhere.
fn claim_keys(keyboard: Keyboard, mut claimed_for: Local<Vec<Scope>>) {
    let name = |Shortcut { keys, .. }: &Shortcut| {
        format!("{}{}", if keys.modifiers.command { "command+" } else { "" }, keys.logical_key.name())
    };
    if *claimed_for != keyboard.scopes() {
        *claimed_for = keyboard.scopes();
        page::claim_keys(&keyboard.shortcuts().map(name).join(" "));
    }
}

fn report_failure(mut exits: MessageReader<AppExit>) {
    if exits.read().any(AppExit::is_error) {
        page::fail("The graphics card failed.");
    }
}
