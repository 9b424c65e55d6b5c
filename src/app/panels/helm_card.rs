//! The card for the animal that is being steered.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText};

use super::gauge::{self, Precision};
use crate::app::art::looks::Shown;
use crate::app::common::layout::{Chrome, Edge, LayOut, Place, Root, from_the_right};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::Orders;
use crate::app::play::focus::Focus;
use crate::app::play::steering;

const WIDTH: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        LayOut,
        show.in_set(Place::AboveBottom).after(super::transport_bar::show).run_if(in_state(Screen::World)),
    );
}

fn show(mut root: ResMut<Root>, shown: Shown, focus: Res<Focus>, chrome: Res<Chrome>, mut orders: Orders) {
    let frame = &shown.frame;
    let Some(trip) = &frame.helm.trip else { return };
    let portrait = focus.portrait.as_ref().filter(|portrait| portrait.figure.id == trip.animal.0);
    let how = match chrome.is_touch_screen {
        true => "Touch where you want to go.",
        false => "Use the arrows, WASD or the pointer.",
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
                let mut gauges = portrait.map_or(&[][..], |portrait| &portrait.gauges).iter().enumerate();
                let telling = gauges.rfind(|(_, gauge)| gauge.name != "Age");
                if let Some((place, gauge)) = telling {
                    gauge::show(ui, gauge, place, Precision::Words);
                }
            });
        });
        let is_new = trip.trail.len() < 3 && frame.helm.review.is_none();
        match portrait.filter(|_| !is_new) {
            Some(portrait) => ui.label(theme::note(&portrait.doing)),
            None if frame.tick == 0 => ui.label(RichText::new(format!("Move to begin. {how}")).size(15.0)),
            None => ui.label(how),
        };
    });
    root.give_up(Edge::Bottom, place);
}
