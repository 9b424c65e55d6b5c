//! What the camera is asked to go and see.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use web_time::Instant;

use super::Sight;
use super::cast::{Cast, Place};
use crate::chat::Login;

/// Between one visit and the next, so that most of the time is left for chases.
const SPACING: Duration = Duration::from_secs(25);
const MOST_WAITING: usize = 8;

#[derive(Default)]
pub(crate) struct Visits {
    waiting: VecDeque<Login>,
    /// When each viewer last asked and was heard, while their cooldown lasts.
    asked: HashMap<Login, Instant>,
    last_began: Option<Instant>,
    /// The latest, with a number that goes up for each.
    pub sight: Option<(u64, Sight)>,
}

impl Visits {
    /// Puts the viewer in the line. The error follows their name.
    pub fn ask(&mut self, login: &Login, now: Instant, cooldown: Duration) -> Result<(), &'static str> {
        self.asked.retain(|_, &mut at| now < at + cooldown);
        if self.waiting.contains(login) || self.asked.contains_key(login) {
            return Err("asked for the camera too lately");
        }
        if self.waiting.len() >= MOST_WAITING {
            return Err("must wait: the camera's queue is full");
        }
        self.asked.insert(login.clone(), now);
        self.waiting.push_back(login.clone());
        Ok(())
    }

    pub fn advance(&mut self, now: Instant, cast: &Cast) {
        if self.last_began.is_none_or(|last| now >= last + SPACING)
            && let Some(login) = self.waiting.pop_front()
            && let Some(Place::On(id)) = cast.viewers.get(&login).map(|viewer| viewer.place)
        {
            self.show(Sight::Animal(id), now);
        }
    }

    pub fn show(&mut self, sight: Sight, now: Instant) {
        self.sight = Some((self.sight.map_or(0, |(number, _)| number + 1), sight));
        self.last_began = Some(now);
    }
}
