//! Best scores and medals, and the order of the challenges.

use bevy::prelude::*;
use ecosphere_base::wording;
use ecosphere_sim::Scenario;
use ecosphere_sim::game::campaign::{LANDS, LIVES, Medal, Stage};
use ecosphere_sim::scenario::daily_name;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::app::common::preferences::Preferences;
use crate::app::driver::{Advanced, Frame, Order};
use crate::link::Link;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_the_best);
}

fn keep_the_best(
    frame: Res<Frame>,
    mut advanced: MessageReader<Advanced>,
    mut preferences: ResMut<Preferences>,
) {
    if let Some(score) = frame.challenge.score.filter(|_| !frame.challenge.is_a_replay)
        && advanced.read().count() > 0
    {
        preferences.note_score(&frame.source.name, score);
    }
}

/// Such as `Your score: 12.50 s. That is your best.` An attempt with no score is told only the best.
pub(crate) fn tell_score(frame: &Frame, preferences: &Preferences) -> Option<String> {
    let Some(score) = frame.challenge.score else { return tell_best(frame, preferences) };
    let words = in_words(score.number(), &frame.scenario)?;
    if frame.challenge.is_a_replay {
        return Some(format!("The replay's score: {words}."));
    }
    let is_the_best = preferences.best_scores.get(&frame.source.name) == Some(&score.number());
    let against = if is_the_best { "That is your best.".into() } else { tell_best(frame, preferences)? };
    Some(format!("Your score: {words}. {against}"))
}

/// Such as `Your best is 12.50 s.`
pub(crate) fn tell_best(frame: &Frame, preferences: &Preferences) -> Option<String> {
    let &best = preferences.best_scores.get(&frame.source.name)?;
    Some(format!("Your best is {}.", in_words(best, &frame.scenario)?))
}

/// A score at this challenge, with its unit.
pub(crate) fn in_words(score: u64, scenario: &Scenario) -> Option<String> {
    let challenge = scenario.challenge()?;
    let rate = scenario.about().ticks_per_second;
    Some(if challenge.line {
        wording::clock(score, rate)
    } else if challenge.meals.is_some() {
        format!("{:.2} s", score as f64 / rate)
    } else if challenge.steer.is_some() {
        format!("{} grazed or caught on the way", wording::count(score))
    } else if let Some(kind) =
        scenario.kinds().iter().find(|kind| challenge.judged.as_ref() == Some(&kind.name))
    {
        format!("{} {}", wording::count(score), kind.many())
    } else {
        format!("{} of the scarcest alive", wording::count(score))
    })
}

/// That of the run on show.
pub(crate) fn medal(frame: &Frame) -> Option<Medal> {
    Stage::named(&frame.source.name)?.medal_for(frame.challenge.score?.number())
}

pub(crate) fn best_medal(stage: &Stage, preferences: &Preferences) -> Option<Medal> {
    stage.medal_for(*preferences.best_scores.get(stage.name)?)
}

/// A land opens when the one before it has been won. One that has been won is open in any case.
pub(crate) fn is_open(stage: &Stage, preferences: &Preferences) -> bool {
    let before = LANDS.windows(2).find(|pair| pair[1].name == stage.name);
    before.is_none_or(|pair| pair.iter().any(|stage| preferences.best_scores.contains_key(stage.name)))
}

/// The one after this, if it is open.
pub(crate) fn next_after(name: &str, preferences: &Preferences) -> Option<&'static str> {
    let next = LIVES.windows(2).chain(LANDS.windows(2)).find(|pair| pair[0].name == name)?;
    Some(next[1].name).filter(|_| is_open(&next[1], preferences))
}

pub(crate) fn todays_land() -> String {
    daily_name(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
}

/// Of a built-in world or a day's land.
pub(crate) fn open(name: &str) -> Option<Order> {
    Some(Order::Open { name: name.into(), scenario: Scenario::load(name).ok()? })
}

/// The link that plays a keeper's finished run again.
pub(crate) fn result(frame: &Frame) -> Option<Link> {
    let has_powers = frame.scenario.challenge()?.budget > 0;
    let scenario = || frame.scenario.replaying(&frame.challenge.deeds);
    (has_powers && frame.challenge.verdict.is_some())
        .then(|| Link::World { name: frame.source.name.clone(), scenario: scenario() })
}

/// As CSV. It has only the game's own challenges, so no name in it is a user's.
pub(crate) fn export(preferences: &Preferences) -> String {
    let row = |(name, best): (&String, &u64)| {
        let medal = Stage::named(name)?.medal_for(*best).map(|medal| medal.to_string());
        Some(format!("{name},{best},{}\n", medal.unwrap_or_default()))
    };
    "challenge,best,medal\n".to_owned() + &preferences.best_scores.iter().filter_map(row).collect::<String>()
}
