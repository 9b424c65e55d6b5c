//! The controls for a stream's settings. Each returns whether an edit was finished.

use std::ops::RangeInclusive;

use bevy_egui::egui::{DragValue, Grid, Response, TextEdit, Ui};
use ecosphere_base::wording;
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_stream::settings::{Channel, FrameRate, Settings};

use crate::app::common::theme;

const SIZES: [(&str, [u32; 2]); 3] =
    [("720p", [1280, 720]), ("1080p", [1920, 1080]), ("1440p", [2560, 1440])];

pub(super) fn labelled(response: Response, label: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}

pub(super) fn field(ui: &mut Ui, text: &mut String, label: &str, hint: &str) -> Response {
    labelled(
        ui.add(TextEdit::singleline(text).id_salt(label).hint_text(hint).desired_width(f32::INFINITY)),
        label,
    )
}

/// A field counts as changed when it is left, so that half a name is never joined.
pub(super) fn sources(ui: &mut Ui, settings: &mut Settings) -> bool {
    ui.label(theme::note("Twitch channel"));
    let channel = field(ui, &mut settings.channel, "channel", "none");
    ui.label(theme::note("Folder for OBS's text files"));
    let mut folder = settings.overlay_dir.to_string_lossy().into_owned();
    let overlay = field(ui, &mut folder, "overlay folder", "none");
    if overlay.changed() {
        settings.overlay_dir = folder.into();
    }
    if let Some(fault) = channel_fault(settings) {
        ui.label(theme::note(wording::sentence(&fault)).color(theme::ERROR));
    }
    channel.lost_focus() || overlay.lost_focus()
}

pub(super) fn channel_fault(settings: &Settings) -> Option<String> {
    settings.channel.parse::<Channel>().err().filter(|_| !settings.channel.trim().is_empty())
}

pub(super) fn block_list(ui: &mut Ui, settings: &mut Settings) -> bool {
    let list = TextEdit::multiline(&mut settings.blocked).hint_text("A word or an @login on each line");
    labelled(ui.add(list.desired_rows(3)), "block list").lost_focus()
}

pub(super) fn picture(ui: &mut Ui, settings: &mut Settings) -> bool {
    let before = (settings.size, settings.frame_rate);
    ui.horizontal(|ui| {
        SIZES.into_iter().for_each(|(name, size)| drop(ui.selectable_value(&mut settings.size, size, name)))
    });
    ui.horizontal(|ui| {
        FrameRate::ALL
            .iter()
            .for_each(|&rate| drop(ui.selectable_value(&mut settings.frame_rate, rate, rate.name())));
        ui.label("frames a second");
    });
    before != (settings.size, settings.frame_rate)
}

pub(super) fn votes(ui: &mut Ui, settings: &mut Settings) -> bool {
    let mut has_changed = false;
    let mut row = |ui: &mut Ui, name: &str, seconds: &mut u32, range: RangeInclusive<u32>, help: &str| {
        ui.label(name).on_hover_text(help);
        let field = ui.add(DragValue::new(seconds).range(range).suffix(" s").update_while_editing(false));
        has_changed |= field.drag_stopped() || field.changed() && !field.dragged();
        ui.end_row();
    };
    Grid::new("vote times").show(ui, |ui| {
        let any = || Settings::SECONDS;
        row(
            ui,
            "Interval",
            &mut settings.vote_interval,
            any(),
            "From the end of one vote to the start of the next",
        );
        row(ui, "Length", &mut settings.vote_length, Settings::VOTE_LENGTHS, "How long the countdown runs");
        row(
            ui,
            "Grace",
            &mut settings.vote_grace,
            any(),
            "Votes count this much longer. Set it to your stream's delay.",
        );
        row(
            ui,
            "Event cooldown",
            &mut settings.event_cooldown,
            any(),
            "Until an event that has won is offered again",
        );
        row(
            ui,
            "!me cooldown",
            &mut settings.visit_cooldown,
            any(),
            "Until the same viewer can call the camera again",
        );
    });
    ui.horizontal_wrapped(|ui| {
        for &event in WorldEvent::ALL {
            let mut is_allowed = settings.events.contains(&event);
            if ui.checkbox(&mut is_allowed, wording::title(event.name())).changed() {
                settings.events.retain(|&each| each != event);
                settings.events.extend(is_allowed.then_some(event));
                has_changed = true;
            }
        }
    });
    has_changed
}
