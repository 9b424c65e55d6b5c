//! The part of the window that shows the world: its input, its camera and the order of painting.
//!
//! Input comes only through the canvas's own `Response`, which egui withholds when the pointer is
//! on a panel or a card.

use bevy_egui::egui::{
    self, Color32, CursorIcon, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use web_time::Instant;

use super::brush::Stroke;
use super::stage::Stage;
use super::{Tool, creatures, paths, tags, vegetation, weather, zoom_input};
use crate::app::driver::Order;
use crate::app::game::{Game, Tracking};
use crate::app::studio::Cue;
use crate::app::theme;
use crate::sim::Id;

/// Points a second.
const KEY_PAN_SPEED: f32 = 700.0;
/// Points to a cell when following a chase, unless the two would not fit.
const CHASE_ZOOM: f32 = 38.0;

/// The world as the player steers and touches it.
pub(crate) fn show(ui: &mut Ui, game: &mut Game) -> Rect {
    let (response, progress) = (claim(ui, game), game.frame.progress(Instant::now()));
    steer(ui, &response, game);
    track(ui, game, progress);
    paint(ui, game, progress);

    let mut stroke = game.view.stroke.take();
    let stage = stage(ui, game, progress);
    if game.view.tool != Tool::Inspect {
        brush(&response, &stage, game, &mut stroke);
    } else if let Some(picked) = point(ui, &response, &stage, game) {
        game.focus.select(picked);
    }
    game.offer.take_if(|_| stroke.is_some());
    game.view.stroke = stroke;
    game.view.camera.viewport
}

/// The world as a stream's director shows it.
pub(crate) fn show_directed(ui: &mut Ui, game: &mut Game) -> Rect {
    claim(ui, game);
    let (frame, progress) = (&game.frame, game.frame.progress(Instant::now()));
    let bulletin = frame.bulletin.as_ref();
    let cue = Cue {
        scene: &frame.scene,
        tick: frame.tick,
        progress,
        is_named: &|id| bulletin.is_some_and(|bulletin| bulletin.named.contains_key(&id)),
        // On a sheared world a creature is not shown where it is.
        sight: bulletin.and_then(|bulletin| bulletin.sight).filter(|_| game.skin().shear == 0.0),
    };
    game.studio.director.direct(&cue, &mut game.view.camera, frame_seconds(ui));
    paint(ui, game, progress);
    game.view.camera.viewport
}

/// Gives the camera what room is left.
fn claim(ui: &mut Ui, game: &mut Game) -> Response {
    let viewport = ui.available_rect_before_wrap();
    let viewport = Rect::from_min_size(viewport.min, viewport.size().max(Vec2::splat(1.0)));
    let response = ui.interact(viewport, ui.id().with("world"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "world"));
    game.view.camera.viewport = viewport;
    if !game.view.camera.is_placed {
        let scene = &game.frame.scene;
        game.view.camera.place(scene.size, scene.terrain.as_deref(), game.skin().opening_zoom);
    }
    response
}

fn paint(ui: &Ui, game: &mut Game, progress: f32) {
    let mut motions = std::mem::take(&mut game.view.motions);
    let stage = stage(ui, game, progress);
    vegetation::paint(&stage);
    game.view.effects.paint_remains(&stage);
    if game.preferences.paths {
        paths::paint_chases(&stage);
    }
    if let Some(portrait) = game.focus.portrait.as_ref().filter(|_| game.focus.gone.is_none()) {
        paths::paint_selection(&stage, portrait);
    }
    creatures::paint(&stage, &mut motions);
    game.view.effects.paint(&stage);
    weather::paint(&stage);
    tags::paint(&stage);
    game.view.motions = motions;
}

/// The time since the last frame, counted once however often egui lays this one out.
fn frame_seconds(ui: &Ui) -> f32 {
    if ui.ctx().current_pass_index() == 0 { ui.input(|input| input.unstable_dt.min(0.5)) } else { 0.0 }
}

fn stage<'a>(ui: &Ui, game: &'a Game, progress: f32) -> Stage<'a> {
    let (skin, view) = (game.skin(), &game.view);

    Stage {
        frame: &game.frame,
        costumes: &game.costumes,
        skin,
        camera: &view.camera,
        painter: ui.painter_at(view.camera.viewport),
        texture: view.atlas.texture,
        progress,
        shows_dots: view.camera.zoom < skin.dots_below || (skin.wants_dots)(game),
        is_scattered: (skin.wants_scatter)(game),
    }
}

