//! The sky, for a while after chat has voted for weather.

use bevy_egui::egui::{Color32, Stroke, vec2};
use ecosphere_sim::simulation::WorldEvent;

use super::stage::{Stage, quirk};
use crate::app::common::theme;

/// Seconds.
const LENGTH: f32 = 14.0;
const FADE: f32 = 2.0;

pub(super) fn paint(stage: Stage) {
    let Some((event, began)) = stage.frame.show.as_ref().and_then(|status| status.event) else {
        return;
    };
    let (age, screen) = (began.elapsed().as_secs_f32(), stage.camera.viewport);
    let strength = (age.min(LENGTH - age) / FADE).min(1.0);
    let (tint, drops) = match event {
        _ if strength <= 0.0 => return,
        WorldEvent::Rain => (Color32::from_rgb(0x1c, 0x34, 0x52), 140),
        WorldEvent::Flood => (Color32::from_rgb(0x10, 0x22, 0x44), 320),
        WorldEvent::Drought => (Color32::from_rgb(0xff, 0x9a, 0x30), 0),
        WorldEvent::Herd | WorldEvent::Hunters => return,
    };
    stage.canvas.painter.rect_filled(screen, 0.0, theme::fade(tint, 0.3 * strength));
    let stroke = Stroke::new(1.6, theme::fade(Color32::from_rgb(0xdc, 0xee, 0xff), 0.55 * strength));
    for drop in 0..drops {
        let fallen = age * (1.3 + 0.3 * quirk(drop, 2));
        let share =
            vec2((quirk(drop, 0) - 0.14 * fallen).rem_euclid(1.0), (quirk(drop, 1) + fallen).rem_euclid(1.0));
        let at = screen.min + share * screen.size();
        stage.canvas.painter.line_segment([at, at + vec2(-6.0, 24.0)], stroke);
    }
}
