//! A link to the lab: a map, its two ends, and for each pane what differs from plain A*.

use ecosphere_base::wording::{number_up_to, suggest};
use ecosphere_search::grid::{Cell, Terrain};
use ecosphere_search::lab::{Question, Recipe};
use ecosphere_search::search::{GroundCosts, Options};

use super::{Pairs, pack};

pub(super) fn read(terrain: Terrain, mut pairs: Pairs) -> Result<Question, String> {
    let mut end = |key| {
        let text = pairs.take(key).ok_or(format!("`{key}` is missing"))?;
        let cell: Cell = text.parse().map_err(|error| format!("`{key}`: {error}"))?;
        let size = terrain.size();
        size.contains(cell).then_some(cell).ok_or(size.off_the_map(format!("`{key}` at {cell}")))
    };
    let ends = [end("from")?, end("to")?];
    let mut panes = vec![Recipe::default()];
    for (key, value) in &pairs.0 {
        let parts = key.strip_prefix("pane").and_then(|rest| rest.split_once('.'));
        let numbered = parts.and_then(|(number, name)| Some((number.parse().ok()?, name)));
        let (number, name) =
            numbered.filter(|(number, _)| (1..=Question::MOST_PANES).contains(number)).ok_or(format!(
                "`{key}` is unknown; a pane's keys begin `pane1.` to `pane{}.`",
                Question::MOST_PANES
            ))?;
        panes.resize_with(panes.len().max(number), Recipe::default);
        set(&mut panes[number - 1], name, value).map_err(|error| format!("`{key}`: {error}"))?;
    }
    match panes.iter().find_map(|pane| pane.options.conflict()) {
        Some(conflict) => Err(conflict.into()),
        None => Ok(Question { terrain: terrain.into(), ends, panes }),
    }
}

pub(super) fn write(Question { terrain, ends: [from, to], panes }: &Question) -> Pairs {
    let mut pairs = Pairs::default();
    pairs.add("from", from);
    pairs.add("to", to);
    for (number, pane) in (1..).zip(panes) {
        for ((name, value), (_, usual)) in spell(pane).into_iter().zip(spell(&Recipe::default())) {
            // One key is always there, or a plain last pane would be lost.
            if value != usual || name == "heuristic" {
                pairs.add(format!("pane{number}.{name}"), value);
            }
        }
    }
    // Last, so that a link which is cut off is always known to be.
    pairs.add("lab", pack(&terrain.to_rows()));
    pairs
}

/// What is unset is empty.
fn spell(Recipe { options, formula }: &Recipe) -> [(&'static str, String); 13] {
    [
        ("engine", options.engine.to_string()),
        ("algorithm", options.algorithm.to_string()),
        ("heuristic", options.heuristic.to_string()),
        ("formula", formula.as_ref().map_or("", |formula| formula.text()).into()),
        ("weight", options.weight.to_string()),
        ("neighbours", options.neighbours.to_string()),
        ("ties", options.ties.to_string()),
        ("depth_limit", options.depth_limit.map(|limit| limit.to_string()).unwrap_or_default()),
        ("max_expansions", options.max_expansions.map(|limit| limit.to_string()).unwrap_or_default()),
        ("ground_cost.marsh", options.ground_costs.marsh.to_string()),
        ("ground_cost.thicket", options.ground_costs.thicket.to_string()),
        ("ignores_ground", options.ignores_ground.to_string()),
        ("partial_paths", options.partial_paths.to_string()),
    ]
}

fn set(recipe: &mut Recipe, name: &str, text: &str) -> Result<(), String> {
    let options = &mut recipe.options;
    let switch = || text.trim().to_lowercase().parse().map_err(|_| "must be true or false");
    match name {
        "engine" => options.engine = text.parse()?,
        "algorithm" => options.algorithm = text.parse()?,
        "heuristic" => options.heuristic = text.parse()?,
        "formula" => recipe.formula = Some(text.parse()?),
        "weight" => options.weight = number_up_to(Options::MAX_WEIGHT, text)?,
        "neighbours" | "neighbors" => options.neighbours = text.parse()?,
        "ties" => options.ties = text.parse()?,
        "depth_limit" => options.depth_limit = Some(number_up_to(Options::MAX_DEPTH_LIMIT, text)?),
        "max_expansions" => options.max_expansions = Some(number_up_to(u32::MAX, text)?),
        "ground_cost.marsh" => options.ground_costs.marsh = GroundCosts::parse(text)?,
        "ground_cost.thicket" => options.ground_costs.thicket = GroundCosts::parse(text)?,
        "ignores_ground" => options.ignores_ground = switch()?,
        "partial_paths" => options.partial_paths = switch()?,
        _ => return Err(suggest(name, spell(recipe).map(|(name, _)| name))),
    }
    Ok(())
}
