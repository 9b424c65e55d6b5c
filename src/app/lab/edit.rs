//! Every way in which the lab can be changed.

use std::sync::Arc;

use ecosphere_search::grid::{Cell, Surface, Surfaces, Terrain};
use ecosphere_search::lab::{Answer, Exercise, Lesson, Placement, Question, Recipe};

use super::opened::{self, MapFile, QueryFile};
use super::setup::{AnimalSearch, Attempt, Setup, TypedFormula};

pub(super) enum Edit {
    /// Replaces the map, the ends and the panes.
    Pose(Question),
    BeginLesson(&'static Lesson),
    Explain(Question, AnimalSearch),
    /// Replaces everything with a lab that was stored.
    Reopen(Box<Setup>),

    /// This and the next keep the panes.
    UseGeneratedMap(Box<Terrain>),
    OpenMap(Arc<MapFile>),
    /// They are for the map on show, or for another one that was opened.
    OpenQueries(Arc<QueryFile>, Option<Arc<MapFile>>),
    PickQuery(usize),
    Paint {
        from: Cell,
        to: Cell,
        surface: Surface,
    },
    /// 0 is the start, and then come the goals.
    MoveEnd {
        end: usize,
        to: Cell,
    },
    /// Takes away the goal in this cell, unless it is the only one, or else adds one.
    ToggleGoal(Cell),

    ChoosePane(usize),
    /// This and the next three are done to the chosen pane.
    SetSearch(Recipe),
    TypeFormula(String),
    CopyPane,
    ClosePane,

    BeginExercise(Arc<Exercise>),
    /// Puts back the answer from the last time, as a part of beginning the exercise.
    ResumeExercise(Option<Answer>),
    TakeAnswer(Answer),
    ShowCase(usize),
    LeaveExercise,
}

/// How an edit enters the history.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recording {
    OwnStep,
    /// One step with those like it that the same drag, or the same spell of typing, makes.
    Gradual,
    /// It is nothing that a student would want to undo by itself.
    NoStep,
}

impl Edit {
    pub fn recording(&self) -> Recording {
        match self {
            Self::ChoosePane(_) | Self::ResumeExercise(_) => Recording::NoStep,
            Self::PickQuery(_)
            | Self::Paint { .. }
            | Self::MoveEnd { .. }
            | Self::SetSearch(_)
            | Self::TypeFormula(_)
            | Self::ShowCase(_) => Recording::Gradual,
            _ => Recording::OwnStep,
        }
    }

    pub fn apply(self, setup: &mut Setup) {
        match self {
            Self::Pose(question) => pose(setup, question),
            Self::BeginLesson(lesson) => {
                pose(setup, Question::of(lesson));
                setup.lesson = Some(lesson);
                setup.original = Some(setup.question.clone());
            }
            Self::Explain(question, origin) => {
                pose(setup, question);
                setup.origin = Some(origin);
                setup.original = Some(setup.question.clone());
            }
            Self::Reopen(stored) => *setup = Setup { serial: setup.serial + 1, ..*stored },
            Self::UseGeneratedMap(terrain) => {
                change_map(setup, Question::on((*terrain).into(), Vec::new()));
            }
            Self::OpenMap(file) => open_map(setup, file),
            Self::OpenQueries(list, file) => open_queries(setup, list, file),
            Self::PickQuery(place) => pick_query(setup, place),
            Self::Paint { from, to, surface } => paint(&mut setup.question, from, to, surface),
            Self::MoveEnd { end, to } => move_end(&mut setup.question, end, to),
            Self::ToggleGoal(cell) => toggle_goal(&mut setup.question, cell),
            Self::ChoosePane(pane) => setup.focused = pane,
            Self::SetSearch(recipe) => setup.question.panes[setup.focused] = recipe,
            Self::TypeFormula(text) => type_formula(setup, text),
            Self::CopyPane => copy_pane(setup),
            Self::ClosePane => close_pane(setup),
            Self::BeginExercise(exercise) => {
                pose(setup, exercise.question(&exercise.blank_answer(), 0));
                setup.attempt = Some(Attempt { exercise, case: 0, awaits_last_answer: true });
            }
            Self::ResumeExercise(answer) => resume_exercise(setup, answer),
            Self::TakeAnswer(answer) => take_answer(setup, &answer),
            Self::ShowCase(case) => show_case(setup, case),
            Self::LeaveExercise => setup.attempt = None,
        }
    }
}

fn pose(setup: &mut Setup, question: Question) {
    let opened = std::mem::take(&mut setup.opened);
    *setup = Setup { serial: setup.serial + 1, opened, ..Setup::of(question) };
}

