//! What the player has chosen, and what they can do about the run.

pub(super) mod advice;
pub(super) mod challenges;
pub(super) mod documents;
pub(super) mod fates;
pub(super) mod focus;
pub(super) mod forecasting;
pub(super) mod form;
pub(super) mod last_world;
pub(super) mod live_settings;
mod news;
pub(super) mod past;
pub(super) mod rematch;
pub(super) mod steering;
pub(super) mod transport;
pub(super) mod trying;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        transport::plugin,
        focus::plugin,
        live_settings::plugin,
        documents::plugin,
        fates::plugin,
        forecasting::plugin,
        rematch::plugin,
        trying::plugin,
        last_world::plugin,
        news::plugin,
        past::plugin,
        steering::plugin,
        challenges::plugin,
    ));
}
