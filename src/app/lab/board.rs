//! The panes: their layout, and what the pointer does in them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    CursorIcon, FontId, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};
use ecosphere_search::grid::{Cell, Size};
use ecosphere_search::lab::Part;
use ecosphere_sim::model::scene::middle;

use super::brush::{Brush, Grip};
use super::edit::Edit;
use super::narration;
use super::picture::{Picture, Texture, radius_of_a_mark};
use super::playback::Playback;
use super::solver::Solver;
use super::state::Lab;
use super::viewing::Viewing;
use crate::app::art::atlas::Atlas;
use crate::app::common::layout::Root;
use crate::app::common::{focus, theme};
use crate::app::view::camera::{extent, pan_input, zoom_input};

const TITLE_HEIGHT: f32 = 22.0;

#[derive(SystemParam)]
pub(super) struct Board<'w> {
    pub lab: ResMut<'w, Lab>,
    atlas: Res<'w, Atlas>,
    pub solver: Res<'w, Solver>,
    pub playback: ResMut<'w, Playback>,
    pub viewing: ResMut<'w, Viewing>,
    pub brush: ResMut<'w, Brush>,
}

/// What can be dragged, by its place among its kind.
#[derive(Clone, Copy)]
enum Handle {
    End(usize),
    Landmark(usize),
}

pub(super) fn show(
    root: Res<Root>,
    mut board: Board,
    mut textures: Local<Vec<Texture>>,
    mut last_room: Local<Option<Rect>>,
) {
    let ui: &Ui = &root;
    let free = ui.available_rect_before_wrap();
    // A drag may make the table or the legend grow, and the map must not move under the pointer.
    let room = last_room.filter(|_| board.brush.is_dragging()).unwrap_or(free);
    *last_room = Some(room);
    let size = board.lab.question.terrain.size();
    ui.painter().rect_filled(free, 0.0, theme::HAZE);
    let frames = arrange(room, board.lab.question.panes.len(), size);
    textures.resize_with(frames.len(), Default::default);
    let can_draw = (!root.is_compact || board.brush.is_in_hand) && board.lab.may_change(Part::Map);
    board.viewing.shows_cursor = false;
    for (pane, frame) in frames.into_iter().enumerate() {
        let viewport = Rect::from_min_size(
            frame.min + vec2(0.0, TITLE_HEIGHT),
            (frame.size() - vec2(0.0, TITLE_HEIGHT)).max(Vec2::splat(1.0)),
        );
        board.viewing.camera.viewport = viewport;
        if pane == 0 {
            board.viewing.follow(&board.lab);
            board.viewing.camera.settle(size, ui.input(|input| input.stable_dt));
        }
        let response = ui.interact(frame, ui.id().with(pane), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("pane {}", pane + 1)));
        board.handle_pointer(ui, &response, pane, can_draw);
        board.handle_keys(&response, pane);
        board.paint_frame(&ui.painter_at(frame.expand(2.0).intersect(free)), frame, pane);
        board.paint_pane(&ui.painter_at(viewport.intersect(free)), &response, pane, &mut textures[pane]);
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        board.brush.release();
    }
}

/// Points to a cell, with this many columns of panes.
fn zoom_with(columns: usize, room: Vec2, panes: usize, map: Size) -> f32 {
    let frame = room / vec2(columns as f32, panes.div_ceil(columns) as f32);
    ((frame - vec2(0.0, TITLE_HEIGHT)) / extent(map)).min_elem()
}

/// The number of columns of panes that shows the map largest, and the points to a cell that it gives.
pub(super) fn best_grid(room: Vec2, panes: usize, map: Size) -> (usize, f32) {
    let grids = (1..=panes).map(|columns| (columns, zoom_with(columns, room, panes, map)));
    grids.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((1, 0.0))
}

fn arrange(room: Rect, panes: usize, map: Size) -> Vec<Rect> {
    let (columns, _) = best_grid(room.size(), panes, map);
    let frame = room.size() / vec2(columns as f32, panes.div_ceil(columns) as f32);
    let corner = |pane: usize| room.min + vec2((pane % columns) as f32, (pane / columns) as f32) * frame;
    (0..panes)
        .map(|pane| Rect::from_min_size(corner(pane), frame.max(Vec2::splat(6.0))).shrink(2.0))
        .collect()
}

