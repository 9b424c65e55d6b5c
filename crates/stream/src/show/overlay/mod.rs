//! The files that OBS reads.

use std::path::Path;

use ecosphere_base::wording;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::Species;
use serde_json::{Map, Value, json};
use web_time::Instant;

use super::status::whole_seconds;
use super::writer::Batch;
use super::{Betting, Ending, Purse, ShowStatus, Stage, Standing};

const PAGE: &str = include_str!("overlay.html");

pub fn files(
    folder: &Path,
    (status, purses): (&ShowStatus, &[Purse]),
    simulation: &Simulation,
    now: Instant,
) -> Batch {
    let counts = simulation
        .populations()
        .map(|(name, count)| format!("{} {}", wording::title(name), wording::count(count)));
    let leaders = (1..)
        .zip(&status.leaders)
        .map(|(rank, each)| format!("{rank}. {} {}", each.name, each.score.total()));
    let vote = status.vote.iter().flat_map(|vote| {
        let options =
            (1..).zip(&vote.options).map(|(number, (what, votes))| format!("!{number} {what}: {votes}"));
        std::iter::once(vote.heading(now)).chain(options)
    });
    let question = status.question.iter().flat_map(|question| {
        let answers = (1..)
            .zip(&question.answers)
            .map(|(number, (what, pool))| format!("{number}. {what}: {}", pool.points));
        [question.heading(now), question.text.clone()].into_iter().chain(answers).chain(question.footnote())
    });
    let season = status.season_line(", ", simulation.scenario().about().ticks_per_second);
    let texts = [
        ("counts.txt", counts.collect()),
        ("leaderboard.txt", leaders.collect()),
        ("ticker.txt", status.ticker.iter().map(|line| line.text()).collect()),
        ("vote.txt", vote.collect()),
        ("question.txt", question.collect()),
        ("season.txt", vec![season.clone()]),
        ("overlay.html", vec![PAGE.trim_end().into()]),
        // A page that is opened from a file may load a script beside it, but may not read JSON.
        ("overlay.js", vec![format!("show({});", cards(status, &season, now))]),
        ("state.json", vec![state(status, purses, simulation, now).to_string()]),
    ];
    texts.map(|(name, lines): (_, Vec<String>)| (folder.join(name), (lines.join("\n") + "\n").into())).into()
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

/// What the page shows: for each of its cards, by id, rows of a kind, some words and a number.
fn cards(status: &ShowStatus, season: &str, now: Instant) -> Value {
    let row = |kind: &str, words: &str| json!({ "kind": kind, "words": words });
    let counted =
        |words: &str, count: u64| json!({ "kind": "count", "words": words, "count": wording::count(count) });
    let bar = |words: String, count: u64, total: u64| json!({ "kind": "bar", "words": words, "count": wording::count(count), "share": count as f64 / total.max(1) as f64 });
    let table = |heading: &str, standings: &[Standing]| {
        let rows = standings.iter().flat_map(|each| {
            let line = (!each.line.is_empty()).then(|| row("note", &each.line));
            std::iter::once(counted(&each.name, each.score.total())).chain(line)
        });
        standings.first().map(|_| row("heading", heading)).into_iter().chain(rows).collect::<Vec<_>>()
    };
    let richest = status.richest.iter().map(|purse| counted(&purse.name, purse.points));
    let richest = status.richest.first().map(|_| row("heading", "Most points")).into_iter().chain(richest);
    let vote = status.vote.iter().flat_map(|vote| {
        let total = vote.options.iter().map(|&(_, votes)| u64::from(votes)).sum();
        let options = (1..).zip(&vote.options);
        let options = options
            .map(move |(number, (what, votes))| bar(format!("!{number}  {what}"), (*votes).into(), total));
        std::iter::once(row("heading", &vote.heading(now))).chain(options)
    });
    let question = status.question.iter().flat_map(|question| {
        let total = question.answers.iter().map(|(_, pool)| pool.points).sum();
        let answers = (1..).zip(&question.answers);
        let answers =
            answers.map(move |(number, (what, pool))| bar(format!("{number}  {what}"), pool.points, total));
        let top = [row("heading", &question.heading(now)), row("text", &question.text)];
        top.into_iter().chain(answers).chain(question.footnote().map(|words| row("note", &words)))
    });
    let finale = status.finale.iter().flat_map(|finale| {
        let top = [row("heading", &format!("Season {} is over", status.season)), row("text", &finale.ending)];
        top.into_iter().chain(table("Podium", &finale.podium))
    });
    let invitation = if status.is_rehearsal { "The viewers are made up" } else { "Type !join or !help" };
    json!({
        "season": [row("heading", season), row("text", invitation)],
        "banner": Value::from_iter(status.banners.iter().flat_map(|each| [row("heading", &each.title), row("note", each.cause)])),
        "leaderboard": Value::from_iter(table("Leaders", &status.leaders).into_iter().chain(richest)),
        "ticker": Value::from_iter(status.ticker.iter().map(|line| row("text", &line.text()))),
        "vote": Value::from_iter(vote), "question": Value::from_iter(question), "finale": Value::from_iter(finale),
    })
}
