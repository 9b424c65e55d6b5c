//! A new player's hints, one at a time, each beside the control that it means.

use bevy_egui::egui::{Popup, PopupAnchor, RectAlign, Response, RichText, Shape, Stroke};

use super::preferences::Preferences;
use super::theme;

const WIDTH: f32 = 180.0;
/// Points from the control to the bubble.
const POINTER: f32 = 10.0;

#[derive(Clone, Copy)]
pub(crate) enum Hint {
    Start,
    /// In place of that, in the compact layout.
    Sheet,
    Chase,
    Steer,
    Tools,
}

impl Hint {
    /// Its turn, its words and its side of the control.
    fn parts(self) -> (u8, &'static str, RectAlign) {
        match self {
            Self::Start => (0, "Set the counts, then press Start.", RectAlign::RIGHT),
            Self::Sheet => (0, "Pull this up to set the counts and start.", RectAlign::TOP_START),
            Self::Chase => (1, "Follow a hunter, and see its A* search on the ground.", RectAlign::BOTTOM),
            Self::Steer => (2, "Take over an animal, and try to beat A*.", RectAlign::BOTTOM),
            Self::Tools => (3, "Paint the land, add animals, or bring rain.", RectAlign::TOP_END),
        }
    }
}

/// Using the control dismisses its hint too.
pub(crate) fn show(hint: Hint, control: &Response, preferences: &mut Preferences) {
    let (turn, words, side) = hint.parts();
    if preferences.hints_seen != turn || !control.interact_rect.is_positive() {
        return;
    }
    let frame = theme::card().stroke(Stroke::new(1.5, theme::GOLD));
    let popup = Popup::new(
        control.id.with("hint"),
        control.ctx.clone(),
        PopupAnchor::from(control),
        control.layer_id,
    );
    let bubble = popup.align(side).gap(POINTER).width(WIDTH).frame(frame).show(|ui| {
        ui.label(RichText::new(words).size(13.5));
        ui.horizontal(|ui| {
            preferences.hints_seen += u8::from(ui.small_button("Got it").clicked() || control.clicked());
            if ui.link(theme::note("No more hints")).clicked() {
                preferences.hints_seen = u8::MAX;
            }
        });
    });
    if let Some(bubble) = bubble.map(|bubble| bubble.response) {
        let base = bubble.rect.clamp(control.rect.center());
        let way = (control.rect.clamp(base) - base).normalized() * (POINTER - 1.0);
        let corners = vec![base + way, base + 0.8 * way.rot90(), base - 0.8 * way.rot90()];
        control.ctx.layer_painter(bubble.layer_id).add(Shape::convex_polygon(
            corners,
            theme::GOLD,
            Stroke::NONE,
        ));
    }
}
