//! A search from the lab, given to half of the wilds' tigers.

use ecosphere_search::lab::{Formula, Recipe};
use ecosphere_search::search::{Algorithm, Corners, Engine, Heuristic, Neighbours, Options, Ties};
use toml::Value;

use super::duel;
use crate::{Scenario, ScenarioError};

/// Why no animal could search that way, if so.
pub fn why_unfit(recipe: &Recipe) -> Option<&'static str> {
    let Options { engine, algorithm, neighbours, ties, reopens, .. } = recipe.options;
    let objections = [
        (recipe.exploring.is_some(), "A tiger knows its map, and does not walk in fog."),
        (recipe.landmarks_in_use().is_some(), "A tiger carries no tables of landmarks."),
        (recipe.options.is_any_angle(), "A tiger moves in steps, and not at any angle."),
        (recipe.options.corners == Corners::Cut, "A tiger cuts no corners."),
        (
            recipe.formula_in_use().is_some_and(Formula::needs_several_goals),
            "A tiger has one goal at a time.",
        ),
        (algorithm.goes_by_age(), "A tiger searches by A*, Dijkstra's algorithm or greedily."),
        (engine == Engine::Jps, "Jump point search cannot cross the wilds' marsh and thicket."),
        (neighbours == Neighbours::Four, "A tiger moves in eight ways."),
        (ties != Ties::Newest, "A tiger breaks ties by the newest node."),
        (reopens, "A tiger never reopens a node."),
    ];
    objections.into_iter().find(|&(holds, _)| holds).map(|(_, why)| why)
}

/// A duel on the wilds between its octile tigers and rivals that search by `recipe`. The ground costs both
/// the same, and where the recipe has no limit the tigers' own stands.
pub fn release(recipe: &Recipe) -> Result<Scenario, ScenarioError> {
    let Options { engine, algorithm, heuristic, weight, depth_limit, max_expansions, .. } = recipe.options;
    let wilds = Scenario::load("wilds")?;
    let heuristic = match heuristic {
        _ if !algorithm.is_guided() => Heuristic::Zero,
        // No ground of an ecosphere costs less than 1, so these two are the same there.
        Heuristic::Auto => Heuristic::Octile,
        named => named,
    };
    let is_limited = depth_limit.is_some() || max_expansions.is_some();
    let settings: [(_, Option<Value>); _] = [
        ("search.engine", Some(engine.name().into())),
        ("search.heuristic", Some(heuristic.name().into())),
        ("search.formula", recipe.formula_in_use().map(|formula| formula.text().into())),
        (
            "search.weight",
            Some(if algorithm == Algorithm::Greedy { Options::MAX_WEIGHT } else { weight }.into()),
        ),
        ("search.ignores_ground", Some(recipe.options.ignores_ground.into())),
        ("search.depth_limit", depth_limit.map(Value::from)),
        ("search.max_expansions", max_expansions.map(Value::from)),
        ("search.partial_paths", is_limited.then(|| recipe.options.partial_paths.into())),
    ];
    let given = settings.into_iter().filter(|(_, value)| value.is_some());
    duel::begin_against(&wilds, duel::hunters(&wilds)[0].1, given)
}
