//! The card for passing messages, a halted world, and the offer of the last one.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, RichText, Sense};
use ecosphere_base::wording;

use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::notices::Notices;
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::Frame;
use crate::app::play::last_world::LastWorld;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Dialogs).run_if(not(in_state(Screen::Stream))));
}

fn show(
    root: Res<Root>,
    frame: Res<Frame>,
    preferences: Res<Preferences>,
    mut notices: ResMut<Notices>,
    mut last_world: LastWorld,
) {
    if last_world.on_offer().is_none() && frame.condition.halt.is_none() && notices.shown.is_empty() {
        return;
    }
    root.float("notices", Align2::CENTER_BOTTOM, |ui| {
        ui.set_max_width(root.card_room().x.min(560.0));
        if let Some(halt) = &frame.condition.halt {
            ui.label(RichText::new(format!("The world has stopped: {halt}")).color(theme::ERROR));
        }
        notices.shown.retain(|notice| {
            let colour = if notice.is_error { theme::ERROR } else { theme::TEXT };
            let label = Label::new(RichText::new(notice.text.replace('`', "")).color(colour));
            !ui.add(label.sense(Sense::CLICK)).on_hover_text("Click to dismiss").clicked()
        });
        if let Some(tick) = last_world.on_offer() {
            ui.horizontal_wrapped(|ui| {
                let when = if preferences.options {
                    format!(", at tick {}", wording::count(tick))
                } else {
                    String::new()
                };
                ui.label(format!("Your last world is kept{when}."));
                if ui.add(theme::primary("Continue it")).clicked() {
                    last_world.accept(false);
                }
                if ui.button("No thanks").clicked() {
                    last_world.decline();
                }
            });
        }
    });
}
