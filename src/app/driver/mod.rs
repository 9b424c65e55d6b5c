//! Runs the simulation on a thread of its own.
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

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub(super) use self::frame::{Frame, Source, Spark};
pub(super) use self::history::History;
pub(super) use self::order::{Order, Report};
pub(super) use self::pace::Speed;
use self::session::Session;
pub(super) use self::timeline::MEMORY_BUDGET;
use crate::Simulation;

pub(super) struct Driver {
    orders: Sender<Order>,
    reports: Receiver<Report>,
    worker: Option<JoinHandle<()>>,
}

impl Driver {
    /// Returns the driver and its first frame.
    pub fn new(simulation: Simulation, name: String) -> (Self, Frame) {
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let mut session = Session::new(simulation, name, outbox);
        let frame = session.frame();
        let worker = thread::Builder::new().name("simulation".into()).spawn(move || work(session, &inbox));
        (
            Self {
                orders,
                reports,
                worker: Some(worker.expect("the system has a thread for the simulation")),
            },
            frame,
        )
    }

    pub fn send(&self, order: Order) {
        self.orders.send(order).expect("the simulation's thread is running");
    }

    pub fn reports(&self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }

    /// Waits until every order so far has been carried out, and ends the thread.
    pub fn finish(&mut self) {
        if let Some(worker) = self.worker.take() {
            self.orders.send(Order::Quit).ok();
            worker.join().ok();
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
        let mut orders = first.into_iter().chain(inbox.try_iter()).collect::<Vec<_>>().into_iter();
        while let Some(order) = orders.next() {
            match order {
                Order::Quit => return session.obey(Order::Quit),
                // A drag along the timeline asks for ticks faster than they can be replayed.
                Order::Seek(_) if orders.as_slice().iter().any(|later| matches!(later, Order::Seek(_))) => {}
                order => session.obey(order),
            }
        }
        session.tick_if_due(Instant::now());
        session.attend_to_show(Instant::now());
        session.publish_if_wanted();
    }
}
