//! The last settings, and the offer to go on with the last world.

use std::io::ErrorKind;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use ecosphere_sim::SaveError;
use ecosphere_sim::scenario::Draft;

use crate::app::common::home::Home;
use crate::app::common::notices::Notices;
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::driver::{Order, Orders, Report, SendOrders};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Offer>()
        .add_systems(Update, make_offer)
        .add_systems(Last, withdraw_offer.before(SendOrders));
}

/// To continue the world that was kept from last time.
#[derive(Resource, Default, PartialEq)]
pub(crate) enum Offer {
    /// Or there was none to make.
    #[default]
    Answered,
    /// The save is being read.
    Coming,
    AtTick(u64),
}

/// Starts the last settings with a new seed, and looks for a world to continue.
pub(crate) fn recall(
    home: Res<Home>,
    preferences: Res<Preferences>,
    mut notices: ResMut<Notices>,
    mut offer: ResMut<Offer>,
    mut orders: Orders,
) {
    if let Some(name) = preferences.scenario.clone() {
        let restored = Draft::open(&name).and_then(|mut draft| {
            preferences.changes.iter().for_each(|(key, value)| draft.set(key, value.clone()));
            draft.validate()
        });
        match restored {
            Ok(scenario) => _ = orders.write(Order::Open { name, scenario }),
            Err(error) => notices.complain(format!("The last settings could not be restored: {error}")),
        }
    }
    *offer = Offer::Coming;
    orders.write(Order::Probe(home.last_world()));
}

/// The offer, for answering it.
#[derive(SystemParam)]
pub(crate) struct LastWorld<'w> {
    offer: ResMut<'w, Offer>,
    screen: Res<'w, State<Screen>>,
    home: Res<'w, Home>,
    preferences: Res<'w, Preferences>,
    orders: Orders<'w>,
}

impl LastWorld<'_> {
    /// Its tick. In the lab the offer waits.
    pub fn on_offer(&self) -> Option<u64> {
        match *self.offer {
            Offer::AtTick(tick) if *self.screen == Screen::World => Some(tick),
            _ => None,
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn is_kept(&self) -> bool {
        matches!(*self.offer, Offer::AtTick(_))
    }

    pub fn accept(&mut self, is_paused: bool) {
        let load = Order::Load { name: self.preferences.world.clone(), path: self.home.last_world() };
        self.orders.write_batch([load, Order::Pause(is_paused)]);
    }

    pub fn decline(&mut self) {
        *self.offer = Offer::Answered;
    }
}

fn make_offer(
    mut reports: MessageReader<Report>,
    home: Res<Home>,
    mut offer: ResMut<Offer>,
    mut notices: ResMut<Notices>,
) {
    for report in reports.read() {
        let Report::Probed(found) = report else { continue };
        *offer = found.as_ref().map_or(Offer::Answered, |&tick| Offer::AtTick(tick));
        match found {
            Ok(_) => {}
            Err(SaveError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => notices.set_aside(&home.last_world(), "last world", error),
        }
    }
}

/// A player who sets about another world has answered it.
fn withdraw_offer(mut orders: MessageReader<Order>, mut offer: ResMut<Offer>) {
    use Order::*;
    if orders
        .read()
        .any(|order| matches!(order, Open { .. } | Load { .. } | Restart { .. } | BeginStroke | Stream(_)))
        && *offer != Offer::Coming
    {
        *offer = Offer::Answered;
    }
}
