//! Pause, step, speed, the timeline, and the switches for the plots and the tools.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Label, Rect, Slider, SliderClamping, Ui, vec2};
use ecosphere_base::wording;

use super::chronicle::{self, Revisit};
use super::tools::Tray;
use crate::app::art::looks::Shown;
use crate::app::common::hints::{self, Hint};
use crate::app::common::layout::{Edge, LayOut, Place, Root, from_the_right};
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders, Speed};
use crate::app::play::form::Form;
use crate::app::view::brush::Brush;

/// The four that are offered while the options are folded.
const FIRST_SPEEDS: [Speed; 4] = [Speed::NORMAL, Speed::Doublings(2), Speed::Doublings(4), Speed::Top];
/// Points. The first is what all the speeds need, and the second what those four do, or the tick.
const WIDE: f32 = 820.0;
const NARROW: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::AboveBottom).run_if(in_state(Screen::World)));
}

pub(super) fn show(
    mut root: ResMut<Root>,
    shown: Shown,
    form: Res<Form>,
    mut preferences: ResMut<Preferences>,
    (mut tray, mut brush): (ResMut<Tray>, ResMut<Brush>),
    mut revisit: MessageWriter<Revisit>,
    mut orders: Orders,
) {
    let frame = &*shown.frame;
    let width = root.card_room().x;
    let place = root.float("transport", Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 4.0;
        chronicle::latest(ui, &shown, &mut revisit);
        ui.horizontal(|ui| {
            play_button(ui, frame, &mut orders);
            speeds(ui, frame, preferences.options, width, &mut orders);
            from_the_right(ui, |ui| {
                if form.challenge().is_none_or(|challenge| challenge.terrain_brushes) {
                    let button = ui.add(Button::new("Tools").selected(tray.is_open));
                    hints::show(Hint::Tools, &button, &mut preferences);
                    if button.on_hover_text("Brushes and powers (T)").clicked() {
                        tray.toggle(&mut brush);
                    }
                }
                let plots = ui.add(Button::new("Plots").selected(preferences.plots));
                preferences.plots ^= plots.on_hover_text("P").clicked();
                let rail = timeline(ui, frame, preferences.options && width >= NARROW, &mut orders);
                chronicle::marks(ui, &shown, rail, &mut revisit);
            });
        });
    });
    root.give_up(Edge::Bottom, place);
}

fn play_button(ui: &mut Ui, frame: &Frame, orders: &mut Orders) {
    let play = Button::new(if frame.is_paused { "▶ Play" } else { "⏸ Pause" }).min_size(vec2(72.0, 0.0));
    if ui.add(play.selected(frame.is_paused)).on_hover_text("Space").clicked() {
        orders.write(Order::Pause(!frame.is_paused));
    }
}

fn speeds(ui: &mut Ui, frame: &Frame, is_unfolded: bool, width: f32, orders: &mut Orders) {
    let mut buttons = |ui: &mut Ui| {
        if is_unfolded && ui.button("Step").on_hover_text("One tick (N)").clicked() {
            orders.write(Order::Step);
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = if is_unfolded { 5.0 } else { 9.0 };
        let is_offered =
            |speed: &Speed| is_unfolded || FIRST_SPEEDS.contains(speed) || *speed == frame.playback.speed;
        for speed in Speed::ALL.into_iter().filter(is_offered) {
            let button = ui.add(Button::selectable(frame.playback.speed == speed, speed.label()));
            if button.on_hover_text("The comma and full stop keys change the speed too").clicked() {
                orders.write(Order::Pace(speed));
            }
        }
    };
    if width < if is_unfolded { WIDE } else { NARROW } {
        theme::named(ui.menu_button(frame.playback.speed.label(), buttons).response, "Speed");
        return;
    }
    ui.scope(&mut buttons);
    let reached = match frame.playback.speed_reached {
        _ if frame.is_paused => "paused".into(),
        _ if !is_unfolded && frame.playback.speed <= Speed::NORMAL => String::new(),
        Some(times) if times < 0.95 => format!("at {times:.2}×"),
        Some(times) => format!("at {}×", wording::count(times.round() as u64)),
        None => String::new(),
    };
    ui.add_sized([54.0, 20.0], Label::new(theme::note(reached))).on_hover_text("The speed reached");
}

/// Returns the place of its slider.
fn timeline(ui: &mut Ui, frame: &Frame, shows_tick: bool, orders: &mut Orders) -> Rect {
    let tick_in_words = format!("tick {}", wording::count(frame.tick));
    let (time, room) = match shows_tick {
        true => (format!("{}  ·  {tick_in_words}", frame.clock(frame.tick)), 126.0),
        false => (frame.clock(frame.tick), 40.0),
    };
    match frame.rewinding.progress {
        Some(progress) => {
            let words =
                if shows_tick { format!("{:.0}%  ·  Cancel", 100.0 * progress) } else { "×".into() };
            if theme::named(ui.add_sized([room, 20.0], Button::new(words)), "Cancel the rewind").clicked() {
                orders.write(Order::StopSeeking);
            }
        }
        None => {
            _ = ui
                .add_sized([room, 20.0], Label::new(theme::note(time)))
                .on_hover_text("Time at normal speed")
        }
    }
    ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(20.0);
    let mut tick = frame.rewinding.goal.unwrap_or(frame.tick);
    let slider = Slider::new(&mut tick, frame.reach.clone())
        .show_value(false)
        .smart_aim(false)
        .clamping(SliderClamping::Edits);
    let response = ui.add_enabled(frame.reach.start() < frame.reach.end(), slider);
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_label("timeline");
        node.set_value(tick_in_words);
    });
    let help = format!(
        "Drag back to rewind, and play on from there. Up to {} MiB of the past is kept.",
        frame.rewinding.budget >> 20
    );
    let response = response
        .on_hover_text(help)
        .on_disabled_hover_text("Nothing to rewind yet, or this world is too large or on air");
    if response.changed() {
        orders.write(Order::Seek(tick));
    }
    response.rect
}
