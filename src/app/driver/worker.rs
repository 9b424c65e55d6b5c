//! Where the simulation runs: on a thread of its own or, in a browser, in a part of each frame.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SendError, Sender};
use std::thread;
use std::thread::JoinHandle;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use ecosphere_base::IN_BROWSER;

use ecosphere_sim::Game;
use web_time::Instant;

use super::frame::Frame;
use super::interrupter::Interrupter;
use super::order::{Order, Report};
use super::session::Session;

/// The part of a frame that a web page gives to ticks.
const SLICE: Duration = Duration::from_millis(12);

#[derive(Resource)]
pub(crate) struct Driver {
    /// A frame's orders go together, so that no tick comes between them.
    orders: Sender<Vec<Order>>,
    reports: SyncCell<Receiver<Report>>,
    worker: SyncCell<Worker>,
    interrupter: Interrupter,
}

enum Worker {
    /// Empty once it has ended.
    Thread(Option<JoinHandle<()>>),
    Inline(Box<Session>, Receiver<Vec<Order>>),
}

impl Driver {
    /// Returns the driver and its first frame.
    pub fn new(game: Game, name: String) -> (Self, Frame) {
        let (orders, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let mut session = Session::new(game, name, outbox);
        let frame = session.frame();
        let interrupter = session.interrupter.clone();
        let worker = if IN_BROWSER {
            Worker::Inline(session.into(), inbox)
        } else {
            let thread = thread::Builder::new().name("game".into()).spawn(move || _ = work(session, &inbox));
            Worker::Thread(Some(thread.expect("the system has a thread for the game")))
        };
        (Self { orders, reports: SyncCell::new(reports), worker: SyncCell::new(worker), interrupter }, frame)
    }

    pub fn send(&self, orders: Vec<Order>) {
        self.try_to_send(orders).expect("the game's thread is running");
    }

    fn try_to_send(&self, orders: Vec<Order>) -> Result<(), SendError<Vec<Order>>> {
        for order in &orders {
            self.interrupter.note_sent(order);
        }
        self.orders.send(orders)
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
            self.try_to_send(vec![Order::Quit]).ok();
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
        let mut orders = match inbox.recv_timeout(wait) {
            Ok(orders) => orders,
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => vec![Order::Quit],
        };
        orders.extend(waiting(inbox));
        carry_out(&mut session, orders)?;
        // Before a tick and after it, so that even a long one neither hides an answer nor is followed by a stale one.
        session.publish_if_wanted();
        session.tick_if_due(Instant::now());
        carry_out(&mut session, waiting(inbox))?;
        session.attend_to_show(Instant::now());
        session.attend_to_seats(Instant::now());
        session.publish_if_wanted();
    }
}

fn work_for_a_slice(session: &mut Session, inbox: &Receiver<Vec<Order>>) {
    // An order can take long too, as when a rewind loads its snapshot.
    let began = Instant::now();
    if carry_out(session, waiting(inbox)).is_continue() {
        while session.tick_if_due(Instant::now()) && began.elapsed() < SLICE {}
        session.publish_if_wanted();
    }
}

fn waiting(inbox: &Receiver<Vec<Order>>) -> Vec<Order> {
    inbox.try_iter().flatten().collect()
}

/// Breaks on the order to quit.
fn carry_out(session: &mut Session, orders: Vec<Order>) -> ControlFlow<()> {
    for order in orders {
        let is_the_last = matches!(order, Order::Quit);
        session.interrupter.note_received(&order);
        session.obey(order);
        if is_the_last {
            return ControlFlow::Break(());
        }
    }
    ControlFlow::Continue(())
}
