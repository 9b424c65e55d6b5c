//! Every heuristic on the same queries, as a table and a chart.

use ecosphere_base::random::{Draw, Purpose};
use ecosphere_base::svg::Svg;
use web_time::Instant;

use super::{Formula, Recipe, cheapest_cost, palette};
use crate::grid::{Cell, Terrain};
use crate::search::{Distances, Heuristic, Options, Searcher};

#[derive(Clone)]
pub struct Comparison {
    pub rows: Vec<Row>,
    /// Those that have a path. The rest say nothing about a heuristic, and are left out.
    pub queries: u32,
    /// What the rows have in common.
    pub setting: String,
    /// Why even an admissible heuristic may miss the cheapest path.
    pub caveat: Option<&'static str>,
    /// Whether a path's cost can differ from its length.
    is_costly: bool,
}

#[derive(Clone)]
pub struct Row {
    recipe: Recipe,
    /// A formula is judged on this map, for the goals of these queries.
    pub is_admissible: Option<bool>,
    pub solved: u32,
    /// Queries on which it found a cheapest path.
    pub shortest: u32,
    /// Sums over the solved queries.
    length: f64,
    cost: f64,
    best_cost: f64,
    /// Sums over all queries.
    expanded: u64,
    micros: f64,
}

impl Row {
    pub fn heuristic(&self) -> String {
        let Recipe { options, formula } = &self.recipe;
        formula.as_ref().map_or(options.heuristic.to_string(), |formula| format!("h = {}", formula.text()))
    }

    pub fn mean_length(&self) -> f64 {
        self.length / f64::from(self.solved.max(1))
    }

    /// Percent by which its paths are dearer than the cheapest, in all.
    pub fn excess(&self) -> f64 {
        if self.best_cost > 0.0 { (self.cost / self.best_cost - 1.0).max(0.0) * 100.0 } else { 0.0 }
    }
}

/// Pairs of open cells, the same every time, for when the user has no queries of their own.
pub fn seeded_queries(terrain: &Terrain) -> Vec<(Cell, Cell)> {
    let (open, mut dice): (Vec<Cell>, _) =
        (terrain.open_cells().collect(), Draw::new(1, Purpose::Target).dice());
    (0..200).filter_map(|_| dice.pick(&open).zip(dice.pick(&open))).collect()
}

