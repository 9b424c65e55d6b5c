//! A program that is running as a mind: how it fares, and what it has printed.

use bevy_egui::egui::{self, Label, RichText, Ui};
use ecosphere_base::wording;

use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::theme;
use crate::app::driver::{Frame, SeatStatus};

pub(super) fn show(ui: &mut Ui, frame: &Frame, seat: &SeatStatus, picker: &mut Picker) {
    match (&seat.forfeit, seat.reloads) {
        (Some(forfeit), _) => {
            theme::error_label(ui, forfeit);
            ui.label(theme::note("Mend the file and save it, and the world goes on."));
        }
        (None, 0) => _ = ui.label(theme::note("Saving the file reloads it.")),
        (None, 1) => _ = ui.label(theme::note("Reloaded. Start begins the same match again.")),
        (None, times) => {
            _ = ui.label(theme::note(format!("Reloaded {times} times. Start begins the same match again.")))
        }
    }
    if !seat.printed.is_empty() {
        egui::Frame::new().fill(theme::WELL).corner_radius(4).inner_margin(4).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            for line in &seat.printed {
                ui.add(Label::new(RichText::new(wording::printable(line)).monospace().size(11.0)).truncate());
            }
        });
    }
    if let Some(tick) = frame.recorded_from {
        let help = format!("All since {}. It opens anywhere, with no Python.", frame.clock(tick));
        if ui.button("Save replay…").on_hover_text(help).clicked() {
            picker.ask(FilePurpose::SaveReplay);
        }
    }
}