impl Board<'_> {
    fn cell_at(&self, pointer: Pos2) -> Option<Cell> {
        let camera = &self.viewing.camera;
        let at = camera.world_from_screen(pointer).floor();
        let cell = self.lab.question.terrain.size().cell_at(at.x as i32, at.y as i32);
        cell.filter(|_| camera.viewport.contains(pointer))
    }

    /// Of two that are as near, it is the one that is drawn on top.
    fn handle_at(&self, pane: usize, pointer: Pos2) -> Option<Handle> {
        let mut handles = Vec::new();
        if self.lab.may_change(Part::Map) {
            let goals =
                if self.brush.places_goals(&self.lab) { Vec::new() } else { self.lab.question.goals() };
            handles.extend((1..).map(Handle::End).zip(goals));
            handles.push((Handle::End(0), self.lab.question.ends[0]));
        }
        if self.lab.may_change(Part::Landmarks) {
            let landmarks = self.solver.landmarks(&self.lab, pane).iter().enumerate();
            handles.extend(landmarks.map(|(place, &cell)| (Handle::Landmark(place), cell)));
        }
        let camera = &self.viewing.camera;
        let reach = (radius_of_a_mark(camera.zoom) + 1.0).max(camera.zoom / 2.0);
        let distance = |cell| camera.screen_from_world(middle(cell).into()).distance(pointer);
        let nearest = handles.into_iter().min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b)));
        nearest.filter(|&(_, cell)| distance(cell) < reach).map(|(handle, _)| handle)
    }

    /// The handles can be dragged whether or not it `can_draw`.
    fn handle_pointer(&mut self, ui: &Ui, response: &Response, pane: usize, can_draw: bool) {
        let is_down = ui.input(|input| input.pointer.primary_down());
        let origin = ui.input(|input| input.pointer.press_origin());
        let is_pressed = response.clicked()
            || is_down && response.is_pointer_button_down_on()
            || response.drag_stopped_by(PointerButton::Primary);
        let has_a_grip = can_draw
            || self.brush.is_dragging()
            || origin.is_some_and(|origin| self.handle_at(pane, origin).is_some());
        // In a pane that is not the chosen one, only a drag draws.
        let is_meant = self.lab.focused == pane || response.dragged();
        let is_editing = is_pressed && has_a_grip && is_meant && ui.ctx().multi_touch().is_none();
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_editing) {
            self.drag(pane, origin.unwrap_or(pointer), pointer);
        } else if response.dragged() {
            self.viewing.camera.pan(pan_input(response));
        } else if response.clicked() {
            self.lab.edit(Edit::ChoosePane(pane));
        }
        if let Some((factor, pointer)) = zoom_input(response) {
            self.viewing.camera.zoom_by(factor, pointer, self.lab.question.terrain.size());
            if self.handle_at(pane, pointer).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
        }
    }

    fn drag(&mut self, pane: usize, origin: Pos2, pointer: Pos2) {
        self.lab.edit(Edit::ChoosePane(pane));
        if !self.brush.is_dragging()
            && let Some(cell) = self.cell_at(origin)
        {
            match self.handle_at(pane, origin) {
                Some(Handle::Landmark(place)) => {
                    let cells = self.solver.landmarks(&self.lab, pane).into();
                    self.brush.take(Grip::Landmark { place, cells }, &self.lab);
                }
                Some(Handle::End(end)) => self.brush.take(Grip::End(end), &self.lab),
                None => self.brush.begin_painting(cell, &mut self.lab),
            }
        }
        if let Some(cell) = self.cell_at(pointer) {
            self.brush.drag_to(cell, &mut self.lab);
        }
    }

    /// The title and the border lie close round as much of the map as shows.
    fn paint_frame(&self, painter: &Painter, frame: Rect, pane: usize) {
        let mut title = format!("{}  {}", pane + 1, self.lab.title(pane));
        if let Some(result) = self.solver.result_for(&self.lab, pane) {
            let beat = self.playback.beat(result.last_beat());
            title += &format!("  ·  {} nodes", result.expanded_by(beat));
            if let Some(trial @ 2..) =
                result.walk(beat).and_then(|(journey, stage)| Some(journey.footstep(stage)?.trial))
            {
                title += &format!(", trial {trial}");
            }
            if result.trace.outcome.length.is_ok() && beat == result.last_beat() {
                title += &format!(", cost {:.2}", result.trace.cost);
            }
        }
        let is_marked = pane == self.lab.focused && self.lab.question.panes.len() > 1;
        if is_marked {
            title.insert_str(0, "▶ ");
        }
        let colour = if is_marked { theme::GOLD } else { theme::TEXT };
        let mut title = LayoutJob::simple_singleline(title, FontId::proportional(14.0), colour);
        title.wrap = TextWrapping::truncate_at_width(frame.width() - 20.0);
        let title = painter.layout_job(title);
        let camera = &self.viewing.camera;
        let corners = [Pos2::ZERO, extent(self.lab.question.terrain.size()).to_pos2()];
        let [first, last] = corners.map(|corner| camera.viewport.clamp(camera.screen_from_world(corner)));
        let border = Stroke::new(3.0, if is_marked { theme::GOLD } else { theme::PANEL });
        painter.rect_stroke(Rect::from_min_max(first, last), 3.0, border, StrokeKind::Outside);
        let left = first.x.min(frame.right() - title.size().x);
        painter.galley(pos2(left, first.y - TITLE_HEIGHT), title, colour);
    }

    fn paint_pane(&self, painter: &Painter, response: &Response, pane: usize, texture: &mut Texture) {
        let picture = Picture::of(pane, &self.lab, &self.solver, &self.playback, &self.viewing);
        let sketch = picture.sketch(painter, &self.atlas);
        picture.paint_cells(&sketch, texture);
        picture.paint_marks(&sketch, &self.lab.question, self.solver.landmarks(&self.lab, pane));
        picture.paint_numbers(painter);
        if response.has_focus() {
            focus::paint_ring(painter, picture.square(self.viewing.cursor));
        }
        if !self.brush.is_dragging()
            && let Some(cell) = response.hover_pos().and_then(|pointer| self.cell_at(pointer))
        {
            response
                .clone()
                .on_hover_text_at_pointer(narration::of_a_cell(&picture, &self.lab, cell).join("\n"));
        }
    }
}
