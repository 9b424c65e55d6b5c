//! Points, bets and the question, to and from the autosave's records.

use ecosphere_sim::model::Species;
use web_time::Instant;

use super::conversion::{login, text};
use super::record;
use crate::settings::seconds;
use crate::show::Countdown;
use crate::show::bank::{Bank, Bet};
use crate::show::prediction::{Phase, Prediction};
use crate::show::question::Question;
use crate::show::status::whole_seconds;

/// `None` if it is over, and so has no bets, or is about a match, which a restart calls off.
pub(super) fn to_record(prediction: &Prediction, bank: &Bank, now: Instant) -> Option<record::Prediction> {
    let left = |until: Instant| whole_seconds(until.saturating_duration_since(now)) as u32;
    let phase = match prediction.phase {
        Phase::Open(Countdown { last_call, closes, .. }) => {
            record::Phase::Open { countdown: left(last_call), grace: left(closes) - left(last_call) }
        }
        Phase::Closed { baseline, due_tick, not_before } => {
            record::Phase::Closed { baseline, due_tick, wait: left(not_before) }
        }
        Phase::Over { .. } => return None,
    };
    let question = match &prediction.question {
        Question::Meals(pair) => record::Question::Meals(pair.map(|species| species.0)),
        Question::Race(pair) => record::Question::Race(pair.each_ref().map(text)),
        Question::Line(who, number) => record::Question::Line(text(who), *number),
        Question::Count(species) => record::Question::Count(species.0),
        Question::Fate(pair) => record::Question::Fate(pair.map(|species| species.0)),
        Question::Match(_) => return None,
    };
    let bets = [0, 1].map(|answer| {
        let on_it = bank.bets.iter().filter(|(_, bet)| bet.answer == answer);
        on_it.map(|(who, bet)| (text(who), bet.points)).collect()
    });
    Some(record::Prediction { question, phase, bets, span: prediction.span })
}

/// Puts its bets in the bank.
pub(super) fn from_record(record: record::Prediction, bank: &mut Bank, now: Instant) -> Prediction {
    let phase = match record.phase {
        record::Phase::Open { countdown, grace } => Phase::Open(Countdown::new(now, countdown, grace)),
        record::Phase::Closed { baseline, due_tick, wait } => {
            Phase::Closed { baseline, due_tick, not_before: now + seconds(wait) }
        }
    };
    let question = match record.question {
        record::Question::Meals(pair) => Question::Meals(pair.map(Species)),
        record::Question::Race(pair) => Question::Race(pair.map(login)),
        record::Question::Line(who, number) => Question::Line(login(who), number),
        record::Question::Count(species) => Question::Count(Species(species)),
        record::Question::Fate(pair) => Question::Fate(pair.map(Species)),
    };
    for (answer, bets) in record.bets.into_iter().enumerate() {
        for (who, points) in bets.into_iter().map(|(who, points)| (login(who), points)) {
            bank.bets.insert(who.clone(), Bet { answer, points: points.min(bank.spare(&who)) });
        }
    }
    Prediction { question, span: record.span, phase, figures: None }
}
