//! A batch on the desktop.

use std::num::NonZeroUsize;

use ecosphere_base::background::Background;

use crate::runs::plan::{Finished, Plan};
use crate::runs::threads::cores;

pub struct Batch(Background<Finished>);

impl Batch {
    /// A core is left for the window.
    pub fn at_most(at_once: NonZeroUsize, plan: &Plan) -> Self {
        let spare = NonZeroUsize::new(cores().get() - 1).unwrap_or(NonZeroUsize::MIN);
        let jobs = (0..plan.runs.len()).map(|number| plan.job(number));
        Self(Background::many(jobs, at_once.min(spare)))
    }

    /// The runs that have finished since the last call.
    pub fn collect(&mut self) -> Vec<Finished> {
        self.0.collect()
    }

    /// From 0 to 1, until every run has been collected.
    pub fn progress(&self) -> Option<f32> {
        self.0.progress()
    }
}
