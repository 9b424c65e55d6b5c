//! A recipe made ready for one map.

use std::sync::Arc;

use ecosphere_base::background::{at_once, pause, timed};

use super::{Placement, Recipe, cheapest_cost};
use crate::grid::{Areas, Cell, Terrain};
use crate::search::{
    Gauge, GoalSet, Goals, Heuristic, Landmarks, NoPath, Options, Outcome, Query, Recording, Searcher,
    Survey, Tour, Trace, Work,
};

/// Cloning it is cheap.
#[derive(Clone)]
pub struct Prepared {
    pub recipe: Recipe,
    pub terrain: Arc<Terrain>,
    pub landmarks: Option<Arc<Landmarks>>,
    /// Set for a tour. The goal of each query must then be the first of these.
    pub goals: Option<Arc<Goals>>,
}

impl Recipe {
    pub fn on(&self, terrain: &Arc<Terrain>) -> Prepared {
        self.beside(terrain, &[])
    }

    /// The same, but it shares the landmarks' tables of any of `others` that has the ones it needs.
    pub fn beside<'a>(
        &self,
        terrain: &Arc<Terrain>,
        others: impl IntoIterator<Item = &'a Prepared>,
    ) -> Prepared {
        at_once(self.beside_in_parts(terrain, others.into_iter().collect()))
    }

    pub async fn beside_in_parts(&self, terrain: &Arc<Terrain>, others: Vec<&Prepared>) -> Prepared {
        let twin = others.into_iter().find(|other| self.can_share_landmarks(terrain, other));
        let landmarks = match (self.landmarks_in_use(), twin) {
            (None, _) => None,
            (_, Some(twin)) => twin.landmarks.clone(),
            (Some(placement), None) => {
                let (mut landmarks, time) = timed(placement.survey(terrain, &self.options)).await;
                landmarks.set_up = time;
                Some(Arc::new(landmarks))
            }
        };
        Prepared { recipe: self.clone(), terrain: terrain.clone(), landmarks, goals: None }
    }

    fn can_share_landmarks(&self, terrain: &Arc<Terrain>, other: &Prepared) -> bool {
        let ground = |recipe: &Self| (recipe.options.exact(), recipe.options.ignores_ground);
        Arc::ptr_eq(&other.terrain, terrain)
            && other.recipe.landmarks_in_use() == self.landmarks_in_use()
            && ground(&other.recipe) == ground(self)
    }
}

impl Placement {
    async fn survey(&self, terrain: &Terrain, options: &Options) -> Landmarks {
        match self {
            Self::Automatic(count) => Landmarks::spread_out(*count, terrain, options).await,
            Self::ByHand(cells) => Landmarks::at(cells, terrain, options).await,
        }
    }
}

impl Prepared {
    /// With more than one goal it makes tours. They must be on the map.
    pub fn visiting(self, goals: Vec<Cell>) -> Self {
        let goals =
            (goals.len() > 1).then(|| Arc::new(Goals::new(goals, &self.terrain, &self.recipe.options)));
        Self { goals, ..self }
    }

    pub fn goal_count(&self) -> usize {
        self.goals.as_ref().map_or(1, |goals| goals.cells.len())
    }

    pub fn name(&self) -> String {
        self.recipe.name(&self.terrain, self.goal_count())
    }

    /// The path is then the searcher's.
    pub fn find(&self, searcher: &mut Searcher, ends: [Cell; 2]) -> Outcome {
        self.answer(searcher, ends, None)
    }

    pub(super) fn gauge(&self, searcher: &mut Searcher, ends: [Cell; 2], gauge: &mut Gauge) -> Outcome {
        gauge.begin(self.terrain.size().whole());
        self.answer(searcher, ends, Some(gauge))
    }

    fn answer(&self, searcher: &mut Searcher, ends: [Cell; 2], gauge: Option<&mut Gauge>) -> Outcome {
        match &self.goals {
            Some(goals) => self.ask_for_a_tour(goals, ends[0], |tour| searcher.tour(tour, gauge)),
            None => self.ask(ends, |query| searcher.answer(query, self.recipe.walking(), gauge)),
        }
    }

