//! What a mind has told an animal to do.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::model::{Action, Land, Part};

/// An animal without one goes by instinct.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Assignment {
    /// Unset until its mind has first thought of one.
    pub action: Option<Action>,
    /// The tick on which its mind was last asked.
    pub asked_at: u64,
    /// M3: a decision that it is still thinking out.
    pub pending: Option<Pending>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pending {
    /// A tick.
    pub ready_at: u64,
    pub action: Option<Action>,
}

impl Assignment {
    /// How long its pending decision takes in all.
    pub fn ticks_of_thought(&self) -> u64 {
        self.pending.as_ref().map_or(0, |pending| pending.ready_at.saturating_sub(self.asked_at))
    }
}

impl Part for Assignment {
    const NAME: &'static str = "assignment";

    fn fits(&self, world: &World) -> bool {
        let size = world.resource::<Land>().0.size();
        // Paint may have blocked the goal since it was chosen.
        let is_off_the_map = matches!(self.action, Some(Action::Go { goal, .. }) if !size.contains(goal));
        !is_off_the_map && self.action.as_ref().is_none_or(|action| action.check_numbers().is_ok())
    }
}
