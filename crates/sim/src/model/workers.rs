//! The threads that a tick may use.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use bevy_ecs::prelude::*;
use bevy_tasks::{TaskPool, TaskPoolBuilder};
use ecosphere_base::deadline::Deadline;

/// Each simulation has its own, since Bevy's global pool is sized once a process.
#[derive(Resource)]
pub(crate) struct Workers {
    threads: usize,
    /// Started when first needed, so a small world never starts any.
    helpers: Option<TaskPool>,
    /// Past it, nobody wants the tick any more.
    pub deadline: Deadline,
}

impl Workers {
    /// `threads` includes the calling one.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), helpers: None, deadline: Deadline::default() }
    }

    /// Does `work` on every batch, in no particular order. Each thread has a scratch space, and takes the next
    /// batch when it is free. A batch should be worth waking a thread for, though the last need not be.
    pub fn share_out<Batch, Scratch: Default + Send>(
        &mut self,
        batches: impl ExactSizeIterator<Item = Batch> + Send,
        scratches: &mut Vec<Scratch>,
        work: impl Fn(Batch, &mut Scratch) + Sync,
    ) {
        let threads = batches.len().saturating_sub(1).clamp(1, self.threads);
        scratches.resize_with(threads.max(scratches.len()), Scratch::default);
        let (own, others) = scratches[..threads].split_first_mut().expect("there is a thread");
        if others.is_empty() {
            return batches.for_each(|batch| work(batch, own));
        }
        let batches = Mutex::new(batches);
        let next = || batches.lock().expect("no thread has panicked").next();
        let work_through =
            &|scratch: &mut Scratch| std::iter::from_fn(next).for_each(|batch| work(batch, scratch));
        let start = || TaskPoolBuilder::new().num_threads(self.threads - 1).build();
        self.helpers.get_or_insert_with(start).scope(|scope| {
            others.iter_mut().for_each(|scratch| scope.spawn(async move { work_through(scratch) }));
            work_through(own);
        });
    }

    /// [`Self::share_out`] for work with nothing to report.
    pub fn each<Batch>(
        &mut self,
        batches: impl ExactSizeIterator<Item = Batch> + Send,
        work: impl Fn(Batch) + Sync,
    ) {
        self.share_out(batches, &mut Vec::new(), |batch, ()| work(batch));
    }

    /// [`Self::share_out`] for work that adds what it finds to a list.
    pub fn gather<Batch, Find: Send>(
        &mut self,
        batches: impl ExactSizeIterator<Item = Batch> + Send,
        found: &mut Vec<Find>,
        work: impl Fn(Batch, &mut Vec<Find>) + Sync,
    ) {
        let mut lists = vec![std::mem::take(found)];
        self.share_out(batches, &mut lists, work);
        *found = lists.swap_remove(0);
        lists.iter_mut().for_each(|list| found.append(list));
    }
}
