//! How each fate looks on a map of fates.

use bevy_egui::egui::{Color32, Painter, Rect, Vec2, vec2};
use ecosphere_experiment::fates::Fate;

use crate::app::common::theme;

pub(crate) fn colour(fate: Fate) -> Color32 {
    match fate {
        Fate::AllLast => Color32::from_rgb(0x4f, 0xa8, 0x6c),
        Fate::HuntersDie => Color32::from_rgb(0xe3, 0xc9, 0x8a),
        Fate::AllDie => Color32::from_rgb(0x8c, 0x3a, 0x4c),
    }
}

/// A dash and a cross tell the fates apart without their colours.
pub(crate) fn paint_fate(painter: &Painter, square: Rect, fate: Fate) {
    painter.rect_filled(square, 2, colour(fate));
    let stroke = |reach: Vec2, colour| {
        painter.line_segment([square.center() - reach, square.center() + reach], (1.2, colour))
    };
    match fate {
        Fate::AllLast => {}
        Fate::HuntersDie => _ = stroke(vec2(3.0, 0.0), theme::INK),
        Fate::AllDie => _ = [2.5, -2.5].map(|slant| stroke(vec2(2.5, slant), theme::ERROR)),
    }
}
