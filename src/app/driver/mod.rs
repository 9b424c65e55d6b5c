//! Runs the simulation on a thread of its own or, in a browser, in a part of each frame.
//!
//! The window sends [`Order`]s, which are carried out between ticks, and reads [`Frame`]s. So a slow
//! tick never freezes the window, a hidden window never stops the world, and watching never changes
//! a run.

mod frame;
mod history;
mod order;
mod pace;
mod run;
mod session;
#[cfg(test)]
mod tests;
mod timeline;

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use web_time::Instant;

pub(super) use self::frame::{Frame, Source, Spark};
pub(super) use self::history::History;
pub(super) use self::order::{Order, Report};
pub(super) use self::pace::Speed;
use self::session::Session;
pub(super) use self::timeline::MEMORY_BUDGET;
use crate::{IN_BROWSER, Simulation};

/// The part of a frame that a web page gives to ticks.
const SLICE: Duration = Duration::from_millis(12);

pub(super) struct Driver {
    orders: Sender<Order>,
    reports: Receiver<Report>,
    worker: Worker,
}

enum Worker {
    /// Empty once it has ended.
    Thread(Option<JoinHandle<()>>),
    Inline(Box<Session>, Receiver<Order>),
}

impl Driver {
    /// Returns the driver and its first frame.
    pub fn new(simulation: Simulation, name: String) -> (Self, Frame) {
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let mut session = Session::new(simulation, name, outbox);
        let frame = session.frame();
        let worker = if IN_BROWSER {
            Worker::Inline(session.into(), inbox)
        } else {
            let thread =
                thread::Builder::new().name("simulation".into()).spawn(move || work(session, &inbox));
            Worker::Thread(Some(thread.expect("the system has a thread for the simulation")))
        };
        (Self { orders, reports, worker }, frame)
    }

    pub fn send(&self, order: Order) {
        self.orders.send(order).expect("the simulation's thread is running");
    }

    /// Call it once a frame.
    pub fn reports(&mut self) -> Vec<Report> {
        if let Worker::Inline(session, inbox) = &mut self.worker {
            work_for_a_slice(session, inbox);
        }
        self.reports.try_iter().collect()
    }

    /// Waits until every order so far has been carried out, and ends the thread.
    pub fn finish(&mut self) {
        if let Worker::Thread(thread) = &mut self.worker
            && let Some(thread) = thread.take()
        {
            self.orders.send(Order::Quit).ok();
            thread.join().ok();
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.finish();
    }
}

fn work(mut session: Session, inbox: &Receiver<Order>) {
    loop {
        let wait =
            session.wakes_at().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let first = match inbox.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => Some(Order::Quit),
            received => received.ok(),
        };
        if carry_out(&mut session, first.into_iter().chain(inbox.try_iter()).collect()).is_break() {
            return;
        }
        session.tick_if_due(Instant::now());
        session.attend_to_show(Instant::now());
        session.publish_if_wanted();
    }
}

fn work_for_a_slice(session: &mut Session, inbox: &Receiver<Order>) {
    if carry_out(session, inbox.try_iter().collect()).is_continue() {
        let began = Instant::now();
        while session.tick_if_due(Instant::now()) && began.elapsed() < SLICE {}
        session.publish_if_wanted();
    }
}

/// Breaks on the order to quit.
fn carry_out(session: &mut Session, orders: Vec<Order>) -> ControlFlow<()> {
    let mut orders = orders.into_iter();
    while let Some(order) = orders.next() {
        match order {
            Order::Quit => {
                session.obey(Order::Quit);
                return ControlFlow::Break(());
            }
            // A drag along the timeline asks for ticks faster than they can be replayed.
            Order::Seek(_) if orders.as_slice().iter().any(|later| matches!(later, Order::Seek(_))) => {}
            order => session.obey(order),
        }
    }
    ControlFlow::Continue(())
}
