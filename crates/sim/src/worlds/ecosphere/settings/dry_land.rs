//! The keys of a dry land: its seasons, its trails, and its animals' thirst.

use super::MOST_TICKS;
use crate::settings::settings;

settings! {
    pub struct Seasons as "Seasons" {
        /// Ticks that each wet season lasts. The run begins with one.
        wet_season: u32 = 3600, Whole(1, MOST_TICKS), Live;
        /// Ticks that each dry season lasts. In it thirst grows twice as fast, and no plant sprouts. 0 turns this off.
        dry_season: u32 = 0, Whole(0, MOST_TICKS), Live;
    }
}

impl Seasons {
    pub fn is_dry_at(&self, tick: u64) -> bool {
        let wet = u64::from(self.wet_season);
        tick % (wet + u64::from(self.dry_season)) >= wet
    }
}

settings! {
    pub struct Wearing as "Trails" {
        /// What a cell of open ground costs before it is worn. Wear brings that down to 1. With 1 there are no trails.
        rough_cost: f64 = 1.0, Number(1.0, 10.0), Restart;
        /// The share of full wear that a cell gets when an animal crosses it on its way to water or back.
        wear: f64 = 0.16, Number(0.0, 1.0), Live;
        /// The share of full wear that grows over in each tick.
        regrowth: f64 = 0.0002, Number(0.0, 1.0), Live;
    }
}

settings! {
    pub struct Drinking as "Drinking" {
        /// Ticks after a drink before it sets off for water again. After three times as many it dies. With 0 it never drinks.
        thirst: u32 = 0, Whole(0, MOST_TICKS), Restart;
    }
}
