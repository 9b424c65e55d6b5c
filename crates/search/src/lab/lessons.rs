//! The lab's lessons, from `lessons.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::grid::{Cell, Terrain};
use crate::search::Options;

#[derive(Deserialize)]
pub struct Lesson {
    pub title: String,
    pub question: String,
    pub answer: String,
    /// Rows of a map, with `S` on the start and `G` on the goal.
    map: String,
    pub panes: Vec<Options>,
}

impl Lesson {
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            lesson: Vec<Lesson>,
        }
        static ALL: LazyLock<File> =
            LazyLock::new(|| toml::from_str(include_str!("../../lessons.toml")).expect("it is built in"));
        &ALL.lesson
    }

    pub fn terrain(&self) -> Terrain {
        Terrain::from_rows(&self.map).expect("it is built in")
    }

    /// The start and the goal.
    pub fn ends(&self) -> [Cell; 2] {
        let find = |mark| {
            (0..).zip(self.map.lines()).find_map(|(y, row)| Some(Cell::new(row.find(mark)? as u16, y)))
        };
        ['S', 'G'].map(|mark| find(mark).expect("a lesson has both ends"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::cheapest_cost;
    use crate::search::{NoPath, Outcome, Searcher};

    /// Each pane's excess over the shortest length, and its nodes expanded, which the answer must quote.
    fn run<const PANES: usize>(number: usize) -> [(Result<f64, NoPath>, u32); PANES] {
        let lesson = &Lesson::all()[number - 1];
        let (terrain, [from, to]) = (lesson.terrain(), lesson.ends());
        let results = lesson.panes.iter().map(|options| {
            let Outcome { length, expanded } = Searcher::default().find(&terrain, from, to, options);
            let mut quoted = lesson.answer.split(|each: char| !each.is_ascii_digit());
            assert!(
                quoted.any(|number| number == expanded.to_string()),
                "lesson {number} should quote {expanded} ({length:?})"
            );
            let shortest = cheapest_cost(&terrain, from, to, options).unwrap();
            (length.map(|length| ((length - shortest) * 100.0).round() / 100.0), expanded)
        });
        results.collect::<Vec<_>>().try_into().unwrap()
    }

    #[test]
    fn a_star_finds_dijkstras_length_with_under_a_third_of_the_work() {
        let [dijkstra, a_star] = run(1);
        assert!(dijkstra.0 == Ok(0.0) && a_star.0 == Ok(0.0) && 3 * a_star.1 < dijkstra.1);
    }

    #[test]
    fn of_the_admissible_heuristics_octile_expands_the_fewest() {
        let all @ [octile, euclidean, chebyshev] = run(2);
        assert!(
            all.iter().all(|each| each.0 == Ok(0.0)) && octile.1 < euclidean.1 && euclidean.1 < chebyshev.1
        );
    }

    #[test]
    fn manhattan_takes_a_longer_way_except_with_four_neighbours() {
        let [octile, manhattan, four_ways] = run(3);
        assert_eq!([octile.0, manhattan.0, four_ways.0], [Ok(0.0), Ok(0.69), Ok(0.0)]);
    }

    #[test]
    fn more_weight_gives_less_work_and_longer_paths() {
        let all: [_; 3] = run(4);
        assert!(
            all.windows(2).all(|pair| pair[0].0.unwrap() < pair[1].0.unwrap() && pair[0].1 > pair[1].1),
            "{all:?}"
        );
    }

    #[test]
    fn ties_change_the_work_but_not_the_length() {
        let [newest, oldest] = run(5);
        assert!(newest.0 == Ok(0.0) && oldest.0 == Ok(0.0) && oldest.1 > 5 * newest.1);
    }

    #[test]
    fn a_depth_limit_gives_up_on_prey_that_can_be_reached() {
        let [limited, free] = run(6);
        assert!(limited.0 == Err(NoPath::DepthLimit) && free.0 == Ok(0.0) && limited.1 < free.1);
    }
}
