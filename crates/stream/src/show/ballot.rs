//! Timed votes. They run on the wall clock, whatever the world's speed.

use std::collections::HashMap;

use ecosphere_base::random::Dice;
use ecosphere_base::wording::Named;
use ecosphere_sim::simulation::WorldEvent;
use web_time::Instant;

use super::poll::{NOT_OPEN, OPTIONS, Poll};
use super::status::clock;
use crate::chat::Login;
use crate::settings::{Settings, seconds};

pub(crate) struct Ballot {
    /// When the last vote ended, or the show began.
    rested_since: Instant,
    pub open: Option<Poll<WorldEvent>>,
    /// A vote that waits out the podium, and since when.
    held: Option<(Poll<WorldEvent>, Instant)>,
    last_wins: HashMap<WorldEvent, Instant>,
}

/// The time in which a vote or a bet counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Countdown {
    pub opened: Instant,
    /// When the grace begins, and when it ends.
    pub last_call: Instant,
    pub closes: Instant,
}

/// How a vote ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    NoVotes,
    Won { event: WorldEvent, by_lot: bool },
}

impl Ballot {
    pub fn new(now: Instant) -> Self {
        Self { rested_since: now, open: None, held: None, last_wins: HashMap::new() }
    }

    /// The error follows the viewer's name.
    pub fn cast(&mut self, login: &Login, option: usize, at: Instant) -> Result<(), &'static str> {
        self.open.as_mut().ok_or(NOT_OPEN)?.cast(login, option, at)
    }

    pub fn cast_for(&mut self, login: &Login, event: WorldEvent, at: Instant) -> Result<(), &'static str> {
        let option = self.open.as_ref().and_then(|poll| poll.options.iter().position(|&each| each == event));
        self.cast(login, option.unwrap_or(OPTIONS), at)
    }

    pub fn withdraw(&mut self, login: &Login) {
        if let Some(poll) = self.open.as_mut().or(self.held.as_mut().map(|(poll, _)| poll)) {
            poll.withdraw(login);
        }
    }

    /// Takes an open vote off the screen, and stops its clock.
    pub fn hold(&mut self, now: Instant) {
        if let Some(poll) = self.open.take() {
            self.held = Some((poll, now));
        }
    }

    /// Brings back a vote that was held, with the votes and the time that it had.
    pub fn resume(&mut self, now: Instant) {
        if let Some((mut poll, since)) = self.held.take() {
            let Countdown { opened, last_call, closes } = &mut poll.countdown;
            for moment in [opened, last_call, closes] {
                *moment += now - since;
            }
            self.open = Some(poll);
        }
    }

    /// Opens a vote, unless one is open or there is nothing to offer.
    pub fn open(
        &mut self,
        now: Instant,
        settings: &Settings,
        dice: &mut Dice,
        is_possible: impl Fn(WorldEvent) -> bool,
    ) {
        if self.open.is_some() {
            return;
        }
        let has_cooled = |event| {
            self.last_wins.get(event).is_none_or(|&won| now >= won + seconds(settings.event_cooldown))
        };
        let allowed = WorldEvent::ALL.iter().filter(|event| settings.events.contains(event));
        let mut options: Vec<WorldEvent> =
            allowed.filter(|&event| has_cooled(event) && is_possible(*event)).copied().collect();
        dice.shuffle(&mut options);
        self.rested_since = now;
        let countdown = Countdown::new(now, settings.vote_length, settings.vote_grace);
        self.open = Poll::new(options, countdown);
    }

    pub fn close_if_due(&mut self, now: Instant, dice: &mut Dice) -> Option<Outcome> {
        let poll = self.open.take_if(|poll| now >= poll.countdown.closes)?;
        self.rested_since = poll.countdown.closes;
        let Some((event, by_lot)) = poll.decide(dice) else { return Some(Outcome::NoVotes) };
        self.last_wins.insert(event, poll.countdown.closes);
        Some(Outcome::Won { event, by_lot })
    }

    pub fn next_vote(&self, settings: &Settings) -> Instant {
        self.rested_since + seconds(settings.vote_interval)
    }
}

impl Countdown {
    /// `length` and `grace` are seconds.
    pub(super) fn new(opened: Instant, length: u32, grace: u32) -> Self {
        let last_call = opened + seconds(length);
        Self { opened, last_call, closes: last_call + seconds(grace) }
    }

    pub(super) fn covers(self, at: Instant) -> bool {
        (self.opened..self.closes).contains(&at)
    }

    /// The first of the `words` and the time until the grace, and then the second and the time left of that.
    pub(super) fn heading(self, words: [&str; 2], now: Instant) -> String {
        let (words, end) =
            if now < self.last_call { (words[0], self.last_call) } else { (words[1], self.closes) };
        format!("{words}  {}", clock(end.saturating_duration_since(now)))
    }
}
