//! A batch in a browser. The other side is `web/batches.js` in the page, and `web/worker.js` in each worker.

use std::num::NonZeroUsize;
use std::time::Duration;

use ecosphere_base::background::Step;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::runs::plan::{Finished, Plan};

/// Between a worker's reports of how far it has got.
const REPORTING: Duration = Duration::from_millis(100);

#[wasm_bindgen(js_namespace = ecosphereBatches)]
extern "C" {
    /// Returns the batch's number.
    fn begin(plan: &str, runs: usize, at_once: usize) -> u32;
    /// A [`Finished`] as JSON.
    #[wasm_bindgen(js_name = takeFinished)]
    fn take_finished(batch: u32) -> Option<String>;
    #[wasm_bindgen(js_name = shareDone)]
    fn share_done(batch: u32) -> f32;
    fn end(batch: u32);
}

#[wasm_bindgen]
extern "C" {
    /// A worker's, which tells the page.
    #[wasm_bindgen(js_name = postMessage)]
    fn report_share(share: f32);
}

pub struct Batch {
    number: u32,
    uncollected: usize,
}

impl Batch {
    pub fn at_most(at_once: NonZeroUsize, plan: &Plan) -> Self {
        let runs = plan.runs.len();
        Self { number: begin(&plan.to_json(), runs, at_once.get()), uncollected: runs }
    }

    /// The runs that have finished since the last call.
    pub fn collect(&mut self) -> Vec<Finished> {
        let reports = std::iter::from_fn(|| take_finished(self.number));
        let read = |report: String| serde_json::from_str(&report).expect("this same program wrote it");
        let finished: Vec<Finished> = reports.map(read).collect();
        self.uncollected -= finished.len();
        finished
    }

    /// From 0 to 1, until every run has been collected.
    pub fn progress(&self) -> Option<f32> {
        (self.uncollected > 0).then(|| share_done(self.number))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        end(self.number);
    }
}

/// In a worker: does one run of a plan, and returns the report of it.
pub fn work_on(plan: &str, number: usize) -> String {
    let finished = match Plan::from_json(plan) {
        Ok(plan) => finish(plan.job(number)),
        Err(error) => (number, Err(error.to_string())),
    };
    serde_json::to_string(&finished).expect("it is plain data")
}

fn finish(mut job: impl FnMut() -> Step<Finished>) -> Finished {
    let mut reported = Instant::now();
    loop {
        match job() {
            Step::Done(finished) => return finished,
            Step::Part(share) if reported.elapsed() > REPORTING => {
                report_share(share);
                reported = Instant::now();
            }
            Step::Part(_) => {}
        }
    }
}
