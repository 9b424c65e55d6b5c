//! The controls for a stream's settings. Each returns whether an edit was finished.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Grid, Response, TextEdit, Ui};
use ecosphere_base::wording;
use ecosphere_base::wording::Named;
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_stream::settings::{BotAddress, Channel, FrameRate, Settings};

use crate::app::common::number::NumberField;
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
    ui.label(theme::note("Streamer.bot, for YouTube, Kick and others"));
    let bot = field(ui, &mut settings.streamerbot, "Streamer.bot address", "none, or such as 127.0.0.1:8080");
    ui.label(theme::note("Folder for OBS's page and text files"));
    let mut folder = settings.overlay_dir.to_string_lossy().into_owned();
    let overlay = field(ui, &mut folder, "overlay folder", "none");
    if overlay.changed() {
        settings.overlay_dir = folder.into();
    }
    if let Some(fault) = fault(settings) {
        ui.label(theme::note(wording::sentence(&fault)).color(theme::ERROR));
    }
    channel.lost_focus() || bot.lost_focus() || overlay.lost_focus()
}

/// What is wrong with a source that has been typed.
pub(super) fn fault(settings: &Settings) -> Option<String> {
    let channel = (&settings.channel, settings.channel.parse::<Channel>().err());
    let bot = (&settings.streamerbot, settings.streamerbot.parse::<BotAddress>().err());
    [channel, bot].into_iter().find_map(|(typed, fault)| fault.filter(|_| !typed.trim().is_empty()))
}

pub(super) fn desk(ui: &mut Ui, settings: &mut Settings) -> bool {
    switch(
        ui,
        &mut settings.desk,
        "Controls in a second window",
        "The window that you capture stays clean (F2)",
    )
}

pub(super) fn rehearsal(ui: &mut Ui, settings: &mut Settings) -> bool {
    let help =
        "Begins a season with made-up viewers. Your real viewers' names and points wait until it ends.";
    switch(ui, &mut settings.is_rehearsal, "Rehearsal", help)
}

pub(super) fn show(ui: &mut Ui, settings: &mut Settings) -> bool {
    let switches = [
        (&mut settings.predictions, "Predictions", "Questions on which viewers bet play points"),
        (&mut settings.replays, "Replays", "The best chases again, slowly"),
        (&mut settings.interlude, "Interlude", "A vote on the next start, and a match, between seasons"),
        (&mut settings.shared_chat, "Shared Chat", "The other channels of Twitch's Shared Chat take part"),
    ];
    let switched = switches.map(|(is_on, name, help)| switch(ui, is_on, name, help));
    let rows = [
        (&mut settings.season_length, "Season length", "With 0 a season lasts until an extinction"),
        (&mut settings.question_interval, "Between questions", "From one result to the next question"),
        (&mut settings.nudge_cooldown, "Between nudges", "Until a viewer can use !hide, !run or !hunt again"),
    ];
    times(ui, "show times", rows.map(|(seconds, name, help)| (seconds, Settings::SECONDS, name, help)))
        || switched.contains(&true)
}

pub(super) fn block_list(ui: &mut Ui, settings: &mut Settings) -> bool {
    let list = TextEdit::multiline(&mut settings.blocked).hint_text("A word or an @login on each line");
    labelled(ui.add(list.desired_rows(3)), "block list").lost_focus()
}

pub(super) fn picture(ui: &mut Ui, settings: &mut Settings) -> bool {
    let before = (settings.size, settings.frame_rate);
    ui.horizontal(|ui| {
        for (name, size) in SIZES {
            ui.selectable_value(&mut settings.size, size, name);
        }
    });
    ui.horizontal(|ui| {
        for &rate in FrameRate::ALL {
            ui.selectable_value(&mut settings.frame_rate, rate, rate.name());
        }
        ui.label("frames a second");
    });
    let help = "Without them, lay the overlay page or the text files over the world in OBS";
    switch(ui, &mut settings.cards, "Cards over the world", help)
        || before != (settings.size, settings.frame_rate)
}

pub(super) fn votes(ui: &mut Ui, settings: &mut Settings) -> bool {
    let any = || Settings::SECONDS;
    let rows = [
        (&mut settings.vote_interval, any(), "Interval", "From the end of one vote to the start of the next"),
        (&mut settings.vote_length, Settings::VOTE_LENGTHS, "Length", "How long the countdown runs"),
        (
            &mut settings.vote_grace,
            any(),
            "Grace",
            "Votes and bets count this much longer, for your stream's delay",
        ),
        (
            &mut settings.event_cooldown,
            any(),
            "Event cooldown",
            "Until an event that has won is offered again",
        ),
        (
            &mut settings.visit_cooldown,
            any(),
            "!me cooldown",
            "Until the same viewer can call the camera again",
        ),
    ];
    let mut has_changed = times(ui, "vote times", rows);
    ui.horizontal_wrapped(|ui| {
        for &event in WorldEvent::ALL {
            let mut is_allowed = settings.events.contains(&event);
            if ui.checkbox(&mut is_allowed, wording::title(event.name())).changed() {
                settings.events.retain(|&each| each != event);
                if is_allowed {
                    settings.events.push(event);
                }
                has_changed = true;
            }
        }
    });
    has_changed
}

fn switch(ui: &mut Ui, is_on: &mut bool, name: &str, help: &str) -> bool {
    ui.checkbox(is_on, name).on_hover_text(help).changed()
}

/// Each row has its seconds, their range, its name and its help.
fn times<const N: usize>(
    ui: &mut Ui,
    id: &str,
    rows: [(&mut u32, RangeInclusive<u32>, &str, &str); N],
) -> bool {
    let grid = Grid::new(id).show(ui, |ui| {
        rows.map(|(seconds, range, name, help)| {
            ui.label(name).on_hover_text(help);
            let field = ui.add(NumberField::new(name, seconds, range).suffix(" s").when_done());
            ui.end_row();
            field.drag_stopped() || field.changed() && !field.dragged()
        })
    });
    grid.inner.contains(&true)
}
