//! The lab itself. Anyone may read its [`Setup`], and only an [`Edit`] changes it.

use std::mem::{Discriminant, discriminant};
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use ecosphere_search::grid::Terrain;
use ecosphere_search::lab::{Lesson, Question};
use ecosphere_sim::model::scene::LatestSearch;

use super::edit::{Edit, Recording};
use super::history::History;
use super::legend_form::LegendForm;
use super::opening::{self, Opened};
use super::setup::{AnimalSearch, Setup};
use super::stored;
use crate::link::Link;

#[derive(Resource)]
pub(crate) struct Lab {
    setup: Setup,
    history: History,
    /// The kind of edit that the drag or the typing under way is making.
    unfinished_step: Option<Discriminant<Edit>>,
    revision: u64,
    /// Maps whose symbols must be explained before they can be opened.
    unexplained: Vec<LegendForm>,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            setup: Setup::of(Question::of(&Lesson::all()[0])),
            history: History::default(),
            unfinished_step: None,
            revision: 0,
            unexplained: Vec::new(),
        }
    }
}

impl Deref for Lab {
    type Target = Setup;

    fn deref(&self) -> &Setup {
        &self.setup
    }
}

/// For the lab's own panels.
impl Lab {
    /// An edit that changes nothing leaves no step.
    pub(super) fn edit(&mut self, edit: Edit) {
        let recording = edit.recording();
        let kind = (recording == Recording::Gradual).then(|| discriminant(&edit));
        let mut edited = self.setup.clone();
        edit.apply(&mut edited);
        if edited == self.setup {
            return;
        }
        let before = std::mem::replace(&mut self.setup, edited);
        self.revision += 1;
        let goes_on = kind.is_some() && kind == self.unfinished_step;
        self.unfinished_step = kind;
        if goes_on {
            if self.history.drop_empty_step(&self.setup) {
                self.finish_step();
            }
        } else if recording != Recording::NoStep {
            self.history.record(before, &self.setup);
        }
    }

    /// The drag or the typing is over, so the next edit is a step of its own.
    pub(super) fn finish_step(&mut self) {
        self.unfinished_step = None;
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(super) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(super) fn undo(&mut self) {
        self.history.undo(&mut self.setup);
        self.note_jump();
    }

    pub(super) fn redo(&mut self) {
        self.history.redo(&mut self.setup);
        self.note_jump();
    }

    fn note_jump(&mut self) {
        self.finish_step();
        self.revision += 1;
    }

    pub(super) fn take_unexplained(&mut self) -> Vec<LegendForm> {
        std::mem::take(&mut self.unexplained)
    }
}

/// For the rest of the game. Each change but `restore` is one step that can be undone.
impl Lab {
    /// Opens a map, a `.scen` of queries, an exercise, or an answer to the exercise under way.
    pub fn open(&mut self, path: &Path, text: &str) -> Result<(), String> {
        match opening::read(self, path, text).map_err(|error| format!("{}, {error}", path.display()))? {
            Opened::Clear(edit) => self.edit(*edit),
            Opened::Unclear(form) => self.unexplained.push(form),
        }
        Ok(())
    }

    /// Poses an animal's last search, on the world's own map.
    pub fn explain(&mut self, whose: String, figures: String, terrain: Arc<Terrain>, search: &LatestSearch) {
        let question = Question {
            terrain,
            ends: search.ends,
            more_goals: Vec::new(),
            panes: vec![search.recipe.clone()],
        };
        self.edit(Edit::Explain(question, AnimalSearch { whose, outcome: search.outcome, figures }));
    }

    /// A link to a world changes nothing.
    pub fn follow(&mut self, link: Link) {
        match link {
            Link::World { .. } => {}
            Link::Lab(question) => self.edit(Edit::Pose(question)),
            Link::Exercise(exercise) => self.edit(Edit::BeginExercise(exercise)),
            Link::Lesson(place) => self.edit(Edit::BeginLesson(&Lesson::all()[place])),
        }
    }

    /// A link to an exercise does not give away the answer.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn link(&self) -> Link {
        match (&self.attempt, self.lesson_place()) {
            (Some(attempt), _) => Link::Exercise(attempt.exercise.clone()),
            (None, Some(place)) if self.is_original() => Link::Lesson(place),
            _ => Link::Lab(self.question.clone()),
        }
    }

    /// It changes whenever there is something new to store.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// All that is on the screen, as text for [`Self::restore`].
    pub fn to_stored(&self) -> String {
        stored::write(&self.setup)
    }

    /// Opens a lab that was stored. After an error all is as it was.
    pub fn reopen(&mut self, text: &str) -> Result<(), String> {
        if stored::is_a_link(text) {
            self.follow(text.parse()?);
        } else {
            self.edit(Edit::Reopen(Box::new(stored::read(text)?)));
        }
        Ok(())
    }

    /// The same at the start of a visit, when there is nothing before it to go back to.
    pub fn restore(&mut self, text: &str) -> Result<(), String> {
        self.reopen(text)?;
        self.history = History::default();
        Ok(())
    }

    /// A few words to know it by.
    pub fn name(&self) -> String {
        match (&self.attempt, self.lesson_place(), &self.file) {
            (Some(attempt), ..) => attempt.exercise.title.clone(),
            (_, Some(place), _) => format!("Lesson {}", place + 1),
            (.., Some(file)) => file.name.clone(),
            _ => format!("A map of {}", self.question.terrain.size()),
        }
    }
}
