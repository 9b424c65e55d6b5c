//! What the whole window does at an ending: confetti for a win, and gloom for a loss.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Context, LayerId, Order, Painter, Shape, Stroke, Vec2, vec2};

use crate::app::common::theme;
use crate::app::view::stage::quirks;

const SCRAPS: u64 = 160;
/// Seconds.
const CONFETTI_TIME: f32 = 5.0;
const GLOOM_TIME: f32 = 0.8;
const COLOURS: [Color32; 4] = [theme::GOLD, theme::HUNTER, theme::PREY, Color32::WHITE];
const GLOOM: Color32 = Color32::from_rgb(0x14, 0x18, 0x26);

/// It is fired from the two bottom corners, `age` seconds ago.
pub(super) fn confetti(context: &Context, age: f32) {
    if age > CONFETTI_TIME {
        return;
    }
    let window = context.content_rect();
    let scrap = |number: u64| {
        let [aim, force, spin, phase, delay, ..] = quirks(number);
        let age = (age - 0.3 * (delay + 1.0)).max(0.0);
        let (corner, inwards) = if number.is_multiple_of(2) {
            (window.left_bottom(), 1.0)
        } else {
            (window.right_bottom(), -1.0)
        };
        let thrown = vec2(inwards * (0.36 + 0.32 * aim), -(0.95 + 0.3 * force)) * (1.0 - (-3.0 * age).exp());
        let fluttering = vec2(0.012 * (4.0 * age + TAU * phase).sin(), 0.26 * age);
        let middle = corner + (thrown + fluttering) * window.size();
        let half = Vec2::angled(TAU * phase + 6.0 * spin * age) * 6.0;
        let width = 1.5 + 5.0 * (7.0 * age + TAU * spin).sin().abs();
        let colour = COLOURS[(number / 2) as usize % COLOURS.len()];
        Shape::line_segment([middle - half, middle + half], Stroke::new(width, colour))
    };
    context.layer_painter(LayerId::new(Order::Foreground, "confetti".into())).extend((0..SCRAPS).map(scrap));
}

/// It lies over the world, and under the cards.
pub(super) fn gloom(canvas: &Painter, age: f32) {
    let shade = theme::fade(GLOOM, 0.78 * (age / GLOOM_TIME).min(1.0));
    canvas.rect_filled(canvas.clip_rect(), 0.0, shade);
}
