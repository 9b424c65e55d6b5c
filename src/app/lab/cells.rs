//! A pane's cells: their colours as one texture, and their numbers and arrows close up.

use std::sync::Arc;

use bevy_egui::egui;
use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions,
    Vec2, pos2, vec2,
};
use ecosphere_search::grid::{Areas, Cell, Ground, Region, Size, Surface, Surfaces, Terrain};
use ecosphere_search::lab::palette::Rgb;
use ecosphere_search::lab::{Breach, Question, palette};
use ecosphere_search::search::{Journey, Moment, Node, Stage, Status};
use ecosphere_sim::model::scene::middle;

use super::playback::{self, Playback};
use super::solver::{PaneResult, Solution, Solver};
use super::state::Lab;
use super::viewing::{Flaw, Viewing};
use crate::app::art::atlas::Atlas;
use crate::app::art::sketch::{Sketch, colour};
use crate::app::common::theme;
use crate::app::view::camera::Camera;

/// Points to a cell, from which each detail shows.
const OUTLINE_ZOOM: f32 = 7.0;
const GRID_ZOOM: f32 = 9.0;
const PLANT_ZOOM: f32 = 11.0;
const HEAT_ARROW_ZOOM: f32 = 12.0;
const ARROW_ZOOM: f32 = 30.0;
const RISE_ZOOM: f32 = 15.0;
pub(super) const NUMBER_ZOOM: f32 = 44.0;
/// Texels along a side. Past this a map is sampled.
const MOST_TEXELS: u16 = 1024;

const BRANCH: Color32 = Color32::from_rgb(0x3c, 0x44, 0xa8);
pub(super) const EXACT: Rgb = [0xff, 0xff, 0xff];
pub(super) const TOO_LOW: Rgb = [0x2f, 0x74, 0xb5];
pub(super) const TOO_HIGH: Rgb = [0xe0, 0x4a, 0x10];
pub(super) const FOG: Rgb = [0x8e, 0x94, 0x92];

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

/// A pane's texture, and what it was made from.
#[derive(Default)]
pub(super) struct Texture {
    handle: Option<TextureHandle>,
    made_from: Option<Contents>,
}

#[derive(PartialEq)]
struct Contents {
    terrain: Arc<Terrain>,
    solution: Option<u64>,
    beat: u32,
    is_heat: bool,
    is_outlined: bool,
    region: Region,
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

