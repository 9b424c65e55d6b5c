//! A link to the lab: a map, its two ends, and for each pane what differs from plain A*. Or an exercise.

use std::sync::Arc;

use ecosphere_base::wording::suggest;
use ecosphere_search::grid::{Areas, Cell, Legend, Maze, Terrain};
use ecosphere_search::lab::{Exercise, Formula, Question, Recipe};
use itertools::Itertools;

use super::{Pairs, pack, unpack};

/// Marks a link whose formulas mean what they do in Python. In one without it, `log` has the base 10.
const FORMAT: &str = "2";

/// A map with prices begins with its legend.
pub(crate) fn unpack_map(packed: &str) -> Result<Terrain, String> {
    let rows = unpack("lab", packed)?;
    let terrain = match rows.starts_with("legend") {
        true => Maze::parse(&rows, &Legend::default()).map(|maze| maze.terrain),
        false => Terrain::from_rows(&rows).map_err(Into::into),
    };
    terrain.map_err(|error| format!("its map, {error}"))
}

pub(super) fn read(terrain: Terrain, mut pairs: Pairs) -> Result<Question, String> {
    let cell_of = |key: &str, text: &str| {
        let cell: Cell = text.parse().map_err(|error| format!("`{key}`: {error}"))?;
        let size = terrain.size();
        size.contains(cell).then_some(cell).ok_or(size.off_the_map(format!("`{key}` at {cell}")))
    };
    let mut end = |key| cell_of(key, &pairs.take(key).ok_or(format!("`{key}` is missing"))?);
    let ends = [end("from")?, end("to")?];
    let more_goals = pairs.take("more_goals").unwrap_or_default();
    let more_goals =
        more_goals.split_whitespace().map(|text| cell_of("more_goals", text)).collect::<Result<_, _>>()?;
    let has_old_formulas = match pairs.take("format") {
        None => true,
        Some(format) if format.trim() == FORMAT => false,
        Some(_) => return Err("it was made by a newer version of Ecosphere".into()),
    };
    let mut panes = vec![Recipe::default()];
    for (key, value) in &pairs.0 {
        let (number, name) = split_pane_key(key).ok_or_else(|| {
            format!("`{key}` is unknown; a pane's keys begin `pane1.` to `pane{}.`", Question::MOST_PANES)
        })?;
        let value = if name == "formula" && has_old_formulas { &Formula::respell_old(value) } else { value };
        panes.resize_with(panes.len().max(number), Recipe::default);
        panes[number - 1].set(name, value).map_err(|error| format!("`{key}`: {error}"))?;
    }
    match panes.iter().find_map(Recipe::conflict) {
        Some(conflict) => Err(conflict.into()),
        None => Ok(Question { terrain: terrain.into(), ends, more_goals, panes }),
    }
}

/// `pane2.weight` as 2 and `weight`.
fn split_pane_key(key: &str) -> Option<(usize, &str)> {
    let (number, name) = key.strip_prefix("pane")?.split_once('.')?;
    let number = number.parse().ok().filter(|number| (1..=Question::MOST_PANES).contains(number))?;
    Some((number, name))
}

/// What differs from plain A*. One key is always there, or a plain last pane would be lost.
pub(crate) fn keys_of(pane: &Recipe) -> Vec<(&'static str, String)> {
    let usual = Recipe::default().spell();
    pane.spell().into_iter().filter(|pair| pair.0 == "heuristic" || !usual.contains(pair)).collect()
}

pub(super) fn write(Question { terrain, ends: [from, to], more_goals, panes }: &Question) -> Pairs {
    let mut pairs = Pairs::default();
    pairs.add("from", from);
    pairs.add("to", to);
    if !more_goals.is_empty() {
        pairs.add("more_goals", more_goals.iter().join(" "));
    }
    for (number, pane) in (1..).zip(panes) {
        for (name, value) in keys_of(pane) {
            pairs.add(format!("pane{number}.{name}"), value);
        }
    }
    if panes.iter().any(|pane| pane.formula.is_some()) {
        pairs.add("format", FORMAT);
    }
    // Last, so that a link which is cut off is always known to be.
    pairs.add("lab", pack(&Maze::spell(terrain, None)));
    pairs
}

/// A built-in one's name or number, or a teacher's TOML, packed.
pub(super) fn read_exercise(text: &str) -> Result<Arc<Exercise>, String> {
    /// Characters. No exercise packs smaller.
    const LONGEST_NAME: usize = 40;
    match Exercise::built_in(text) {
        Some(exercise) => Ok(exercise),
        None if text.len() > LONGEST_NAME => {
            unpack("exercise", text)?.parse().map(Arc::new).map_err(|error| format!("its exercise, {error}"))
        }
        None => {
            let hint = suggest(text, Exercise::all().iter().filter_map(|exercise| exercise.name));
            Err(format!("no exercise is called `{text}`; {hint}"))
        }
    }
}

pub(super) fn write_exercise(exercise: &Exercise) -> Pairs {
    Pairs(vec![("exercise".into(), exercise.name.map_or_else(|| pack(&exercise.text), String::from))])
}
