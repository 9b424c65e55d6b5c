//! A page that only waits for its fates draws few frames, which leaves the cores to the workers.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use ecosphere_experiment::fates::FateMap;

use crate::app::driver::Frame;
use crate::app::play::fates::Fates;

/// After the last input, by when all that it set moving has come to rest.
const SETTLING: Duration = Duration::from_millis(1500);
/// Between frames. Any input brings the next at once.
const WAIT: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, choose_frame_rate);
}

fn choose_frame_rate(
    frame: Res<Frame>,
    fates: Res<Fates>,
    time: Res<Time<Real>>,
    mut input: MessageReader<WindowEvent>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut settings: ResMut<WinitSettings>,
    mut stirred_at: Local<Duration>,
) {
    let is_still = frame.is_paused && frame.rewinding.goal.is_none();
    let is_waiting = is_still && fates.map.as_ref().is_some_and(FateMap::is_filling_in);
    if input.read().count() > 0 || !is_waiting {
        *stirred_at = time.elapsed();
    }
    let is_idle = time.elapsed() - *stirred_at > SETTLING;
    if is_idle {
        // `bevy_egui` asks for one after every frame, whether or not anything moves.
        redraws.clear();
    }
    let mode = if is_idle { UpdateMode::reactive(WAIT) } else { UpdateMode::Continuous };
    settings.focused_mode = mode;
    settings.unfocused_mode = mode;
}
