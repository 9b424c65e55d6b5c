//! Answers the lab's question in the background, so that a large map stays smooth while it is edited.

use ecosphere_base::background::{Background, Step};
use ecosphere_search::lab::{Question, Recipe, cheapest_cost};
use ecosphere_search::search::{Distances, NoPath, Options, Outcome, Trace};

use super::playback::BEATS;

pub(crate) struct Solution {
    pub question: Question,
    /// Differs from one solution to the next.
    pub number: u64,
    pub panes: Vec<Answer>,
    /// For each set of moves and costs in use.
    truths: Vec<Truth>,
}

struct Truth {
    /// As [`Options::exact`] gives them.
    options: Options,
    to_the_goal: Distances,
    cheapest: Result<f64, NoPath>,
}

pub(crate) struct Answer {
    pub trace: Trace,
    /// By the `pathfinding` crate.
    pub cheapest: Result<f64, NoPath>,
    /// Unset for a formula, which only `overestimates` can judge.
    pub is_admissible: Option<bool>,
    /// The cells of this map at which its estimate is too high.
    pub overestimates: usize,
}

impl Answer {
    /// The beat on which its result shows.
    pub fn last_beat(&self) -> u32 {
        let Outcome { length, expanded, .. } = self.trace.outcome;
        match length {
            _ if !self.trace.has_steps() => 0,
            // The goal's neighbours are never opened, and a failure takes a beat to say.
            Ok(_) => expanded * BEATS - 1,
            Err(_) => expanded * BEATS + 1,
        }
    }
}

impl Solution {
    fn of(question: Question, number: u64) -> Self {
        let Question { terrain, ends: [from, to], panes } = &question;
        let mut truths = Vec::new();
        for options in panes.iter().map(|pane| pane.options.exact()) {
            if truth_for(&truths, &options).is_none() {
                let cheapest = cheapest_cost(terrain, *from, *to, &options);
                truths.push(Truth { options, to_the_goal: Distances::to(*to, terrain, &options), cheapest });
            }
        }
        let answer = |recipe: &Recipe| {
            let Truth { to_the_goal, cheapest, .. } =
                truth_for(&truths, &recipe.options).expect("it is in use");
            let too_high =
                terrain.size().cells().filter(|&cell| recipe.overestimate(cell, *to, to_the_goal).is_some());
            let is_admissible = recipe.is_admissible(terrain);
            let overestimates = if is_admissible == Some(true) { 0 } else { too_high.count() };
            Answer {
                trace: recipe.trace(terrain, *from, *to),
                cheapest: *cheapest,
                is_admissible,
                overestimates,
            }
        };
        Self { panes: panes.iter().map(answer).collect(), question, number, truths }
    }

    pub fn distances(&self, pane: usize) -> &Distances {
        &truth_for(&self.truths, &self.question.panes[pane].options).expect("it is in use").to_the_goal
    }

    pub fn last_beat(&self) -> u32 {
        self.panes.iter().map(Answer::last_beat).max().unwrap_or(0)
    }
}

fn truth_for<'a>(truths: &'a [Truth], options: &Options) -> Option<&'a Truth> {
    truths.iter().find(|truth| truth.options == options.exact())
}

/// Works on one question at a time. Edits made meanwhile are answered together afterwards.
#[derive(Default)]
pub(super) struct Solver {
    working: Option<Background<Solution>>,
    solved: u64,
}

impl Solver {
    /// Brings `solution` towards being the answer to `question`.
    pub fn update(&mut self, question: &Question, solution: &mut Option<Solution>) {
        if let Some(finished) = self.working.as_mut().and_then(|working| working.collect().pop()) {
            self.working = None;
            // An answer for another map would be drawn on the wrong one.
            *solution =
                Some(finished).filter(|finished| finished.question.terrain.size() == question.terrain.size());
        }
        if self.working.is_none() && solution.as_ref().is_none_or(|solution| solution.question != *question) {
            self.solved += 1;
            let (question, number) = (question.clone(), self.solved);
            self.working = Some(Background::one(move || Step::Done(Solution::of(question.clone(), number))));
        }
    }
}
