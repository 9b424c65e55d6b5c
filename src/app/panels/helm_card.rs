//! The card for the animal that is being steered.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, RichText, Ui, vec2};
use ecosphere_sim::model::Spur;
use ecosphere_sim::model::scene::{Gauge, Portrait};
use ecosphere_sim::scenario::Niche;

use super::gauge::{self, Precision};
use crate::app::art::looks::Shown;
use crate::app::common::layout::{Chrome, Edge, LayOut, Place, Root, from_the_right};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Frame, Orders};
use crate::app::play::focus::Focus;
use crate::app::play::steering;
use crate::app::view::helm::Sprint;

const WIDTH: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        LayOut,
        show.in_set(Place::AboveBottom).after(super::transport_bar::show).run_if(in_state(Screen::World)),
    );
}

fn show(
    mut root: ResMut<Root>,
    shown: Shown,
    focus: Res<Focus>,
    chrome: Res<Chrome>,
    mut sprint: ResMut<Sprint>,
    mut orders: Orders,
) {
    let frame = &shown.frame;
    let Some(trip) = &frame.helm.trip else { return };
    let portrait = focus.portrait.as_ref().filter(|portrait| portrait.figure.id == trip.animal.0);
    let hunts = frame.scenario.niche(&frame.scenario.kinds()[trip.animal.1.index()]) == Niche::Hunter;
    let how = match (chrome.is_touch_screen, frame.reins.is_a_life) {
        (true, false) => "Touch where you want to go.",
        (false, false) => "Use the arrows, WASD or the pointer.",
        (true, true) if !hunts => "Touch a plant, or any place, to go there.",
        (false, true) if !hunts => "Click a plant or any place, or use WASD. Hold Shift to sprint.",
        (true, true) => "Touch a place to go there, or prey to go after it.",
        (false, true) => "Click a place or prey, or use WASD. Hold Shift to sprint.",
    };
    let width = WIDTH.min(root.card_room().x);
    let place = root.float("helm", Align2::CENTER_BOTTOM, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            shown.portrait(ui, trip.animal.1, 24.0);
            ui.label(
                RichText::new(format!(
                    "You are {}",
                    frame.given_name(trip.animal.0, trip.animal.1).unwrap_or_default()
                ))
                .color(theme::GOLD),
            );
            from_the_right(ui, |ui| {
                if steering::is_free(frame) && ui.button("Let go").on_hover_text("Esc").clicked() {
                    steering::let_go(frame, &mut orders);
                }
                if frame.reins.is_a_life {
                    sprint_button(ui, frame, &mut sprint);
                    return;
                }
                let mut gauges = portrait.map_or(&[][..], |portrait| &portrait.gauges).iter().enumerate();
                let telling = gauges.rfind(|(_, gauge)| gauge.name != "Age");
                if let Some((place, gauge)) = telling {
                    gauge::show(ui, gauge, place, Precision::Words);
                }
            });
        });
        if let Some(portrait) = portrait.filter(|_| frame.reins.is_a_life) {
            needs(ui, portrait);
        }
        let is_new = trip.trail.len() < 3 && frame.helm.review.is_none();
        match portrait.filter(|_| !is_new) {
            Some(portrait) => ui.label(theme::note(&portrait.doing)),
            None if frame.tick == 0 => ui.label(RichText::new(format!("Move to begin. {how}")).size(15.0)),
            None => ui.label(how),
        };
    });
    root.give_up(Edge::Bottom, place);
}

fn sprint_button(ui: &mut Ui, frame: &Frame, sprint: &mut Sprint) {
    let button = Button::new(RichText::new("Sprint").size(16.0)).min_size(vec2(110.0, 32.0));
    let button = ui.add(button.selected(frame.reins.spur == Spur::Sprint));
    sprint.is_latched ^=
        button.on_hover_text("Or hold Shift. It uses breath, and more energy than a walk.").clicked();
}

/// Its gauges in the words of one who feels them, each with its colour.
fn needs(ui: &mut Ui, portrait: &Portrait) {
    let need = |gauge: &Gauge| match gauge.name {
        "Energy" => (Gauge::new("Hunger", (gauge.full - gauge.value).max(0.0), gauge.full), 2),
        "Stamina" => (Gauge { name: "Breath", ..*gauge }, 1),
        _ => (*gauge, 0),
    };
    let needs: Vec<_> = portrait.gauges.iter().map(need).collect();
    ui.columns(needs.len().max(1), |columns| {
        for (ui, (gauge, colour)) in columns.iter_mut().zip(&needs) {
            gauge::show(ui, gauge, *colour, Precision::Words);
        }
    });
}