impl Comparison {
    /// Of `options` with each named heuristic, and with each of `formulas`, on no queries yet.
    pub fn new<'a>(options: Options, formulas: impl Iterator<Item = &'a Formula>, terrain: &Terrain) -> Self {
        let named = Heuristic::ALL.iter().map(|&heuristic| Recipe::from(Options { heuristic, ..options }));
        let mut recipes: Vec<Recipe> = named.collect();
        for recipe in formulas.map(|formula| Recipe { options, formula: Some(formula.clone()) }) {
            if !recipes.contains(&recipe) {
                recipes.push(recipe);
            }
        }
        let row = |recipe: &Recipe| Row {
            recipe: recipe.clone(),
            is_admissible: recipe.is_admissible(terrain),
            solved: 0,
            shortest: 0,
            length: 0.0,
            cost: 0.0,
            best_cost: 0.0,
            expanded: 0,
            micros: 0.0,
        };
        let setting = recipes[0].name(terrain).replacen(Heuristic::ALL[0].name(), "each heuristic", 1);
        let is_costly = options.ground_costs.matter_on(terrain);
        Self {
            rows: recipes.iter().map(row).collect(),
            queries: 0,
            setting,
            caveat: recipes[0].caveat(terrain),
            is_costly,
        }
    }

    pub fn add(&mut self, searcher: &mut Searcher, terrain: &Terrain, (from, to): (Cell, Cell)) {
        let options = self.rows[0].recipe.options;
        let Ok(best) = cheapest_cost(terrain, from, to, &options) else { return };
        self.queries += 1;
        for row in &mut self.rows {
            if row.recipe.is_admissible(terrain).is_none() && row.is_admissible != Some(false) {
                let distances = Distances::to(to, terrain, &options);
                let is_low_enough = |cell| row.recipe.overestimate(cell, to, &distances).is_none();
                row.is_admissible = Some(terrain.size().cells().all(is_low_enough));
            }
            let began = Instant::now();
            let outcome = row.recipe.find(searcher, terrain, from, to);
            row.micros += began.elapsed().as_secs_f64() * 1e6;
            row.expanded += u64::from(outcome.expanded);
            if let Ok(length) = outcome.length {
                let cost = options.ground_costs.of_path(terrain, searcher.path());
                (row.solved, row.shortest) = (row.solved + 1, row.shortest + u32::from(cost < best + 1e-6));
                (row.length, row.cost, row.best_cost) =
                    (row.length + length, row.cost + cost, row.best_cost + best);
            }
        }
    }

    pub fn mean_expanded(&self, row: &Row) -> f64 {
        row.expanded as f64 / f64::from(self.queries.max(1))
    }

    /// The last is only for costly ground.
    const COLUMNS: [&str; 10] = [
        "heuristic",
        "admissible",
        "queries",
        "solved",
        "shortest",
        "mean_length",
        "excess_percent",
        "mean_expanded",
        "mean_micros",
        "mean_cost",
    ];

    pub fn columns(&self) -> &'static [&'static str] {
        &Self::COLUMNS[..Self::COLUMNS.len() - usize::from(!self.is_costly)]
    }

    /// A formula's name begins with `h =`, so no spreadsheet takes it for one of its own.
    pub fn cells(&self, row: &Row) -> Vec<String> {
        let if_solved = |text| if row.solved > 0 { text } else { String::new() };
        let cells = [
            row.heuristic(),
            row.is_admissible.map_or("", |is| if is { "yes" } else { "no" }).into(),
            self.queries.to_string(),
            row.solved.to_string(),
            row.shortest.to_string(),
            if_solved(format!("{:.4}", row.mean_length())),
            if_solved(format!("{:.3}", row.excess())),
            format!("{:.1}", self.mean_expanded(row)),
            format!("{:.1}", row.micros / f64::from(self.queries.max(1))),
            if_solved(format!("{:.4}", row.cost / f64::from(row.solved.max(1)))),
        ];
        cells[..self.columns().len()].to_vec()
    }

    pub fn to_csv(&self) -> String {
        let rows = self.rows.iter().map(|row| self.cells(row));
        let rows = rows.map(|cells| [cells, vec![self.setting.clone()]].concat());
        let header = self.columns().iter().chain(&["setting"]).map(|&name| name.to_owned()).collect();
        ecosphere_base::files::to_csv(std::iter::once(header).chain(rows))
    }

    /// The conditions of the whole.
    pub fn title(&self) -> String {
        let caveat = self.caveat.map(|caveat| format!("; {caveat}")).unwrap_or_default();
        format!("{}, over {} queries that have a path{caveat}", self.setting, self.queries)
    }

    /// What a chart calls a row. A mean length over a few easy queries must not pass for one over all.
    pub fn label(&self, row: &Row) -> String {
        match self.queries - row.solved {
            0 => row.heuristic(),
            unsolved => format!("{} ({unsolved} unsolved)", row.heuristic()),
        }
    }

    /// The two measures that the chart shows: each one's title, and its value for each row.
    pub fn bars(&self) -> [(&'static str, Vec<f64>); 2] {
        let excess = if self.is_costly { "Cost over the cheapest, %" } else { "Length over the shortest, %" };
        [
            ("Mean nodes expanded", self.rows.iter().map(|row| self.mean_expanded(row)).collect()),
            (excess, self.rows.iter().map(Row::excess).collect()),
        ]
    }

    pub fn to_svg(&self) -> String {
        const ROW: f64 = 30.0;
        const BAR: f64 = 220.0;
        let labels = 24.0 + 7.5 * self.rows.iter().map(|row| self.label(row).len()).max().unwrap_or(0) as f64;
        let mut svg = Svg::new(
            (labels + 2.0 * (BAR + 80.0)).max(24.0 + 9.0 * self.title().len() as f64),
            76.0 + ROW * self.rows.len() as f64,
        );
        svg.text([12.0, 24.0], 16.0, &self.title());
        let top = |index: usize| 64.0 + ROW * index as f64;
        self.rows
            .iter()
            .enumerate()
            .for_each(|(index, row)| svg.text([12.0, top(index) + 15.0], 13.0, &self.label(row)));
        for (column, (title, values)) in self.bars().into_iter().enumerate() {
            let (left, most) =
                (labels + column as f64 * (BAR + 80.0), values.iter().copied().fold(1e-9, f64::max));
            svg.text([left, 54.0], 13.0, title);
            for (index, value) in values.into_iter().enumerate() {
                let width = (BAR * value / most).max(1.0);
                svg.rect([left, top(index)], [width, 20.0], palette::BARS[column]);
                svg.text([left + width + 6.0, top(index) + 15.0], 12.0, &format!("{value:.*}", 2 * column));
            }
        }
        svg.finish()
    }
}
