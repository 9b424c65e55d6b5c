//! The panes: their layout, their one shared camera, and what is drawn over the cells.

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use ecosphere_search::grid::{Cell, Ground, Size};
use ecosphere_search::lab::palette;
use ecosphere_search::search::{Node, Status};
use ecosphere_sim::model::scene::middle;

use super::cells::{Picture, Texture, colour};
use super::playback;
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
        handle_pointer(ui, &response, lab, pane, !root.is_compact || lab.editor.is_in_hand);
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

fn end_radius(zoom: f32) -> f32 {
    (zoom * 0.42).clamp(7.0, 13.0)
}

fn end_at(lab: &Lab, pointer: Pos2) -> Option<usize> {
    let reach = (end_radius(lab.camera.zoom) + 1.0).max(lab.camera.zoom / 2.0);
    let distances =
        lab.question.ends.map(|end| lab.camera.screen_from_world(middle(end).into()).distance(pointer));
    let nearest = usize::from(distances[1] <= distances[0]);
    (distances[nearest] < reach).then_some(nearest)
}

/// The ends can be dragged whether or not it `can_draw`.
fn handle_pointer(ui: &Ui, response: &Response, lab: &mut Lab, pane: usize, can_draw: bool) {
    let (is_down, origin) = ui.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
    let is_editing = response.clicked()
        || is_down && response.is_pointer_button_down_on()
        || response.drag_stopped_by(PointerButton::Primary);
    let has_a_grip =
        can_draw || lab.editor.is_dragging() || origin.is_some_and(|origin| end_at(lab, origin).is_some());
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
            let end = end_at(lab, first);
            lab.editor.press(&lab.question, cell, end);
        }
        cell_at(lab, pointer).into_iter().for_each(|cell| lab.editor.drag_to(&mut lab.question, cell));
    } else if response.dragged() {
        lab.camera.pan(pan_input(response));
    } else if response.clicked() {
        lab.focused = pane;
    }
    if let Some((factor, pointer)) = zoom_input(response) {
        lab.camera.zoom_by(factor, pointer, lab.question.terrain.size());
        if end_at(lab, pointer).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }
}

fn paint_title(painter: &Painter, frame: Rect, lab: &Lab, pane: usize, with_result: bool) {
    let is_marked = pane == lab.focused && lab.question.panes.len() > 1;
    let result = lab.solution_for(pane).filter(|_| with_result).map(|solution| {
        let answer = &solution.panes[pane];
        let expanded =
            playback::moment(lab.playback.beat(answer.last_beat())).taken.min(answer.trace.outcome.expanded);
        let is_found = answer.trace.outcome.length.is_ok() && expanded == answer.trace.outcome.expanded;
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
    let (beat, is_current) = (lab.playback.beat(lab.last_beat()), lab.is_solved());
    let solved = lab.solution_for(pane).map(|solution| (solution, pane));
    let answer = solved.map(|(solution, _)| &solution.panes[pane]);
    let moment = playback::moment(answer.map_or(0, |answer| beat.min(answer.last_beat())));
    let picture = Picture {
        terrain: &lab.question.terrain,
        solved,
        moment,
        is_heat: lab.shows_heat,
        camera: &lab.camera,
    };
    picture.paint(painter, texture, is_current);

    let width = (lab.camera.zoom * 0.2).clamp(2.0, 4.0);
    let paint_route = |cells: &mut dyn Iterator<Item = Cell>, stroke| {
        painter.add(Shape::line(cells.map(|cell| picture.square(cell).center()).collect(), stroke));
    };
    if let Some(answer) = answer.filter(|answer| beat >= answer.last_beat()) {
        paint_route(&mut answer.trace.path.iter().copied(), Stroke::new(width, colour(palette::PATH)));
    } else if let Some(current) = answer.and_then(|answer| answer.trace.current(moment)) {
        // The best route so far to the current node.
        let back = std::iter::successors(Some(current), |node| {
            picture.node(node.parent).filter(|_| node.parent != node.cell)
        });
        paint_route(&mut back.map(|node| node.cell), Stroke::new(width * 0.6, colour(palette::GOAL)));
        let square = picture.square(current.cell);
        painter.rect_stroke(
            square.expand((4.0 - square.width() / 2.0).max(0.0)),
            1.0,
            Stroke::new(2.5, Color32::BLACK),
            StrokeKind::Middle,
        );
    }
    for ((end, fill), letter) in
        lab.question.ends.into_iter().zip([palette::START, palette::GOAL]).zip(["S", "G"])
    {
        let (centre, radius) = (picture.square(end).center(), end_radius(lab.camera.zoom));
        painter.circle(centre, radius, colour(fill), Stroke::new(1.5, Color32::WHITE));
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            letter,
            FontId::proportional(radius * 1.35),
            Color32::WHITE,
        );
    }
    picture.paint_numbers(painter);
    if let Some(cell) =
        response.hover_pos().and_then(|pointer| cell_at(lab, pointer)).filter(|_| !lab.editor.is_dragging())
    {
        response.clone().on_hover_text_at_pointer(describe(&picture, cell));
    }
}

fn describe(picture: &Picture, cell: Cell) -> String {
    let state = match picture.status(cell) {
        _ if !picture.terrain.is_open(cell) => "blocked".into(),
        Status::Unseen => "not seen".into(),
        Status::Open => "open".into(),
        Status::Closed(number) => format!("closed in step {number}"),
    };
    let known = picture.node(cell).map(|Node { f, g, h, .. }| format!("\nf {f:.2},  g {g:.2},  h {h:.2}"));
    let truth = picture
        .estimate_and_truth(cell)
        .map(|(estimate, truth)| format!("\nestimate {estimate:.2},  true distance {truth:.2}"));
    let ground = picture.terrain.at(cell);
    let ground =
        if Ground::COSTLY.contains(&ground) { format!(", {}", ground.name()) } else { String::new() };
    format!("{cell}{ground}: {state}{}{}", known.unwrap_or_default(), truth.unwrap_or_default())
}
