//! Answers the lab's question in the background, so that a large map stays smooth while it is edited.

use std::time::Duration;

use bevy::prelude::Resource;
use ecosphere_base::background::{Background, Step};
use ecosphere_search::lab::{Check, Prepared, Question, cheapest_cost};
use ecosphere_search::search::{Distances, Journey, NoPath, Options, Outcome, Stage, Trace};
use web_time::Instant;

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

/// A question that takes longer than this shows its progress, and gives way to an edit.
const PATIENCE: Duration = Duration::from_millis(300);

/// Works on one question at a time. Edits made during a short job are answered together afterwards.
#[derive(Resource, Default)]
pub(super) struct Solver {
    working: Option<(Background<Solution>, Instant)>,
    /// The latest that was begun.
    question: Option<Question>,
    is_cancelled: bool,
    begun: u64,
}

impl Solver {
    /// Brings `solution` towards being the answer to `question`.
    pub fn update(&mut self, question: &Question, solution: &mut Option<Solution>) {
        if let Some(finished) = self.working.as_mut().and_then(|(working, _)| working.collect().pop()) {
            self.working = None;
            // An answer for another map would be drawn on the wrong one.
            *solution =
                Some(finished).filter(|finished| finished.question.terrain.size() == question.terrain.size());
        }
        if (self.is_cancelled || self.progress().is_some()) && self.question.as_ref() != Some(question) {
            (self.working, self.is_cancelled) = (None, false);
        }
        let is_idle = self.working.is_none() && !self.is_cancelled;
        if is_idle && solution.as_ref().is_none_or(|solution| solution.question != *question) {
            self.begun += 1;
            let earlier =
                solution.iter().flat_map(|solution| &solution.panes).map(|answer| answer.search.clone());
            self.working = Some((solve(question.clone(), self.begun, earlier.collect()), Instant::now()));
            self.question = Some(question.clone());
        }
    }

    /// From 0 to 1, once it has taken long enough to be worth showing.
    pub fn progress(&self) -> Option<f32> {
        self.working.as_ref().filter(|(_, began)| began.elapsed() > PATIENCE)?.0.progress()
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Until this is undone, or the question changes.
    pub fn set_cancelled(&mut self, is_cancelled: bool) {
        (self.working, self.is_cancelled) = (None, is_cancelled);
    }
}

/// How far a pane's answer has got. Each stretch is one pass over the map, and a web page draws between them.
enum Stretch {
    Begun,
    Refereed(Result<f64, NoPath>),
    Measured,
    Prepared(Prepared),
    Checked(Prepared, Check),
}

impl Stretch {
    const COUNT: usize = 5;
}

fn solve(question: Question, number: u64, earlier: Vec<Prepared>) -> Background<Solution> {
    let (mut steps, all) = (0, Stretch::COUNT * question.panes.len());
    let solution = Solution { question, number, panes: Vec::new(), truths: Vec::new() };
    let mut unfinished = Some((solution, Stretch::Begun));
    Background::one(move || {
        let (mut solution, stretch) = unfinished.take().expect("a job that is done takes no more steps");
        let next = go_on(&mut solution, stretch, &earlier);
        if solution.panes.len() == solution.question.panes.len() {
            return Step::Done(solution);
        }
        steps = (steps + 1).max(Stretch::COUNT * solution.panes.len());
        unfinished = Some((solution, next));
        Step::Part(steps as f32 / all as f32)
    })
}

/// Works on the first pane that has no answer yet. It shares what landmarks' tables it can with the other panes,
/// and with `earlier` searches.
fn go_on(
    Solution { question, panes, truths, .. }: &mut Solution,
    stretch: Stretch,
    earlier: &[Prepared],
) -> Stretch {
    let (terrain, ends @ [from, to], recipe) =
        (&question.terrain, question.ends, &question.panes[panes.len()]);
    let options = recipe.options.exact();
    match (stretch, truth_for(truths, &options)) {
        (Stretch::Refereed(cheapest), _) => {
            truths.push(Truth { options, to_the_goal: Distances::to(to, terrain, &options), cheapest });
            Stretch::Measured
        }
        (_, None) => Stretch::Refereed(cheapest_cost(terrain, from, to, &options)),
        (Stretch::Begun | Stretch::Measured, _) => Stretch::Prepared(
            recipe.beside(terrain, panes.iter().map(|answer| &answer.search).chain(earlier)),
        ),
        (Stretch::Prepared(search), Some(truth)) => {
            let is_sure = recipe.is_admissible(terrain) == Some(true);
            let check = if is_sure { Check::default() } else { search.check(to, &truth.to_the_goal) };
            Stretch::Checked(search, check)
        }
        (Stretch::Checked(search, check), Some(&Truth { cheapest, .. })) => {
            let (trace, is_admissible) = (search.trace(ends), recipe.is_admissible(terrain));
            panes.push(Answer { trace, search, cheapest, is_admissible, check });
            Stretch::Begun
        }
    }
}

#[cfg(test)]
mod tests {
    use ecosphere_search::lab::Lesson;

    use super::*;

    #[test]
    fn a_cancelled_question_rests_until_it_changes() {
        let [first, second] = [0, 1].map(|number| Question::of(&Lesson::all()[number]));
        let (mut solver, mut solution) = (Solver::default(), None);
        solver.update(&first, &mut solution);
        solver.set_cancelled(true);
        solver.update(&first, &mut solution);
        assert!(solver.working.is_none() && solution.is_none());
        while solution.is_none() {
            solver.update(&second, &mut solution);
        }
        assert!(solution.unwrap().question == second);
    }
}
