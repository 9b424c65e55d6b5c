//! The ticker: news, let out at a pace that can be read.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use crate::chat::Login;

const LINES: usize = 4;
const PACE: Duration = Duration::from_millis(900);
/// After this long with nothing to tell, the world's own news will do.
const LULL: Duration = Duration::from_secs(7);
const NAMES_A_LINE: usize = 3;
/// Viewers with the same news share a line, so only a world of many species could reach this.
const MOST_WAITING: usize = 64;

/// Names are looked up when it is shown, so that one that is removed leaves the ticker too.
#[derive(Clone)]
pub(crate) struct News {
    pub who: Vec<Login>,
    /// How many more it happened to.
    pub others: u32,
    /// Reads well after one name or several. With no names it is a sentence.
    pub what: String,
}

#[derive(Default)]
pub(crate) struct Ticker {
    waiting: VecDeque<News>,
    /// The oldest first.
    pub shown: VecDeque<News>,
    last_shown: Option<Instant>,
}

impl Ticker {
    pub fn tell_of(&mut self, login: &Login, what: String) {
        match self.waiting.iter_mut().find(|news| news.what == what) {
            Some(news) if news.who.contains(login) => {}
            Some(news) if news.who.len() < NAMES_A_LINE => news.who.push(login.clone()),
            Some(news) => news.others += 1,
            None => self.waiting.push_back(News { who: vec![login.clone()], others: 0, what }),
        }
        self.waiting.truncate(MOST_WAITING);
    }

    /// News of the whole world goes first.
    pub fn announce(&mut self, what: String) {
        self.waiting.push_front(News { who: Vec::new(), others: 0, what });
        self.waiting.truncate(MOST_WAITING);
    }

    pub fn is_idle(&self, now: Instant) -> bool {
        self.waiting.is_empty() && self.last_shown.is_none_or(|last| now >= last + LULL)
    }

    pub fn advance(&mut self, now: Instant) {
        if self.last_shown.is_none_or(|last| now >= last + PACE)
            && let Some(news) = self.waiting.pop_front()
        {
            self.shown.push_back(news);
            self.shown.drain(..self.shown.len().saturating_sub(LINES));
            self.last_shown = Some(now);
        }
    }
}
