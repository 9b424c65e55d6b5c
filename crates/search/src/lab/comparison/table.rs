//! A comparison's columns.

use ecosphere_base::files;

use super::{Comparison, Row};
use crate::search::Engine;

pub struct Column {
    pub name: &'static str,
    /// The column is there if any row needs it.
    is_needed_by: fn(&Row) -> bool,
    cell: fn(&Row) -> Option<String>,
}

impl Column {
    pub fn cell(&self, row: &Row) -> String {
        (self.cell)(row).unwrap_or_default()
    }
}

const fn always(name: &'static str, cell: fn(&Row) -> Option<String>) -> Column {
    Column { name, is_needed_by: |_| true, cell }
}

const fn only_if(
    is_needed_by: fn(&Row) -> bool,
    name: &'static str,
    cell: fn(&Row) -> Option<String>,
) -> Column {
    Column { name, is_needed_by, cell }
}

/// Scripts rely on the order, so a new column goes last.
static COLUMNS: [Column; 28] = [
    // A formula's name begins with `h =`, so no spreadsheet takes it for one of its own.
    always("heuristic", |row| {
        row.recipe
            .formula_in_use()
            .map(|formula| format!("h = {}", formula.text()))
            .or(row.recipe.heuristic_for(row.goals))
    }),
    always("admissible", |row| judged(row, row.is_admissible)),
    always("queries", |row| Some(row.queries.to_string())),
    always("solved", |row| Some(row.solved.to_string())),
    always("shortest", |row| Some(row.shortest.to_string())),
    always("mean_length", |row| over_solved(row, row.length)),
    always("excess_percent", |row| (row.solved > 0).then(|| format!("{:.3}", row.excess()))),
    always("mean_expanded", |row| over_all(row, row.expanded)),
    always("mean_micros", |row| Some(format!("{:.1}", row.mean_micros()))),
    only_if(|row| row.is_costly, "mean_cost", |row| over_solved(row, row.cost)),
    always("setting", |row| Some(row.conditions.join(", "))),
    always("algorithm", |row| Some(row.recipe.options.algorithm.to_string())),
    always("weight", |row| row.recipe.heuristic().map(|_| row.recipe.options.weight.to_string())),
    always("ties", |row| {
        let options = row.recipe.options;
        (shows_steps(row) && !options.algorithm.goes_by_age()).then(|| options.ties.to_string())
    }),
    always("consistent", |row| judged(row, row.is_consistent)),
    always("largest_open_set", |row| shows_steps(row).then(|| row.largest_open_set.to_string())),
    always("greatest_depth", |row| shows_steps(row).then(|| row.greatest_depth.to_string())),
    always("note", |row| row.note().map(String::from)),
    only_if(reopens, "mean_reopened", |row| over_all(row, row.reopened).filter(|_| reopens(row))),
    only_if(explores, "explore", |row| row.recipe.exploring.map(|exploring| exploring.to_string())),
    only_if(explores, "mean_searches", |row| over_all(row, row.searches)),
    only_if(has_landmarks, "setup_micros", |row| {
        has_landmarks(row).then(|| row.set_up.as_micros().to_string())
    }),
    only_if(has_landmarks, "table_bytes", |row| has_landmarks(row).then(|| row.table_bytes.to_string())),
    only_if(|row| row.map.is_some(), "map", |row| row.map.as_deref().map(files::as_text_cell)),
    always("no_path", |row| Some(row.no_path.to_string())),
    only_if(
        |row| row.no_path > 0,
        "mean_expanded_no_path",
        |row| {
            (row.no_path > 0)
                .then(|| format!("{:.1}", row.expanded_with_no_path as f64 / f64::from(row.no_path)))
        },
    ),
    only_if(|row| row.recipe.options.is_any_angle(), "mean_turns", |row| over_solved(row, row.turns as f64)),
    only_if(|row| row.recipe.trials.is_some(), "mean_trials", |row| over_all(row, row.trials)),
];

fn judged(row: &Row, holds: bool) -> Option<String> {
    let is_known = row.queries > 0 && !row.is_unchecked || row.recipe.formula_in_use().is_none();
    (is_known && !row.recipe.options.algorithm.goes_by_age()).then(|| if holds { "yes" } else { "no" }.into())
}

fn over_solved(row: &Row, sum: f64) -> Option<String> {
    (row.solved > 0).then(|| format!("{:.4}", sum / f64::from(row.solved)))
}

fn over_all(row: &Row, sum: u64) -> Option<String> {
    Some(format!("{:.1}", sum as f64 / f64::from(row.queries.max(1))))
}

fn shows_steps(row: &Row) -> bool {
    row.recipe.options.engine != Engine::Pathfinding
}

fn reopens(row: &Row) -> bool {
    row.recipe.options.reopens
}

fn explores(row: &Row) -> bool {
    row.recipe.exploring.is_some()
}

fn has_landmarks(row: &Row) -> bool {
    row.recipe.landmarks_in_use().is_some()
}

impl Comparison {
    pub fn columns(&self) -> Vec<&'static Column> {
        COLUMNS.iter().filter(|column| self.rows.iter().any(column.is_needed_by)).collect()
    }

    pub fn to_csv(&self) -> String {
        let columns = self.columns();
        let header: Vec<String> = columns.iter().map(|column| column.name.into()).collect();
        let rows = self.rows.iter().map(|row| columns.iter().map(|column| column.cell(row)).collect());
        files::to_csv(std::iter::once(header).chain(rows))
    }
}
