//! A search from the lab, given to half of the wilds' tigers.

use ecosphere_search::lab::Recipe;
use ecosphere_search::search::{Algorithm, Engine, Heuristic, Neighbours, Options, Ties};
use toml::Value;

use super::duel;
use crate::{Scenario, ScenarioError};

/// Why no animal could search that way, if so.
pub fn why_unfit(recipe: &Recipe) -> Option<&'static str> {
    let Options { engine, algorithm, neighbours, ties, reopens, .. } = recipe.options;
    Some(match () {
        _ if recipe.exploring.is_some() => "A tiger knows its map, and does not walk in fog.",
        _ if recipe.landmarks_in_use().is_some() => "A tiger carries no tables of landmarks.",
        _ if algorithm.goes_by_age() => "A tiger searches by A*, Dijkstra's algorithm or greedily.",
        _ if engine == Engine::Jps => "Jump point search cannot cross the wilds' marsh and thicket.",
        _ if neighbours == Neighbours::Four => "A tiger moves in eight ways.",
        _ if ties != Ties::Newest => "A tiger breaks ties by the newest node.",
        _ if reopens => "A tiger never reopens a node.",
        _ => return None,
    })
}

/// A duel on the wilds between its octile tigers and rivals that search by `recipe`. The ground costs both
/// the same, and where the recipe has no limit the tigers' own stands.
pub fn release(recipe: &Recipe) -> Result<Scenario, ScenarioError> {
    let Options { engine, algorithm, heuristic, weight, depth_limit, max_expansions, .. } = recipe.options;
    let wilds = Scenario::load("wilds")?;
    let heuristic = if algorithm.is_guided() { heuristic } else { Heuristic::Zero };
    let is_limited = depth_limit.is_some() || max_expansions.is_some();
    let habits: [(_, Option<Value>); _] = [
        ("engine", Some(engine.name().into())),
        ("heuristic", Some(heuristic.name().into())),
        ("formula", recipe.formula_in_use().map(|formula| formula.text().into())),
        ("weight", Some(if algorithm == Algorithm::Greedy { Options::MAX_WEIGHT } else { weight }.into())),
        ("ignores_ground", Some(recipe.options.ignores_ground.into())),
        ("depth_limit", depth_limit.map(Value::from)),
        ("max_expansions", max_expansions.map(Value::from)),
        ("partial_paths", is_limited.then(|| recipe.options.partial_paths.into())),
    ];
    let given = habits.into_iter().filter(|(_, value)| value.is_some());
    duel::begin_against(&wilds, duel::hunters(&wilds)[0].1, given)
}
