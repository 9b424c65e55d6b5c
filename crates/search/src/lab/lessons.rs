//! The lab's lessons, from `lessons.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Recipe;

#[derive(Deserialize)]
pub struct Lesson {
    pub title: String,
    pub question: String,
    pub answer: String,
    /// Rows of a map, with `S` on the start and `G` on the goal.
    pub(super) map: String,
    pub panes: Vec<Recipe>,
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::Question;
    use crate::search::{NoPath, Outcome, Trace};

    /// Each pane's excess over the lowest cost, and its nodes expanded, which the answer must quote.
    fn run<const PANES: usize>(number: usize) -> [(Result<f64, NoPath>, u32); PANES] {
        let lesson = &Lesson::all()[number - 1];
        let question = Question::of(lesson);
        let results = lesson.panes.iter().map(|pane| {
            let search = pane.on(&question.terrain).visiting(question.goals());
            let Trace { outcome: Outcome { length, expanded }, cost, .. } = search.trace(question.ends);
            let mut quoted = lesson.answer.split(|each: char| !each.is_ascii_digit());
            assert!(
                quoted.any(|number| number == expanded.to_string()),
                "lesson {number} should quote {expanded} ({length:?}, {cost})"
            );
            let shortest = search.cheapest(question.ends).unwrap();
            (length.map(|_| ((cost - shortest) * 100.0).round() / 100.0), expanded)
        });
        results.collect::<Vec<_>>().try_into().unwrap()
    }

    #[test]
    fn a_star_finds_dijkstras_length_with_under_a_third_of_the_work() {
        let [dijkstra, a_star] = run(1);
        assert_eq!(dijkstra.0, Ok(0.0));
        assert_eq!(a_star.0, Ok(0.0));
        assert!(3 * a_star.1 < dijkstra.1);
    }

    #[test]
    fn of_the_admissible_heuristics_octile_expands_the_fewest() {
        let all @ [octile, euclidean, chebyshev] = run(2);
        assert!(all.iter().all(|each| each.0 == Ok(0.0)));
        assert!(octile.1 < euclidean.1);
        assert!(euclidean.1 < chebyshev.1);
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
        assert_eq!(newest.0, Ok(0.0));
        assert_eq!(oldest.0, Ok(0.0));
        assert!(oldest.1 > 5 * newest.1);
    }

    #[test]
    fn a_depth_limit_gives_up_on_prey_that_can_be_reached() {
        let [limited, free] = run(6);
        assert_eq!(limited.0, Err(NoPath::DepthLimit));
        assert_eq!(free.0, Ok(0.0));
        assert!(limited.1 < free.1);
    }

    #[test]
    fn only_an_admissible_search_that_heeds_the_ground_finds_the_cheapest_path() {
        assert_eq!(run::<3>(7).map(|each| each.0), [Ok(5.51), Ok(0.0), Ok(5.23)]);
    }

    #[test]
    fn reopening_mends_an_inconsistent_formula_with_more_work() {
        let [closed, reopened] = run(8);
        assert_eq!(closed.0, Ok(4.0));
        assert_eq!(reopened.0, Ok(0.0));
        assert!(closed.1 < reopened.1);
    }

    #[test]
    fn a_landmark_helps_from_beyond_the_goal_and_not_from_the_side() {
        let [octile, beyond, aside] = run(9);
        assert_eq!(beyond.0, Ok(0.0));
        assert!(2 * beyond.1 < octile.1);
        assert_eq!(aside, octile);
    }

    #[test]
    fn the_adaptive_walker_expands_fewer_nodes() {
        let [repeated, adaptive] = run(10);
        assert!(adaptive.0.is_ok());
        assert!(adaptive.1 < repeated.1);
    }

    #[test]
    fn a_tour_expands_more_nodes_than_there_are_cells_and_better_estimates_cut_that() {
        let all @ [blind, farthest, tree] = run(11);
        assert!(all.iter().all(|each| each.0 == Ok(0.0)));
        assert_eq!(Question::of(&Lesson::all()[10]).terrain.room(), 82);
        assert!([82, farthest.1, blind.1].is_sorted());
        assert!(tree.1 < farthest.1);
    }

    #[test]
    fn theta_beats_smoothing_which_beats_steps() {
        let [steps, smoothed, theta] = run(12).map(|each| each.0.unwrap());
        assert!(smoothed < steps);
        assert!(theta < smoothed);
    }

    #[test]
    fn lrta_wanders_at_first_and_ends_on_a_shortest_path() {
        let [once, settled] = run(13);
        assert!(once.0.unwrap() > 0.0);
        assert_eq!(settled.0, Ok(0.0));
    }

    #[test]
    fn after_a_goal_that_flees_lrta_thinks_less_and_walks_farther() {
        let [planner, learner] = run(14);
        assert!(learner.1 < planner.1);
        assert!(learner.0.unwrap() > planner.0.unwrap() + 20.0);
    }
}
