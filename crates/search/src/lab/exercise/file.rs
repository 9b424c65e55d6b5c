//! An exercise's TOML.

use std::str::FromStr;
use std::sync::Arc;

use ecosphere_base::wording::{count, parse_name};
use toml::{Table, Value};

use super::fields::{
    Fields, as_count, as_list, as_percentage, as_switch, as_table, as_text, as_three_numbers, table,
};
use super::{Case, Exercise, Measure, Part, Rules};
use crate::grid::generate::MapKind;
use crate::grid::{Legend, Maze, Size, Surfaces};
use crate::lab::{Placement, Question, Recipe, cheapest_cost, seeded_queries};
use crate::search::{Algorithm, Corners, Goals};

/// Limits that keep a verdict prompt. The first is in bytes, and the last in cells.
const LONGEST: usize = 512 << 10;
const MOST_CASES: usize = 200;
const MOST_MAPS: usize = 20;
const LARGEST_MAP: usize = 256 * 256;

struct MapEntry {
    rows: Option<String>,
    kind: Option<MapKind>,
    size: Option<Size>,
    seed: Option<u64>,
    queries: Option<usize>,
}

impl FromStr for Exercise {
    type Err = String;

    /// One that can be done in the lab.
    fn from_str(text: &str) -> Result<Self, String> {
        let exercise = Self::of_any_kind(text)?;
        if exercise.wants_code() {
            return Err("it asks for code, which the lab cannot run; `ecosphere mark` marks that".into());
        }
        Ok(exercise)
    }
}

impl Exercise {
    pub fn of_any_kind(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("an exercise can have at most {} KiB", LONGEST >> 10));
        }
        let mut fields = Fields::of(table(text)?);
        let title = fields.take("title", as_text)?;
        let task = fields.take("task", as_text)?;
        let hint = fields.take("hint", as_text)?;
        let parts = fields.take("answer", as_parts)?;
        let measure = fields.take("measure", |value| parse_name(&as_text(value)?, "measure"))?;
        let tiers = fields.take("tiers", as_three_numbers)?;
        let points = fields.take("points", as_three_numbers)?;
        let rules = fields.take("rules", |value| Rules::read(Fields::of(as_table(value)?)))?;
        let search = fields.take("search", as_table)?.unwrap_or_default();
        let maps = fields.take("map", |value| Ok(as_list(value)))?;
        fields.refuse_the_rest()?;

        let recipe = starting_recipe(search).map_err(|error| format!("`search`: {error}"))?;
        let missing = |key: &str| format!("an exercise needs `{key}`");
        let wants_code = parts.as_ref().is_some_and(Vec::is_empty);
        let exercise = Self {
            text: text.into(),
            name: None,
            title: title.ok_or_else(|| missing("title"))?,
            task: task.ok_or_else(|| missing("task"))?,
            hint,
            parts: parts.ok_or_else(|| missing("answer"))?,
            rules: rules.unwrap_or_default(),
            measure: measure.unwrap_or(Measure::Expanded),
            tiers: tiers.ok_or_else(|| missing("tiers"))?,
            points: points.unwrap_or([1.0, 2.0, 3.0]),
            cases: cases_on(maps.ok_or_else(|| missing("[[map]]"))?, &recipe, wants_code)?,
            recipe,
        };
        exercise.checked()
    }
}

impl Rules {
    fn read(mut fields: Fields) -> Result<Self, String> {
        let rules = Self {
            admissible: fields.take("admissible", as_switch)?.unwrap_or(false),
            consistent: fields.take("consistent", as_switch)?.unwrap_or(false),
            most_excess: fields.take("most_excess", as_percentage)?,
            most_landmarks: fields.take("most_landmarks", as_count)?,
            most_walls: fields.take("most_walls", as_count)?,
            landmarks_by_hand: false,
        };
        fields.refuse_the_rest().map(|()| rules)
    }
}

/// Tiers are set against one search, so its heuristic is plain octile even on cheap ground, unless it names another.
fn starting_recipe(mut search: Table) -> Result<Recipe, String> {
    search.entry("heuristic").or_insert("octile".into());
    Recipe::try_from(search)
}

/// `code` stands alone, and is no parts at all.
fn as_parts(value: Value) -> Result<Vec<Part>, String> {
    let names: Vec<String> = as_list(value).into_iter().map(as_text).collect::<Result<_, _>>()?;
    match &names[..] {
        [] => Err("it names nothing that a student may change".into()),
        [name] if name.trim().eq_ignore_ascii_case("code") => Ok(Vec::new()),
        _ => names.iter().map(|name| name.parse()).collect(),
    }
}

/// Code must also cope with a goal that it cannot reach.
fn cases_on(maps: Vec<Value>, recipe: &Recipe, wants_code: bool) -> Result<Vec<Case>, String> {
    if !(1..=MOST_MAPS).contains(&maps.len()) {
        return Err(format!("an exercise has from 1 to {MOST_MAPS} maps"));
    }
    let mut cases = Vec::new();
    for (number, map) in (1..).zip(maps) {
        let entry = as_table(map).and_then(|table| MapEntry::read(Fields::of(table)));
        let more = entry.and_then(|entry| entry.cases(recipe, MOST_CASES - cases.len(), wants_code));
        cases.extend(more.map_err(|error| format!("map {number}: {error}"))?);
    }
    Ok(cases)
}

