//! A duel's card: who holds the land, who eats more, the winner, and the same duel over other seeds.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Label, Layout, ProgressBar, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use ecosphere_base::wording;
use ecosphere_experiment::duels::{Bout, Rematch};
use ecosphere_sim::game::DuelScore;
use ecosphere_sim::minds::duel;

use crate::app::art::looks::Shown;
use crate::app::common::layout::{Edge, LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Frame, Orders};
use crate::app::play::form::Form;
use crate::app::play::rematch::Rematching;

/// Points.
const CARD_WIDTH: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Right).run_if(in_state(Screen::World)));
}

fn show(
    mut root: ResMut<Root>,
    shown: Shown,
    mut form: ResMut<Form>,
    mut rematching: ResMut<Rematching>,
    mut orders: Orders,
) {
    let frame = &shown.frame;
    let Some(duel) = frame.duel.as_ref().filter(|_| duel::is_on_show(&frame.scenario)) else { return };
    let names = duel::names_of(&frame.scenario, duel.sides);
    let place = root.float("score", Align2::LEFT_TOP, |ui| {
        ui.set_width(CARD_WIDTH.min(root.card_room().x));
        ui.spacing_mut().item_spacing.y = 3.0;
        if let Some(end) = duel.end {
            let winner = duel::tell_winner(&frame.scenario, &names, end);
            ui.add(Label::new(RichText::new(winner).size(18.0).color(theme::GOLD)).wrap());
        }
        teams(ui, &shown, duel, &names);
        share_of_the_land(ui, &shown, duel);
        ui.label(RichText::new(duel::tell_of_luck(&names, duel.final_lead())).size(13.0));
        let rematch = &mut rematching.rematch;
        ui.horizontal_wrapped(|ui| {
            if rematch.is_none() && repeat_button(ui) {
                *rematch = Rematch::start(&frame.scenario);
            }
            ui.label(theme::note(meals(frame, duel)));
        });
        if let Some(seed) = other_seeds(ui, &shown, rematch) {
            form.set_seed(seed).start(&mut orders);
        }
    });
    root.give_up(Edge::Top, place);
}

fn teams(ui: &mut Ui, shown: &Shown, duel: &DuelScore, names: &[String; 2]) {
    let layouts = [Layout::left_to_right(Align::Center), Layout::right_to_left(Align::Center)];
    ui.columns(2, |columns| {
        for (side, ui) in columns.iter_mut().enumerate() {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), layouts[side], |ui| {
                shown.portrait(ui, duel.sides[side], 30.0);
                let colour = shown.looks[duel.sides[side].index()].colour;
                ui.label(RichText::new(wording::count(duel.alive[side])).size(22.0).color(colour));
                ui.add(Label::new(&names[side]).truncate());
            });
        }
    });
}

fn share_of_the_land(ui: &mut Ui, shown: &Shown, duel: &DuelScore) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    let [first, second] = duel.alive.map(|count| count as f32);
    if first + second > 0.0 {
        let parts = bar.split_left_right_at_fraction(first / (first + second));
        for (part, side) in [parts.0, parts.1].into_iter().zip(duel.sides) {
            ui.painter().rect_filled(part, 2, shown.looks[side.index()].colour);
        }
    }
}

fn meals(frame: &Frame, duel: &DuelScore) -> String {
    let [first, second] = duel.scores.map(|score| 60.0 * frame.ticks_per_second() * score.rate());
    let time = frame.clock(frame.tick - duel.since);
    format!("Meals a minute each: {first:.2} to {second:.2}, over {time}")
}

fn repeat_button(ui: &mut Ui) -> bool {
    let button = ui.button(format!("Repeat on {} seeds", Rematch::SEEDS));
    button.on_hover_text("One duel proves little. This plays more of them in the background.").clicked()
}

/// Returns the seed of a duel that was clicked.
fn other_seeds(ui: &mut Ui, shown: &Shown, rematch: &mut Option<Rematch>) -> Option<u64> {
    let going = rematch.as_ref()?;
    let mut picked = None;
    let is_dropped = ui.horizontal(|ui| {
        let is_dropped = ui.button(if going.progress().is_some() { "Cancel" } else { "Clear" }).clicked();
        ui.spacing_mut().item_spacing.x = 2.0;
        picked = going
            .series
            .bouts
            .iter()
            .filter(|&&each| bout(ui, shown, going, each))
            .last()
            .map(|each| each.seed);
        if let Some(progress) = going.progress() {
            ui.add(ProgressBar::new(progress).desired_height(8.0));
        }
        is_dropped
    });
    if !going.series.bouts.is_empty() {
        ui.label(RichText::new(going.series.verdict()).size(13.0));
    }
    if let Some(error) = &going.error {
        theme::error_label(ui, error);
    }
    rematch.take_if(|_| is_dropped.inner);
    picked
}

/// The winner's picture. Returns whether it was clicked.
fn bout(ui: &mut Ui, shown: &Shown, rematch: &Rematch, bout: Bout) -> bool {
    let (square, response) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::click());
    ui.painter().rect_filled(square, 3, theme::WELL);
    if let Some(side) = bout.winner() {
        shown.atlas.image(shown.looks[rematch.series.sides[side].index()].icon(), 24.0).paint_at(ui, square);
    }
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Play seed {}", bout.seed)));
    let [first, second] = bout.alive;
    response
        .on_hover_text(format!("Seed {} ends {first} to {second}.\nClick to play it.", bout.seed))
        .clicked()
}
