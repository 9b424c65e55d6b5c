//! A comparison as bars.

use ecosphere_base::svg::Svg;

use super::{Comparison, Row};
use crate::lab::palette;

impl Comparison {
    /// The two measures that the chart shows: each one's title, and its value for each row.
    pub fn bars(&self) -> [(&'static str, Vec<f64>); 2] {
        let is_costly = self.rows.iter().any(|row| row.is_costly);
        if self.rows.iter().any(|row| row.recipe.options.is_any_angle()) {
            let mean_cost = |row: &Row| row.cost / f64::from(row.solved.max(1));
            let title = if is_costly { "Mean cost" } else { "Mean length" };
            return [self.work(), (title, self.rows.iter().map(mean_cost).collect())];
        }
        let excess = if is_costly { "Cost over the cheapest, %" } else { "Length over the shortest, %" };
        [self.work(), (excess, self.rows.iter().map(Row::excess).collect())]
    }

    fn work(&self) -> (&'static str, Vec<f64>) {
        ("Mean nodes expanded", self.rows.iter().map(Row::mean_expanded).collect())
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
        for (index, row) in self.rows.iter().enumerate() {
            svg.text([12.0, top(index) + 15.0], 13.0, &self.label(row));
        }
        for (column, (title, values)) in self.bars().into_iter().enumerate() {
            let left = labels + column as f64 * (BAR + 80.0);
            let most = values.iter().copied().fold(1e-9, f64::max);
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
