//! Picking a file in a browser, which has dialogs of its own. The methods are the desktop's.

use std::path::PathBuf;

use bevy_egui::egui;

use crate::app::page;

#[derive(Default)]
pub(super) struct Dialog {
    /// A download needs no question, so this is the answer.
    suggested: Option<PathBuf>,
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        false
    }

    pub fn ask(&mut self, _title: &str, name: Option<&str>) {
        match name {
            Some(name) => self.suggested = Some(name.into()),
            None => page::ask_for_files(),
        }
    }

    pub fn answer(&mut self, _: &egui::Context) -> Option<PathBuf> {
        self.suggested.take()
    }

    pub fn arrival(_: &egui::Context) -> Option<PathBuf> {
        page::take_arrival().map(PathBuf::from)
    }
}
