//! Sharing long jobs among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// As many as were asked for, but no more than one a core.
pub fn threads(asked: Option<NonZeroUsize>) -> NonZeroUsize {
    asked.map_or(cores(), |asked| asked.min(cores()))
}

/// Does the jobs numbered below `count`, each thread taking the next when it is free. After an error
/// no more are begun, and the error of the lowest number is returned.
pub(crate) fn do_all<E: Send>(
    count: usize,
    threads: NonZeroUsize,
    job: impl Fn(usize) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let work_through = || {
        let mut numbers =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&n| n < count);
        let failure = numbers.find_map(|number| Some((number, job(number).err()?)));
        next.store(count, Ordering::Relaxed);
        failure
    };
    let first_failure = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.get().min(count)).map(|_| scope.spawn(work_through)).collect();
        let own = work_through();
        let theirs = helpers.into_iter().filter_map(|helper| helper.join().expect("no job panics"));
        theirs.chain(own).min_by_key(|&(number, _)| number)
    });
    first_failure.map_or(Ok(()), |(_, error)| Err(error))
}
