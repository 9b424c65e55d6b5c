//! Answers the lab's question in the background, so that a large map stays smooth while it is edited.

use std::time::Duration;

use bevy::prelude::Resource;
use ecosphere_base::background::{Background, Progress, pause};
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::{
    Check, Placement, Prepared, Question, cheapest_cost, is_past_refereeing, why_no_path,
};
use ecosphere_search::search::{Distances, GoalSet, Journey, NoPath, Options, Outcome, Stage, Trace};
use web_time::Instant;

use super::playback::{self, BEATS};
use super::setup::Setup;

pub(crate) struct Solution {
    pub question: Question,
    /// Differs from one solution to the next.
    pub number: u64,
    /// That of the setup whose question it answers.
    serial: u64,
    pub panes: Vec<PaneResult>,
    /// For each set of moves and costs in use.
    truths: Vec<Truth>,
}

struct Truth {
    /// As [`Options::exact`] gives them.
    options: Options,
    to_the_goal: Distances,
    cheapest: Result<f64, NoPath>,
}

pub(crate) struct PaneResult {
    pub search: Prepared,
    pub trace: Trace,
    /// Of the paths of steps to where it ended, by other means than our search.
    pub cheapest: Result<f64, NoPath>,
    /// Unset for a formula, which only `check` can judge.
    pub is_admissible: Option<bool>,
    pub check: Check,
    /// A tour can have too many states for that.
    pub is_checked: bool,
    /// Why it found no path, if its outcome does not tell the true cause.
    pub hidden_cause: Option<String>,
    /// Names a cell of this map at which its formula has no value, if there is one.
    pub formula_gap: Option<String>,
}

impl PaneResult {
    async fn of(search: Prepared, check: Option<Check>, ends @ [from, to]: [Cell; 2], truth: &Truth) -> Self {
        let Prepared { recipe, terrain, .. } = &search;
        let trace = search.trace_in_parts(ends).await;
        let end = trace.path.last().copied().filter(|_| trace.outcome.length.is_ok()).unwrap_or(to);
        let cheapest =
            if search.goals.is_some() || end != to { search.cheapest([from, end]) } else { truth.cheapest };
        let hidden_cause = trace.outcome.length.err().and_then(|why| {
            let cause = why_no_path(why, terrain, ends, &recipe.options);
            (cause != why.to_string()).then_some(cause)
        });
        pause().await;
        Self {
            is_admissible: recipe.is_admissible(terrain),
            formula_gap: recipe.formula_in_use().and_then(|formula| formula.fault_towards(terrain, to)),
            trace,
            search,
            cheapest,
            check: check.unwrap_or_default(),
            is_checked: check.is_some(),
            hidden_cause,
        }
    }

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

    /// By how much a path at any angle is cheaper than any of steps, if it is.
    pub fn saving(&self) -> Option<f64> {
        let cheapest = self.trace.outcome.length.and(self.cheapest).ok()?;
        Some(cheapest - self.trace.cost)
            .filter(|&saving| saving > 1e-6 && self.search.recipe.options.is_any_angle())
    }

    /// The goals that the current node has left.
    pub fn goals_left(&self, beat: u32) -> GoalSet {
        let all = self.search.goals.as_ref().map_or(GoalSet::NONE, |goals| goals.all());
        let current = self.trace.current(playback::moment(beat)).filter(|_| beat < self.last_beat());
        current.map_or(all, |node| node.left)
    }

    /// By how much the path that it found is dearer than the cheapest, if it is.
    pub fn excess(&self) -> Option<f64> {
        let cheapest = self.trace.outcome.length.and(self.cheapest).ok()?;
        Some(self.trace.cost - cheapest).filter(|&excess| excess > 1e-6)
    }
}

impl Solution {
    pub fn distances(&self, pane: usize) -> &Distances {
        &truth_for(&self.truths, &self.question.panes[pane].options).expect("it is in use").to_the_goal
    }

    pub fn last_beat(&self) -> u32 {
        self.panes.iter().map(PaneResult::last_beat).max().unwrap_or(0)
    }
}

fn truth_for<'a>(truths: &'a [Truth], options: &Options) -> Option<&'a Truth> {
    truths.iter().find(|truth| truth.options == options.exact())
}

/// A question that takes longer than this shows its progress, and gives way to an edit.
const PATIENCE: Duration = Duration::from_millis(300);

/// Works on one question at a time. Edits made during a short job are answered together afterwards.
#[derive(Resource, Default)]
pub(crate) struct Solver {
    /// To the lab's question or, for a moment after an edit, to the one before.
    solution: Option<Solution>,
    working: Option<(Background<Solution>, Instant)>,
    /// The latest that was begun.
    question: Option<Question>,
    is_cancelled: bool,
    begun: u64,
}

impl Solver {
    /// Brings its solution towards being that of the lab's question.
    pub(super) fn update(&mut self, lab: &Setup) {
        if let Some(finished) = self.working.as_mut().and_then(|(working, _)| working.collect().pop()) {
            self.working = None;
            self.solution = Some(finished);
        }
        let gives_way = self.is_cancelled || self.progress().is_some();
        if gives_way && self.question.as_ref() != Some(&lab.question) {
            self.set_cancelled(false);
        }
        if self.working.is_none() && !self.is_cancelled && !self.has_solved(lab) {
            self.begin(lab);
        }
    }

