//! The lab's question, its answer, and how far the panes have got through it.

use std::sync::Arc;

use bevy::prelude::*;
use ecosphere_search::grid::{Cell, Problem, Size, Terrain};
use ecosphere_search::lab::{Lesson, Question};
use ecosphere_search::search::Outcome;
use ecosphere_sim::model::scene::LatestSearch;

use super::editor::Editor;
use super::playback::Playback;
use super::solver::Solution;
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
    /// Set while the question is an animal's own: whose it is, and what it found.
    pub origin: Option<(String, Question, Outcome)>,
    pub shows_heat: bool,
    pub camera: Camera,
    /// The formula field of the focused pane, as typed.
    pub(super) formula: String,
    /// From a `.scen` file for this map, and the place of the one that is picked.
    pub(super) problems: Vec<Problem>,
    pub(super) problem: usize,
    pub(super) editor: Editor,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            question: Question::of(&Lesson::all()[0]),
            solution: None,
            playback: Playback::default(),
            focused: 0,
            lesson: None,
            origin: None,
            shows_heat: false,
            camera: Camera::default(),
            formula: String::new(),
            problems: Vec::new(),
            problem: 0,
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
        self.editor.remember(&self.question);
        self.question = question;
        (self.lesson, self.origin, self.solution, self.camera.is_placed) = (None, None, None, false);
        self.problems.clear();
        self.focus(0);
        self.playback.finish();
    }

    /// Keeps the panes, and puts the ends on open ground towards opposite corners.
    pub fn use_map(&mut self, terrain: Terrain) {
        let Size { width, height } = terrain.size();
        let wanted =
            [Cell::new(width / 10, height / 6), Cell::new(width - 1 - width / 10, height - 1 - height / 6)];
        let ends = wanted.map(|cell| terrain.nearest_open(cell).unwrap_or(cell));
        self.pose(Question { terrain: Arc::new(terrain), ends, panes: self.question.panes.clone() });
    }

    /// Poses an animal's last search, on the world's own map.
    pub fn explain(&mut self, whose: String, terrain: Arc<Terrain>, search: &LatestSearch) {
        let question = Question { terrain, ends: search.ends, panes: vec![search.options.into()] };
        self.pose(question.clone());
        self.origin = Some((whose, question, search.outcome));
    }

    /// The panes are settings and not edits, so they stay as they are.
    pub fn undo(&mut self) {
        let Some(Question { terrain, ends, .. }) = self.editor.take_back() else { return };
        if terrain.size() != self.question.terrain.size() {
            (self.solution, self.camera.is_placed) = (None, false);
            self.problems.clear();
        }
        (self.question.terrain, self.question.ends) = (terrain, ends);
    }

    pub fn see_whole_map(&mut self) {
        self.camera.fit(self.question.terrain.size());
    }

    pub(super) fn focus(&mut self, pane: usize) {
        self.focused = pane.min(self.question.panes.len() - 1);
        self.formula =
            self.question.panes[self.focused].formula.as_ref().map_or("", |formula| formula.text()).into();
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
