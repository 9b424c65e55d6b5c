//! How species and worlds look.

pub(super) mod atlas;
pub(super) mod fates;
pub(super) mod genes;
pub(super) mod looks;
pub(super) mod motion;
pub(super) mod sketch;
pub(super) mod skins;
pub(super) mod species;

use bevy::prelude::*;

use self::atlas::Atlas;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Atlas>().add_plugins(looks::plugin);
}
