//! Answers the lab's question in the background, so that a large map stays smooth while it is edited.

use ecosphere_base::background::{Background, Step};
use ecosphere_search::lab::{Question, Recipe, shortest_length};
use ecosphere_search::search::{Distances, Neighbours, NoPath, Outcome, Trace};

use super::playback::BEATS;

pub(crate) struct Solution {
    pub question: Question,
    /// Differs from one solution to the next.
    pub number: u64,
    pub panes: Vec<Answer>,
    /// To the goal, for each kind of neighbours in use.
    distances: Vec<(Neighbours, Distances)>,
}

pub(crate) struct Answer {
    pub trace: Trace,
    /// By the `pathfinding` crate.
    pub shortest: Result<f64, NoPath>,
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
        let in_use = Neighbours::ALL
            .iter()
            .copied()
            .filter(|&kind| panes.iter().any(|pane| pane.options.neighbours == kind));
        let (distances, shortest): (Vec<_>, Vec<_>) = in_use
            .map(|kind| {
                ((kind, Distances::to(*to, terrain, kind)), shortest_length(terrain, *from, *to, kind))
            })
            .unzip();
        let answer = |recipe: &Recipe| {
            let kind = distances
                .iter()
                .position(|(kind, _)| *kind == recipe.options.neighbours)
                .expect("it is in use");
            let too_high = terrain
                .size()
                .cells()
                .filter(|&cell| recipe.overestimate(cell, *to, &distances[kind].1).is_some());
            let overestimates = if recipe.is_admissible() == Some(true) { 0 } else { too_high.count() };
            Answer { trace: recipe.trace(terrain, *from, *to), shortest: shortest[kind], overestimates }
        };
        Self { panes: panes.iter().map(answer).collect(), question, number, distances }
    }

    pub fn distances(&self, pane: usize) -> &Distances {
        let kind = self.question.panes[pane].options.neighbours;
        &self.distances.iter().find(|(each, _)| *each == kind).expect("it is in use").1
    }

    pub fn last_beat(&self) -> u32 {
        self.panes.iter().map(Answer::last_beat).max().unwrap_or(0)
    }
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
