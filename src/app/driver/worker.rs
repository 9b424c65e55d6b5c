//! Where the simulation runs: on a thread of its own or, in a browser, in a part of each frame.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::thread::JoinHandle;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use ecosphere_base::IN_BROWSER;
use ecosphere_base::deadline::Deadline;
use ecosphere_sim::Simulation;
use web_time::Instant;

use super::frame::Frame;
use super::order::{Order, Report};
use super::session::Session;

/// The part of a frame that a web page gives to ticks.
const SLICE: Duration = Duration::from_millis(12);
/// How long the end of a run waits for the tick that is under way.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Resource)]
pub(crate) struct Driver {
    /// A frame's orders go together, so that no tick comes between them.
    orders: Sender<Vec<Order>>,
    reports: SyncCell<Receiver<Report>>,
    worker: SyncCell<Worker>,
    deadline: Deadline,
}

enum Worker {
    /// Empty once it has ended.
    Thread(Option<JoinHandle<()>>),
    Inline(Box<Session>, Receiver<Vec<Order>>),
}

impl Driver {
    /// Returns the driver and its first frame.
    pub fn new(simulation: Simulation, name: String) -> (Self, Frame) {
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let mut session = Session::new(simulation, name, outbox);
        let (frame, deadline) = (session.frame(), session.deadline.clone());
        let worker = if IN_BROWSER {
            Worker::Inline(session.into(), inbox)
        } else {
            let thread =
                thread::Builder::new().name("simulation".into()).spawn(move || _ = work(session, &inbox));
            Worker::Thread(Some(thread.expect("the system has a thread for the simulation")))
        };
        (Self { orders, reports: SyncCell::new(reports), worker: SyncCell::new(worker), deadline }, frame)
    }

    pub fn send(&self, orders: Vec<Order>) {
        if orders.iter().any(Order::ends_the_run) {
            self.deadline.set_in(GRACE);
        }
        self.orders.send(orders).expect("the simulation's thread is running");
    }

    /// Call it once a frame.
    pub(super) fn reports(&mut self) -> Vec<Report> {
        if let Worker::Inline(session, inbox) = self.worker.get() {
            work_for_a_slice(session, inbox);
        }
        self.reports.get().try_iter().collect()
    }

    /// Waits until every order so far has been carried out, and ends the thread. Returns its last reports.
    pub fn finish(&mut self) -> Vec<Report> {
        if let Worker::Thread(thread) = self.worker.get()
            && let Some(thread) = thread.take()
        {
            self.deadline.set_in(GRACE);
            self.orders.send(vec![Order::Quit]).ok();
            thread.join().ok();
        }
        self.reports.get().try_iter().collect()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.finish();
    }
}

fn work(mut session: Session, inbox: &Receiver<Vec<Order>>) -> ControlFlow<()> {
    loop {
        let wait =
            session.wakes_at().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let first = match inbox.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => Some(vec![Order::Quit]),
            received => received.ok(),
        };
        carry_out(&mut session, first.into_iter().chain(inbox.try_iter()))?;
        // Before a tick and after it, so that even a long one neither hides an answer nor is followed by a stale one.
        session.publish_if_wanted();
        session.tick_if_due(Instant::now());
        carry_out(&mut session, inbox.try_iter())?;
        session.attend_to_show(Instant::now());
        session.publish_if_wanted();
    }
}

fn work_for_a_slice(session: &mut Session, inbox: &Receiver<Vec<Order>>) {
    if carry_out(session, inbox.try_iter()).is_continue() {
        let began = Instant::now();
        while session.tick_if_due(Instant::now()) && began.elapsed() < SLICE {}
        session.publish_if_wanted();
    }
}

/// Breaks on the order to quit.
fn carry_out(session: &mut Session, orders: impl Iterator<Item = Vec<Order>>) -> ControlFlow<()> {
    let mut orders = orders.flatten().collect::<Vec<_>>().into_iter();
    while let Some(order) = orders.next() {
        if order.ends_the_run() {
            session.deadline.lift();
        }
        match order {
            Order::Quit => {
                session.obey(Order::Quit);
                return ControlFlow::Break(());
            }
            // A drag along the timeline asks for ticks faster than snapshots can be opened.
            Order::Seek(_) if orders.as_slice().iter().any(|later| matches!(later, Order::Seek(_))) => {}
            order => session.obey(order),
        }
    }
    ControlFlow::Continue(())
}
