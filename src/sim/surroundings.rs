//! The resources that a simulation gives its rules.

use std::num::NonZeroUsize;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_tasks::{TaskPool, TaskPoolBuilder};

use crate::grid::Terrain;
use crate::random::{Lot, Purpose};

#[derive(Resource, Clone, Copy)]
pub(crate) struct Clock {
    /// The tick in progress, or else the last one finished.
    pub tick: u64,
    pub seed: u64,
}

impl Clock {
    /// This tick's lot for `purpose`. Narrow it by a creature's id for that creature's own draw.
    pub fn lot(self, purpose: Purpose) -> Lot {
        Lot::new(self.seed, purpose).and(self.tick)
    }

    /// The tick that comes `ticks` from now.
    pub fn after(self, ticks: u32) -> u64 {
        self.tick + u64::from(ticks)
    }
}

/// The terrain, in a world that has any. Frames share it, and painting copies it.
#[derive(Resource, Clone)]
pub(crate) struct Land(pub Arc<Terrain>);

/// Present once the rules cannot go on, with the reason.
#[derive(Resource)]
pub(crate) struct Halted(pub String);

/// The threads that a tick may use. Each simulation has its own, since Bevy's global pool is sized
/// once a process.
#[derive(Resource)]
pub(crate) struct Workers {
    threads: usize,
    /// Started when first needed, so a small world never starts any.
    helpers: Option<TaskPool>,
}

impl Workers {
    /// `threads` includes the calling one.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), helpers: None }
    }

    /// How many shares to cut `items` into, so that each has at least `worthwhile` of them.
    pub fn shares(&self, items: usize, worthwhile: usize) -> usize {
        (items / worthwhile).clamp(1, self.threads)
    }

    /// Does `work` on every share at once, the first on the calling thread.
    pub fn each<T: Send>(&mut self, mut shares: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
        if shares.len() < 2 {
            return shares.for_each(work);
        }
        let (threads, work) = (self.threads, &work);
        let helpers =
            self.helpers.get_or_insert_with(|| TaskPoolBuilder::new().num_threads(threads - 1).build());
        helpers.scope(|scope| {
            let own = shares.next();
            shares.for_each(|share| scope.spawn(async move { work(share) }));
            own.map(work);
        });
    }
}
