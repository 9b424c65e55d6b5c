//! Timed votes. They run on the wall clock, whatever the world is doing.

use std::collections::HashMap;
use std::time::Duration;

use ecosphere_base::random::Dice;
use ecosphere_sim::simulation::WorldEvent;
use web_time::Instant;

use crate::chat::Login;
use crate::settings::Settings;

const OPTIONS: usize = 3;
const MOST_VOTERS: usize = 100_000;

pub(crate) struct Ballot {
    /// When the last vote ended, or the show began.
    rested_since: Instant,
    pub open: Option<Poll>,
    last_wins: HashMap<WorldEvent, Instant>,
    dice: Dice,
}

pub(crate) struct Poll {
    pub options: Vec<WorldEvent>,
    pub tally: [u32; OPTIONS],
    choices: HashMap<Login, usize>,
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
    pub fn open_if_due(
        &mut self,
        now: Instant,
        settings: &Settings,
        is_possible: impl Fn(WorldEvent) -> bool,
    ) {
        if self.open.is_some() || now < self.next_vote(settings) {
            return;
        }
        let has_cooled = |event| {
            self.last_wins.get(event).is_none_or(|&won| now >= won + seconds(settings.event_cooldown))
        };
        let allowed = WorldEvent::ALL.iter().filter(|event| settings.events.contains(event));
        let mut options: Vec<WorldEvent> =
            allowed.filter(|&event| has_cooled(event) && is_possible(*event)).copied().collect();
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
        let leaders: Vec<WorldEvent> =
            options.into_iter().zip(tally).filter(|each| each.1 == most).map(|each| each.0).collect();
        let Some(event) = self.dice.pick(&leaders) else { return Some(Outcome::NoVotes) };
        self.last_wins.insert(event, closes);
        Some(Outcome::Won { event, by_lot: leaders.len() > 1 })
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
