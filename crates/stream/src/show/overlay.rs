//! The files that OBS reads.

use std::path::Path;

use ecosphere_base::wording;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::Species;
use serde_json::{Map, Value, json};
use web_time::Instant;

use super::writer::Batch;
use super::{ShowStatus, Standing};

pub fn files(folder: &Path, status: &ShowStatus, simulation: &Simulation, now: Instant) -> Batch {
    let counts = simulation
        .populations()
        .map(|(name, count)| format!("{} {}", wording::title(name), wording::count(count)));
    let leaders = (1..)
        .zip(&status.leaders)
        .map(|(rank, each)| format!("{rank}. {} {}", each.name, each.score.points()));
    let vote = status.vote.iter().flat_map(|vote| {
        let options =
            (1..).zip(&vote.options).map(|(number, (what, votes))| format!("!{number} {what}: {votes}"));
        std::iter::once(vote.countdown(now)).chain(options)
    });
    let rate = simulation.scenario().about().ticks_per_second;
    let texts = [
        ("counts.txt", counts.collect()),
        ("leaderboard.txt", leaders.collect()),
        ("ticker.txt", status.ticker.iter().map(|line| line.text()).collect()),
        ("vote.txt", vote.collect()),
        (
            "season.txt",
            vec![format!("Season {}, {}", status.season, wording::clock(simulation.tick(), rate))],
        ),
        ("state.json", vec![state(status, simulation, now).to_string()]),
    ];
    texts.map(|(name, lines): (_, Vec<String>)| (folder.join(name), (lines.join("\n") + "\n").into())).into()
}

fn state(status: &ShowStatus, simulation: &Simulation, now: Instant) -> Value {
    let name_of = |species: Option<Species>| Some(&simulation.scenario().kinds()[species?.index()].name);
    let populations: Map<_, _> =
        simulation.populations().map(|(name, count)| (name.into(), count.into())).collect();
    let named = status
        .named
        .iter()
        .map(|(id, each)| json!({ "name": each.name, "species": name_of(each.species), "id": id.0 }));
    let leaders = status.leaders.iter().map(|Standing { name, species, score, .. }| {
        json!({
            "name": name, "species": name_of(*species), "points": score.points(), "meals": score.meals,
            "escapes": score.escapes, "offspring": score.offspring, "deaths": score.deaths,
        })
    });
    let vote = status.vote.as_ref().map(|vote| {
        let options = vote.options.iter().map(|(what, votes)| json!({ "event": what, "votes": votes }));
        json!({ "seconds_left": vote.closes.saturating_duration_since(now).as_secs_f64().ceil() as u64, "options": Value::from_iter(options) })
    });
    json!({
        "tick": simulation.tick(), "season": status.season, "seed": simulation.scenario().seed(),
        "populations": populations, "named": Value::from_iter(named), "waiting": status.waiting,
        "leaderboard": Value::from_iter(leaders), "vote": vote,
    })
}
