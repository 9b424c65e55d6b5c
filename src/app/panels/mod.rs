//! The panels and cards round the world, a file each.

mod chase_card;
mod counts;
mod deaths;
mod display;
mod endings;
mod field;
mod files;
mod forecast;
pub(super) mod help;
mod inspector;
mod menu;
mod minds;
mod notice_card;
mod phase;
pub(super) mod plots;
mod populations;
mod score;
mod searches;
mod settings;
mod start;
mod toolbar;
mod transport_bar;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        start::plugin,
        minds::plugin,
        forecast::plugin,
        settings::plugin,
        files::plugin,
        display::plugin,
    ))
    .add_plugins((plots::plugin, transport_bar::plugin, toolbar::plugin))
    .add_plugins((
        counts::plugin,
        inspector::plugin,
        chase_card::plugin,
        endings::plugin,
        notice_card::plugin,
        help::plugin,
    ));
}
