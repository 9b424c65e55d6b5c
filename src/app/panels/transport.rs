//! Pause, step, speed and the timeline.

use bevy_egui::egui::{Align, Button, Label, Layout, Slider, SliderClamping, Ui, vec2};

use crate::app::driver::{MEMORY_BUDGET, Order, Speed};
use crate::app::game::Game;
use crate::app::{theme, wording};

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    // On a narrow window the timeline gets a row of its own.
    if ui.available_width() < 760.0 {
        ui.horizontal_wrapped(|ui| buttons(ui, game));
        ui.horizontal(|ui| timeline(ui, game));
    } else {
        ui.horizontal(|ui| {
            buttons(ui, game);
            timeline(ui, game);
        });
    }
}

fn buttons(ui: &mut Ui, game: &mut Game) {
    let play = Button::new(if game.frame.is_paused { "▶ Play" } else { "⏸ Pause" }).min_size(vec2(76.0, 0.0));
    if ui.add(play.selected(game.frame.is_paused)).on_hover_text("Space").clicked() {
        game.toggle_pause();
    }
    if ui.button("Step").on_hover_text("One tick (N)").clicked() {
        game.order(Order::Step);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for speed in Speed::ALL {
            let button = ui.add(Button::selectable(game.frame.speed == speed, speed.label()));
            if button
                .on_hover_text(format!("Normal speed is {} ticks a second", game.frame.ticks_per_second()))
                .clicked()
            {
                game.set_speed(speed);
            }
        }
    });
    let reached = match game.frame.speed_reached {
        _ if game.frame.is_paused => "paused".into(),
        Some(times) if times < 0.95 => format!("at {times:.2}×"),
        Some(times) => format!("at {}×", wording::count(times.round() as u64)),
        None => String::new(),
    };
    ui.add_sized([54.0, 20.0], Label::new(theme::note(reached))).on_hover_text("The speed reached");
}

fn timeline(ui: &mut Ui, game: &mut Game) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let frame = &game.frame;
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
            game.order(Order::Seek(tick));
        }
    });
}