/// Keeps the panes, but places their landmarks afresh.
fn change_map(setup: &mut Setup, map: Question) {
    let mut panes = std::mem::take(&mut setup.question.panes);
    forget_landmark_cells(&mut panes);
    let formulas = std::mem::take(&mut setup.formulas);
    let focused = setup.focused;
    pose(setup, Question { panes, ..map });
    setup.formulas = formulas;
    setup.focused = focused;
}

/// Cells that were chosen on one map mean nothing on another.
pub(super) fn forget_landmark_cells(panes: &mut [Recipe]) {
    for placement in panes.iter_mut().filter_map(|pane| pane.landmarks.as_mut()) {
        *placement = Placement::Automatic(placement.count());
    }
}

fn open_map(setup: &mut Setup, file: Arc<MapFile>) {
    let MapFile { terrain, ends, more_goals, .. } = &*file;
    change_map(
        setup,
        Question { terrain: terrain.clone(), ends: *ends, more_goals: more_goals.clone(), panes: Vec::new() },
    );
    opened::add(&mut setup.opened, file.clone());
    setup.file = Some(file);
}

fn open_queries(setup: &mut Setup, list: Arc<QueryFile>, other_map: Option<Arc<MapFile>>) {
    if let Some(file) = other_map {
        open_map(setup, file);
    }
    if let Some(file) = &setup.file
        && let Some(map) = setup.opened.iter_mut().find(|map| Arc::ptr_eq(&map.file, file))
    {
        map.queries = Some(list.clone());
    }
    setup.queries = Some(list);
    setup.attempt = None;
    pick_query(setup, 0);
}

fn pick_query(setup: &mut Setup, place: usize) {
    if let Some(problem) = setup.queries.as_ref().and_then(|list| list.problems.get(place)) {
        setup.question.ends = [problem.from, problem.to];
        setup.question.more_goals.clear();
        setup.query = place;
    }
}

/// Two goals never share a cell.
fn move_end(question: &mut Question, end: usize, to: Cell) {
    let is_free = question.terrain.is_open(to) && (end == 0 || !question.goals().contains(&to));
    if let Some(cell) = question.ends.iter_mut().chain(&mut question.more_goals).nth(end).filter(|_| is_free)
    {
        *cell = to;
    }
}

fn toggle_goal(question: &mut Question, cell: Cell) {
    let mut goals = question.goals();
    if goals.contains(&cell) {
        goals.retain(|&goal| goal != cell);
    } else if question.terrain.is_open(cell) {
        goals.push(cell);
    }
    if let [first, more @ ..] = &goals[..] {
        question.ends[1] = *first;
        question.more_goals = more.into();
    }
}

/// A wall goes neither on an end nor over water.
fn paint(Question { terrain, ends, more_goals, .. }: &mut Question, from: Cell, to: Cell, surface: Surface) {
    for cell in from.line_to(to) {
        let is_an_end = ends.contains(&cell) || more_goals.contains(&cell);
        let is_allowed = surface.ground().is_walkable() || terrain.is_open(cell) && !is_an_end;
        if is_allowed && terrain.size().contains(cell) && terrain.surface(cell) != surface {
            Arc::make_mut(terrain).pave(cell, surface);
        }
    }
}

fn type_formula(setup: &mut Setup, text: String) {
    let typed = TypedFormula::new(text);
    if let Some(formula) = &mut setup.question.panes[setup.focused].formula {
        *formula = typed.formula();
    }
    setup.formulas[setup.focused] = typed;
}

fn copy_pane(setup: &mut Setup) {
    setup.question.panes.push(setup.question.panes[setup.focused].clone());
    setup.formulas.push(setup.formulas[setup.focused].clone());
    setup.focused = setup.formulas.len() - 1;
}

fn close_pane(setup: &mut Setup) {
    setup.question.panes.remove(setup.focused);
    setup.formulas.remove(setup.focused);
    setup.focused = setup.focused.min(setup.formulas.len() - 1);
}

fn resume_exercise(setup: &mut Setup, answer: Option<Answer>) {
    if let Some(attempt) = &mut setup.attempt {
        attempt.awaits_last_answer = false;
    }
    if let Some(answer) = answer {
        take_answer(setup, &answer);
    }
}

fn take_answer(setup: &mut Setup, answer: &Answer) {
    let Some(attempt) = &setup.attempt else { return };
    setup.question = attempt.exercise.question(answer, attempt.case);
    setup.formulas = setup.question.panes.iter().map(TypedFormula::of).collect();
}

fn show_case(setup: &mut Setup, case: usize) {
    let Some(attempt) = &mut setup.attempt else { return };
    attempt.case = case;
    setup.question = attempt.exercise.question(&attempt.exercise.answer_in(&setup.question), case);
}
