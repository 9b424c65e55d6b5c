//! The phases of a tick.

use bevy_ecs::prelude::*;

/// In order. A new system goes between two of them, or into one with an order against the systems there: an
/// order that is left open is an error, since runs must repeat.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The index of animals is rebuilt from where they stand.
    Sense,
    /// Animals that have a mind take in its decisions.
    Ask,
    /// Each animal decides what to do and finds a route for it. Those with food in reach put in a claim.
    Plan,
    /// The claims are settled by lot. Prey that is eaten leaves the world.
    Eat,
    /// Animals go along their routes. From here on, the index has them where they were.
    Move,
    /// Plants gain energy, and animals pay for how they moved and for their genes.
    GrowOrPay,
    /// Everyone grows a tick older.
    Age,
    /// The starved and the old leave the world.
    Die,
    /// Parents give birth, and plants sprout.
    GiveBirth,
    /// The tick's births and deaths are all known. Dead plants are despawned, and the player's trip is logged.
    Finish,
}

pub fn plugin(_: &mut World, tick: &mut Schedule) {
    use Phase::*;
    tick.configure_sets((Sense, Ask, Plan, Eat, Move, GrowOrPay, Age, Die, GiveBirth, Finish).chain());
}
