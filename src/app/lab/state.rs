//! The lab's question, its answer, and how far the panes have got through it.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;
use ecosphere_search::grid::{Cell, Maze, Problem, Terrain};
use ecosphere_search::lab::{Formula, Lesson, Part, Placement, Question, Recipe};
use ecosphere_search::search::Outcome;
use ecosphere_sim::model::scene::LatestSearch;

use super::editor::{Before, Editor, Setting};
use super::exercise::Attempt;
use super::legend_form::LegendForm;
use super::playback::Playback;
use super::solver::{Answer, Solution};
use crate::app::view::camera::Camera;

#[derive(Resource)]
pub(crate) struct Lab {
    pub question: Question,
    /// The answer to this question or, for a moment after an edit, to the one before.
    pub solution: Option<Solution>,
    pub playback: Playback,
    /// The pane whose settings, pseudocode and open set are shown.
    pub focused: usize,
    pub lesson: Option<&'static Lesson>,
    /// While there is one, only what its exercise allows can be changed.
    pub attempt: Option<Attempt>,
    /// Set while the question is an animal's own: whose it is, and what it found.
    pub origin: Option<(String, Question, Outcome)>,
    pub shows_heat: bool,
    pub camera: Camera,
    /// Each pane's formula field, as typed.
    pub(super) formulas: Vec<String>,
    /// From a `.scen` file for this map, and the place of the one that is picked.
    pub(super) problems: Vec<Problem>,
    pub(super) problem: usize,
    /// The last few maps from files, with any ends that they mark, for comparing over them all.
    pub(super) opened: Vec<(Arc<Terrain>, Option<[Cell; 2]>)>,
    /// For maps that wait to be explained.
    pub(super) legend_forms: VecDeque<LegendForm>,
    pub(super) editor: Editor,
}

impl Default for Lab {
    fn default() -> Self {
        let question = Question::of(&Lesson::all()[0]);
        Self {
            formulas: formulas_of(&question),
            question,
            solution: None,
            playback: Playback::default(),
            focused: 0,
            lesson: None,
            attempt: None,
            origin: None,
            shows_heat: false,
            camera: Camera::default(),
            problems: Vec::new(),
            problem: 0,
            opened: Vec::new(),
            legend_forms: VecDeque::new(),
            editor: Editor::default(),
        }
    }
}

impl Lab {
    /// Opens a lesson before its first step, so that the result can be predicted.
    pub fn begin_lesson(&mut self, lesson: &'static Lesson) {
        self.pose(Question::of(lesson));
        (self.lesson, self.shows_heat) = (Some(lesson), false);
        self.playback.seek(0);
    }

    /// Replaces the question with one on another map. Undo brings the old one back.
    pub fn pose(&mut self, question: Question) {
        self.remember_all();
        self.replace_question(question);
        (self.lesson, self.attempt, self.origin) = (None, None, None);
        (self.solution, self.camera.is_placed) = (None, false);
        self.problems.clear();
    }

    pub(super) fn replace_question(&mut self, question: Question) {
        if question.panes != self.question.panes {
            (self.formulas, self.focused) = (formulas_of(&question), 0);
        }
        if question.terrain.size() != self.question.terrain.size() {
            (self.solution, self.camera.is_placed) = (None, false);
        }
        self.question = question;
        self.playback.finish();
    }

    /// Keeps the panes, but places their landmarks afresh.
    pub(super) fn use_map(&mut self, maze: Maze) {
        let mut panes = self.question.panes.clone();
        for placement in panes.iter_mut().filter_map(|pane| pane.landmarks.as_mut()) {
            *placement = Placement::Automatic(placement.count());
        }
        let focused = self.focused;
        self.pose(Question::on(maze, panes));
        self.focused = focused;
    }

    /// Uses a map from a file.
    pub(super) fn open_maze(&mut self, maze: Maze) {
        /// Cells, in all the maps that are kept.
        const MOST_KEPT: usize = 16 << 20;
        let ends = maze.ends();
        self.use_map(maze);
        let opened = (self.question.terrain.clone(), ends);
        self.opened.retain(|earlier| *earlier != opened);
        self.opened.push(opened);
        while self.opened.iter().map(|(terrain, _)| terrain.size().area()).sum::<usize>() > MOST_KEPT {
            self.opened.remove(0);
        }
    }

