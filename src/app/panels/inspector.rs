//! The card for the selected creature.

use bevy_egui::egui::{Align, Button, Color32, Grid, Layout, ProgressBar, RichText, ScrollArea, Ui, vec2};

use crate::app::game::{Game, Tracking};
use crate::app::{theme, view, wording};
use crate::sim::scene::{Gauge, Portrait};
use crate::sim::{Event, Happening, Id, Species};

const WIDTH: f32 = 224.0;
const GAUGE_COLOURS: [Color32; 3] = [
    Color32::from_rgb(0x4b, 0x7a, 0x35),
    Color32::from_rgb(0x3d, 0x6a, 0x8c),
    Color32::from_rgb(0xa0, 0x56, 0x24),
];

pub(super) fn show(ui: &mut Ui, game: &mut Game, room: f32) {
    let Some(portrait) = game.focus.portrait.clone() else { return };
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 4.0;
    heading(ui, game, &portrait);
    ScrollArea::vertical()
        .max_height((room - 90.0).max(40.0))
        .min_scrolled_height((room - 90.0).max(40.0))
        .show(ui, |ui| {
            // Above the rows that come and go, which would move it from under the pointer.
            if portrait.sight.is_some() && game.focus.gone.is_none() {
                why(ui, game, &portrait);
            }
            match game.focus.gone {
                None => drop(ui.label(&portrait.doing)),
                Some(death) => obituary(ui, game, death),
            }
            if game.focus.gone.is_none() {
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
                    link(ui, game, id, species);
                    ui.end_row();
                }
                for (name, value) in &portrait.facts {
                    ui.label(theme::note(*name));
                    ui.label(RichText::new(value).size(13.0));
                    ui.end_row();
                }
            });
        });
}

fn heading(ui: &mut Ui, game: &mut Game, Portrait { figure, .. }: &Portrait) {
    ui.horizontal(|ui| {
        view::portrait(ui, &game.view.atlas, &game.costumes[figure.species.index()], 34.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(wording::title(&game.name_of(figure.species))).size(16.0));
            ui.label(theme::note(format!("no. {}", figure.id.0)));
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("×").on_hover_text("Close").clicked() {
                game.focus.select(None);
            }
            let follow = ui.add_enabled(
                game.focus.gone.is_none(),
                Button::new("Follow").selected(game.focus.is_following()),
            );
            if follow.on_hover_text("Keep the camera on it").clicked() {
                game.focus.toggle_following();
            }
        });
    });
}

fn why(ui: &mut Ui, game: &mut Game, Portrait { figure, search, .. }: &Portrait) {
    let button = ui.add_enabled(
        search.is_some(),
        Button::new("Why this path?").min_size(vec2(ui.available_width(), 0.0)),
    );
    let button = button.on_hover_text(
        "Open its last search in the A* lab. The pale squares are the cells that it expanded.",
    );
    if button.on_disabled_hover_text("It has not searched yet").clicked()
        && let Some(search) = search
    {
        game.explain(format!("{} no. {}", game.name_of(figure.species), figure.id.0), search);
    }
}

fn obituary(ui: &mut Ui, game: &mut Game, death: Option<(u64, Event)>) {
    let Some((tick, Event { creature, happening: Happening::Death { cause, eater } })) = death else {
        ui.label(RichText::new("It is not in the world now.").color(theme::GOLD));
        return;
    };
    let age =
        creature.vitals.map(|vitals| format!(", aged {}", wording::count(vitals.age))).unwrap_or_default();
    ui.label(
        RichText::new(format!("It {} at tick {}{age}.", wording::fate(cause), wording::count(tick)))
            .color(theme::GOLD),
    );
    if let Some(eater) = eater {
        ui.horizontal(|ui| {
            ui.label(theme::note("Eaten by"));
            link(ui, game, eater.creature.id, eater.creature.species);
        });
    }
}

fn gauge(ui: &mut Ui, &Gauge { name, value, full }: &Gauge, colour: Color32) {
    let number = |number: f64| {
        if number.fract() == 0.0 { wording::count(number as u64) } else { format!("{number:.1}") }
    };
    let text =
        RichText::new(format!("{name}  {} / {}", number(value), number(full))).size(12.5).color(theme::TEXT);
    ui.add(
        ProgressBar::new((value / full.max(1e-9)) as f32)
            .desired_height(18.0)
            .corner_radius(4)
            .fill(colour)
            .text(text),
    );
}

fn link(ui: &mut Ui, game: &mut Game, id: Id, species: Species) {
    let name = format!("{} no. {}", game.name_of(species), id.0);
    if ui.link(RichText::new(&name).size(13.0)).on_hover_text("Inspect and follow it").clicked() {
        game.focus.follow(id, Tracking::Creature);
    }
}
