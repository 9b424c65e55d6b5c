//! All that a student has set up in the lab. It is what Undo brings back, and what is kept for the next visit.

use std::sync::Arc;

use ecosphere_search::grid::Maze;
use ecosphere_search::lab::{Answer, Exercise, Formula, Lesson, Part, Question, Recipe};
use ecosphere_search::search::Outcome;

use super::opened::{MapFile, OpenedMap, QueryFile};

/// Cloning it is cheap, since maps and lists of queries are shared.
#[derive(Clone)]
pub(crate) struct Setup {
    pub question: Question,
    /// Each pane's formula field.
    pub formulas: Vec<TypedFormula>,
    /// The pane whose settings, pseudocode and open set are shown.
    pub focused: usize,
    /// It changes whenever the question is replaced as a whole, so that views know to start afresh.
    pub serial: u64,
    pub lesson: Option<&'static Lesson>,
    /// While there is one, only what its exercise allows can be changed.
    pub attempt: Option<Attempt>,
    pub origin: Option<AnimalSearch>,
    /// The question as the lesson or the animal had it.
    pub original: Option<Question>,
    /// Where the map came from, if it was a file.
    pub file: Option<Arc<MapFile>>,
    /// The open `.scen` file.
    pub queries: Option<Arc<QueryFile>>,
    /// The place in that file of the query that was last picked.
    pub query: usize,
    /// The last few maps from files, the oldest first.
    pub opened: Vec<OpenedMap>,
}

/// A formula field's text, which is kept even while it has an error.
#[derive(Clone, PartialEq)]
pub(crate) struct TypedFormula {
    pub text: String,
    parsed: Result<Formula, String>,
}

/// An exercise under way.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub exercise: Arc<Exercise>,
    /// The place of the query on show, among the exercise's own.
    pub case: usize,
    /// Set until the student's answer from the last time, if there was one, has been put back.
    pub awaits_last_answer: bool,
}

/// The search in the world from which the question came.
#[derive(Clone)]
pub(crate) struct AnimalSearch {
    pub whose: String,
    pub outcome: Outcome,
    /// Of the animal or its chase, in cells, ticks and nodes.
    pub figures: String,
}

impl TypedFormula {
    pub fn new(text: String) -> Self {
        Self { parsed: text.parse(), text }
    }

    pub fn of(pane: &Recipe) -> Self {
        const EXAMPLE: &str = "max(dx, dy) + min(dx, dy) / 2";
        match &pane.formula {
            Some(formula) => Self { text: formula.text().into(), parsed: Ok(formula.clone()) },
            None => Self::new(EXAMPLE.into()),
        }
    }

    /// While the text has an error its pane shows no result, so any formula can hold its place.
    pub fn formula(&self) -> Formula {
        self.parsed.clone().unwrap_or_else(|_| "0".parse().expect("0 is a formula"))
    }
}

impl PartialEq for Attempt {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.exercise, &other.exercise)
            && self.case == other.case
            && self.awaits_last_answer == other.awaits_last_answer
    }
}

/// The fields that are left out change only together with `serial` or `queries`.
impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
            && self.question == other.question
            && self.formulas == other.formulas
            && self.focused == other.focused
            && self.attempt == other.attempt
            && self.queries.as_ref().map(Arc::as_ptr) == other.queries.as_ref().map(Arc::as_ptr)
            && self.query == other.query
    }
}

impl Setup {
    pub fn of(question: Question) -> Self {
        Self {
            formulas: question.panes.iter().map(TypedFormula::of).collect(),
            question,
            focused: 0,
            serial: 0,
            lesson: None,
            attempt: None,
            origin: None,
            original: None,
            file: None,
            queries: None,
            query: 0,
            opened: Vec::new(),
        }
    }

    /// What is wrong with a pane's formula, or why its search does not fit the goals. Such a pane has no result.
    pub fn fault(&self, pane: usize) -> Option<String> {
        let recipe = &self.question.panes[pane];
        let misfit = || recipe.misfit(&self.question.terrain, self.question.goal_count());
        self.formula_error(pane).cloned().or_else(misfit).or_else(|| recipe.conflict().map(String::from))
    }

    fn formula_error(&self, pane: usize) -> Option<&String> {
        self.question.panes[pane].formula_in_use()?;
        self.formulas[pane].parsed.as_ref().err()
    }

    pub fn has_a_fault(&self) -> bool {
        (0..self.formulas.len()).any(|pane| self.fault(pane).is_some())
    }

    pub fn may_change(&self, part: Part) -> bool {
        self.attempt.as_ref().is_none_or(|attempt| attempt.exercise.lets_change(part))
    }

    /// Whether the question is still the one that a lesson or an animal set.
    pub fn is_original(&self) -> bool {
        self.original.as_ref() == Some(&self.question)
    }

    /// Whether every pane is a walker in fog.
    pub fn is_a_walk(&self) -> bool {
        self.question.panes.iter().all(|pane| pane.exploring.is_some())
    }

    pub fn title(&self, pane: usize) -> String {
        match self.fault(pane) {
            Some(_) if self.formula_error(pane).is_some() => "The formula has an error".into(),
            Some(misfit) => ecosphere_base::wording::sentence(&misfit),
            None => self.question.panes[pane].name(&self.question.terrain, self.question.goal_count()),
        }
    }

    /// To the exercise under way, unless its formula has an error.
    pub fn answer(&self) -> Option<Answer> {
        let attempt = self.attempt.as_ref().filter(|_| !self.has_a_fault())?;
        Some(attempt.exercise.answer_in(&self.question))
    }

    /// A text maze, with S and G.
    pub fn map_as_text(&self) -> String {
        Maze::spell_tour(
            &self.question.terrain,
            &[&self.question.ends, &self.question.more_goals[..]].concat(),
        )
    }

    /// The lesson's place in [`Lesson::all`].
    pub fn lesson_place(&self) -> Option<usize> {
        let lesson = self.lesson?;
        Lesson::all().iter().position(|each| std::ptr::eq(each, lesson))
    }
}
