//! The stream's part of the side panel.

use bevy::prelude::*;
use bevy_egui::egui::{Button, CollapsingHeader};
use ecosphere_base::IN_BROWSER;

use super::controls::{Controls, Editing};
use super::fields;
use super::switching::{GoOnAir, SettingsChanged};
use crate::app::common::screen::{Screen, Streaming};
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::common::theme;

pub(super) fn plugin(app: &mut App) {
    let off_air = before_the_show.in_set(Part::OffAir).run_if(in_state(Streaming::Off));
    app.add_systems(
        SidePanel,
        (off_air, during_the_show.in_set(Part::OnAir).run_if(in_state(Streaming::On))),
    );
}

fn before_the_show(mut side: ResMut<Side>, mut editing: Editing, mut go: MessageWriter<GoOnAir>) {
    CollapsingHeader::new("Streaming").show(&mut side, |ui| {
        if IN_BROWSER {
            ui.label(theme::note("Streaming and chat need the desktop program."));
            return;
        }
        editing.with(ui, fields::sources);
        editing.with(ui, fields::desk);
        let ways = [
            (
                theme::primary("Stream"),
                false,
                "Make this world a show that directs itself. Esc brings the controls back.",
            ),
            (Button::new("Rehearse"), true, "See the show with made-up viewers. Nothing of it is kept."),
        ];
        ui.horizontal(|ui| {
            for (button, is_rehearsal, help) in ways {
                if ui
                    .add_enabled(fields::fault(&editing.settings).is_none(), button)
                    .on_hover_text(help)
                    .clicked()
                {
                    editing.settings.is_rehearsal = is_rehearsal;
                    editing.changed.write(SettingsChanged);
                    go.write_default();
                }
            }
        });
        editing.folded_sections(ui);
    });
}

fn during_the_show(
    mut ui: ResMut<Side>,
    mut controls: Controls,
    mut screen: ResMut<NextState<Screen>>,
    mut streaming: ResMut<NextState<Streaming>>,
) {
    ui.horizontal(|ui| {
        if ui.add(theme::primary("Back to the show")).on_hover_text("Esc").clicked() {
            screen.set(Screen::Stream);
        }
        if ui.button("Stop streaming").clicked() {
            streaming.set(Streaming::Off);
        }
    });
    controls.editing.with(&mut ui, fields::desk);
    controls.show(&mut ui);
    ui.separator();
}
