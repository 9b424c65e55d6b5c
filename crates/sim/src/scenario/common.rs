//! The settings that every world has.

use crate::settings::settings;

settings! {
    pub struct General as "Run" {
        /// A sentence on what to watch for.
        description: String = String::new(), Text, Restart;
        /// The same seed and settings give the same run. Unset, one is drawn.
        seed: Option<u64> = None, Whole(0, i64::MAX), Restart;
        /// Whether the world is cleared and stocked afresh on the tick after an extinction.
        restock: bool = false, Switch, Live;
    }
}

settings! {
    /// A goal for the player, with the settings locked.
    pub struct Challenge as "Challenge" {
        /// The tick that must be reached to win or, with `meals`, by which they must be had.
        ticks: u64, Whole(1, 1_000_000_000), Restart;
        /// The species that must be alive then.
        keep: Vec<String> = Vec::new(), Names, Restart;
        /// The keys that the player may change before the start.
        free: Vec<String> = Vec::new(), Names, Restart;
        /// Whether the player may paint terrain.
        terrain_brushes: bool = false, Switch, Restart;
        /// The species whose first animal the player steers.
        steer: Option<String> = None, Text, Restart;
        /// The meals that the steered species must have. The challenge is won on the tick of the last.
        meals: Option<u64> = None, Whole(1, 1_000_000), Restart;
    }
}
