//! The panels and cards round the world, a file each.

mod arena_card;
mod celebration;
mod chase_card;
mod chronicle;
mod counts;
pub(super) mod deaths;
mod display;
mod endings;
mod evolution;
mod family;
mod fates;
mod favourites;
mod field;
mod files;
mod forecast;
mod gallery;
mod gauge;
mod gene_plot;
mod goal_card;
mod helm_card;
pub(super) mod help;
mod inspector;
mod life_card;
mod medals;
pub(super) mod menu;
mod minds;
mod notice_card;
mod phase;
pub(super) mod plots;
mod populations;
mod powers;
mod runs;
mod score;
mod searches;
mod settings;
mod start;
pub(super) mod tools;
mod top_bar;
mod transport_bar;
mod trip_card;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        gallery::plugin,
        start::plugin,
        fates::plugin,
        minds::plugin,
        evolution::plugin,
        forecast::plugin,
        favourites::plugin,
        settings::plugin,
        files::plugin,
        display::plugin,
    ))
    .add_plugins((
        plots::plugin,
        transport_bar::plugin,
        tools::plugin,
        powers::plugin,
        chronicle::plugin,
        top_bar::plugin,
    ))
    .add_plugins((
        arena_card::plugin,
        score::plugin,
        helm_card::plugin,
        life_card::plugin,
        trip_card::plugin,
        inspector::plugin,
        chase_card::plugin,
        endings::plugin,
        notice_card::plugin,
        help::plugin,
    ));
}
