//! The whole game but for its renderer, from opening to closing.

use bevy::prelude::*;
use ecosphere_search::grid::Terrain;
use ecosphere_sim::Simulation;

use super::common::home::Home;
use super::common::notices::Notices;
use super::common::preferences;
use super::common::screen::Screen;
use super::driver::{Driver, Report};
use super::lab::state::Lab;
use super::play::{last_world, transport};
use super::stream::switching::StreamRequest;
use super::{art, common, driver, lab, links, panels, play, sea, stream, view};

/// The world on which the window opens.
pub(crate) struct Opening {
    pub simulation: Simulation,
    /// A built-in name or a path.
    pub name: String,
    /// Whether the user asked for it. If not, the last settings take its place.
    pub is_chosen: bool,
    pub screen: FirstScreen,
}

pub(crate) enum FirstScreen {
    World,
    /// On this map, if there is one.
    Lab(Option<Terrain>),
    Stream(StreamRequest),
}

pub(super) fn add_to(app: &mut App, Opening { simulation, name, is_chosen, screen }: Opening, home: Home) {
    let (driver, frame) = Driver::new(simulation, name);
    app.insert_resource(driver).insert_resource(frame).insert_resource(home).add_plugins((
        driver::plugin,
        common::plugin,
        art::plugin,
        play::plugin,
        view::plugin,
        lab::plugin,
        stream::plugin,
        panels::plugin,
        sea::plugin,
        links::plugin,
    ));
    if !is_chosen {
        app.add_systems(Startup, last_world::recall.after(transport::set_going));
    }
    match screen {
        FirstScreen::World => {}
        FirstScreen::Lab(map) => {
            map.into_iter().for_each(|map| app.world_mut().resource_mut::<Lab>().use_map(map));
            app.insert_state(Screen::Lab);
        }
        FirstScreen::Stream(request) => request.grant(app.world_mut()),
    }
}

/// Stores everything and stops the simulation. Returns what could not be stored. A web page is never
/// given the time for this.
#[cfg(not(target_family = "wasm"))]
pub(super) fn close(world: &mut World) -> Result<Vec<String>> {
    world.resource_mut::<Notices>().shown.clear();
    world.run_system_cached(last_world::keep)?;
    world.run_system_cached(driver::send_orders)?;
    let reports = world.resource_mut::<Driver>().finish();
    let mut notices = world.resource_mut::<Notices>();
    for report in reports {
        if let Report::Saved(path, result) = report {
            notices.report_saving(&path, &result);
        }
    }
    world.run_system_cached(preferences::store)?;
    let errors = world.resource::<Notices>().shown.iter().filter(|notice| notice.is_error);
    Ok(errors.map(|notice| notice.text.clone()).collect())
}
