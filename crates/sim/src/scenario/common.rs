//! The settings that every world has.

use crate::settings::settings;

settings! {
    pub struct General as "Run" {
        /// A sentence on what to watch for.
        description: String = String::new(), Text, Restart;
        /// The same seed and settings give the same run. Unset, one is picked at random.
        seed: Option<u64> = None, Whole(0, i64::MAX), Restart;
        /// Whether the world is cleared and given a new first generation on the tick after an extinction.
        restock: bool = false, Switch, Live;
    }
}
