//! The last settings, and the offer to go on with the last world.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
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

/// The tick of the world kept from last time, while continuing it is on offer.
#[derive(Resource, Default)]
pub(crate) struct Offer(pub Option<u64>);

/// Starts the last settings with a new seed, and looks for a world to continue.
pub(crate) fn recall(
    home: Res<Home>,
    preferences: Res<Preferences>,
    mut notices: ResMut<Notices>,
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
    if home.last_world().exists() {
        orders.write(Order::Probe(home.last_world()));
    }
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
        self.offer.0.filter(|_| *self.screen == Screen::World)
    }

    pub fn accept(&mut self) {
        let load = Order::Load { name: self.preferences.world.clone(), path: self.home.last_world() };
        self.orders.write_batch([load, Order::Pause(false)]);
    }

    pub fn decline(&mut self) {
        self.offer.0 = None;
    }
}

fn make_offer(
    mut reports: MessageReader<Report>,
    home: Res<Home>,
    mut offer: ResMut<Offer>,
    mut notices: ResMut<Notices>,
) {
    for report in reports.read() {
        match report {
            &Report::Probed(Ok(tick)) => offer.0 = Some(tick),
            Report::Probed(Err(error)) => notices.set_aside(&home.last_world(), "last world", error),
            _ => {}
        }
    }
}

/// A player who sets about another world has answered it.
fn withdraw_offer(mut orders: MessageReader<Order>, mut offer: ResMut<Offer>) {
    use Order::*;
    if orders
        .read()
        .any(|order| matches!(order, Open { .. } | Load { .. } | Restart { .. } | BeginStroke | Stream(_)))
    {
        offer.0 = None;
    }
}
