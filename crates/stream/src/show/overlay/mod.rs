//! The files that OBS reads.

mod cards;

use std::path::Path;

use ecosphere_base::wording;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::Species;
use serde_json::{Map, Value, json};
use web_time::Instant;

use super::status::whole_seconds;
use super::writer::Batch;
use super::{Betting, Ending, Purse, ShowStatus, Stage, Standing, Vote};

const PAGE: &str = include_str!("overlay.html");

pub fn files(
    folder: &Path,
    status: &ShowStatus,
    purses: &[Purse],
    simulation: &Simulation,
    now: Instant,
) -> Batch {
    let counts = simulation
        .populations()
        .map(|(name, count)| format!("{} {}", wording::title(name), wording::count(count)));
    let leaders = (1..)
        .zip(&status.leaders)
        .map(|(rank, each)| format!("{rank}. {} {}", each.name, each.score.total()));
    let season = status.season_line(", ", simulation.scenario().about().ticks_per_second);
    let texts = [
        ("counts.txt", counts.collect()),
        ("leaderboard.txt", leaders.collect()),
        ("ticker.txt", status.ticker.iter().map(|line| line.text()).collect()),
        ("vote.txt", status.vote.as_ref().map(|vote| vote_lines(vote, now)).unwrap_or_default()),
        (
            "question.txt",
            status.question.as_ref().map(|question| question_lines(question, now)).unwrap_or_default(),
        ),
        ("season.txt", vec![season.clone()]),
        ("overlay.html", vec![PAGE.trim_end().into()]),
        // A page that is opened from a file may load a script beside it, but may not read JSON.
        ("overlay.js", vec![format!("show({});", cards::of(status, &season, now))]),
        ("state.json", vec![state(status, purses, simulation, now).to_string()]),
    ];
    texts.map(|(name, lines): (_, Vec<String>)| (folder.join(name), (lines.join("\n") + "\n").into())).into()
}

fn vote_lines(vote: &Vote, now: Instant) -> Vec<String> {
    let mut lines = vec![vote.heading(now)];
    for (number, (what, votes)) in (1..).zip(&vote.options) {
        lines.push(format!("!{number} {what}: {votes}"));
    }
    lines
}

fn question_lines(question: &Betting, now: Instant) -> Vec<String> {
    let mut lines = vec![question.heading(now), question.text.clone()];
    for (letter, (what, pool)) in Betting::LETTERS.iter().zip(&question.answers) {
        lines.push(format!("{letter}. {what}: {}", pool.points));
    }
    if let Some(footnote) = question.footnote() {
        lines.push(footnote);
    }
    lines
}

fn state(status: &ShowStatus, purses: &[Purse], simulation: &Simulation, now: Instant) -> Value {
    let name_of = |species: Species| &simulation.scenario().kinds()[species.index()].name;
    let populations: Map<_, _> =
        simulation.populations().map(|(name, count)| (name.into(), count.into())).collect();
    let named = status
        .named
        .iter()
        .map(|(id, each)| json!({ "name": each.name, "species": name_of(each.species), "id": id.0 }));
    let leaders = status.leaders.iter().map(|Standing { name, species, score, line }| {
        json!({
            "name": name, "species": species.map(name_of), "points": score.total(), "meals": score.meals,
            "escapes": score.escapes, "offspring": score.offspring, "deaths": score.deaths, "line": line,
        })
    });
    let vote = status.vote.as_ref().map(|vote| {
        let options = vote.options.iter().map(|(what, votes)| json!({ "event": what, "votes": votes }));
        let seconds_left = whole_seconds(vote.countdown.closes.saturating_duration_since(now));
        json!({ "seconds_left": seconds_left, "options": Value::from_iter(options) })
    });
    let points =
        purses.iter().map(|each| json!({ "name": each.name, "points": each.points, "staked": each.staked }));
    json!({
        "tick": simulation.tick(), "season": status.season, "seed": simulation.scenario().seed(),
        "populations": populations, "named": Value::from_iter(named), "waiting": status.waiting,
        "leaderboard": Value::from_iter(leaders), "vote": vote, "points": Value::from_iter(points),
        "question": status.question.as_ref().map(|question| question_state(question, now)),
        "rehearsal": status.is_rehearsal,
    })
}

fn question_state(question: &Betting, now: Instant) -> Value {
    let (stage, winner) = match question.stage {
        Stage::Open(_) => ("open", None),
        Stage::Closed(..) => ("closed", None),
        Stage::Over(Ending::Settled(right)) => ("settled", Some(right + 1)),
        Stage::Over(Ending::Void(_)) => ("void", None),
    };
    let options = question
        .answers
        .iter()
        .map(|(what, pool)| json!({ "answer": what, "points": pool.points, "bets": pool.bets }));
    json!({
        "text": question.text, "state": stage, "seconds_left": whole_seconds(question.time_left(now)),
        "options": Value::from_iter(options), "winner": winner,
    })
}
