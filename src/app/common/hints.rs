//! A new player's hints, one at a time, each beside the control that it means.

use bevy_egui::egui::{Popup, PopupAnchor, RectAlign, Response, RichText, Shape, Stroke, Ui};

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
            Self::Start => {
                (0, "This world is running. Change the counts, and Start begins another.", RectAlign::RIGHT)
            }
            Self::Sheet => (0, "Pull this up to change the counts.", RectAlign::TOP_START),
            Self::Chase => (1, "Follow a hunter, and see its A* search on the ground.", RectAlign::BOTTOM),
            Self::Steer => (2, "Take over an animal, and try to beat A*.", RectAlign::BOTTOM),
            Self::Tools => (3, "Paint the land, add animals, or bring rain.", RectAlign::TOP_END),
        }
    }

    pub fn is_due(self, preferences: &Preferences) -> bool {
        let (turn, ..) = self.parts();
        preferences.hints_seen == turn
    }
}

/// For where a bubble would cover other controls.
pub(crate) fn show_in_a_row(ui: &mut Ui, hint: Hint, control: &Response, preferences: &mut Preferences) {
    let (_, words, _) = hint.parts();
    ui.horizontal(|ui| {
        ui.label(RichText::new(words).size(13.5).color(theme::GOLD));
        dismiss_button(ui, control, preferences);
    });
}

fn dismiss_button(ui: &mut Ui, control: &Response, preferences: &mut Preferences) {
    if ui.small_button("Got it").clicked() || control.clicked() {
        preferences.hints_seen += 1;
    }
}

/// Using the control dismisses its hint too.
pub(crate) fn show(hint: Hint, control: &Response, preferences: &mut Preferences) {
    let (_, words, side) = hint.parts();
    if !hint.is_due(preferences) || !control.interact_rect.is_positive() {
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
            dismiss_button(ui, control, preferences);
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
