//! Several ways of searching on the same queries, as a table and a chart.

mod chart;
mod comparer;
mod mix;
mod queries;
mod row;
mod table;

pub use self::comparer::Comparer;
pub use self::mix::Mix;
pub use self::queries::{Queries, seeded_queries};
pub use self::row::Row;

#[derive(Clone, Default)]
pub struct Comparison {
    pub rows: Vec<Row>,
    /// Those that have a path for the first row's moves, and those that have none.
    pub queries: u32,
    no_path: u32,
    maps: u32,
}

impl Comparison {
    /// The seeded queries of a map, unless the user says otherwise.
    pub const QUERIES: usize = 200;

    /// Adds a map's results to the rows so far or, with its `name`, gives it rows of its own.
    pub fn add(&mut self, Comparer { rows, .. }: Comparer, name: Option<&str>) {
        self.queries += rows.first().map_or(0, |row| row.queries);
        self.no_path += rows.first().map_or(0, |row| row.no_path);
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
        let common =
            self.rows.first().map_or(&[][..], |row| &row.conditions).iter().filter(|it| self.is_common(it));
        let common: String = common.map(|condition| format!("{condition}, ")).collect();
        let maps = if self.maps > 1 { format!(" on {} maps", self.maps) } else { String::new() };
        let queries = if self.queries == 1 { "query that has" } else { "queries that have" };
        let others =
            if self.no_path > 0 { format!(", and {} with none", self.no_path) } else { String::new() };
        ecosphere_base::wording::sentence(&format!(
            "{common}over {} {queries} a path{maps}{others}",
            self.queries
        ))
    }

    /// What sets a row apart. A mean length over a few easy queries must not pass for one over all.
    pub fn label(&self, row: &Row) -> String {
        let mut own: Vec<&str> = Vec::new();
        if let Some(map) = &row.map {
            own.push(map);
        }
        own.extend(row.conditions.iter().filter(|it| !self.is_common(it)).map(String::as_str));
        let mut name = if own.is_empty() { row.conditions[0].clone() } else { own.join(", ") };
        let earlier = self.rows.iter().take_while(|&other| !std::ptr::eq(other, row));
        let namesakes =
            earlier.filter(|other| other.map == row.map && other.conditions == row.conditions).count();
        if namesakes > 0 {
            name += &format!(" ({})", namesakes + 1);
        }
        match row.queries - row.solved {
            0 => name,
            unsolved => format!("{name} ({unsolved} unsolved)"),
        }
    }
}
