//! The made-up viewers of a rehearsal.

use std::time::Duration;

use ecosphere_base::random::Dice;
use ecosphere_base::wording::Named;
use ecosphere_sim::Simulation;
use ecosphere_sim::minds::{Mind, Nudge};
use web_time::Instant;

use super::Betting;
use super::cast::animal_species;
use crate::chat::ChatCommand;

/// As many as most channels have.
const VIEWERS: u32 = 5;
/// Between two messages of the whole crowd.
const PACE: Duration = Duration::from_secs(3);

pub(super) struct Crowd {
    joined: u32,
    speaks_at: Instant,
}

/// What there is to take part in.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub can_vote: bool,
    pub can_bet: bool,
}

impl Crowd {
    pub fn new(now: Instant) -> Self {
        Self { joined: 0, speaks_at: now }
    }

    /// They join one by one, and then chat as the occasion asks.
    pub fn speak(
        &mut self,
        occasion: Occasion,
        simulation: &Simulation,
        dice: &mut Dice,
        now: Instant,
    ) -> Option<ChatCommand> {
        if now < self.speaks_at {
            return None;
        }
        self.speaks_at = now + PACE;
        let (number, message) = if self.joined < VIEWERS {
            self.joined += 1;
            let animals: Vec<_> = animal_species(simulation).collect();
            (self.joined, format!("!{}", dice.pick(&animals)?.1))
        } else {
            (1 + dice.below(VIEWERS), remark(occasion, dice))
        };
        let name = format!("Made-up {number}");
        ChatCommand::new(&format!("made-up:{number}"), &name, &message, now)
    }
}

fn remark(Occasion { can_vote, can_bet }: Occasion, dice: &mut Dice) -> String {
    match dice.below(100) {
        0..30 if can_vote => format!("!{}", 1 + dice.below(3)),
        30..50 if can_bet => {
            format!("!bet {} {}", Betting::LETTERS[dice.below(2) as usize], 10 * (1 + dice.below(20)))
        }
        50 => "!me".into(),
        51 => "!stats".into(),
        52 => "!points".into(),
        53..57 => format!("!{}", dice.pick(Nudge::ALL).unwrap_or(Nudge::Hide)),
        57..59 => format!("!mind {}", dice.pick(Mind::ALL).unwrap_or(Mind::Octile)),
        _ => "hello".into(),
    }
}
