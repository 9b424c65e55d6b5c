//! What one pane knows of each cell on the beat that is shown. Its submodules paint that, in layers.

mod colours;
mod details;
mod marks;
mod numbers;

use std::sync::Arc;

use bevy_egui::egui::{Painter, Pos2, Rect, Vec2, vec2};
use ecosphere_search::grid::{Areas, Cell, Region, Size, Terrain};
use ecosphere_search::lab::Breach;
use ecosphere_search::search::{Journey, Moment, Node, Stage, Status};
use ecosphere_sim::model::scene::middle;

pub(super) use self::colours::{EXACT, FOG, TOO_HIGH, TOO_LOW, Texture};
pub(super) use self::marks::radius_of_a_mark;
pub(super) use self::numbers::NUMBER_ZOOM;
use super::playback::{self, Playback};
use super::solver::{PaneResult, Solution, Solver};
use super::state::Lab;
use super::viewing::{Flaw, Viewing};
use crate::app::art::atlas::Atlas;
use crate::app::art::sketch::Sketch;
use crate::app::view::camera::Camera;

/// Points to a cell, from which obstacles have outlines and searched cells have signs.
const OUTLINE_ZOOM: f32 = 7.0;

/// What one pane shows.
pub(super) struct Picture<'a> {
    /// As edited, which may be a moment ahead of the solution.
    pub terrain: &'a Arc<Terrain>,
    solved: Option<(&'a Solution, usize)>,
    pub beat: u32,
    pub walk: Option<(&'a Journey, Stage)>,
    pub is_heat: bool,
    pub ringed: Flaw,
    pub camera: &'a Camera,
}

impl<'a> Picture<'a> {
    pub fn of(
        pane: usize,
        lab: &'a Lab,
        solver: &'a Solver,
        playback: &Playback,
        viewing: &'a Viewing,
    ) -> Self {
        let result = solver.result_for(lab, pane);
        let beat = playback.beat(result.map_or(0, PaneResult::last_beat));
        Self {
            terrain: &lab.question.terrain,
            solved: solver.solution_for(lab, pane).map(|solution| (solution, pane)),
            beat,
            walk: result.and_then(|result| result.walk(beat)),
            is_heat: viewing.shows_heat,
            ringed: viewing.ringed,
            camera: &viewing.camera,
        }
    }

    pub fn paint_cells(&self, sketch: &Sketch, texture: &mut Texture) {
        let region = self.region();
        if region.size.area() == 0 {
            return;
        }
        self.paint_colours(sketch.painter, region, texture);
        self.paint_details(sketch, region);
    }

    /// In the game's own look.
    pub fn sketch<'s>(&self, painter: &'s Painter, atlas: &'s Atlas) -> Sketch<'s> {
        Sketch { painter, atlas, origin: self.camera.screen_from_world(Pos2::ZERO), zoom: self.camera.zoom }
    }

    fn is_outlined(&self) -> bool {
        self.camera.zoom >= OUTLINE_ZOOM
    }

    pub fn closings(&self, cell: Cell) -> usize {
        self.result().map_or(0, |result| result.trace.closings(cell, self.moment()))
    }

    fn is_a_tour(&self) -> bool {
        self.result().is_some_and(|result| result.search.goals.is_some())
    }

    /// Where the one goal is on this beat.
    pub fn goal(&self) -> Option<Cell> {
        let moved = self.walk.and_then(|(journey, stage)| journey.footstep(stage));
        moved.map(|footstep| footstep.goal).or(self.solved.map(|(solution, _)| solution.question.ends[1]))
    }

    pub fn square(&self, cell: Cell) -> Rect {
        Rect::from_center_size(
            self.camera.screen_from_world(middle(cell).into()),
            Vec2::splat(self.camera.zoom),
        )
    }

    fn on_screen(&self, Region { corner, size }: Region) -> Rect {
        let extent = vec2(size.width.into(), size.height.into()) * self.camera.zoom;
        Rect::from_min_size(self.square(corner).min, extent)
    }

    pub fn result(&self) -> Option<&'a PaneResult> {
        self.solved.map(|(solution, pane)| &solution.panes[pane])
    }

    pub fn moment(&self) -> Moment {
        playback::moment(self.beat)
    }

    pub fn node(&self, cell: Cell) -> Option<Node> {
        self.result()?.trace.node(cell, self.moment())
    }

    /// A walker's is that of its latest search.
    pub fn status(&self, cell: Cell) -> Status {
        let Some((journey, stage)) = self.walk else {
            return self.result().map_or(Status::Unseen, |result| result.trace.status(cell, self.moment()));
        };
        let latest = journey.visit(cell, stage).filter(|visit| visit.search == stage.searches);
        latest.map_or(Status::Unseen, |visit| Status::Closed(visit.search))
    }

    pub fn is_in_fog(&self, cell: Cell) -> bool {
        self.walk.is_some_and(|(journey, stage)| !journey.has_seen(cell, stage))
    }

    /// The heuristic's own estimate, at an open cell.
    fn first_estimate(&self, cell: Cell) -> Option<f64> {
        let (solution, pane) = self.solved.filter(|_| self.terrain.is_open(cell))?;
        Some(solution.panes[pane].search.estimate(cell, self.goal()?))
    }

    /// How much a walker has added to it.
    pub fn rise(&self, cell: Cell) -> Option<f64> {
        let (journey, stage) = self.walk?;
        let learned = journey.learned(cell, stage)? * self.result()?.search.recipe.options.weight;
        Some(learned - self.first_estimate(cell)?).filter(|&rise| rise > 0.01)
    }

    fn estimate(&self, cell: Cell) -> Option<f64> {
        Some(self.first_estimate(cell)? + self.rise(cell).unwrap_or(0.0))
    }

    /// The estimate and the true distance: in a tour, with the goals that the current node has left. There are none
    /// once a goal has moved.
    pub fn estimate_and_truth(&self, cell: Cell) -> Option<(f64, f64)> {
        let (solution, pane) = self.solved?;
        let result = &solution.panes[pane];
        if self.is_a_tour() {
            let ringed = self.ringed.found_by(&result.check).filter(|_| self.beat >= result.last_beat());
            return result
                .search
                .estimate_and_truth(cell, ringed.map_or(result.goals_left(self.beat), |breach| breach.left));
        }
        let truth =
            solution.distances(pane).from(cell).filter(|_| self.goal() == Some(solution.question.ends[1]));
        self.estimate(cell).zip(truth)
    }

    /// On the heat map, the step from the cell that most breaks consistency.
    pub fn broken_step(&self, cell: Cell) -> Option<Breach> {
        let (solution, pane) = self.solved.filter(|_| self.is_heat && !self.is_a_tour())?;
        let result = &solution.panes[pane];
        result.check.inconsistent.and(solution.distances(pane).from(cell))?;
        result.search.broken_step(cell, solution.question.ends[1])
    }

    fn heat(&self, cell: Cell) -> Option<(f64, f64)> {
        self.is_heat.then(|| self.estimate_and_truth(cell)).flatten()
    }

    fn region(&self) -> Region {
        self.region_with_margin(0.0)
    }

    fn region_with_margin(&self, cells: f32) -> Region {
        let seen = self.camera.visible().expand(cells);
        let corner = Cell::new(seen.min.x as u16, seen.min.y as u16);
        let end = seen.max.ceil();
        let size =
            Size::new((end.x as u16).saturating_sub(corner.x), (end.y as u16).saturating_sub(corner.y));
        self.terrain.size().clip(Region { corner, size })
    }
}
