//! One vote among a few options.

use std::collections::HashMap;

use ecosphere_base::random::Dice;
use web_time::Instant;

use super::Countdown;
use crate::chat::Login;

pub(super) const OPTIONS: usize = 3;
const MOST_VOTERS: usize = 100_000;
pub(super) const NOT_OPEN: &str = "must wait for the next vote";

pub(crate) struct Poll<T> {
    pub options: Vec<T>,
    pub tally: [u32; OPTIONS],
    choices: HashMap<Login, usize>,
    pub countdown: Countdown,
}

impl<T: Copy> Poll<T> {
    /// Of the first few `options`. `None` if there are none.
    pub fn new(mut options: Vec<T>, countdown: Countdown) -> Option<Self> {
        options.truncate(OPTIONS);
        (!options.is_empty()).then(|| Self {
            options,
            tally: [0; OPTIONS],
            choices: HashMap::new(),
            countdown,
        })
    }

    /// A viewer's last vote is the one that counts. The error follows the viewer's name.
    pub fn cast(&mut self, login: &Login, option: usize, at: Instant) -> Result<(), &'static str> {
        if !self.countdown.covers(at) {
            return Err(NOT_OPEN);
        }
        if option >= self.options.len() {
            return Err("must pick from the vote on the screen");
        }
        self.withdraw(login);
        if self.choices.len() < MOST_VOTERS {
            self.choices.insert(login.clone(), option);
            self.tally[option] += 1;
        }
        Ok(())
    }

    pub fn withdraw(&mut self, login: &Login) {
        if let Some(option) = self.choices.remove(login) {
            self.tally[option] -= 1;
        }
    }

    /// The winner, and whether it won a tie by lot. `None` if nobody voted.
    pub fn decide(&self, dice: &mut Dice) -> Option<(T, bool)> {
        let most = self.tally.into_iter().fold(1, u32::max);
        let with_votes = self.options.iter().zip(self.tally);
        let leaders: Vec<T> =
            with_votes.filter(|&(_, votes)| votes == most).map(|(&option, _)| option).collect();
        Some((dice.pick(&leaders)?, leaders.len() > 1))
    }
}
