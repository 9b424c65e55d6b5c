//! Picking a file on the desktop: a dialog within the window, or a drop on it.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use egui_file_dialog::{DialogState, FileDialog};

#[derive(Default)]
pub(super) struct Dialog {
    dialog: Option<FileDialog>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// With a `name` to suggest it asks where to write, and otherwise what to read.
    pub fn ask(&mut self, title: &str, name: Option<&str>) {
        let mut dialog = FileDialog::new()
            .title(title)
            .default_file_name(name.unwrap_or_default())
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        if let Some(folder) = &self.folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match name {
            Some(_) => dialog.save_file(),
            None => dialog.pick_file(),
        }
        self.dialog = Some(dialog);
    }

    /// Shows the dialog, if it is open, and returns its answer once.
    pub fn answer(&mut self, context: &egui::Context) -> Option<PathBuf> {
        let mut dialog = self.dialog.take()?;
        dialog.update(context);
        let picked = dialog.take_picked();
        match &picked {
            Some(path) => self.folder = path.parent().map(Path::to_owned),
            None => self.dialog = matches!(dialog.state(), DialogState::Open).then_some(dialog),
        }
        picked
    }

    /// A file to open that has come from outside the window.
    pub fn arrival(context: &egui::Context) -> Option<PathBuf> {
        context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
    }
}
