//! What each species has died of, as shares of one bar.

use bevy_egui::egui::{Align2, Color32, FontId, Label, Rect, ScrollArea, Sense, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_base::wording::Named;
use ecosphere_sim::model::{Cause, Tally};

use crate::app::art::looks::Shown;
use crate::app::common::theme;

pub(super) fn show(ui: &mut Ui, shown: &Shown) {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (name, tally) in shown.frame.scenario.species().zip(&shown.frame.tallies) {
            ui.horizontal(|ui| {
                ui.add_sized([84.0, 24.0], Label::new(wording::title(name)).truncate());
                bar(ui, tally);
            });
        }
    });
}

fn bar(ui: &mut Ui, tally: &Tally) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width().max(1.0), 24.0), Sense::hover());
    let total = tally.deaths().map(|(_, count)| count).sum::<u64>();
    let font = FontId::proportional(13.0);
    if total == 0 {
        ui.painter().text(
            whole.left_center(),
            Align2::LEFT_CENTER,
            "No deaths recorded",
            font.clone(),
            theme::MUTED,
        );
    }
    let mut left = whole.left();
    for (cause, count) in tally.deaths() {
        let part =
            Rect::from_x_y_ranges(left..=left + whole.width() * count as f32 / total as f32, whole.y_range());
        left = part.right();
        ui.painter().rect_filled(part.shrink2(vec2(0.5, 0.0)), 3.0, colour(cause));
        let words = format!("{} {}", wording::count(count), wording::plain(cause.name()));
        let words = ui.painter().layout_no_wrap(words, font.clone(), Color32::WHITE);
        if words.size().x + 8.0 < part.width() {
            ui.painter().galley(part.center() - words.size() / 2.0, words, Color32::WHITE);
        }
    }
    response.on_hover_text(tally.causes());
}

pub(crate) fn colour(cause: Cause) -> Color32 {
    match cause {
        Cause::Eaten => Color32::from_rgb(0xb8, 0x4c, 0x12),
        Cause::Starved => Color32::from_rgb(0x5e, 0x24, 0x5a),
        Cause::OldAge | Cause::Crowded | Cause::Isolated => Color32::from_rgb(0x1f, 0x68, 0xb4),
        Cause::Overgrown | Cause::Displaced => Color32::from_rgb(0x1c, 0x7a, 0x58),
        Cause::Thirst => Color32::from_rgb(0x2c, 0x84, 0x78),
        Cause::Cleared => Color32::from_rgb(0x5c, 0x63, 0x5b),
    }
}
