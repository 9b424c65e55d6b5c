//! Running several ways of searching on one map, a query at a time.

use std::sync::Arc;

use web_time::Instant;

use super::Row;
use crate::grid::{Cell, Terrain};
use crate::lab::{Prepared, Recipe, is_dearer};
use crate::search::{Distances, Gauge, NoPath, Options, Searcher, turning_points};

pub struct Comparer {
    pub(super) rows: Vec<Row>,
    prepared: Vec<Prepared>,
    searcher: Searcher,
    gauge: Gauge,
}

/// What rows with the same moves and costs share, for one query.
struct Truth {
    options: Options,
    cheapest: Result<f64, NoPath>,
    distances: Option<Distances>,
}

impl Comparer {
    /// With several `goals`, its one query is a tour of them. Otherwise they are not used.
    pub fn new(recipes: &[Recipe], terrain: &Arc<Terrain>, goals: &[Cell]) -> Self {
        let mut prepared = Vec::new();
        recipes
            .iter()
            .for_each(|recipe| prepared.push(recipe.beside(terrain, &prepared).visiting(goals.into())));
        let rows = prepared.iter().map(Row::new).collect();
        Self { rows, prepared, searcher: Searcher::default(), gauge: Gauge::default() }
    }

    pub fn add(&mut self, ends: [Cell; 2]) {
        let mut shared: Option<Truth> = None;
        for (row, prepared) in self.rows.iter_mut().zip(&self.prepared) {
            let options = prepared.recipe.options.exact();
            shared.take_if(|truth| truth.options != options);
            let truth = shared.get_or_insert_with(|| Truth {
                options,
                cheapest: prepared.cheapest(ends),
                distances: None,
            });
            let Ok(cheapest) = truth.cheapest else {
                row.no_path += 1;
                row.expanded_with_no_path += u64::from(prepared.find(&mut self.searcher, ends).expanded);
                continue;
            };
            if prepared.recipe.is_admissible(&prepared.terrain).is_none() && row.is_admissible {
                judge_the_formula(row, prepared, ends, truth);
            }

            // Measured in one run and timed in another, which then finds its arrays made.
            prepared.gauge(&mut self.searcher, ends, &mut self.gauge);
            let began = Instant::now();
            let outcome = prepared.find(&mut self.searcher, ends);
            row.time += began.elapsed();
            row.count_work(outcome.expanded, self.gauge.work);
            let Ok(length) = outcome.length else { continue };

            let path = self.searcher.path();
            let cost = prepared.cost(path);
            let cheapest = match prepared.recipe.goal_moves {
                Some(_) => prepared.cheapest([ends[0], path[path.len() - 1]]).unwrap_or(cheapest),
                None => cheapest,
            };
            row.solved += 1;
            row.shortest += u32::from(!is_dearer(cost, cheapest));
            row.length += length;
            row.cost += cost;
            row.best_cost += cheapest;
            row.turns += turning_points(path).count() as u64;
        }
    }
}

fn judge_the_formula(row: &mut Row, prepared: &Prepared, ends @ [_, to]: [Cell; 2], truth: &mut Truth) {
    let check = match prepared.goals {
        Some(_) => prepared.check_query(ends),
        None => {
            let distances =
                truth.distances.get_or_insert_with(|| Distances::to(to, &prepared.terrain, &truth.options));
            Some(prepared.check(to, distances))
        }
    };
    match check {
        Some(check) => {
            row.is_admissible = check.inadmissible.is_none();
            row.is_consistent &= row.is_admissible && check.inconsistent.is_none();
        }
        None => row.is_unchecked = true,
    }
}
