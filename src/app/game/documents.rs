//! Opening and writing the player's files: saves, scenarios, maps, tables and pictures.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_egui::egui;

use super::Game;
use super::picker::Picker;
use crate::app::driver::Order;
use crate::grid::Terrain;
use crate::{SaveError, Scenario, files};

/// What the file dialog is for.
pub(crate) enum Errand {
    Open,
    OpenInLab,
    /// Some text that is ready to write, and the name to suggest for it.
    Export {
        name: &'static str,
        text: String,
    },
    SaveWorld,
    SaveScenario,
    ExportPopulations,
}

#[derive(Default)]
pub(crate) struct Documents {
    picker: Picker,
    /// What the picker was last asked for.
    errand: Option<Errand>,
}

impl Documents {
    pub fn is_asking(&self) -> bool {
        self.picker.is_open()
    }

    pub fn ask(&mut self, errand: Errand) {
        let (title, name) = match errand {
            Errand::OpenInLab => ("Open a map or a list of queries", None),
            Errand::Export { name, .. } => ("Export", Some(name)),
            Errand::Open => ("Open a save, a scenario or a map", None),
            Errand::SaveWorld => ("Save the world", Some("world.ecosave")),
            Errand::SaveScenario => ("Save the settings as a scenario", Some("scenario.toml")),
            Errand::ExportPopulations => ("Export the populations", Some("populations.csv")),
        };
        self.picker.ask(title, name);
        self.errand = Some(errand);
    }
}

impl Game {
    /// Shows the file dialog, if it is open, and opens any file dropped on the window.
    pub fn attend_to_files(&mut self, context: &egui::Context) {
        if let Some(path) = Picker::arrival(context) {
            self.run_errand(if self.lab.is_open { Errand::OpenInLab } else { Errand::Open }, path);
        }
        if let Some(path) = self.documents.picker.answer(context)
            && let Some(errand) = self.documents.errand.take()
        {
            self.run_errand(errand, path);
        }
    }

    pub fn run_errand(&mut self, errand: Errand, path: PathBuf) {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let name = path.to_string_lossy().into_owned();
        match errand {
            Errand::Open if extension == "map" => self.open_map(&path),
            Errand::Open if extension == "toml" => self.choose(&name),
            Errand::Open => self.load(path, name),
            Errand::OpenInLab => self.lab.open_file(&path).unwrap_or_else(|error| self.complain(error)),
            Errand::Export { text, .. } => self.write(&path, &text),
            Errand::SaveWorld => self.order(Order::Save(path)),
            Errand::SaveScenario => match self.form.scenario().map(Scenario::to_toml) {
                Some(text) => self.write(&path, &text),
                None => self.complain("The settings have an error, so they were not saved."),
            },
            Errand::ExportPopulations => {
                self.write(&path, &self.frame.history.to_csv(self.frame.scenario.species()))
            }
        }
    }

    pub fn quick_save(&mut self) {
        self.order(Order::Save(self.home.quick_save()));
    }

    pub fn quick_load(&mut self) {
        self.load(self.home.quick_save(), "quick save".into());
    }

    pub fn take_screenshot(&mut self) {
        let mut names = (1..).map(|number| self.home.pictures.join(format!("ecosphere-{number}.png")));
        self.requests.screenshot = names.find(|name| !name.exists());
    }

    pub(super) fn load(&mut self, path: PathBuf, name: String) {
        self.offer = None;
        self.order(Order::Load { name, path });
    }

    /// Plays the current settings on another map, or the savanna's if this world has no terrain.
    fn open_map(&mut self, path: &Path) {
        let map = match Terrain::read(path) {
            Ok(map) => Arc::new(map),
            Err(error) => return self.complain(error),
        };
        let takes_a_map = self.frame.scene.terrain.is_some() && self.form.challenge().is_none();
        let current = self.form.scenario().filter(|_| takes_a_map).cloned();
        let base = current.unwrap_or_else(|| Scenario::load("savanna").expect("it is built in"));
        // The first generation keeps its density, so that it fits on a map of any size.
        let room_before =
            base.setup().map.as_ref().map_or(base.setup().size().area(), |old| old.open_cells().count());
        let scale = map.open_cells().count() as f64 / room_before as f64;
        let mut draft = base.draft().clone();
        for key in base.kinds().iter().map(|kind| kind.key("initial")).filter(|_| scale < 1.0) {
            let count = base.value(&key).and_then(toml::Value::as_integer).unwrap_or(0);
            draft.set(&key, (count as f64 * scale).round() as i64);
        }
        draft.set_map(Some(map));
        self.offer = None;
        match draft.validate() {
            Ok(scenario) => self.switch_to(&path.to_string_lossy(), scenario),
            Err(error) => self.complain(error.to_string()),
        }
    }

    pub(super) fn write(&mut self, path: &Path, text: &str) {
        self.report_saving(path, files::write_atomically(path, text.as_bytes()));
    }

    pub fn report_saving(&mut self, path: &Path, result: io::Result<()>) {
        match result {
            Ok(()) => self.say(format!("Saved {}", path.display())),
            Err(error) => self.complain(format!("Cannot write {}: {error}", path.display())),
        }
    }

    pub(super) fn report_loading(&mut self, path: &Path, result: Result<(), SaveError>) {
        match result {
            Ok(()) => self.say(format!("Loaded {}", path.display())),
            Err(error) => self.complain(format!("Cannot load {}: {error}", path.display())),
        }
    }
}
