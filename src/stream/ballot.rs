//! Timed votes. They run on the wall clock, whatever the world is doing.

use std::collections::HashMap;
use std::time::Duration;

use web_time::Instant;

use super::{Login, Settings};
use crate::random::Dice;
use crate::simulation::Twist;

const OPTIONS: usize = 3;
const MOST_VOTERS: usize = 100_000;

pub(super) struct Ballot {
    /// When the last vote ended, or the show began.
    rested_since: Instant,
    pub open: Option<Poll>,
    last_wins: HashMap<Twist, Instant>,
    dice: Dice,
}

pub(super) struct Poll {
    pub options: Vec<Twist>,
    pub tally: [u32; OPTIONS],
    choices: HashMap<Login, usize>,
    pub opened: Instant,
    /// When the grace begins, and when it ends.
    pub last_call: Instant,
    pub closes: Instant,
}

/// How a vote ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    NoVotes,
    Won { twist: Twist, by_lot: bool },
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

impl Ballot {
    pub fn new(now: Instant, dice: Dice) -> Self {
        Self { rested_since: now, open: None, last_wins: HashMap::new(), dice }
    }

    /// A viewer's last vote is the one that counts.
    pub fn cast(&mut self, login: &Login, option: usize, at: Instant) {
        let counts =
            |poll: &&mut Poll| option < poll.options.len() && (poll.opened..poll.closes).contains(&at);
        if let Some(poll) = self.open.as_mut().filter(counts) {
            poll.withdraw(login);
            if poll.choices.len() < MOST_VOTERS {
                poll.choices.insert(login.clone(), option);
                poll.tally[option] += 1;
            }
        }
    }

    /// Opens a vote if one is due. `is_possible` says which events this world can have.
    pub fn open_if_due(&mut self, now: Instant, settings: &Settings, is_possible: impl Fn(Twist) -> bool) {
        if self.open.is_some() || now < self.next_vote(settings) {
            return;
        }
        let has_cooled = |twist| {
            self.last_wins.get(twist).is_none_or(|&won| now >= won + seconds(settings.event_cooldown))
        };
        let allowed = Twist::ALL.iter().filter(|twist| settings.events.contains(twist));
        let mut options: Vec<Twist> =
            allowed.filter(|&twist| has_cooled(twist) && is_possible(*twist)).copied().collect();
        self.dice.shuffle(&mut options);
        options.truncate(OPTIONS);
        self.rested_since = now;
        let last_call = now + seconds(settings.vote_length);
        let closes = last_call + seconds(settings.vote_grace);
        self.open = (!options.is_empty()).then(|| Poll {
            options,
            tally: [0; OPTIONS],
            choices: HashMap::new(),
            opened: now,
            last_call,
            closes,
        });
    }

    pub fn close_if_due(&mut self, now: Instant) -> Option<Outcome> {
        let Poll { options, tally, closes, .. } = self.open.take_if(|poll| now >= poll.closes)?;
        self.rested_since = closes;
        let most = tally.into_iter().fold(1, u32::max);
        let leaders: Vec<Twist> =
            options.into_iter().zip(tally).filter(|each| each.1 == most).map(|each| each.0).collect();
        let Some(twist) = self.dice.pick(&leaders) else { return Some(Outcome::NoVotes) };
        self.last_wins.insert(twist, closes);
        Some(Outcome::Won { twist, by_lot: leaders.len() > 1 })
    }

    pub fn next_vote(&self, settings: &Settings) -> Instant {
        self.rested_since + seconds(settings.vote_interval)
    }
}

impl Poll {
    pub fn withdraw(&mut self, login: &Login) {
        if let Some(option) = self.choices.remove(login) {
            self.tally[option] -= 1;
        }
    }
}
