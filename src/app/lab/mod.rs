//! The A* lab: one query on one map, searched in up to four ways side by side.

mod board;
mod cells;
mod compare;
mod editing;
mod layout;
mod playback;
mod results;
mod settings;
mod solver;
mod source;
mod steps;

use bevy_egui::egui::Key;

pub(super) use self::layout::show;
use self::playback::Playback;
use self::solver::{Solution, Solver};
use super::game::{Errand, Game, Shortcut};
use super::view::Camera;
use crate::grid::Terrain;
use crate::search::Outcome;
use crate::sim::scene::Inquiry;
use crate::study::{Lesson, Question};

pub(super) struct Lab {
    pub is_open: bool,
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
    /// Whether the world was playing when the lab was opened.
    resumes_world: bool,
    /// The formula field of the focused pane, as typed.
    formula: String,
    pub camera: Camera,
    solver: Solver,
    editor: editing::Editor,
    source: source::Source,
    textures: Vec<cells::Texture>,
    open_list: steps::OpenList,
    comparing: Option<compare::Comparing>,
}

pub(super) const KEYS: &[Shortcut] = &[
    Shortcut::plain(Key::Space, "Play or pause the search", |game| game.lab.toggle_play()),
    Shortcut::plain(Key::ArrowRight, "Step forwards", |game| game.lab.step(1)),
    Shortcut::plain(Key::ArrowLeft, "Step back", |game| game.lab.step(-1)),
    Shortcut::plain(Key::Home, "To the start", |game| game.lab.playback.seek(0)),
    Shortcut::plain(Key::End, "To the end", |game| game.lab.playback.finish()),
    Shortcut::plain(Key::W, "See the whole map", |game| {
        game.lab.camera.fit(game.lab.question.terrain.size())
    }),
    Shortcut::plain(Key::Escape, "Back to the world", Game::close_lab),
    Shortcut::command(Key::Z, "Undo an edit", |game| game.lab.undo()),
    Shortcut::command(Key::O, "Open a map or a list of queries", |game| {
        game.documents.ask(Errand::OpenInLab)
    }),
];

impl Default for Lab {
    fn default() -> Self {
        let first = &Lesson::all()[0];
        Self {
            is_open: false,
            question: Question::of(first),
            solution: None,
            playback: Playback::default(),
            focused: 0,
            lesson: None,
            origin: None,
            shows_heat: false,
            resumes_world: false,
            formula: String::new(),
            camera: Camera::default(),
            solver: Solver::default(),
            editor: editing::Editor::default(),
            source: source::Source::default(),
            textures: Vec::new(),
            open_list: steps::OpenList::default(),
            comparing: None,
        }
    }
}

impl Lab {
    /// For a window that opens on the lab. The world waits until it is asked for.
    pub fn open_first(&mut self, map: Option<Terrain>) {
        (self.is_open, self.resumes_world) = (true, true);
        map.into_iter().for_each(|map| self.use_map(map));
    }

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
        self.source.forget_queries();
        self.focus(0);
        self.playback.finish();
    }

    fn focus(&mut self, pane: usize) {
        self.focused = pane.min(self.question.panes.len() - 1);
        self.formula =
            self.question.panes[self.focused].formula.as_ref().map_or("", |formula| formula.text()).into();
    }

    /// The beat on which the longest search ends.
    fn last_beat(&self) -> u32 {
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

impl Game {
    pub fn open_lab(&mut self) {
        if !std::mem::replace(&mut self.lab.is_open, true) {
            self.lab.resumes_world = !self.frame.is_paused;
            self.pause(true);
        }
    }

    pub fn close_lab(&mut self) {
        if std::mem::take(&mut self.lab.is_open) && self.lab.resumes_world {
            self.pause(false);
        }
    }

    /// Opens an animal's last search in the lab, on the world's own map.
    pub fn explain(&mut self, whose: String, Inquiry { ends, options, outcome, .. }: &Inquiry) {
        let Some(terrain) = self.frame.scene.terrain.clone() else { return };
        let question = Question { terrain, ends: *ends, panes: vec![(*options).into()] };
        self.lab.pose(question.clone());
        self.lab.origin = Some((whose, question, *outcome));
        self.open_lab();
    }
}