/// Such as `"32x24"` or `[32, 24]`.
fn as_size(value: Value) -> Result<Size, String> {
    let sides: Result<Vec<String>, String> = as_list(value).into_iter().map(as_text).collect();
    sides?.join("x").parse()
}

impl MapEntry {
    fn read(mut fields: Fields) -> Result<Self, String> {
        let entry = Self {
            rows: fields.take("rows", as_text)?,
            kind: fields.take("kind", |value| as_text(value)?.parse())?,
            size: fields.take("size", as_size)?,
            seed: fields.take("seed", as_count)?,
            queries: fields.take("queries", as_count)?,
        };
        fields.refuse_the_rest().map(|()| entry)
    }

    fn cases(self, recipe: &Recipe, room: usize, may_lack_a_path: bool) -> Result<Vec<Case>, String> {
        let within_limit = |size: Size| match size.area() {
            ..=LARGEST_MAP => Ok(size),
            _ => Err(format!("it is {size}, but can have at most {LARGEST_MAP} cells")),
        };
        let maze = match (self.rows, self.kind) {
            (Some(rows), None) if self.size.is_none() && self.seed.is_none() => {
                Maze::parse(&rows, &Legend::default()).map_err(|error| error.to_string())?
            }
            (None, Some(kind)) => {
                let size = within_limit(self.size.ok_or("a `kind` needs a `size`")?)?;
                kind.generate(size, self.seed.unwrap_or(1)).into()
            }
            _ => return Err("give either its `rows`, or a `kind`, `size` and `seed`".into()),
        };
        within_limit(maze.terrain.size())?;
        if self.queries.unwrap_or(1) > room {
            return Err(format!("an exercise can have at most {MOST_CASES} queries"));
        }
        let question = Question::on(maze, Vec::new());
        if question.goal_count() > 1 {
            return tour_case(question, recipe, self.queries.is_some() || may_lack_a_path)
                .map(|case| vec![case]);
        }
        let Question { terrain, ends, .. } = question;
        let mut queries = self.queries.map_or(vec![ends], |count| seeded_queries(&terrain, count));
        queries.retain(|&[from, to]| {
            may_lack_a_path || cheapest_cost(&terrain, from, to, &recipe.options).is_ok()
        });
        if queries.is_empty() {
            return Err("it has no query with a path".into());
        }
        Ok(queries
            .into_iter()
            .map(|ends| Case { terrain: Arc::clone(&terrain), ends, more_goals: Vec::new() })
            .collect())
    }
}

/// A map with several goals is one query, with few enough states for an estimate to be checked at each.
fn tour_case(question: Question, recipe: &Recipe, needs_one_goal: bool) -> Result<Case, String> {
    if needs_one_goal {
        return Err("a map with several goals cannot have `queries`, or be for code".into());
    }
    if let Some(misfit) = recipe.misfit(&question.terrain, question.goal_count()) {
        return Err(misfit);
    }
    let plain = Recipe::from(recipe.options.exact()).on(&question.terrain).visiting(question.goals());
    plain.cheapest(question.ends).map_err(|why| why.to_string())?;
    if !plain.has_few_states() {
        return Err(format!("its goals make more than {} states", count(Goals::MOST_STATES)));
    }
    Ok(Case { terrain: question.terrain, ends: question.ends, more_goals: question.more_goals })
}

impl Exercise {
    /// Gives the student something to start from, and refuses what could not be answered.
    fn checked(mut self) -> Result<Self, String> {
        if self.lets_change(Part::Formula) && self.recipe.formula.is_none() {
            self.recipe.set("formula", "0")?;
        }
        if self.lets_change(Part::Landmarks) {
            self.rules.landmarks_by_hand = !matches!(self.recipe.landmarks, Some(Placement::Automatic(_)));
            self.recipe.landmarks.get_or_insert(Placement::Automatic(1));
        }
        let [bronze, silver, gold] = self.tiers;
        let is_in_order = bronze < silver && silver < gold || bronze > silver && silver > gold;
        let steers =
            self.parts.iter().any(|part| matches!(part, Part::Formula | Part::Weight | Part::Landmarks));
        let fault = if self.wants_code() && (self.rules.admissible || self.rules.consistent) {
            "code keeps its heuristic to itself, so it cannot be checked for being admissible or consistent"
        } else if self.wants_code()
            && self.recipe.options.algorithm == Algorithm::BreadthFirst
            && self.recipe.options.depth_limit.is_some()
        {
            "a breadth-first search counts steps, and a depth limit is a cost, so code cannot be asked for both"
        } else if self.wants_code()
            && (self.recipe.options.corners == Corners::Cut || self.recipe.options.is_any_angle())
        {
            "code is marked on paths of steps that cut no corner"
        } else if self.lets_change(Part::Map) && !self.cases[0].more_goals.is_empty() {
            "if the answer is a map, it can have only one goal"
        } else if !is_in_order || self.tiers.iter().any(|tier| !(0.0..f64::INFINITY).contains(tier)) {
            "`tiers` are the scores for bronze, silver and gold, so they must rise or fall"
        } else if !self.points.is_sorted() || self.points[0] < 0.0 {
            "`points` are what bronze, silver and gold are worth, so they must not fall or be below 0"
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
