//! An exercise's TOML.

use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::{Table, Value};

use super::{Case, Exercise, Measure, Part, Rules};
use crate::grid::generate::MapKind;
use crate::grid::{Legend, Maze, Size};
use crate::lab::{Placement, Question, Recipe, cheapest_cost, seeded_queries};

/// Limits that keep a verdict prompt. The first is in bytes, and the last in cells.
const LONGEST: usize = 512 << 10;
const MOST_CASES: usize = 200;
const MOST_MAPS: usize = 20;
const LARGEST_MAP: usize = 256 * 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: String,
    task: String,
    hint: Option<String>,
    answer: Value,
    measure: Option<String>,
    tiers: [f64; 3],
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    search: Recipe,
    map: Vec<MapEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MapEntry {
    rows: Option<String>,
    kind: Option<String>,
    size: Option<String>,
    seed: Option<u64>,
    queries: Option<usize>,
}

/// With its keys in lower case. The error names the line.
pub(super) fn table(text: &str) -> Result<Table, String> {
    fn lowered(value: Value) -> Value {
        match value {
            Value::Table(table) => Value::Table(keys_lowered(table)),
            Value::Array(values) => Value::Array(values.into_iter().map(lowered).collect()),
            other => other,
        }
    }
    fn keys_lowered(table: Table) -> Table {
        table.into_iter().map(|(key, value)| (key.to_lowercase(), lowered(value))).collect()
    }
    text.parse().map(keys_lowered).map_err(|error: toml::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        format!("line {}: {}", 1 + before.filter(|&byte| byte == b'\n').count(), error.message())
    })
}

impl FromStr for Exercise {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("an exercise can have at most {} KiB", LONGEST >> 10));
        }
        let text = text.trim_start_matches('\u{feff}');
        let on_one_line =
            |error: toml::de::Error| error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        let File { title, task, hint, answer, measure, tiers, rules, search, map } =
            table(text)?.try_into().map_err(on_one_line)?;
        let names = answer.as_array().map_or(std::slice::from_ref(&answer), Vec::as_slice);
        let parts = names.iter().map(|name| name.as_str().unwrap_or_default().parse());
        let parts = parts.collect::<Result<_, String>>().map_err(|error| format!("`answer`: {error}"))?;
        let measure = measure.map_or(Ok(Measure::Expanded), |name| name.parse())?;
        if !(1..=MOST_MAPS).contains(&map.len()) {
            return Err(format!("an exercise has from 1 to {MOST_MAPS} maps"));
        }
        let mut cases = Vec::new();
        for (number, entry) in (1..).zip(map) {
            let room = MOST_CASES - cases.len();
            cases.extend(entry.cases(&search, room).map_err(|error| format!("map {number}: {error}"))?);
        }
        let text = text.into();
        Self { text, name: None, title, task, hint, parts, recipe: search, cases, rules, measure, tiers }
            .checked()
    }
}

impl MapEntry {
    /// Those of its queries that have a path.
    fn cases(self, recipe: &Recipe, room: usize) -> Result<Vec<Case>, String> {
        let within_limit = |size: Size| match size.area() {
            ..=LARGEST_MAP => Ok(size),
            _ => Err(format!("it is {size}, but can have at most {LARGEST_MAP} cells")),
        };
        let maze = match (self.rows, self.kind) {
            (Some(rows), None) if self.size.is_none() && self.seed.is_none() => {
                Maze::parse(&rows, &Legend::default()).map_err(|error| error.to_string())?
            }
            (None, Some(kind)) => {
                let size = within_limit(self.size.ok_or("a `kind` needs a `size`")?.parse()?)?;
                kind.parse::<MapKind>()?.generate(size, self.seed.unwrap_or(1)).into()
            }
            _ => return Err("give either its `rows`, or a `kind`, `size` and `seed`".into()),
        };
        within_limit(maze.terrain.size())?;
        if self.queries.unwrap_or(1) > room {
            return Err(format!("an exercise can have at most {MOST_CASES} queries"));
        }
        let Question { terrain, ends, .. } = Question::on(maze, Vec::new());
        let mut queries = self.queries.map_or(vec![ends], |count| seeded_queries(&terrain, count));
        queries.retain(|&[from, to]| cheapest_cost(&terrain, from, to, &recipe.options).is_ok());
        if queries.is_empty() {
            return Err("it has no query with a path".into());
        }
        Ok(queries.into_iter().map(|ends| Case { terrain: Arc::clone(&terrain), ends }).collect())
    }
}

impl Exercise {
    /// Gives the student something to start from, and refuses what could not be answered.
    fn checked(mut self) -> Result<Self, String> {
        if self.lets_change(Part::Formula) && self.recipe.formula.is_none() {
            self.recipe.set("formula", "0")?;
        }
        if self.lets_change(Part::Landmarks) {
            self.recipe.landmarks.get_or_insert(Placement::Automatic(1));
        }
        let [bronze, silver, gold] = self.tiers;
        let is_in_order = bronze < silver && silver < gold || bronze > silver && silver > gold;
        let steers =
            self.parts.iter().any(|part| matches!(part, Part::Formula | Part::Weight | Part::Landmarks));
        let fault = if self.parts.is_empty() {
            "`answer` names nothing that a student may change"
        } else if !is_in_order || self.tiers.iter().any(|tier| !(0.0..f64::INFINITY).contains(tier)) {
            "`tiers` are the scores for bronze, silver and gold, so they must rise or fall"
        } else if self.rules.most_excess.is_some_and(|most| !(0.0..).contains(&most)) {
            "`most_excess` is a percentage from 0 up"
        } else if self.lets_change(Part::Map) && self.cases.len() > 1 {
            "if the answer is a map, there can be only one map, with one query"
        } else if self.lets_change(Part::Map) && self.cases[0].terrain.has_costs() {
            "if the answer is a map, it can have only floor and walls"
        } else if steers && !self.recipe.options.algorithm.is_guided() {
            "this algorithm has no use for a heuristic"
        } else if let Some(conflict) = self.recipe.conflict() {
            conflict
        } else {
            return Ok(self);
        };
        Err(fault.into())
    }
}
