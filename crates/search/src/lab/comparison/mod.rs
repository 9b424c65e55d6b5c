//! Several ways of searching on the same queries, as a table and a chart.

mod chart;
mod comparer;
mod mix;
mod row;
mod table;

use ecosphere_base::random::{Draw, Purpose};

pub use self::comparer::Comparer;
pub use self::mix::Mix;
pub use self::row::Row;
use crate::grid::{Cell, Terrain};

#[derive(Clone, Default)]
pub struct Comparison {
    pub rows: Vec<Row>,
    /// Those that have a path. The rest say nothing about a search, and are left out.
    pub queries: u32,
    maps: u32,
}

/// Pairs of open cells, the same every time, for when the user has no queries of their own.
pub fn seeded_queries(terrain: &Terrain, count: usize) -> Vec<[Cell; 2]> {
    let (open, mut dice): (Vec<Cell>, _) =
        (terrain.open_cells().collect(), Draw::new(1, Purpose::Target).dice());
    (0..count).filter_map(|_| Some([dice.pick(&open)?, dice.pick(&open)?])).collect()
}

impl Comparison {
    /// The seeded queries of a map, unless the user says otherwise.
    pub const QUERIES: usize = 200;

    /// Adds a map's results to the rows so far or, with its `name`, gives it rows of its own.
    pub fn add(&mut self, Comparer { rows, .. }: Comparer, name: Option<&str>) {
        self.queries += rows.first().map_or(0, |row| row.queries);
        self.maps += 1;
        if name.is_some() || self.rows.is_empty() {
            self.rows.extend(rows.into_iter().map(|row| Row { map: name.map(String::from), ..row }));
        } else {
            self.rows.iter_mut().zip(rows).for_each(|(sum, row)| sum.absorb(row));
        }
    }

    fn is_common(&self, condition: &String) -> bool {
        self.rows.iter().all(|row| row.conditions.contains(condition))
    }

    /// What the rows have in common.
    pub fn title(&self) -> String {
        let common = self.rows.iter().take(1).flat_map(|row| &row.conditions).filter(|it| self.is_common(it));
        let common: String = common.map(|condition| format!("{condition}, ")).collect();
        let maps = if self.maps > 1 { format!(" on {} maps", self.maps) } else { String::new() };
        let queries = if self.queries == 1 { "query that has" } else { "queries that have" };
        ecosphere_base::wording::sentence(&format!("{common}over {} {queries} a path{maps}", self.queries))
    }

    /// What sets a row apart. A mean length over a few easy queries must not pass for one over all.
    pub fn label(&self, row: &Row) -> String {
        let own = row.map.iter().chain(row.conditions.iter().filter(|it| !self.is_common(it)));
        let own = own.map(String::as_str).collect::<Vec<_>>().join(", ");
        let name = if own.is_empty() { &row.conditions[0] } else { &own };
        match row.queries - row.solved {
            0 => name.clone(),
            unsolved => format!("{name} ({unsolved} unsolved)"),
        }
    }
}
