//! Passes the game's cues to the loudspeakers.

use bevy::prelude::*;
use ecosphere_sound::Speaker;

use crate::app::sound::Sounded;

pub(super) fn plugin(app: &mut App) {
    let speaker = Speaker::open();
    app.add_systems(Last, move |mut cues: MessageReader<Sounded>| {
        cues.read().for_each(|cue| speaker.give(cue.0))
    });
}
