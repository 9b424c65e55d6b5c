//! A question's course: bets are taken on the wall clock, and then the world has its say.

use std::time::Duration;

use ecosphere_base::wording;
use ecosphere_sim::{Scenario, Simulation};
use web_time::Instant;

use super::ballot::Countdown;
use super::bank::{Bank, Pool};
use super::cast::Cast;
use super::question::{Figures, Question};
use super::ticker::Ticker;
use crate::settings::{Settings, seconds};

/// From the close to any outcome, since some viewers see the screen later than others.
const LEAST_WAIT: Duration = Duration::from_secs(60);
const RESULT_SHOWN: Duration = Duration::from_secs(12);
/// So many winners are told what they won.
const WINNERS_TOLD: usize = 3;

/// How many seconds a question's two parts take.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// For bets, before the grace.
    betting: u32,
    /// From the close of bets to the outcome, at normal speed.
    span: u32,
}

impl Timing {
    pub const USUAL: Self = Self { betting: 40, span: 80 };
    pub const FATE: Self = Self { betting: 40, span: 300 };
    pub const MATCH: Self = Self { betting: 30, span: LEAST_WAIT.as_secs() as u32 };
    const SHORTEST: Self = Self { betting: 20, span: LEAST_WAIT.as_secs() as u32 };

    /// The longest that ends before the season does, if any does. `None` for `left` is a season with no end.
    pub fn fitting(left: Option<Duration>, settings: &Settings) -> Option<Self> {
        let Some(left) = left else { return Some(Self::USUAL) };
        // A second is left over, so that the season's end never comes first.
        let room = (left.as_secs() as u32).checked_sub(settings.vote_grace + 1)?;
        let betting = room.checked_sub(Self::SHORTEST.span)?.min(Self::USUAL.betting);
        let span = ((room - betting) / 10 * 10).min(Self::USUAL.span);
        (betting >= Self::SHORTEST.betting).then_some(Self { betting, span })
    }

    /// Whether it ends before a season does that has this time `left`.
    pub fn fits(self, left: Option<Duration>, settings: &Settings) -> bool {
        left.is_none_or(|left| left > seconds(self.betting + settings.vote_grace + self.span))
    }

    pub fn countdown(self, settings: &Settings, now: Instant) -> Countdown {
        Countdown::new(now, self.betting, settings.vote_grace)
    }

    /// The seconds that a season needs for one question, which is asked after its first tick.
    pub fn shortest_season(settings: &Settings) -> u32 {
        Self::SHORTEST.betting + settings.vote_grace + Self::SHORTEST.span + 2
    }
}

pub(crate) struct Prediction {
    pub question: Question,
    /// Seconds from the close of bets to the outcome, at normal speed.
    pub(super) span: u32,
    pub(super) phase: Phase,
    /// As last read, once bets have closed.
    pub(super) figures: Option<Figures>,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Open(Countdown),
    /// It is settled when both the tick and the time have come, whatever the world's speed.
    Closed {
        baseline: Figures,
        due_tick: u64,
        not_before: Instant,
    },
    Over {
        ending: Ending,
        pools: [Pool; 2],
        shown_until: Instant,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// This answer, 0 or 1, was right.
    Settled(usize),
    /// For this reason.
    Void(&'static str),
}

impl Ending {
    pub(super) fn of([first, second]: Figures) -> Self {
        if first == second { Self::Void("it is a tie") } else { Self::Settled(usize::from(second > first)) }
    }
}

impl Prediction {
    pub(super) fn ask(question: Question, timing: Timing, settings: &Settings, now: Instant) -> Self {
        let phase = Phase::Open(timing.countdown(settings, now));
        Self { question, span: timing.span, phase, figures: None }
    }

    /// The question and its answers.
    pub(super) fn words(&self, cast: &Cast, scenario: &Scenario) -> (String, [String; 2]) {
        let span = match self.span {
            120.. => format!("{} minutes", self.span / 60),
            seconds => format!("{seconds} seconds"),
        };
        self.question.words(&span, cast, scenario)
    }

    pub(super) fn takes_bets(&self, at: Instant) -> bool {
        matches!(self.phase, Phase::Open(countdown) if countdown.covers(at))
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub(super) fn is_shown(&self, now: Instant) -> bool {
        !matches!(self.phase, Phase::Over { shown_until, .. } if now >= shown_until)
    }

    /// Returns whether it has closed or ended.
    pub(super) fn advance(
        &mut self,
        cast: &Cast,
        simulation: &Simulation,
        bank: &mut Bank,
        ticker: &mut Ticker,
        now: Instant,
    ) -> bool {
        let (baseline, may_end, is_due) = match self.phase {
            _ if matches!(self.question, Question::Match(_)) => return false,
            Phase::Open(_) => ([0; 2], false, false),
            Phase::Closed { baseline, due_tick, not_before } => {
                (baseline, now >= not_before, now >= not_before && simulation.tick() >= due_tick)
            }
            Phase::Over { .. } => return false,
        };
        let Some(figures) = self.question.figures(baseline, cast, simulation) else {
            return self.end(Ending::Void("a viewer in it has left"), bank, ticker, now);
        };
        self.figures = matches!(self.phase, Phase::Closed { .. }).then_some(figures);
        let ending = match (self.question.is_decided(figures), self.phase) {
            (true, _) if !may_end => Ending::Void("it was decided too soon"),
            (false, Phase::Open(countdown)) if now >= countdown.closes => {
                return self.close(figures, simulation, bank, now);
            }
            (false, _) if !is_due => return false,
            _ => Ending::of(figures),
        };
        self.end(ending, bank, ticker, now)
    }

    /// Shows a match's score, and closes its bets if they were open. Returns whether it is too soon for an outcome.
    pub(super) fn follow_match(&mut self, score: Figures, now: Instant) -> bool {
        if let Phase::Open(_) = self.phase {
            self.phase = Phase::Closed { baseline: [0; 2], due_tick: 0, not_before: now + LEAST_WAIT };
        }
        self.figures = Some(score);
        matches!(self.phase, Phase::Closed { not_before, .. } if now < not_before)
    }

    /// Returns whether it was not yet over.
    pub(super) fn end(&mut self, ending: Ending, bank: &mut Bank, ticker: &mut Ticker, now: Instant) -> bool {
        if self.is_over() {
            return false;
        }
        self.phase = Phase::Over { ending, pools: bank.pools(), shown_until: now + RESULT_SHOWN };
        match ending {
            Ending::Void(_) => bank.cancel_bets(),
            Ending::Settled(right) => {
                for (login, gain) in bank.settle(right).into_iter().take(WINNERS_TOLD) {
                    ticker.answer(&login, format!("won {} on the question", points(gain)));
                }
            }
        }
        true
    }

    /// With no bets it makes way for another at once.
    fn close(&mut self, baseline: Figures, simulation: &Simulation, bank: &Bank, now: Instant) -> bool {
        let due_tick = simulation.tick()
            + (f64::from(self.span) * simulation.scenario().about().ticks_per_second) as u64;
        self.phase = match bank.bets.is_empty() {
            true => Phase::Over { ending: Ending::Void("nobody bet"), pools: bank.pools(), shown_until: now },
            false => Phase::Closed { baseline, due_tick, not_before: now + LEAST_WAIT },
        };
        true
    }
}

/// Such as `1,200 points`.
pub(super) fn points(count: u64) -> String {
    format!("{} point{}", wording::count(count), if count == 1 { "" } else { "s" })
}