    pub fn paint(&self, sketch: &Sketch, texture: &mut Texture) {
        let painter = sketch.painter;
        let region = self.region();
        if region.size.area() == 0 {
            return;
        }
        let stride = region.size.width.max(region.size.height).div_ceil(MOST_TEXELS);
        let texels = Size::new(region.size.width.div_ceil(stride), region.size.height.div_ceil(stride));
        let made_from = Some(Contents {
            terrain: self.terrain.clone(),
            solution: self.solved.map(|(solution, _)| solution.number),
            beat: self.beat,
            is_heat: self.is_heat,
            is_outlined: self.is_outlined(),
            region,
        });
        if texture.made_from != made_from {
            let cells = texels
                .cells()
                .map(|at| Cell::new(region.corner.x + at.x * stride, region.corner.y + at.y * stride));
            let image = ColorImage::new([texels.width.into(), texels.height.into()], self.colours(cells));
            match &mut texture.handle {
                Some(handle) => handle.set(image, TextureOptions::NEAREST),
                None => {
                    texture.handle = Some(painter.ctx().load_texture("pane", image, TextureOptions::NEAREST))
                }
            }
            texture.made_from = made_from;
        }
        let extent = vec2(texels.width.into(), texels.height.into()) * f32::from(stride) * self.camera.zoom;
        let area = Rect::from_min_size(self.square(region.corner).min, extent);
        painter.image(
            texture.handle.as_ref().map_or(egui::TextureId::default(), TextureHandle::id),
            area,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if self.camera.zoom >= GRID_ZOOM {
            let line = Stroke::new(1.0, Color32::from_black_alpha(44));
            painter.extend(
                (1..region.size.width).map(|x| {
                    Shape::vline(area.left() + f32::from(x) * self.camera.zoom, area.y_range(), line)
                }),
            );
            painter.extend(
                (1..region.size.height).map(|y| {
                    Shape::hline(area.x_range(), area.top() + f32::from(y) * self.camera.zoom, line)
                }),
            );
        }
        self.paint_details(sketch, region);
    }

    /// In the game's own look.
    pub fn sketch<'s>(&self, painter: &'s Painter, atlas: &'s Atlas) -> Sketch<'s> {
        Sketch { painter, atlas, origin: self.camera.screen_from_world(Pos2::ZERO), zoom: self.camera.zoom }
    }

    fn paint_details(&self, sketch: &Sketch, region: Region) {
        let known = |cell| if self.is_in_fog(cell) { Ground::Open } else { self.terrain.at(cell) };
        if self.is_outlined() {
            // With a margin, so that no outline shows at the edge of the view.
            sketch.obstacles(self.region_with_margin(1.0), &known);
        }
        if (PLANT_ZOOM..NUMBER_ZOOM).contains(&self.camera.zoom) && !self.is_heat {
            let unsearched =
                |cell| if self.status(cell) == Status::Unseen { known(cell) } else { Ground::Open };
            sketch.plants(region, &unsearched);
        }
        if self.is_outlined() && !self.is_heat {
            region.cells().for_each(|cell| self.paint_sign(sketch.painter, cell));
        }
        // A cell of a tour has a parent for each of its states, and shows their count instead.
        if self.is_a_tour() && !self.is_heat && self.camera.zoom < NUMBER_ZOOM {
            return;
        }
        if self.camera.zoom >= if self.is_heat { HEAT_ARROW_ZOOM } else { ARROW_ZOOM } {
            region.cells().for_each(|cell| self.paint_arrow(sketch.painter, cell));
        } else if self.is_outlined() && !self.is_heat {
            region.cells().for_each(|cell| self.paint_branch(sketch.painter, cell));
        }
    }

    fn is_outlined(&self) -> bool {
        self.camera.zoom >= OUTLINE_ZOOM
    }

    /// A line to the parent. Together they are the tree that the search has grown.
    fn paint_branch(&self, painter: &Painter, cell: Cell) {
        let Some(node) = self.node(cell) else { return };
        let stroke = Stroke::new((0.09 * self.camera.zoom).max(1.0), theme::fade(BRANCH, 0.7));
        painter.line_segment([cell, node.parent].map(|end| self.square(end).center()), stroke);
    }

    /// Last of all, so that no path hides them.
    pub fn paint_numbers(&self, painter: &Painter) {
        if self.walk.is_some() && !self.is_heat && self.camera.zoom >= RISE_ZOOM {
            self.region().cells().for_each(|cell| self.paint_estimate(painter, cell));
        }
        if self.camera.zoom < NUMBER_ZOOM {
            if self.camera.zoom >= RISE_ZOOM && !self.is_heat {
                self.region().cells().for_each(|cell| self.paint_closings(painter, cell));
            }
            return;
        }
        for cell in self.region().cells() {
            let square = self.square(cell).shrink(3.0);
            let size = (self.camera.zoom * 0.2).round();
            let ink = theme::ink_on(self.colour(cell));
            let write = |corner: Align2, size, number: Option<f64>| {
                let text = number.map(|number| format!("{number:.1}")).unwrap_or_default();
                painter.text(corner.pos_in_rect(&square), corner, text, FontId::proportional(size), ink);
            };
            let (top, left, right) = match (self.heat(cell), self.node(cell)) {
                (Some((estimate, truth)), _) => (estimate, Some(truth), None),
                (None, Some(Node { f, g, h, .. })) if !self.is_heat => (f, Some(g), Some(h)),
                _ => continue,
            };
            write(Align2::LEFT_TOP, size + 3.0, Some(top));
            write(Align2::LEFT_BOTTOM, size, left);
            write(Align2::RIGHT_BOTTOM, size, right);
        }
    }

    /// A walker's estimate, where it has risen, or close up wherever it is.
    fn paint_estimate(&self, painter: &Painter, cell: Cell) {
        let is_close = self.camera.zoom >= NUMBER_ZOOM;
        if let Some(estimate) = self.estimate(cell).filter(|_| is_close || self.rise(cell).is_some()) {
            let font = FontId::proportional((self.camera.zoom * 0.5).round().min(14.0));
            let text = format!("{estimate:.*}", usize::from(is_close));
            painter.text(
                self.square(cell).center(),
                Align2::CENTER_CENTER,
                text,
                font,
                theme::ink_on(self.colour(cell)),
            );
        }
    }

    /// How often a tour has closed the cell. It is in a corner, clear of the path, and leaves the ends their names.
    fn paint_closings(&self, painter: &Painter, cell: Cell) {
        let times = self.closings(cell);
        let is_an_end =
            |question: &Question| question.ends.contains(&cell) || question.more_goals.contains(&cell);
        if times > 0 && self.solved.is_some_and(|(solution, _)| !is_an_end(&solution.question)) {
            let font = FontId::proportional((0.4 * self.camera.zoom).round().clamp(9.0, 14.0));
            let corner = self.square(cell).left_top() + vec2(1.0, -1.0);
            painter.text(corner, Align2::LEFT_TOP, times, font, theme::ink_on(self.colour(cell)));
        }
    }

    /// So that its colour is not all that tells how a cell stands.
    fn paint_sign(&self, painter: &Painter, cell: Cell) {
        let middle = self.square(cell).shrink(0.3 * self.camera.zoom);
        let stroke = Stroke::new(1.0, theme::INK);
        match self.status(cell) {
            Status::Open => _ = painter.circle_stroke(middle.center(), middle.width() / 2.0, stroke),
            Status::ClosedAgain(_) => {
                painter.line_segment([middle.left_top(), middle.right_bottom()], stroke);
                painter.line_segment([middle.left_bottom(), middle.right_top()], stroke);
            }
            Status::Unseen | Status::Closed(_) => {}
        }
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

    fn colours(&self, cells: impl Iterator<Item = Cell>) -> Vec<Color32> {
        if self.is_heat || self.is_outlined() || self.walk.is_some() {
            return cells.map(|cell| self.colour(cell)).collect();
        }
        // A search from afar has a quarter of a million cells or more, so they are spared those tests.
        let trace = self.result().map(|result| &result.trace);
        let moment = self.moment();
        let status = |cell| trace.map_or(Status::Unseen, |trace| trace.status(cell, moment));
        cells.map(|cell| colour(as_searched(self.terrain.surface(cell), status(cell), moment))).collect()
    }

    fn colour(&self, cell: Cell) -> Color32 {
        let status = if self.is_heat { Status::Unseen } else { self.status(cell) };
        match self.heat(cell).filter(|_| self.terrain.is_open(cell)) {
            // The least overestimate must stand out from an exact one.
            Some((estimate, truth)) if estimate > truth + 1e-6 => colour(EXACT)
                .lerp_to_gamma(colour(TOO_HIGH), (0.35 + 1.5 * (estimate / truth - 1.0) as f32).min(1.0)),
            Some((estimate, truth)) => {
                colour(EXACT).lerp_to_gamma(colour(TOO_LOW), (1.0 - estimate / truth).max(0.0).sqrt() as f32)
            }
            // It shows round the obstacle's rounded corners.
            None if self.is_outlined() && !self.terrain.is_open(cell) && !self.is_in_fog(cell) => {
                colour(palette::MEADOW)
            }
            None if self.walk.is_some() => colour(self.as_the_walker_knows(cell, status)),
            None => colour(as_searched(self.terrain.surface(cell), status, self.moment())),
        }
    }

    /// What the walker has not seen shows faintly through the fog.
    fn as_the_walker_knows(&self, cell: Cell, status: Status) -> Rgb {
        let mut own = palette::of_cell(self.terrain.surface(cell), status);
        if self.is_in_fog(cell) {
            own = palette::blend(own, FOG, if self.terrain.is_open(cell) { 0.35 } else { 0.8 });
        }
        match self.rise(cell).zip(self.estimate(cell)) {
            Some((rise, estimate)) => {
                palette::blend(own, palette::LEARNED, 0.45 + 0.45 * (rise / estimate).sqrt())
            }
            None => own,
        }
    }

    /// An arrow towards the parent. The heat map has a slash through an overestimate, and an arrow along a
    /// step that is not consistent.
    fn paint_arrow(&self, painter: &Painter, cell: Cell) {
        let square = self.square(cell);
        let stroke = Stroke::new(1.0, theme::fade(theme::INK, 0.75));
        if self.heat(cell).is_some_and(|(estimate, truth)| estimate > truth + 1e-6) {
            let middle = square.shrink(square.width() * 0.35);
            painter.line_segment([middle.left_bottom(), middle.right_top()], stroke);
        }
        let arrow = |centre: Pos2, towards: Cell, length: f32, stroke: Stroke| {
            let way =
                (self.square(towards).center() - square.center()).normalized() * length * square.width();
            for tail in [-2.0 * way, -0.8 * way + 0.6 * way.rot90(), -0.8 * way - 0.6 * way.rot90()] {
                painter.line_segment([centre + way, centre + way + tail], stroke);
            }
        };
        if let Some(next) = self.broken_step(cell).and_then(|breach| breach.bound.next()) {
            let between = square.center().lerp(self.square(next).center(), 0.5);
            arrow(
                between,
                next,
                0.24,
                Stroke::new((square.width() / 14.0).clamp(1.0, 3.0), colour(palette::GOAL)),
            );
        } else if let Some(node) = self.node(cell).filter(|node| !self.is_heat && node.parent != cell) {
            arrow(
                square.center(),
                node.parent,
                if self.camera.zoom < NUMBER_ZOOM { 0.25 } else { 0.15 },
                stroke,
            );
        }
    }
}

/// What was closed long ago is darker, which shows how the search has spread.
#[inline]
fn as_searched(surface: Surface, status: Status, moment: Moment) -> Rgb {
    match status {
        Status::Closed(step) if surface == Surface::FLOOR => {
            let lateness = f64::from(step) / f64::from(moment.taken.max(1));
            palette::blend(palette::CLOSED_EARLY, palette::CLOSED, lateness.min(1.0))
        }
        _ => palette::of_cell(surface, status),
    }
}
