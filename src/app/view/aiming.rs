//! Aiming a keeper's power, with the pointer, a finger or the arrows.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Key, Pos2, Stroke, vec2};

use super::brush::{Brush, Tool};
use super::camera::extent;
use super::canvas::ViewStep;
use super::held_keys::HeldKeys;
use super::stage::Stage;
use crate::app::common::layout::{LayOut, Root};
use crate::app::common::theme;
use crate::app::driver::{Order, Orders};

/// Points a second.
const KEY_SPEED: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    // After the other uses of a click, which would take this one for theirs once the power is put down.
    app.add_systems(LayOut, aim.in_set(ViewStep::Paint));
}

/// `target` is in cells.
fn aim(
    root: Res<Root>,
    stage: Stage,
    keys: Res<HeldKeys>,
    mut brush: ResMut<Brush>,
    mut orders: Orders,
    mut target: Local<Option<Pos2>>,
) {
    let Tool::Use(power) = brush.tool else { return };
    let response = &stage.canvas.response;
    let has_the_keys = !root.ctx().text_edit_focused();
    let target = target.get_or_insert(stage.camera.centre);
    let has_moved = root.input(|input| input.pointer.is_moving());
    if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos().filter(|_| has_moved)) {
        *target = stage.camera.world_from_screen(pointer);
    }
    if has_the_keys {
        let axis = |less, more| f32::from(keys.has(more)) - f32::from(keys.has(less));
        let way = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        *target += way * KEY_SPEED * root.seconds() / stage.camera.zoom;
    }
    *target = target.clamp(Pos2::ZERO, (extent(stage.frame.scene.size) - vec2(0.5, 0.5)).to_pos2());

    let centre = stage.camera.screen_from_world(*target);
    let radius = (f32::from(power.radius()) + 0.5) * stage.camera.zoom;
    stage.canvas.painter.circle(
        centre,
        radius,
        theme::fade(Color32::WHITE, 0.08),
        Stroke::new(4.0, theme::INK),
    );
    stage.canvas.painter.circle_stroke(centre, radius, Stroke::new(2.0, theme::GOLD));
    if (response.clicked() || has_the_keys && root.input(|input| input.key_pressed(Key::Enter)))
        && let Some(cell) = stage.cell_from_screen(centre)
    {
        orders.write(Order::Use(power, cell));
        brush.tool = Tool::Inspect;
    }
}
