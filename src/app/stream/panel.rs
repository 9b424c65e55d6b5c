//! The streamer's controls.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, CollapsingHeader, Key, RichText, Ui};
use ecosphere_base::IN_BROWSER;
use ecosphere_stream::chat::{ChatCommand, Link};
use ecosphere_stream::settings::Settings;
use ecosphere_stream::show::ShowStatus;
use web_time::Instant;

use super::fields;
use super::switching::{GoOnAir, SettingsChanged, StreamSettings};
use crate::app::common::notices::Notices;
use crate::app::common::preferences::ResizeWindow;
use crate::app::common::screen::{Screen, Streaming};
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders};

pub(super) fn plugin(app: &mut App) {
    let off_air = before_the_show.in_set(Part::OffAir).run_if(in_state(Streaming::Off));
    let on_air = (choose_sources, switch, try_command, list_names, adjust).chain();
    app.add_systems(SidePanel, (off_air, on_air.in_set(Part::OnAir).run_if(in_state(Streaming::On))));
}

/// The settings, and the word that they have changed.
#[derive(SystemParam)]
struct Editing<'w> {
    settings: ResMut<'w, StreamSettings>,
    changed: MessageWriter<'w, SettingsChanged>,
}

impl Editing<'_> {
    /// `control` returns whether an edit was finished.
    fn with(&mut self, ui: &mut Ui, control: impl FnOnce(&mut Ui, &mut Settings) -> bool) {
        if control(ui, &mut self.settings) {
            self.changed.write(SettingsChanged);
        }
    }

    fn folded_sections(&mut self, ui: &mut Ui) {
        CollapsingHeader::new("Picture").show(ui, |ui| self.with(ui, fields::picture));
        CollapsingHeader::new("Votes").show(ui, |ui| self.with(ui, fields::votes));
        CollapsingHeader::new("Block list").show(ui, |ui| self.with(ui, fields::block_list));
    }
}

fn before_the_show(mut side: ResMut<Side>, mut editing: Editing, mut go: MessageWriter<GoOnAir>) {
    CollapsingHeader::new("Streaming").show(&mut side, |ui| {
        if IN_BROWSER {
            ui.label(theme::note("Streaming and chat need the desktop program."));
            return;
        }
        editing.with(ui, fields::sources);
        let button =
            ui.add_enabled(fields::channel_fault(&editing.settings).is_none(), theme::primary("Stream"));
        if button
            .on_hover_text("Make this world a show that directs itself. Esc brings the controls back.")
            .clicked()
        {
            editing.changed.write(SettingsChanged);
            go.write_default();
        }
        editing.folded_sections(ui);
    });
}

fn choose_sources(mut side: ResMut<Side>, mut editing: Editing) {
    editing.with(&mut side, fields::sources);
}

fn switch(
    mut ui: ResMut<Side>,
    frame: Res<Frame>,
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
    frame.show.iter().for_each(|show| status(&mut ui, show));
}

fn try_command(
    mut ui: ResMut<Side>,
    mut notices: ResMut<Notices>,
    mut orders: Orders,
    mut typed: Local<String>,
) {
    let trial = fields::field(&mut ui, &mut typed, "try a command", "Try a command, such as Ann: !cow");
    if trial.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        let (line, now) = (std::mem::take(&mut *typed), Instant::now());
        match ChatCommand::from_line(&line, now)
            .or_else(|| ChatCommand::from_line(&format!("Streamer: {line}"), now))
        {
            Some(command) => _ = orders.write(Order::Say(command)),
            None => notices.say("A command begins with !, as in !me."),
        }
        trial.request_focus();
    }
}

/// Everyone whose name can be on the screen for long: the leaders and those with an animal.
fn list_names(mut ui: ResMut<Side>, frame: Res<Frame>, mut editing: Editing, mut typed: Local<String>) {
    const MOST_LISTED: usize = 8;
    let Some(status) = frame.show.as_ref().filter(|status| !status.leaders.is_empty()) else { return };
    fields::field(&mut ui, &mut typed, "find a name", "Find a name");
    let sought = typed.trim().to_lowercase();
    let leaders = status.leaders.iter().map(|each| (&each.login, &each.name));
    let others = status.named.values().rev().map(|each| (&each.login, &each.name));
    let others = others.filter(|&(login, _)| status.leaders.iter().all(|leader| leader.login != *login));
    let found = leaders
        .chain(others)
        .filter(|(login, name)| login.as_str().contains(&sought) || name.to_lowercase().contains(&sought));
    for (login, name) in found.take(MOST_LISTED) {
        ui.horizontal(|ui| {
            let button =
                ui.add(Button::new("Remove").small()).on_hover_text("Also adds the viewer to the block list");
            if fields::labelled(button, &format!("remove {name}")).clicked() {
                let list = &mut editing.settings.blocked;
                *list = format!("{}\n@{}", list.trim_end(), login.as_str()).trim_start().into();
                editing.changed.write(SettingsChanged);
            }
            ui.label(&**name);
        });
    }
}

fn adjust(mut ui: ResMut<Side>, mut editing: Editing, mut resize: MessageWriter<ResizeWindow>) {
    let size = editing.settings.size;
    editing.folded_sections(&mut ui);
    if editing.settings.size != size {
        resize.write(ResizeWindow);
    }
    ui.separator();
}

fn status(ui: &mut Ui, status: &ShowStatus) {
    let (text, colour) = match &status.link {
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
    status.problems.iter().for_each(|problem| drop(ui.label(theme::note(problem).color(theme::ERROR))));
}
