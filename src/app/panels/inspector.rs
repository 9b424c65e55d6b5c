//! The card for the selected creature.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Button, Color32, Grid, Layout, ProgressBar, RichText, ScrollArea, Ui, vec2,
};
use ecosphere_base::wording;
use ecosphere_sim::model::scene::{Gauge, Portrait};
use ecosphere_sim::model::{Event, Happening, Id, Species};

use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::lab::state::Lab;
use crate::app::play::focus::{Focus, Tracking};

const WIDTH: f32 = 224.0;
const GAUGE_COLOURS: [Color32; 3] = [
    Color32::from_rgb(0x4b, 0x7a, 0x35),
    Color32::from_rgb(0x3d, 0x6a, 0x8c),
    Color32::from_rgb(0xa0, 0x56, 0x24),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Cards).run_if(in_state(Screen::World)));
}

fn show(
    root: Res<Root>,
    shown: Shown,
    mut focus: ResMut<Focus>,
    mut lab: ResMut<Lab>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(portrait @ Portrait { figure, .. }) = &focus.portrait.clone().filter(|_| !focus.is_unasked)
    else {
        return;
    };
    let mut asks_why = false;
    root.float("inspector", Align2::RIGHT_TOP, |ui| {
        asks_why = card(ui, &shown, &mut focus, portrait, root.viewport().height())
    });
    if asks_why
        && let Some((terrain, search)) = shown.frame.scene.terrain.clone().zip(portrait.search.as_ref())
    {
        lab.explain(shown.frame.title_of(figure.id, figure.species), terrain, search);
        screen.set(Screen::Lab);
    }
}

/// Returns whether the player has asked why it took its path.
fn card(ui: &mut Ui, shown: &Shown, focus: &mut Focus, portrait: &Portrait, room: f32) -> bool {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 4.0;
    heading(ui, shown, focus, portrait);
    ScrollArea::vertical()
        .max_height((room - 90.0).max(40.0))
        .min_scrolled_height((room - 90.0).max(40.0))
        .show(ui, |ui| {
            // Above the rows that come and go, which would move it from under the pointer.
            let asks_why = portrait.sight.is_some() && focus.gone.is_none() && why(ui, portrait);
            match focus.gone {
                None => drop(ui.label(&portrait.doing)),
                Some(death) => obituary(ui, shown, focus, death),
            }
            if focus.gone.is_none() {
                portrait
                    .gauges
                    .iter()
                    .zip(GAUGE_COLOURS.iter().cycle())
                    .for_each(|(each, &colour)| gauge(ui, each, colour));
            }
            ui.spacing_mut().interact_size.y = 16.0;
            Grid::new("facts").num_columns(2).spacing(vec2(10.0, 3.0)).max_col_width(150.0).show(ui, |ui| {
                for &(name, id, species) in &portrait.relations {
                    ui.label(theme::note(name));
                    link(ui, shown, focus, id, species);
                    ui.end_row();
                }
                for (name, value) in &portrait.facts {
                    ui.label(theme::note(*name));
                    ui.label(RichText::new(value).size(13.0));
                    ui.end_row();
                }
            });
            asks_why
        })
        .inner
}

fn heading(ui: &mut Ui, shown: &Shown, focus: &mut Focus, Portrait { figure, .. }: &Portrait) {
    ui.horizontal(|ui| {
        shown.portrait(ui, figure.species, 34.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(wording::title(&shown.frame.name_of(figure.species))).size(16.0));
            ui.label(theme::note(format!("no. {}", figure.id.0)));
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("×").on_hover_text("Close").clicked() {
                focus.select(None);
            }
            let follow =
                ui.add_enabled(focus.gone.is_none(), Button::new("Follow").selected(focus.is_following()));
            if follow.on_hover_text("Keep the camera on it").clicked() {
                focus.toggle_following();
            }
        });
    });
}

fn why(ui: &mut Ui, Portrait { search, .. }: &Portrait) -> bool {
    let button = ui.add_enabled(
        search.is_some(),
        Button::new("Why this path?").min_size(vec2(ui.available_width(), 0.0)),
    );
    let button = button.on_hover_text(
        "Open its last search in the A* lab. The pale squares are the cells that it expanded.",
    );
    button.on_disabled_hover_text("It has not searched yet").clicked()
}

fn obituary(ui: &mut Ui, shown: &Shown, focus: &mut Focus, death: Option<(u64, Event)>) {
    let Some((tick, Event { creature, happening: Happening::Death { cause, eater } })) = death else {
        ui.label(RichText::new("It is not in the world now.").color(theme::GOLD));
        return;
    };
    let age =
        creature.vitals.map(|vitals| format!(", aged {}", wording::count(vitals.age))).unwrap_or_default();
    ui.label(
        RichText::new(format!("It {} at tick {}{age}.", cause.fate(), wording::count(tick)))
            .color(theme::GOLD),
    );
    if let Some(eater) = eater {
        ui.horizontal(|ui| {
            ui.label(theme::note("Eaten by"));
            link(ui, shown, focus, eater.creature.id, eater.creature.species);
        });
    }
}

fn gauge(ui: &mut Ui, &Gauge { name, value, full }: &Gauge, colour: Color32) {
    let number = |number: f64| {
        if number.fract() == 0.0 { wording::count(number as u64) } else { format!("{number:.1}") }
    };
    let text = match value > full {
        true => format!("{name}  {}, full at {}", number(value), number(full)),
        false => format!("{name}  {} / {}", number(value), number(full)),
    };
    let text = RichText::new(text).size(12.5).color(theme::TEXT);
    ui.add(
        ProgressBar::new((value / full.max(1e-9)) as f32)
            .desired_height(18.0)
            .corner_radius(4)
            .fill(colour)
            .text(text),
    );
}

fn link(ui: &mut Ui, shown: &Shown, focus: &mut Focus, id: Id, species: Species) {
    let name = shown.frame.title_of(id, species);
    if ui.link(RichText::new(&name).size(13.0)).on_hover_text("Inspect and follow it").clicked() {
        focus.follow(id, Tracking::Creature);
    }
}
