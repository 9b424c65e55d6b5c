//! What an animal carries over from one tick to the next.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Cell;
use ecosphere_search::search::Outcome;

use crate::model::{Chase, Id, Species};

/// What an animal is doing and what it remembers. Times are ticks of the clock.
#[derive(Component, Clone, Default)]
pub struct Memory {
    pub activity: Activity,
    /// Present exactly while the activity is [`Activity::Chasing`].
    pub chase: Option<Box<Chase>>,
    /// Ticks of running after prey that it has not yet rested off.
    pub fatigue: u32,
    /// It found no path to food, and does not look for any before this.
    pub gave_up_until: u64,
    /// The way it last wandered, in eighths of a turn.
    pub bearing: Option<u8>,
    pub meals: u32,
    pub last_search: Option<LastSearch>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Idle,
    Resting {
        until: u64,
    },
    Wandering,
    Grazing(Cell),
    Stalking(Id, Species),
    Chasing(Id, Species),
    /// The pause after a meal.
    Feeding {
        until: u64,
    },
    /// Standing after its prey escaped.
    Recovering {
        until: u64,
    },
    /// With no route it is cornered.
    Fleeing(Flight),
}

impl Activity {
    /// Whether it is still feeding at that tick, or getting its breath back.
    #[inline]
    pub fn is_a_pause_at(self, tick: u64) -> bool {
        matches!(self, Self::Feeding { until } | Self::Recovering { until } if tick < until)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// The nearest hunter when it last saw one.
    pub from: (Id, Species),
    /// It does not change its mind before this.
    pub committed_until: u64,
    /// Set once its burst has begun.
    pub burst_until: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub struct LastSearch {
    pub from: Cell,
    pub to: Cell,
    pub outcome: Outcome,
}
