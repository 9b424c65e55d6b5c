//! A move along the timeline, made a tick at a time so that it can be shown and called off.

use std::time::Duration;

use web_time::Instant;

use super::order::Order;
use super::timeline::Replay;

/// A drag asks for ticks faster than they can be replayed. A move that is this old gives way to a newer one.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct Seeking {
    pub replay: Replay,
    began: Instant,
    /// Orders that are meant for the world as it will then be.
    pub waiting: Vec<Order>,
}

/// How far it has got, as the window sees it.
#[derive(Clone, Copy)]
pub(crate) struct Rewind {
    pub goal: u64,
    /// From 0 to 1, once it has taken long enough to be worth showing.
    pub progress: Option<f32>,
}

impl Seeking {
    pub fn new(replay: Replay) -> Self {
        Self { replay, began: Instant::now(), waiting: Vec::new() }
    }

    pub fn put_off(&mut self, order: Order) {
        if matches!((&order, self.waiting.last()), (Order::Seek(_), Some(Order::Seek(_)))) {
            self.waiting.pop();
        }
        self.waiting.push(order);
    }

    pub fn is_overtaken(&self) -> bool {
        matches!(self.waiting.first(), Some(Order::Seek(_))) && self.began.elapsed() > PATIENCE
    }

    pub fn rewind(&self) -> Rewind {
        let latest = self
            .waiting
            .iter()
            .rev()
            .find_map(|order| if let &Order::Seek(tick) = order { Some(tick) } else { None });
        let progress = (self.began.elapsed() > PATIENCE).then(|| self.replay.progress());
        Rewind { goal: latest.unwrap_or(self.replay.goal()), progress }
    }
}
