//! Asking the player for a file, and taking one that is dropped on the window.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod dialog;

use std::path::PathBuf;

use bevy::prelude::*;
use ecosphere_sim::model::Species;

use self::dialog::Dialog;
use super::layout::{LayOut, Place, Root};
use super::notices::Notices;
use super::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picker>()
        .add_message::<FilePicked>()
        .add_systems(LayOut, take_files.in_set(Place::After))
        .add_systems(Update, export);
}

/// What a file is wanted for.
pub(crate) enum FilePurpose {
    Open,
    OpenInLab,
    /// Some text that is ready to write, and the name to suggest for it.
    Export {
        name: &'static str,
        text: String,
    },
    /// A program, to run as the mind of this species.
    Mind(Species),
    SaveReplay,
    SaveWorld,
    SaveScenario,
    ExportPopulations,
}

#[derive(Message)]
pub(crate) struct FilePicked {
    pub purpose: FilePurpose,
    pub path: PathBuf,
}

#[derive(Resource, Default)]
pub(crate) struct Picker {
    dialog: Dialog,
    /// What the dialog was last asked for.
    purpose: Option<FilePurpose>,
}

impl Picker {
    pub fn is_asking(&self) -> bool {
        self.dialog.is_open()
    }

    pub fn ask(&mut self, purpose: FilePurpose) {
        let (title, name) = match purpose {
            FilePurpose::OpenInLab => ("Open a map, a list of queries or an exercise", None),
            FilePurpose::Export { name, .. } => ("Export", Some(name)),
            FilePurpose::Open => ("Open a save, a scenario or a map", None),
            FilePurpose::Mind(_) => ("Run a program as this mind. It will have all your rights.", None),
            FilePurpose::SaveReplay => ("Save the replay", Some("replay.ecosave")),
            FilePurpose::SaveWorld => ("Save the world", Some("world.ecosave")),
            FilePurpose::SaveScenario => ("Save the settings as a scenario", Some("scenario.toml")),
            FilePurpose::ExportPopulations => ("Export the populations", Some("populations.csv")),
        };
        self.dialog.ask(title, name);
        self.purpose = Some(purpose);
    }
}

pub(super) fn take_files(
    root: Res<Root>,
    screen: Res<State<Screen>>,
    mut picker: ResMut<Picker>,
    mut picked: MessageWriter<FilePicked>,
) {
    if let Some(path) = Dialog::arrival(root.ctx()) {
        let purpose = if *screen == Screen::Lab { FilePurpose::OpenInLab } else { FilePurpose::Open };
        picked.write(FilePicked { purpose, path });
    }
    if let Some(path) = picker.dialog.answer(root.ctx())
        && let Some(purpose) = picker.purpose.take()
    {
        picked.write(FilePicked { purpose, path });
    }
}

fn export(mut picked: MessageReader<FilePicked>, mut notices: ResMut<Notices>) {
    for FilePicked { purpose, path } in picked.read() {
        if let FilePurpose::Export { text, .. } = purpose {
            notices.write(path, text);
        }
    }
}
