//! Pause, step, speed and the timeline.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Label, Layout, Panel, Slider, SliderClamping, Ui, vec2};
use ecosphere_base::wording;

use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Frame, MEMORY_BUDGET, Order, Orders, Speed};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::AboveBottom).run_if(in_state(Screen::World)));
}

fn show(mut root: ResMut<Root>, frame: Res<Frame>, mut orders: Orders) {
    Panel::bottom("transport")
        .resizable(false)
        .frame(theme::bar())
        .show(&mut root, |ui| rows(ui, &frame, &mut orders));
}

fn rows(ui: &mut Ui, frame: &Frame, orders: &mut Orders) {
    // On a narrow window the timeline gets a row of its own.
    if ui.available_width() < 760.0 {
        ui.horizontal_wrapped(|ui| buttons(ui, frame, orders));
        ui.horizontal(|ui| timeline(ui, frame, orders));
    } else {
        ui.horizontal(|ui| {
            buttons(ui, frame, orders);
            timeline(ui, frame, orders);
        });
    }
}

fn buttons(ui: &mut Ui, frame: &Frame, orders: &mut Orders) {
    let play = Button::new(if frame.is_paused { "▶ Play" } else { "⏸ Pause" }).min_size(vec2(76.0, 0.0));
    if ui.add(play.selected(frame.is_paused)).on_hover_text("Space").clicked() {
        orders.write(Order::Pause(!frame.is_paused));
    }
    if ui.button("Step").on_hover_text("One tick (N)").clicked() {
        orders.write(Order::Step);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for speed in Speed::ALL {
            let button = ui.add(Button::selectable(frame.speed == speed, speed.label()));
            if button
                .on_hover_text(format!("Normal speed is {} ticks a second", frame.ticks_per_second()))
                .clicked()
            {
                orders.write(Order::Pace(speed));
            }
        }
    });
    let reached = match frame.speed_reached {
        _ if frame.is_paused => "paused".into(),
        Some(times) if times < 0.95 => format!("at {times:.2}×"),
        Some(times) => format!("at {}×", wording::count(times.round() as u64)),
        None => String::new(),
    };
    ui.add_sized([54.0, 20.0], Label::new(theme::note(reached))).on_hover_text("The speed reached");
}

fn timeline(ui: &mut Ui, frame: &Frame, orders: &mut Orders) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let time = format!("{}  ·  tick {}", frame.clock(frame.tick), wording::count(frame.tick));
        ui.add_sized([136.0, 20.0], Label::new(theme::note(time))).on_hover_text("Time at normal speed");
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(20.0);
        let mut tick = frame.tick;
        let slider = Slider::new(&mut tick, frame.reach.clone())
            .show_value(false)
            .smart_aim(false)
            .clamping(SliderClamping::Edits);
        let response = ui.add_enabled(frame.reach.start() < frame.reach.end(), slider);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label("timeline"));
        let help = format!(
            "Drag back to rewind, and play on from there. Up to {} MiB of the past is kept.",
            MEMORY_BUDGET >> 20
        );
        let response = response
            .on_hover_text(help)
            .on_disabled_hover_text("Nothing to rewind yet, or this world is too large or on air");
        if response.changed() {
            orders.write(Order::Seek(tick));
        }
    });
}