    /// Poses an animal's last search, on the world's own map.
    pub fn explain(&mut self, whose: String, terrain: Arc<Terrain>, search: &LatestSearch) {
        let question = Question { terrain, ends: search.ends, panes: vec![search.recipe.clone()] };
        self.pose(question.clone());
        self.origin = Some((whose, question, search.outcome));
    }

    pub fn undo(&mut self) {
        let Some(Before { question: Question { terrain, ends, panes }, setting }) = self.editor.take_back()
        else {
            return;
        };
        if terrain.size() != self.question.terrain.size() {
            (self.solution, self.camera.is_placed) = (None, false);
            self.problems.clear();
        }
        (self.question.terrain, self.question.ends) = (terrain, ends);
        if let Some(setting) = setting {
            (self.question.panes, self.origin) = (panes, None);
            Setting { formulas: self.formulas, lesson: self.lesson, attempt: self.attempt } = setting;
            self.focused = self.focused.min(self.formulas.len() - 1);
        }
    }

    pub fn see_whole_map(&mut self) {
        self.camera.fit(self.question.terrain.size());
    }

    pub(super) fn copy_pane(&mut self) {
        self.question.panes.push(self.question.panes[self.focused].clone());
        self.formulas.push(self.formulas[self.focused].clone());
        self.focused = self.formulas.len() - 1;
    }

    pub(super) fn close_pane(&mut self) {
        self.remember_all();
        self.question.panes.remove(self.focused);
        self.formulas.remove(self.focused);
        self.focused = self.focused.min(self.formulas.len() - 1);
    }

    pub(super) fn remember_all(&mut self) {
        let setting = Some(Setting {
            formulas: self.formulas.clone(),
            lesson: self.lesson,
            attempt: self.attempt.clone(),
        });
        self.editor.remember(Before { question: self.question.clone(), setting });
    }

    /// What is wrong with a pane's formula. Such a pane has no result.
    pub(super) fn fault(&self, pane: usize) -> Option<String> {
        self.question.panes[pane].formula_in_use().and_then(|_| self.formulas[pane].parse::<Formula>().err())
    }

    pub fn has_a_fault(&self) -> bool {
        (0..self.formulas.len()).any(|pane| self.fault(pane).is_some())
    }

    /// The solution, if it has an answer for this pane.
    pub(super) fn solution_for(&self, pane: usize) -> Option<&Solution> {
        self.solution.as_ref().filter(|solution| pane < solution.panes.len() && self.fault(pane).is_none())
    }

    pub(super) fn answer_for(&self, pane: usize) -> Option<&Answer> {
        self.solution_for(pane).map(|solution| &solution.panes[pane])
    }

    /// Where a pane's landmarks are, once that is known.
    pub(super) fn landmarks(&self, pane: usize) -> &[Cell] {
        let placed = || Some(&self.answer_for(pane)?.search.landmarks.as_ref()?.cells[..]);
        match self.question.panes[pane].landmarks_in_use() {
            Some(Placement::ByHand(cells)) => cells,
            Some(Placement::Automatic(_)) => placed().unwrap_or_default(),
            None => &[],
        }
    }

    pub(super) fn may_change(&self, part: Part) -> bool {
        self.attempt.as_ref().is_none_or(|attempt| attempt.exercise.lets_change(part))
    }

    /// Whether every pane is a walker in fog.
    pub(super) fn is_a_walk(&self) -> bool {
        self.question.panes.iter().all(|pane| pane.exploring.is_some())
    }

    pub(super) fn title(&self, pane: usize) -> String {
        match self.fault(pane) {
            Some(_) => "The formula has an error".into(),
            None => self.question.panes[pane].name(&self.question.terrain),
        }
    }

    /// The beat on which the longest search ends.
    pub(super) fn last_beat(&self) -> u32 {
        self.solution.as_ref().map_or(0, Solution::last_beat)
    }

    pub fn step(&mut self, beats: i32) {
        self.playback.seek(self.playback.beat(self.last_beat()).saturating_add_signed(beats));
    }

    pub fn toggle_play(&mut self) {
        self.playback.toggle(self.last_beat());
    }

    /// Whether the solution is the answer to the question as it now stands.
    pub fn is_solved(&self) -> bool {
        self.solution.as_ref().is_some_and(|solution| solution.question == self.question)
    }
}

fn formulas_of(question: &Question) -> Vec<String> {
    const EXAMPLE: &str = "max(dx, dy) + min(dx, dy) / 2";
    let text = |pane: &Recipe| pane.formula.as_ref().map_or(EXAMPLE, |formula| formula.text()).into();
    question.panes.iter().map(text).collect()
}
