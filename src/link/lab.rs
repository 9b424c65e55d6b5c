//! A link to the lab: a map, its two ends, and for each pane what differs from plain A*. Or an exercise.

use std::sync::Arc;

use ecosphere_base::wording::suggest;
use ecosphere_search::grid::{Cell, Legend, Maze, Terrain};
use ecosphere_search::lab::{Exercise, Question, Recipe};

use super::{Pairs, pack, unpack};

/// A map with prices begins with its legend.
pub(super) fn unpack_map(packed: &str) -> Result<Terrain, String> {
    let rows = unpack("lab", packed)?;
    let terrain = match rows.starts_with("legend") {
        true => Maze::parse(&rows, &Legend::default()).map(|maze| maze.terrain),
        false => Terrain::from_rows(&rows).map_err(Into::into),
    };
    terrain.map_err(|error| format!("its map, {error}"))
}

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
        panes[number - 1].set(name, value).map_err(|error| format!("`{key}`: {error}"))?;
    }
    match panes.iter().find_map(Recipe::conflict) {
        Some(conflict) => Err(conflict.into()),
        None => Ok(Question { terrain: terrain.into(), ends, panes }),
    }
}

pub(super) fn write(Question { terrain, ends: [from, to], panes }: &Question) -> Pairs {
    let mut pairs = Pairs::default();
    pairs.add("from", from);
    pairs.add("to", to);
    for (number, pane) in (1..).zip(panes) {
        for ((name, value), (_, usual)) in pane.spell().into_iter().zip(Recipe::default().spell()) {
            // One key is always there, or a plain last pane would be lost.
            if value != usual || name == "heuristic" {
                pairs.add(format!("pane{number}.{name}"), value);
            }
        }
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
