//! Opening and writing the player's files: saves, scenarios, maps, tables and pictures.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use ecosphere_search::grid::{Reading, Terrain};
use ecosphere_sim::scenario::DEFAULT;
use ecosphere_sim::{Scenario, ScenarioError};

use super::form::Form;
use super::live_settings;
use crate::app::common::home::Home;
use crate::app::common::keys::{AddShortcut, Scope, command, plain};
use crate::app::common::notices::Notices;
use crate::app::common::picker::{FilePicked, FilePurpose, Picker};
use crate::app::driver::{Frame, Order, Orders};

pub(super) fn plugin(app: &mut App) {
    let save = |home: Res<Home>, mut orders: Orders| _ = orders.write(quick_save(&home));
    let load = |home: Res<Home>, mut orders: Orders| _ = orders.write(quick_load(&home));
    let open = |mut picker: ResMut<Picker>| picker.ask(FilePurpose::Open);
    let shoot = |mut shots: MessageWriter<TakeScreenshot>| _ = shots.write(TakeScreenshot);
    app.add_message::<TakeScreenshot>()
        .add_systems(Update, use_files.after(live_settings::follow_world))
        .add_shortcut(Scope::World, command(Key::S), "Quick save", save)
        .add_shortcut(Scope::World, command(Key::L), "Quick load", load)
        .add_shortcut(Scope::World, command(Key::O), "Open a file", open)
        .add_shortcut(Scope::Everywhere, plain(Key::F12), "Screenshot", shoot);
}

#[derive(Message)]
pub(crate) struct TakeScreenshot;

pub(crate) fn quick_save(home: &Home) -> Order {
    Order::Save(home.quick_save())
}

pub(crate) fn quick_load(home: &Home) -> Order {
    Order::Load { name: "quick save".into(), path: home.quick_save() }
}

fn use_files(
    mut picked: MessageReader<FilePicked>,
    frame: Res<Frame>,
    form: Res<Form>,
    mut notices: ResMut<Notices>,
    mut orders: Orders,
) {
    for FilePicked { purpose, path } in picked.read() {
        match purpose {
            FilePurpose::Open => match open(path, &frame, &form, &mut notices) {
                Ok(order) => _ = orders.write(order),
                Err(error) => notices.complain(error),
            },
            &FilePurpose::Mind(species) => _ = orders.write(Order::Seat(species, Some(path.clone()))),
            FilePurpose::SaveReplay => _ = orders.write(Order::SaveReplay(path.clone())),
            FilePurpose::SaveWorld => _ = orders.write(Order::Save(path.clone())),
            FilePurpose::SaveScenario => match form.scenario() {
                Some(scenario) => notices.write(path, &scenario.to_toml()),
                None => notices.complain("The settings have an error, so they were not saved."),
            },
            FilePurpose::ExportPopulations => {
                notices.write(path, &frame.history.to_csv(frame.scenario.species()))
            }
            FilePurpose::OpenInLab | FilePurpose::Export { .. } => {}
        }
    }
}

fn open(path: &Path, frame: &Frame, form: &Form, notices: &mut Notices) -> Result<Order, String> {
    let name = path.to_string_lossy().into_owned();
    let scenario = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("map") => {
            let reading = Reading::of_file(path)?;
            notices.say(format!("{}: {reading}", path.file_name().unwrap_or_default().display()));
            on_map(reading.maze.terrain, frame, form)
        }
        Some("toml") => Scenario::load(&name),
        _ => return Ok(Order::Load { name, path: path.into() }),
    };
    Ok(Order::Open { name, scenario: scenario.map_err(|error| error.to_string())? })
}

/// The current settings on another map, or the default world's if this world has no terrain.
fn on_map(map: Terrain, frame: &Frame, form: &Form) -> Result<Scenario, ScenarioError> {
    let takes_a_map = frame.scene.terrain.is_some() && form.challenge().is_none();
    let current = form.scenario().filter(|_| takes_a_map).cloned();
    let base = current.unwrap_or_else(|| Scenario::load(DEFAULT).expect("it is built in"));
    // The first generation keeps its density, so that it fits on a map of any size.
    let room_before = base.map().map_or(base.size().area(), |old| old.room() as usize);
    let scale = f64::from(map.room()) / room_before as f64;
    let mut draft = base.draft().clone();
    if scale < 1.0 {
        for key in base.kinds().iter().map(|kind| kind.key("initial")) {
            let count = base.value(&key).and_then(toml::Value::as_integer).unwrap_or(0);
            draft.set(&key, (count as f64 * scale).round() as i64);
        }
    }
    draft.set_map(Some(map.into()));
    draft.validate()
}
