//! What the overlay's page shows: for each of its cards, rows of a kind, some words and a number.

use ecosphere_base::wording;
use serde_json::{Value, json};
use web_time::Instant;

use crate::show::{Betting, ShowStatus, Standing, Summary, Vote};

/// Each card's rows, by its id in the page.
pub(super) fn of(status: &ShowStatus, season: &str, now: Instant) -> Value {
    let invitation = if status.is_rehearsal { "The viewers are made up" } else { "Type !join or !help" };
    let banners =
        status.banners.iter().flat_map(|each| [row("heading", &each.title), row("note", each.cause)]);
    let banners = banners.chain(status.arena.iter().map(|caption| row("heading", caption)));
    let ticker = status.ticker.iter().map(|line| row("text", &line.text()));
    json!({
        "season": [row("heading", season), row("text", invitation)],
        "banner": Value::from_iter(banners),
        "leaderboard": leaderboard(status),
        "ticker": Value::from_iter(ticker),
        "vote": status.vote.as_ref().map(|open| vote(open, now)).unwrap_or_default(),
        "question": status.question.as_ref().map(|asked| question(asked, now)).unwrap_or_default(),
        "finale": status.finale.as_ref().map(|summary| finale(summary, status.season)).unwrap_or_default(),
    })
}

fn leaderboard(status: &ShowStatus) -> Vec<Value> {
    let mut rows = table("Leaders", &status.leaders);
    if !status.richest.is_empty() {
        rows.push(row("heading", "Most points"));
        rows.extend(status.richest.iter().map(|purse| counted(&purse.name, purse.points)));
    }
    rows
}

fn vote(vote: &Vote, now: Instant) -> Vec<Value> {
    let total = vote.options.iter().map(|&(_, votes)| u64::from(votes)).sum();
    let mut rows = vec![row("heading", &vote.heading(now))];
    for (number, (what, votes)) in (1..).zip(&vote.options) {
        rows.push(bar(&format!("!{number}  {what}"), (*votes).into(), total));
        rows.push(row("note", &vote.effects[number - 1]));
    }
    rows
}

fn question(question: &Betting, now: Instant) -> Vec<Value> {
    let total = question.answers.iter().map(|(_, pool)| pool.points).sum();
    let mut rows = vec![row("heading", &question.heading(now)), row("text", &question.text)];
    for (letter, (what, pool)) in Betting::LETTERS.iter().zip(&question.answers) {
        rows.push(bar(&format!("{letter}  {what}"), pool.points, total));
    }
    if let Some(footnote) = question.footnote() {
        rows.push(row("note", &footnote));
    }
    rows
}

fn finale(summary: &Summary, season: u64) -> Vec<Value> {
    let mut rows = vec![row("heading", &format!("Season {season} is over")), row("text", &summary.ending)];
    rows.extend(table("Podium", &summary.podium));
    rows
}

/// With no standings it has no heading either.
fn table(heading: &str, standings: &[Standing]) -> Vec<Value> {
    if standings.is_empty() {
        return Vec::new();
    }
    let mut rows = vec![row("heading", heading)];
    for standing in standings {
        rows.push(counted(&standing.name, standing.score.total()));
        if !standing.line.is_empty() {
            rows.push(row("note", &standing.line));
        }
    }
    rows
}

fn row(kind: &str, words: &str) -> Value {
    json!({ "kind": kind, "words": words })
}

fn counted(words: &str, count: u64) -> Value {
    json!({ "kind": "count", "words": words, "count": wording::count(count) })
}

fn bar(words: &str, count: u64, total: u64) -> Value {
    let share = count as f64 / total.max(1) as f64;
    json!({ "kind": "bar", "words": words, "count": wording::count(count), "share": share })
}
