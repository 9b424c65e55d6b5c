//! What is to be heard. These systems only write cues, which the shell plays.

mod ambience;
mod effects;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Key;
use ecosphere_sound::{Cue, Placement};

use super::common::keys::{AddShortcut, Scope, plain};
use super::common::notices::Notices;
use super::common::preferences::Preferences;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sounded>().add_plugins((ambience::plugin, effects::plugin)).add_shortcut(
        Scope::Everywhere,
        plain(Key::M),
        "Sound on or off",
        toggle,
    );
}

#[derive(Message)]
pub(crate) struct Sounded(pub Cue);

/// Gives cues at the player's volume.
#[derive(SystemParam)]
struct Speaker<'w> {
    preferences: Res<'w, Preferences>,
    cues: MessageWriter<'w, Sounded>,
}

impl Speaker<'_> {
    fn give(&mut self, mut cue: Cue) {
        // Squared, the slider's steps sound about even.
        let volume =
            if self.preferences.is_muted { 0.0 } else { self.preferences.volume.clamp(0.0, 1.0).powi(2) };
        let (Cue::Play(_, Placement { loudness, .. }, _) | Cue::Hold(_, Placement { loudness, .. })) =
            &mut cue;
        *loudness *= volume;
        if volume > 0.0 || matches!(cue, Cue::Hold(..)) {
            self.cues.write(Sounded(cue));
        }
    }
}

fn toggle(mut preferences: ResMut<Preferences>, mut notices: ResMut<Notices>) {
    preferences.is_muted ^= true;
    notices.say(if preferences.is_muted { "The sound is off. M turns it on." } else { "The sound is on." });
}

/// How much of the ground's own noise reaches a camera at this zoom, from 0 to 1.
fn nearness(zoom: f32) -> f32 {
    ((zoom - 3.0) / 22.0).clamp(0.0, 1.0)
}
