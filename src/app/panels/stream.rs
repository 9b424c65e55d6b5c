//! The streamer's controls.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Button, CollapsingHeader, DragValue, Grid, Key, Response, RichText, TextEdit, Ui};
use web_time::Instant;

use crate::app::driver::Order;
use crate::app::game::Game;
use crate::app::studio::Mode;
use crate::app::{theme, wording};
use crate::simulation::Twist;
use crate::stream::{Bulletin, Channel, FrameRate, Link, Remark, Settings};

const SIZES: [(&str, [u32; 2]); 3] =
    [("720p", [1280, 720]), ("1080p", [1920, 1080]), ("1440p", [2560, 1440])];

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let (size, settings) = (game.studio.settings.size, &mut game.studio.settings);
    let mut has_changed = sources(ui, settings);
    let fault = settings.channel.parse::<Channel>().err().filter(|_| !settings.channel.trim().is_empty());
    if let Some(fault) = &fault {
        ui.label(theme::note(wording::sentence(fault)).color(theme::ERROR));
    }
    if game.studio.mode == Mode::Off {
        let help = "Make this world a show that directs itself. Esc brings the controls back.";
        if ui.add_enabled(fault.is_none(), theme::primary("Stream")).on_hover_text(help).clicked() {
            game.start_streaming();
        }
    } else {
        live(ui, game);
    }
    let settings = &mut game.studio.settings;
    CollapsingHeader::new("Picture").show(ui, |ui| has_changed |= picture(ui, settings));
    CollapsingHeader::new("Votes").show(ui, |ui| has_changed |= votes(ui, settings));
    CollapsingHeader::new("Block list").show(ui, |ui| {
        let list = TextEdit::multiline(&mut settings.blocked).hint_text("A word or an @login on each line");
        has_changed |= labelled(ui.add(list.desired_rows(3)), "block list").lost_focus();
    });
    game.requests.resize |= size != settings.size && game.studio.mode != Mode::Off;
    if has_changed {
        game.apply_stream_settings();
    }
}

fn labelled(response: Response, label: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}

fn field(ui: &mut Ui, text: &mut String, label: &str, hint: &str) -> Response {
    labelled(
        ui.add(TextEdit::singleline(text).id_salt(label).hint_text(hint).desired_width(f32::INFINITY)),
        label,
    )
}

/// A field counts as changed when it is left, so that half a name is never joined.
fn sources(ui: &mut Ui, settings: &mut Settings) -> bool {
    ui.label(theme::note("Twitch channel"));
    let channel = field(ui, &mut settings.channel, "channel", "none");
    ui.label(theme::note("Folder for OBS's text files"));
    let mut folder = settings.overlay_dir.to_string_lossy().into_owned();
    let overlay = field(ui, &mut folder, "overlay folder", "none");
    if overlay.changed() {
        settings.overlay_dir = folder.into();
    }
    channel.lost_focus() || overlay.lost_focus()
}

fn live(ui: &mut Ui, game: &mut Game) {
    ui.horizontal(|ui| {
        if ui.add(theme::primary("Back to the show")).on_hover_text("Esc").clicked() {
            game.toggle_controls();
        }
        if ui.button("Stop streaming").clicked() {
            game.stop_streaming();
        }
    });
    game.frame.bulletin.iter().for_each(|bulletin| status(ui, bulletin));
    let trial = field(ui, &mut game.studio.trial, "try a command", "Try a command, such as Ann: !cow");
    if trial.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        let (line, now) = (std::mem::take(&mut game.studio.trial), Instant::now());
        match Remark::from_line(&line, now).or_else(|| Remark::from_line(&format!("Streamer: {line}"), now)) {
            Some(remark) => game.order(Order::Say(remark)),
            None => game.say("A command begins with !, as in !me."),
        }
        trial.request_focus();
    }
    names(ui, game);
}

fn status(ui: &mut Ui, bulletin: &Bulletin) {
    let (text, colour) = match &bulletin.link {
        None => ("Not connected to Twitch".into(), theme::MUTED),
        Some((channel, Link::Connecting)) => (format!("Connecting, for {channel}…"), theme::MUTED),
        Some((channel, Link::Unconfirmed)) => {
            (format!("The join of {channel} is unconfirmed. Is that its name?"), theme::GOLD)
        }
        Some((channel, Link::Joined)) => (format!("Reading {channel}"), theme::TEXT),
        Some((channel, Link::Lost(cause))) => {
            (format!("Lost {channel}: {cause}. Trying again."), theme::ERROR)
        }
    };
    ui.label(RichText::new(text).color(colour));
    bulletin.problems.iter().for_each(|problem| drop(ui.label(theme::note(problem).color(theme::ERROR))));
}

/// Everyone whose name can be on the screen for long: the leaders and those with an animal.
fn names(ui: &mut Ui, game: &mut Game) {
    const MOST_LISTED: usize = 8;
    let Some(bulletin) = game.frame.bulletin.as_ref().filter(|bulletin| !bulletin.leaders.is_empty()) else {
        return;
    };
    field(ui, &mut game.studio.sought, "find a name", "Find a name");
    let sought = game.studio.sought.trim().to_lowercase();
    let leaders = bulletin.leaders.iter().map(|each| (&each.login, &each.name));
    let others = bulletin.named.values().rev().map(|each| (&each.login, &each.name));
    let others = others.filter(|&(login, _)| bulletin.leaders.iter().all(|leader| leader.login != *login));
    let found = leaders
        .chain(others)
        .filter(|(login, name)| login.as_str().contains(&sought) || name.to_lowercase().contains(&sought));
    let mut removed = None;
    for (login, name) in found.take(MOST_LISTED) {
        ui.horizontal(|ui| {
            let button =
                ui.add(Button::new("Remove").small()).on_hover_text("Also adds the viewer to the block list");
            if labelled(button, &format!("remove {name}")).clicked() {
                removed = Some(login.clone());
            }
            ui.label(&**name);
        });
    }
    removed.iter().for_each(|login| game.block_viewer(login));
}

fn picture(ui: &mut Ui, settings: &mut Settings) -> bool {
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

fn votes(ui: &mut Ui, settings: &mut Settings) -> bool {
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
        for &twist in Twist::ALL {
            let mut is_allowed = settings.events.contains(&twist);
            if ui.checkbox(&mut is_allowed, wording::title(twist.name())).changed() {
                settings.events.retain(|&each| each != twist);
                settings.events.extend(is_allowed.then_some(twist));
                has_changed = true;
            }
        }
    });
    has_changed
}
