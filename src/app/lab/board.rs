//! The panes: their layout, their one shared camera, and what the pointer does in them.

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    CursorIcon, FontId, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use ecosphere_search::grid::{Cell, Size, Surface};
use ecosphere_search::lab::{Part, Placement};
use ecosphere_search::search::{Node, Status};
use ecosphere_sim::model::scene::middle;

use super::cells::{Picture, Texture};
use super::marks;
use super::state::Lab;
use crate::app::common::layout::Root;
use crate::app::common::theme;
use crate::app::view::camera::{pan_input, zoom_input};

const TITLE_HEIGHT: f32 = 22.0;
/// Points to a cell, when an animal's search is opened on a world much larger than it.
const CLOSE_UP: f32 = 46.0;

pub(super) fn show(root: Res<Root>, mut lab: ResMut<Lab>, mut textures: Local<Vec<Texture>>) {
    let (ui, lab): (&Ui, _) = (&root, &mut *lab);
    let (room, size) = (ui.available_rect_before_wrap(), lab.question.terrain.size());
    ui.painter().rect_filled(room, 0.0, theme::WELL);
    let frames = arrange(room, lab.question.panes.len(), size);
    textures.resize_with(frames.len(), Default::default);
    for (pane, frame) in frames.into_iter().enumerate() {
        let viewport = Rect::from_min_size(
            frame.min + vec2(0.0, TITLE_HEIGHT),
            (frame.size() - vec2(0.0, TITLE_HEIGHT)).max(Vec2::splat(1.0)),
        );
        lab.camera.viewport = viewport;
        if pane == 0 {
            place_camera(lab, viewport);
            lab.camera.settle(size, ui.input(|input| input.stable_dt));
        }
        let response = ui.interact(frame, ui.id().with(pane), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("pane {}", pane + 1)));
        let can_draw = (!root.is_compact || lab.editor.is_in_hand) && lab.may_change(Part::Map);
        handle_pointer(ui, &response, lab, pane, can_draw);
        paint_title(&ui.painter_at(frame), frame, lab, pane, root.is_compact);
        paint_pane(&ui.painter_at(viewport), &response, lab, pane, &mut textures[pane]);
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        lab.editor.release();
    }
}

/// In whichever grid shows the map largest.
fn arrange(room: Rect, panes: usize, map: Size) -> Vec<Rect> {
    let frame = |columns: usize| room.size() / vec2(columns as f32, panes.div_ceil(columns) as f32);
    let zoom = |columns| {
        ((frame(columns) - vec2(0.0, TITLE_HEIGHT)) / vec2(map.width.into(), map.height.into())).min_elem()
    };
    let columns = (1..=panes).max_by(|&a, &b| zoom(a).total_cmp(&zoom(b))).unwrap_or(1);
    let corner =
        |pane: usize| room.min + vec2((pane % columns) as f32, (pane / columns) as f32) * frame(columns);
    (0..panes)
        .map(|pane| Rect::from_min_size(corner(pane), frame(columns).max(Vec2::splat(6.0))).shrink(2.0))
        .collect()
}

fn place_camera(lab: &mut Lab, viewport: Rect) {
    if !lab.camera.is_placed {
        lab.camera.place(lab.question.terrain.size(), None, None);
        if lab.origin.is_some() {
            let [from, to] = lab.question.ends.map(|cell| Pos2::from(middle(cell)));
            let zoom = (viewport.size() / ((to - from).abs() + Vec2::splat(5.0))).min_elem().min(CLOSE_UP);
            lab.camera.jump_to(from.lerp(to, 0.5), zoom);
        }
    }
}

fn cell_at(lab: &Lab, pointer: Pos2) -> Option<Cell> {
    let at = lab.camera.world_from_screen(pointer).floor();
    lab.question
        .terrain
        .size()
        .cell_at(at.x as i32, at.y as i32)
        .filter(|_| lab.camera.viewport.contains(pointer))
}

/// What can be dragged, by its place among its kind.
#[derive(Clone, Copy)]
enum Handle {
    End(usize),
    Landmark(usize),
}

/// Of two that are as near, it is the one that is drawn on top.
fn handle_at(lab: &Lab, pane: usize, pointer: Pos2) -> Option<Handle> {
    let reach = (marks::radius(lab.camera.zoom) + 1.0).max(lab.camera.zoom / 2.0);
    let ends = [1, 0].map(|end| (Handle::End(end), lab.question.ends[end]));
    let landmarks =
        lab.landmarks(pane).iter().enumerate().map(|(place, &cell)| (Handle::Landmark(place), cell));
    let handles = ends.into_iter().filter(|_| lab.may_change(Part::Map));
    let handles = handles.chain(landmarks.filter(|_| lab.may_change(Part::Landmarks)));
    let distance = |cell| lab.camera.screen_from_world(middle(cell).into()).distance(pointer);
    let nearest = handles.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    nearest.filter(|&(_, cell)| distance(cell) < reach).map(|(handle, _)| handle)
}