    pub fn work(&self, ends: [Cell; 2]) -> Work {
        let mut gauge = Gauge::default();
        self.gauge(&mut Searcher::default(), ends, &mut gauge);
        gauge.work
    }

    pub fn trace(&self, ends: [Cell; 2]) -> Trace {
        at_once(self.trace_in_parts(ends))
    }

    /// A tour, a walk in fog and the `pathfinding` engine's search are each one part.
    pub async fn trace_in_parts(&self, ends: [Cell; 2]) -> Trace {
        match (&self.goals, self.recipe.walking()) {
            (Some(goals), _) => self.ask_for_a_tour(goals, ends[0], Trace::of_tour),
            (None, Some(walking)) => self.ask(ends, |query| Trace::of_walk(query, walking)),
            (None, None) => {
                let mut recording = Recording::default();
                loop {
                    if let Some(trace) = self.ask(ends, |query| recording.go_on(query)) {
                        return recording.into_steps_of(trace).await;
                    }
                    pause().await;
                }
            }
        }
    }

    /// What a path costs on the ground, even if the search ignored that.
    pub fn cost(&self, path: &[Cell]) -> f64 {
        self.recipe.options.cost_of(&self.terrain, path)
    }

    /// What the cheapest path of steps costs, worked out by other means than our search.
    pub fn cheapest(&self, [from, to]: [Cell; 2]) -> Result<f64, NoPath> {
        match &self.goals {
            Some(goals) => goals.check_from(from).map(|()| goals.cheapest(from, goals.all())),
            None => cheapest_cost(&self.terrain, from, to, &self.recipe.options),
        }
    }

    /// In a tour, the weighted estimate and the true cost from a cell, if that can reach every goal.
    pub fn estimate_and_truth(&self, cell: Cell, left: GoalSet) -> Option<(f64, f64)> {
        let goals = self.goals.as_deref().filter(|goals| goals.check_from(cell).is_ok())?;
        let left = goals.after(cell, left);
        let estimate =
            self.ask_for_a_tour(goals, cell, |tour| tour.weighted_estimate(&Survey::of(goals), cell, left));
        Some((estimate, goals.cheapest(cell, left)))
    }

    pub(super) fn ask_for_a_tour<T>(&self, goals: &Goals, from: Cell, answer: impl FnOnce(Tour) -> T) -> T {
        let formula = self.recipe.formula_in_use();
        let formula = formula
            .map(|formula| |survey: &Survey, cell, left| formula.estimate_in_a_tour(survey, cell, left));
        let query = Query::new(&self.terrain, [from, goals.cells[0]], &self.recipe.options, None);
        answer(Tour { query, goals, formula: formula.as_ref().map(|formula| formula as _) })
    }

    /// The weighted estimate from `cell` to `goal`, in cells. Both must be on the map.
    pub fn estimate(&self, cell: Cell, goal: Cell) -> f64 {
        let (dx, dy) = cell.gap(goal);
        self.recipe.options.weight
            * match (&self.landmarks, self.recipe.formula_in_use()) {
                (Some(landmarks), _) => landmarks.estimate(cell, goal),
                (_, Some(formula)) => formula.estimate(dx, dy),
                _ => self.recipe.assumed_price(&self.terrain) * self.recipe.options.metric().cells(dx, dy),
            }
    }

    fn ask<T>(&self, ends: [Cell; 2], answer: impl FnOnce(Query) -> T) -> T {
        let mut options: Options = self.recipe.options;
        if self.landmarks.is_some() {
            options.heuristic = Heuristic::Zero;
        }
        let custom = self.recipe.formula.as_ref().map(|formula| |dx, dy| formula.estimate(dx, dy));
        let known = self.landmarks.as_ref().map(|landmarks| move |cell| landmarks.at_least(cell, ends[1]));
        let query = Query::new(&self.terrain, ends, &options, custom.as_ref().map(|custom| custom as _));
        answer(Query { known: known.as_ref().map(|known| known as _), ..query })
    }
}
