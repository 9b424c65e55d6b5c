//! For those who use keys or a screen reader: a ring round the control that has the focus, and words that are read out.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::accesskit::Live;
use bevy_egui::egui::{
    Color32, Label, LayerId, Order, Painter, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType,
};

use super::layout::{LayOut, Place, Root};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, ring.in_set(Place::After));
}

fn focused(context: &egui::Context) -> Option<Response> {
    context.read_response(context.memory(|memory| memory.focused())?)
}

fn ring(root: Res<Root>) {
    if let Some(control) = focused(root.ctx()).filter(|control| control.interact_rect.is_positive()) {
        paint_ring(
            &root.ctx().layer_painter(LayerId::new(Order::Tooltip, "focus".into())),
            control.interact_rect,
        );
    }
}

/// White on black, so that it shows on any ground.
pub(crate) fn paint_ring(painter: &Painter, round: Rect) {
    painter.rect_stroke(round, 5.0, Stroke::new(4.0, Color32::BLACK), StrokeKind::Outside);
    painter.rect_stroke(round.expand(1.0), 6.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Outside);
}

/// Call it last in a part that scrolls.
pub(crate) fn keep_in_view(ui: &Ui) {
    let Some(control) = focused(ui.ctx()) else { return };
    let is_by_key = ui.input(|input| !input.keys_down.is_empty() || input.key_released(egui::Key::Tab));
    if is_by_key && control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center()) {
        ui.scroll_to_rect(control.rect.expand(6.0), None);
    }
}

/// A screen reader then reads the label out whenever it changes.
pub(crate) fn make_live(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
}

/// One line, which is read out even if there is no room to show it.
pub(crate) fn announce(ui: &mut Ui, words: &str, is_shown: bool) {
    let line = if is_shown {
        ui.add(Label::new(RichText::new(words).size(13.0)).truncate())
    } else {
        let unseen =
            ui.interact(Rect::from_pos(ui.cursor().min), ui.id().with("announcement"), Sense::hover());
        unseen.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
        unseen
    };
    make_live(&line);
}
