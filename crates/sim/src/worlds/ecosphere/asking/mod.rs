//! M1 to M4: minds other than instinct. Each is given a view, and answers with a decision.
//!
//! A species' `tactics` are asked within the tick. A program is asked between ticks, and its decisions arrive in
//! the script. Both get the same views at the same times, and pay the same for thinking.

mod assigning;
mod tactics;
mod views;

use bevy_ecs::prelude::*;

pub use self::views::{briefing, views_ahead};
use super::phase::Phase;

pub fn plugin(world: &mut World, tick: &mut Schedule) {
    tactics::declare(world);
    let systems = (tactics::decide, assigning::take_in_decisions, assigning::act_on_decisions);
    tick.add_systems(systems.chain().in_set(Phase::Ask));
}
