//! Long jobs that must not hold up the window.
//!
//! A job goes in short steps. On the desktop threads take them. A web page has one thread, which takes
//! a few in each frame. A job that has stages is written as an `async` function, whose steps end at each [`pause`].

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use futures_lite::future::poll_once;
/// `at_once` does the whole of such a function, with no pause.
pub use futures_lite::future::{block_on as at_once, yield_now as pause};
use web_time::Instant;

use crate::IN_BROWSER;

/// The part of a frame that a web page gives to the jobs.
const SLICE: Duration = Duration::from_millis(8);

pub enum Step<T> {
    /// The share of the job that is done, from 0 to 1.
    Part(f32),
    Done(T),
}

/// Where an `async` job says how far it has got.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<f32>>);

impl Progress {
    /// `share` is from 0 to 1. It also ends the step.
    pub async fn reach(&self, share: f32) {
        *lock(&self.0) = share;
        pause().await;
    }
}

/// Dropping it cancels the jobs.
pub struct Background<T> {
    queue: Arc<Mutex<Queue<T>>>,
    uncollected: usize,
}

type Job<T> = Box<dyn FnMut() -> Step<T> + Send>;

struct Queue<T> {
    /// Each with its place in `shares`. One that has begun goes back to the front.
    waiting: VecDeque<(usize, Job<T>)>,
    shares: Vec<f32>,
    results: Vec<T>,
}

impl<T: Send + 'static> Background<T> {
    pub fn one(job: impl FnMut() -> Step<T> + Send + 'static) -> Self {
        Self::many([job], NonZeroUsize::MIN)
    }

    pub fn in_parts<F: Future<Output = T> + Send + 'static>(job: impl FnOnce(Progress) -> F) -> Self {
        let progress = Progress::default();
        let mut rest = Box::pin(job(progress.clone()));
        Self::one(move || match at_once(poll_once(&mut rest)) {
            Some(result) => Step::Done(result),
            None => Step::Part(*lock(&progress.0)),
        })
    }

    /// At most `together` of the jobs are under way at a time.
    pub fn many(
        jobs: impl IntoIterator<Item = impl FnMut() -> Step<T> + Send + 'static>,
        together: NonZeroUsize,
    ) -> Self {
        let waiting: VecDeque<_> = jobs.into_iter().map(|job| Box::new(job) as Job<T>).enumerate().collect();
        let count = waiting.len();
        let queue = Arc::new(Mutex::new(Queue { waiting, shares: vec![0.0; count], results: Vec::new() }));
        let threads = if IN_BROWSER { 0 } else { together.get().min(count) };
        for _ in 0..threads {
            let queue = Arc::downgrade(&queue);
            std::thread::spawn(move || while take_a_step(&queue).is_some() {});
        }
        Self { queue, uncollected: count }
    }

    /// The results that have come since the last call. Call it once a frame.
    pub fn collect(&mut self) -> Vec<T> {
        if IN_BROWSER {
            let queue = Arc::downgrade(&self.queue);
            let began = Instant::now();
            while take_a_step(&queue).is_some() && began.elapsed() < SLICE {}
        }
        let results = std::mem::take(&mut lock(&self.queue).results);
        self.uncollected -= results.len();
        results
    }

    /// From 0 to 1, until every result has been collected.
    pub fn progress(&self) -> Option<f32> {
        let shares = &lock(&self.queue).shares;
        (self.uncollected > 0).then(|| shares.iter().sum::<f32>() / shares.len() as f32)
    }
}

/// A job's result, and the time that it took apart from its pauses.
pub async fn timed<T>(job: impl Future<Output = T>) -> (T, Duration) {
    let mut rest = std::pin::pin!(job);
    let mut spent = Duration::ZERO;
    loop {
        let began = Instant::now();
        let result = poll_once(&mut rest).await;
        spent += began.elapsed();
        match result {
            Some(result) => return (result, spent),
            None => pause().await,
        }
    }
}

/// `None` if no job is waiting, or nobody wants the result.
fn take_a_step<T>(queue: &Weak<Mutex<Queue<T>>>) -> Option<()> {
    let queue = queue.upgrade()?;
    let (place, mut job) = lock(&queue).waiting.pop_front()?;
    // Were it held during the step, threads could keep it alive for each other after a cancel.
    let queue = Arc::downgrade(&{ queue });
    let step = job();
    let queue = queue.upgrade()?;
    let mut queue = lock(&queue);
    queue.shares[place] = match step {
        Step::Part(share) => {
            queue.waiting.push_front((place, job));
            share
        }
        Step::Done(result) => {
            queue.results.push(result);
            1.0
        }
    };
    Some(())
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no job runs under the lock")
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const THREE: NonZeroUsize = NonZeroUsize::new(3).unwrap();

    #[test]
    fn every_job_is_done_once() {
        let job = |number| {
            let mut steps = 0..50;
            move || steps.next().map_or(Step::Done(number), |_| Step::Part(0.5))
        };
        let mut work = Background::many((0..9).map(job), THREE);
        let mut results = Vec::new();
        while work.progress().is_some() {
            results.extend(work.collect());
        }
        results.sort_unstable();
        assert!(results.into_iter().eq(0..9));
    }

    #[test]
    fn an_async_job_can_be_dropped_at_any_pause() {
        let (alive, signs) = mpsc::sync_channel(0);
        let work = Background::in_parts(async move |progress| {
            while alive.send(()).is_ok() {
                progress.reach(0.5).await;
            }
        });
        assert_eq!(signs.iter().take(2).count(), 2);
        assert_eq!(work.progress(), Some(0.5));
        drop(work);
        assert!(signs.iter().take(10_000).count() < 10_000);
    }

    #[test]
    fn dropping_it_ends_endless_jobs() {
        let (alive, signs) = mpsc::sync_channel(0);
        let job =
            |alive: mpsc::SyncSender<()>| move || alive.send(()).map_or(Step::Done(()), |()| Step::Part(0.0));
        let work = Background::many(std::iter::repeat_n(alive, 5).map(job), THREE);
        signs.recv().unwrap();
        drop(work);
        assert!(signs.iter().take(10_000).count() < 10_000);
    }
}