/// Pans and zooms as the player asks.
fn steer(ui: &Ui, response: &Response, game: &mut Game) {
    let keys_are_free = ui.memory(|memory| memory.focused().is_none()) && !game.documents.is_asking();
    let (arrows, zoom) = ui.input(|input| {
        let axis = |less, more| f32::from(input.key_down(less)) - f32::from(input.key_down(more));
        let arrows = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        (arrows * KEY_PAN_SPEED * input.stable_dt, zoom_input(input))
    });
    let pans = response.dragged()
        && (game.view.tool == Tool::Inspect || !response.dragged_by(PointerButton::Primary));
    let pan = if pans { response.drag_delta() } else { arrows * f32::from(keys_are_free) };
    if pan != Vec2::ZERO {
        game.view.camera.pan(pan);
        game.focus.tracking = Tracking::Off;
    }
    if let Some(pointer) = response.hover_pos() {
        let anchor = if game.focus.is_following() { response.rect.center() } else { pointer };
        game.view.camera.zoom_by(zoom, anchor, game.frame.scene.size);
    }
}

/// Keeps up with whatever is being followed.
fn track(ui: &Ui, game: &mut Game, progress: f32) {
    let seconds = frame_seconds(ui);
    let stage = stage(ui, game, progress);
    let followed = game
        .focus
        .portrait
        .as_ref()
        .filter(|_| game.focus.is_following())
        .map(|each| stage.position(&each.figure));
    let pair = game
        .focus
        .chase(&game.frame)
        .map(|chase| [&chase.hunter, &chase.prey].map(|each| stage.position(&each.figure)));
    let camera = &mut game.view.camera;
    if let Some([hunter, prey]) = pair {
        const MARGIN: f32 = 7.0;
        camera.ease_zoom_to(
            (camera.viewport.size() / ((hunter - prey).abs() + Vec2::splat(MARGIN)))
                .min_elem()
                .min(CHASE_ZOOM),
        );
        camera.follow(hunter.lerp(prey, 0.5), seconds);
    } else if let Some(position) = followed {
        camera.follow(position, seconds);
    }
    camera.settle(game.frame.scene.size, seconds);
}

/// Returns a new selection, if a click made one.
fn point(ui: &Ui, response: &Response, stage: &Stage, game: &Game) -> Option<Option<Id>> {
    let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
    let under = creatures::at(stage, pointer);
    if response.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if under.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    if !response.clicked() {
        return None;
    }
    // Plants are not among the figures, so the driver is asked about the cell.
    let cell = stage.cell_from_screen(pointer).filter(|_| under.is_none() && game.focus.selected().is_none());
    cell.into_iter().for_each(|cell| game.order(Order::Identify(cell)));
    Some(under)
}

fn brush(response: &Response, stage: &Stage, game: &Game, stroke: &mut Option<Stroke>) {
    let (tool, radius) = (game.view.tool, game.view.brush_radius);
    let (is_down, pressed_at) =
        response.ctx.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
    let is_painting = response.clicked()
        || is_down && response.is_pointer_button_down_on()
        || response.drag_stopped_by(PointerButton::Primary);
    let pointer: Option<Pos2> = response.interact_pointer_pos().or(response.hover_pos());
    if is_painting {
        let beginning = stroke.is_none().then_some(pressed_at).flatten();
        let stroke = stroke.get_or_insert_with(|| {
            game.order(Order::BeginStroke);
            Stroke::default()
        });
        for spot in beginning.into_iter().chain(pointer) {
            match stage.cell_from_screen(spot).filter(|_| response.rect.contains(spot)) {
                Some(cell) => stroke
                    .drag_to(cell, tool, radius, stage.frame)
                    .into_iter()
                    .for_each(|dab| game.order(Order::Brush(dab))),
                None => stroke.lift(),
            }
        }
    }
    if !is_down {
        *stroke = None;
    }
    if let Some(pointer) = pointer {
        for (width, colour) in [(3.5, theme::INK), (1.5, Color32::WHITE)] {
            stage.painter.circle_stroke(
                pointer,
                (f32::from(radius) + 0.5) * stage.camera.zoom,
                egui::Stroke::new(width, colour),
            );
        }
    }
}
