//! Answers the lab's question in the background, so that a large map stays smooth while it is edited.

use ecosphere_base::background::{Background, Step};
use ecosphere_search::lab::{Check, Prepared, Question, cheapest_cost};
use ecosphere_search::search::{Distances, Journey, NoPath, Options, Outcome, Stage, Trace};

use super::playback;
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
    pub search: Prepared,
    pub trace: Trace,
    /// By the `pathfinding` crate.
    pub cheapest: Result<f64, NoPath>,
    /// Unset for a formula, which only `check` can judge.
    pub is_admissible: Option<bool>,
    pub check: Check,
}

impl Answer {
    /// The beat on which its result shows.
    pub fn last_beat(&self) -> u32 {
        let Outcome { length, expanded, .. } = self.trace.outcome;
        match length {
            _ if !self.trace.has_steps() => self.trace.journey.as_ref().map_or(0, Journey::events),
            // The goal's neighbours are never opened, and a failure takes a beat to say.
            Ok(_) => expanded * BEATS - 1,
            Err(_) => expanded * BEATS + 1,
        }
    }

    /// If it is a walker's, each of whose searches and steps takes a beat.
    pub fn walk(&self, beat: u32) -> Option<(&Journey, Stage)> {
        self.trace.journey.as_ref().map(|journey| (journey, journey.stage(beat)))
    }

    pub fn expanded_by(&self, beat: u32) -> u32 {
        match self.walk(beat) {
            Some((journey, stage)) => journey.leg(stage).map_or(0, |leg| leg.expanded),
            None if beat >= self.last_beat() => self.trace.outcome.expanded,
            None => playback::moment(beat).taken,
        }
    }

    /// By how much the path that it found is dearer than the cheapest, if it is.
    pub fn excess(&self) -> Option<f64> {
        let cheapest = self.trace.outcome.length.and(self.cheapest).ok()?;
        Some(self.trace.cost - cheapest).filter(|&excess| excess > 1e-6)
    }
}

impl Solution {
    /// Answers the first pane that has no answer yet. It shares what landmarks' tables it can with the
    /// other panes, and with `earlier` searches.
    fn answer_next(&mut self, earlier: &[Prepared]) {
        let Question { terrain, ends: ends @ [from, to], panes } = &self.question;
        let recipe = &panes[self.panes.len()];
        let options = recipe.options.exact();
        if truth_for(&self.truths, &options).is_none() {
            let cheapest = cheapest_cost(terrain, *from, *to, &options);
            self.truths.push(Truth { options, to_the_goal: Distances::to(*to, terrain, &options), cheapest });
        }
        let Truth { to_the_goal, cheapest, .. } = truth_for(&self.truths, &options).expect("it is in use");
        let search = recipe.beside(terrain, self.panes.iter().map(|answer| &answer.search).chain(earlier));
        let is_admissible = recipe.is_admissible(terrain);
        let check =
            if is_admissible == Some(true) { Check::default() } else { search.check(*to, to_the_goal) };
        self.panes.push(Answer {
            trace: search.trace(*ends),
            search,
            cheapest: *cheapest,
            is_admissible,
            check,
        });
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
            let earlier =
                solution.iter().flat_map(|solution| &solution.panes).map(|answer| answer.search.clone());
            self.working = Some(solve(question.clone(), self.solved, earlier.collect()));
        }
    }
}

/// A pane at a step.
fn solve(question: Question, number: u64, earlier: Vec<Prepared>) -> Background<Solution> {
    let mut unfinished = Some(Solution { question, number, panes: Vec::new(), truths: Vec::new() });
    Background::one(move || {
        let mut solution = unfinished.take().expect("a job that is done takes no more steps");
        solution.answer_next(&earlier);
        let (done, all) = (solution.panes.len(), solution.question.panes.len());
        if done == all {
            return Step::Done(solution);
        }
        unfinished = Some(solution);
        Step::Part(done as f32 / all as f32)
    })
}
