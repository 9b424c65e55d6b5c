//! Storing everything when the window closes. A web page is never given the time for this.

use bevy::prelude::*;
use ecosphere_sim::scenario::Draft;

use super::common::home::Home;
use super::common::notices::Notices;
use super::common::preferences::Preferences;
use super::common::screen::Streaming;
use super::driver::{Driver, Frame, Order, Report};
use super::play::form::Form;
use super::play::last_world::Offer;

/// Also stops the simulation. Returns what could not be stored.
pub(super) fn close(
    home: Res<Home>,
    frame: Res<Frame>,
    form: Res<Form>,
    offer: Res<Offer>,
    streaming: Res<State<Streaming>>,
    mut preferences: ResMut<Preferences>,
    mut driver: ResMut<Driver>,
) -> Vec<String> {
    // A glance at the window, with the offer unanswered, does not replace the world on offer.
    let has_played = offer.0.is_none() || frame.tick as f64 > 60.0 * frame.ticks_per_second();
    // A stream has its own autosave.
    if has_played && *streaming == Streaming::Off {
        // There may be none. The one before is kept, since it may never have been offered.
        std::fs::copy(home.last_world(), home.data.join("previous.ecosave")).ok();
        driver.send(vec![Order::Save(home.last_world())]);
        preferences.world = form.name.clone();
        if Draft::open(&form.name).is_ok() {
            (preferences.scenario, preferences.changes) = (Some(form.name.clone()), form.changes());
        }
    }
    let mut failures = Notices::default();
    for report in driver.finish() {
        if let Report::Saved(path, failure @ Err(_)) = report {
            failures.report_saving(&path, &failure);
        }
    }
    preferences.store(&home, &mut failures);
    failures.shown.into_iter().map(|failure| failure.text).collect()
}
