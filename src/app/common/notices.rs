//! Messages to the player, which show for a while.

use std::io;
use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use ecosphere_base::{IN_BROWSER, files, wording};
use web_time::Instant;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire);
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    pub shown: Vec<Notice>,
}

pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
    until: Instant,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.notify(text.into(), false);
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.notify(text.into(), true);
    }

    pub fn report_saving(&mut self, path: &Path, result: &io::Result<()>) {
        match result {
            Ok(()) => self.say(format!("Saved {}", path.display())),
            Err(error) => self.complain(format!("Cannot write {}: {error}", path.display())),
        }
    }

    /// Writes a file, and says how that went.
    pub fn write(&mut self, path: &Path, text: &str) {
        self.report_saving(path, &files::write_atomically(path, text.as_bytes()));
    }

    /// Moves an unreadable file out of the way, so that it is not written over, and says so.
    pub fn set_aside(&mut self, path: &Path, what: &str, cause: impl std::fmt::Display) {
        let kept =
            (!IN_BROWSER).then(|| format!(" The file is kept as {}.", files::set_aside(path).display()));
        self.complain(format!("Your {what} could not be read: {cause}.{}", kept.unwrap_or_default()));
    }

    fn notify(&mut self, text: String, is_error: bool) {
        const MOST_SHOWN: usize = 3;
        let until = Instant::now() + Duration::from_secs(if is_error { 20 } else { 5 });
        let text = wording::printable(&text);
        self.shown.retain(|notice| notice.text != text);
        self.shown.push(Notice { text, is_error, until });
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }
}

fn expire(mut notices: ResMut<Notices>) {
    notices.shown.retain(|notice| notice.until > Instant::now());
}
