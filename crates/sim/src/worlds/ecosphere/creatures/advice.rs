//! M5 and M6: the minds and nudges that single animals have been given.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Cell;
use serde::{Deserialize, Serialize};

use crate::minds::{Mind, Nudge};
use crate::model::{Id, Land, Part};

/// Cells. A nudge can tell an animal of another this far away, seen or not.
pub const EARSHOT: f64 = 25.0;

/// In place of its species' tactics and search.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct OwnMind(pub Mind);

impl Part for OwnMind {
    const NAME: &'static str = "own_mind";
}

/// By the animal's id. It is no component, so that a world with none pays nothing to look.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Errands(pub BTreeMap<Id, Errand>);

/// What a nudge has sent an animal to do.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Errand {
    pub nudge: Nudge,
    pub goal: Cell,
    /// A tick.
    pub until: u64,
}

impl Errands {
    #[inline]
    pub fn of(&self, animal: Id, now: u64) -> Option<Errand> {
        self.0.get(&animal).copied().filter(|errand| now < errand.until)
    }
}

impl Part for Errands {
    const NAME: &'static str = "errands";

    fn fits(&self, world: &World) -> bool {
        let size = world.resource::<Land>().0.size();
        self.0.values().all(|errand| size.contains(errand.goal))
    }
}
