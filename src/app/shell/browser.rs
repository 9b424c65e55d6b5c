//! The game as a web page.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};
use ecosphere_sim::scenario::FIRST_START;
use ecosphere_sim::{Scenario, Simulation};
use itertools::Itertools;

use super::application::application;
use super::{outline, touch};
use crate::app::common::keys::{Keyboard, Scope, Shortcut};
use crate::app::common::notices::Notices;
use crate::app::common::screen::Screen;
use crate::app::common::side_panel::CopyLink;
use crate::app::driver::Frame;
use crate::app::game::Opening;
use crate::app::links::FollowLink;
use crate::app::play::last_world::LastWorld;
use crate::app::{links, page};
use crate::link;
use crate::link::Link;

/// Returns at once, and the browser then asks for each frame.
pub fn play() {
    let address = page::take_link();
    let linked = match address.as_deref().map(str::parse) {
        Some(Ok(Link::World { name, scenario })) => {
            Simulation::new(&scenario).ok().map(|world| (name, world))
        }
        _ => None,
    };
    // Any other link is followed, or its fault shown, once the first world is up.
    let unfollowed = address.filter(|_| linked.is_none()).map(FollowLink);
    let is_chosen = linked.is_some();
    let (name, simulation) = linked.unwrap_or_else(|| {
        let name = FIRST_START;
        (
            name.into(),
            Scenario::load(name).and_then(|scenario| Simulation::new(&scenario)).expect("it is built in"),
        )
    });
    let opening = Opening { simulation, name, is_chosen };
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // That would also stop pasting and the browser's own keys. The page stops only what the game uses.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = application(opening, window);
    app.add_plugins(touch::plugin).world_mut().write_message_batch(unfollowed);
    if let Some(is_paused) = page::was_paused() {
        app.add_systems(Update, go_on(is_paused));
    }
    if page::was_in_lab() {
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Lab);
    }
    let copy = links::making::for_sharing::current_link.pipe(copy_link).run_if(on_message::<CopyLink>);
    app.add_systems(Last, (greet.run_if(run_once), hear_page, copy, claim_keys, note_place, report_failure));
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
    page::hide_loading_screen();
}

fn hear_page(mut links: MessageWriter<FollowLink>, mut notices: ResMut<Notices>) {
    links.write_batch(page::take_link().map(FollowLink));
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

/// Where the player is, which the page keeps across a reload.
fn note_place(screen: Res<State<Screen>>, frame: Res<Frame>, mut noted: Local<Option<(bool, bool)>>) {
    let place @ (is_in_lab, is_paused) = (*screen == Screen::Lab, frame.is_paused);
    if noted.replace(place) != Some(place) {
        page::note_place(is_in_lab, is_paused);
    }
}

/// After a reload the last world is not offered, but taken up at once.
fn go_on(is_paused: bool) -> impl Fn(LastWorld) {
    move |mut last_world| {
        if last_world.is_kept() {
            last_world.accept(is_paused);
        }
    }
}

fn report_failure(mut exits: MessageReader<AppExit>) {
    if exits.read().any(AppExit::is_error) {
        page::fail("The graphics card failed.");
    }
}