    fn begin(&mut self, lab: &Setup) {
        self.begun += 1;
        self.question = Some(lab.question.clone());
        let earlier = match &self.solution {
            Some(solution) => solution.panes.iter().map(|result| result.search.clone()).collect(),
            None => Vec::new(),
        };
        let solution = Solution {
            question: lab.question.clone(),
            number: self.begun,
            serial: lab.serial,
            panes: Vec::new(),
            truths: Vec::new(),
        };
        let job = Background::in_parts(|progress| solve(solution, earlier, progress));
        self.working = Some((job, Instant::now()));
    }

    /// It may be an edit behind, but it is never for another map.
    pub fn solution(&self, lab: &Setup) -> Option<&Solution> {
        self.solution.as_ref().filter(|solution| {
            solution.serial == lab.serial && solution.question.terrain.size() == lab.question.terrain.size()
        })
    }

    /// Whether the solution is for the question as it now stands.
    pub fn has_solved(&self, lab: &Setup) -> bool {
        self.solution(lab).is_some_and(|solution| solution.question == lab.question)
    }

    /// The solution, if it has a result for this pane.
    pub(super) fn solution_for(&self, lab: &Setup, pane: usize) -> Option<&Solution> {
        self.solution(lab).filter(|solution| pane < solution.panes.len() && lab.fault(pane).is_none())
    }

    pub fn result_for(&self, lab: &Setup, pane: usize) -> Option<&PaneResult> {
        self.solution_for(lab, pane).map(|solution| &solution.panes[pane])
    }

    /// Where a pane's landmarks are, once that is known.
    pub(super) fn landmarks<'a>(&'a self, lab: &'a Setup, pane: usize) -> &'a [Cell] {
        let placed = || Some(&self.result_for(lab, pane)?.search.landmarks.as_ref()?.cells[..]);
        match lab.question.panes[pane].landmarks_in_use() {
            Some(Placement::ByHand(cells)) => cells,
            Some(Placement::Automatic(_)) => placed().unwrap_or_default(),
            None => &[],
        }
    }

    /// The beat on which the longest search ends.
    pub(super) fn last_beat(&self, lab: &Setup) -> u32 {
        self.solution(lab).map_or(0, Solution::last_beat)
    }

    /// From 0 to 1, once it has taken long enough to be worth showing.
    pub(super) fn progress(&self) -> Option<f32> {
        let (working, began) = self.working.as_ref()?;
        working.progress().filter(|_| began.elapsed() > PATIENCE)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Until this is undone, or the question changes.
    pub(super) fn set_cancelled(&mut self, is_cancelled: bool) {
        self.working = None;
        self.is_cancelled = is_cancelled;
    }
}

/// Fills in a solution that has no results yet. Its panes share what landmarks' tables they can with each other, and
/// with `earlier` searches.
async fn solve(mut solution: Solution, earlier: Vec<Prepared>, progress: Progress) -> Solution {
    let Solution { question, panes, truths, .. } = &mut solution;
    let terrain = &question.terrain;
    for (number, recipe) in question.panes.iter().enumerate() {
        let reach = |share: f32| progress.reach((number as f32 + share) / question.panes.len() as f32);
        if truth_for(truths, &recipe.options).is_none() {
            truths.push(Truth::of(question, recipe.options.exact()).await);
        }
        let truth = truth_for(truths, &recipe.options).expect("it is there by now");
        reach(0.25).await;
        let others = panes.iter().map(|result| &result.search).chain(&earlier).collect();
        let search = recipe.beside_in_parts(terrain, others).await.visiting(question.goals());
        reach(0.5).await;
        let check = match search.goals {
            _ if recipe.is_admissible(terrain) == Some(true) => Some(Check::default()),
            Some(_) => search.check_query(question.ends),
            None => Some(search.check_in_parts(question.ends[1], &truth.to_the_goal).await),
        };
        reach(0.75).await;
        panes.push(PaneResult::of(search, check, question.ends, truth).await);
        reach(1.0).await;
    }
    solution
}

impl Truth {
    async fn of(Question { terrain, ends: [from, to], .. }: &Question, options: Options) -> Self {
        let to_the_goal = Distances::to_in_parts(*to, terrain, &options).await;
        let cheapest = match to_the_goal.from(*from) {
            Some(cost) if is_past_refereeing(terrain) => Ok(cost),
            _ => cheapest_cost(terrain, *from, *to, &options),
        };
        Self { options, to_the_goal, cheapest }
    }
}

#[cfg(test)]
mod tests {
    use ecosphere_search::lab::Lesson;

    use super::*;

    #[test]
    fn a_cancelled_question_rests_until_it_changes() {
        let first = Setup::of(Question::of(&Lesson::all()[0]));
        let mut solver = Solver::default();
        solver.update(&first);
        solver.set_cancelled(true);
        solver.update(&first);
        assert!(solver.working.is_none());
        assert!(solver.solution.is_none());

        let second = Setup::of(Question::of(&Lesson::all()[1]));
        while solver.solution.is_none() {
            solver.update(&second);
        }
        assert!(solver.has_solved(&second));
    }
}