fn press(lab: &mut Lab, pane: usize, cell: Cell, handle: Option<Handle>) {
    match handle {
        Some(Handle::Landmark(place)) => {
            lab.remember_all();
            lab.question.panes[pane].landmarks = Some(Placement::ByHand(lab.landmarks(pane).into()));
            lab.editor.grip_landmark(pane, place);
        }
        Some(Handle::End(end)) => lab.editor.press(&lab.question, cell, Some(end)),
        None => lab.editor.press(&lab.question, cell, None),
    }
}

/// The handles can be dragged whether or not it `can_draw`.
fn handle_pointer(ui: &Ui, response: &Response, lab: &mut Lab, pane: usize, can_draw: bool) {
    let (is_down, origin) = ui.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
    let is_editing = response.clicked()
        || is_down && response.is_pointer_button_down_on()
        || response.drag_stopped_by(PointerButton::Primary);
    let has_a_grip = can_draw
        || lab.editor.is_dragging()
        || origin.is_some_and(|origin| handle_at(lab, pane, origin).is_some());
    if let Some(pointer) = response
        .interact_pointer_pos()
        .filter(|_| is_editing && has_a_grip && ui.ctx().multi_touch().is_none())
    {
        let first = origin.unwrap_or(pointer);
        // In a pane that is not the chosen one, only a drag draws.
        if lab.focused != pane && !response.dragged() {
            lab.focused = if response.clicked() { pane } else { lab.focused };
            return;
        }
        lab.focused = pane;
        if let Some(cell) = cell_at(lab, first).filter(|_| !lab.editor.is_dragging()) {
            press(lab, pane, cell, handle_at(lab, pane, first));
        }
        cell_at(lab, pointer).into_iter().for_each(|cell| lab.editor.drag_to(&mut lab.question, cell));
    } else if response.dragged() {
        lab.camera.pan(pan_input(response));
    } else if response.clicked() {
        lab.focused = pane;
    }
    if let Some((factor, pointer)) = zoom_input(response) {
        lab.camera.zoom_by(factor, pointer, lab.question.terrain.size());
        if handle_at(lab, pane, pointer).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }
}

fn paint_title(painter: &Painter, frame: Rect, lab: &Lab, pane: usize, with_result: bool) {
    let is_marked = pane == lab.focused && lab.question.panes.len() > 1;
    let result = lab.answer_for(pane).filter(|_| with_result).map(|answer| {
        let beat = lab.playback.beat(answer.last_beat());
        let (expanded, is_found) =
            (answer.expanded_by(beat), answer.trace.outcome.length.is_ok() && beat == answer.last_beat());
        let cost = is_found.then(|| format!(", cost {:.2}", answer.trace.cost));
        format!("  ·  {expanded} nodes{}", cost.unwrap_or_default())
    });
    let title = format!("{}  {}{}", pane + 1, lab.title(pane), result.unwrap_or_default());
    let colour = if is_marked { theme::GOLD } else { theme::TEXT };
    let mut title = LayoutJob::simple_singleline(title, FontId::proportional(14.0), colour);
    title.wrap = TextWrapping::truncate_at_width(frame.width() - 20.0);
    painter.galley(frame.min + vec2(10.0, 5.0), painter.layout_job(title), colour);
    painter.rect_stroke(
        frame,
        6.0,
        Stroke::new(1.0, if is_marked { theme::GOLD } else { theme::LINE }),
        StrokeKind::Inside,
    );
}

fn paint_pane(painter: &Painter, response: &Response, lab: &Lab, pane: usize, texture: &mut Texture) {
    let picture = Picture::of(lab, pane);
    picture.paint(painter, texture, lab.is_solved());
    picture.paint_marks(painter, lab.question.ends, lab.landmarks(pane));
    picture.paint_numbers(painter);
    if let Some(cell) =
        response.hover_pos().and_then(|pointer| cell_at(lab, pointer)).filter(|_| !lab.editor.is_dragging())
    {
        response.clone().on_hover_text_at_pointer(describe(&picture, cell));
    }
}

fn describe(picture: &Picture, cell: Cell) -> String {
    let state = match picture.status(cell) {
        _ if picture.is_in_fog(cell) => "in the fog".into(),
        _ if !picture.terrain.is_open(cell) => "blocked".into(),
        _ if picture.walk.is_some() => "seen".into(),
        Status::Unseen => "not seen".into(),
        Status::Open => "open".into(),
        Status::Closed(number) => format!("closed in step {number}"),
        Status::ClosedAgain(number) => format!("reopened, and closed again in step {number}"),
    };
    let surface = match picture.terrain.surface(cell) {
        surface if surface != Surface::FLOOR && surface.ground().is_walkable() => format!(", {surface}"),
        _ => String::new(),
    };
    let lines = [
        Some(format!("{cell}{surface}: {state}")),
        picture.node(cell).map(|Node { f, g, h, .. }| format!("f {f:.2},  g {g:.2},  h {h:.2}")),
        picture
            .estimate_and_truth(cell)
            .map(|(it, truth)| format!("estimate {it:.2},  true distance {truth:.2}")),
        picture.rise(cell).map(|rise| format!("raised by {rise:.2}")),
        picture.broken_step(cell).map(|breach| breach.to_string()),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
