//! The card for the selected creature.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, FontId, Grid, Label, RichText, ScrollArea, TextEdit, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_sim::game::Pet;
use ecosphere_sim::model::scene::Portrait;
use ecosphere_sim::model::{Event, Happening, Id, Species};
use itertools::Itertools;

use super::family;
use super::gauge::{self, Precision};
use crate::app::art::looks::Shown;
use crate::app::common::layout::{Edge, LayOut, Place, Root, from_the_right};
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Order, Orders};
use crate::app::lab::state::Lab;
use crate::app::play::focus::{Focus, Tracking};
use crate::app::play::steering;
use crate::app::view::genes::Lens;

/// Points.
const WIDTH: f32 = 224.0;
/// Points from the inside of one card to the inside of the next.
const BETWEEN_CARDS: f32 = 26.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Cards).run_if(in_state(Screen::World)));
}

/// Shows a card that is `width` points wide inside, clear of the inspector: at the top if there is room for both, and
/// otherwise at the bottom. Its system must run after [`show`].
pub(super) fn float_clear(root: &mut Root, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let room = root.card_room().x;
    let fits_beside = width + WIDTH + BETWEEN_CARDS <= room;
    let (corner, edge) =
        if fits_beside { (Align2::LEFT_TOP, Edge::Top) } else { (Align2::LEFT_BOTTOM, Edge::Bottom) };
    let place = root.float(name, corner, |ui| {
        ui.set_width(width.min(room));
        contents(ui);
    });
    root.give_up(edge, place);
}

pub(super) fn show(
    root: Res<Root>,
    shown: Shown,
    mut focus: ResMut<Focus>,
    (lens, preferences): (Res<Lens>, Res<Preferences>),
    mut lab: ResMut<Lab>,
    mut screen: ResMut<NextState<Screen>>,
    mut orders: Orders,
) {
    let Some(portrait @ Portrait { figure, .. }) = &focus.portrait.clone().filter(|_| !focus.is_unasked)
    else {
        return;
    };
    let mut asks_why = false;
    root.float("inspector", Align2::RIGHT_TOP, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 4.0;
        heading(ui, &shown, &mut focus, portrait, &mut orders);
        // On a phone, the rest scrolls and leaves the animal in view.
        let room = root.card_room().y - 70.0;
        asks_why = details(
            ui,
            &shown,
            &mut focus,
            portrait,
            *lens,
            Precision::of(&shown.frame, &preferences),
            if root.is_compact { room.min(136.0) } else { room },
        );
    });
    if asks_why
        && let Some((terrain, search)) = shown.frame.scene.terrain.clone().zip(portrait.search.as_ref())
    {
        lab.explain(shown.frame.title_of(figure.id, figure.species), figures(portrait), terrain, search);
        screen.set(Screen::Lab);
    }
}

/// Returns whether the player has asked why it took its path.
fn details(
    ui: &mut Ui,
    shown: &Shown,
    focus: &mut Focus,
    portrait: &Portrait,
    Lens(lens): Lens,
    precision: Precision,
    room: f32,
) -> bool {
    ScrollArea::vertical()
        .max_height(room.max(40.0))
        .min_scrolled_height(room.max(40.0))
        .show(ui, |ui| {
            // Above the rows that come and go, which would move it from under the pointer.
            let asks_why = portrait.sight.is_some() && focus.gone.is_none() && why(ui, portrait);
            match focus.gone {
                None => drop(ui.label(&portrait.doing)),
                Some(death) => obituary(ui, shown, focus, death),
            }
            if focus.gone.is_none() {
                for (place, each) in portrait.gauges.iter().enumerate() {
                    gauge::show(ui, each, place, precision);
                }
            }
            ui.spacing_mut().interact_size.y = 16.0;
            let tree = portrait.family.as_ref();
            if let Some(relative) =
                tree.and_then(|tree| family::show(ui, &shown.frame, portrait.figure.species, tree, lens))
            {
                focus.follow(relative, Tracking::Creature);
            }
            Grid::new("facts").num_columns(2).spacing(vec2(10.0, 3.0)).max_col_width(150.0).show(ui, |ui| {
                for &(name, id, species) in &portrait.relations {
                    ui.label(theme::note(name));
                    link(ui, shown, focus, id, species);
                    ui.end_row();
                }
                let figures = portrait.figures.iter().filter(|_| precision == Precision::Figures);
                for (name, value) in figures.chain(&portrait.facts) {
                    ui.label(theme::note(*name));
                    ui.label(RichText::new(value).size(13.0));
                    ui.end_row();
                }
            });
            asks_why
        })
        .inner
}

fn heading(
    ui: &mut Ui,
    shown: &Shown,
    focus: &mut Focus,
    Portrait { figure, .. }: &Portrait,
    orders: &mut Orders,
) {
    let frame = &shown.frame;
    let kind = wording::title(&shown.frame.name_of(figure.species));
    let is_named = frame.given_name(figure.id, figure.species).is_some();
    ui.horizontal(|ui| {
        shown
            .portrait(ui, figure.species, 34.0)
            .on_hover_text(format!("{kind}, number {} in the logs", figure.id.0));
        from_the_right(ui, |ui| {
            if theme::named(ui.button("×"), "Close the inspector").clicked() {
                focus.select(None);
            }
            if is_named {
                let died = focus.gone.flatten().map(|(tick, _)| tick);
                let pet = frame
                    .pet(figure.id)
                    .cloned()
                    .unwrap_or(Pet { died, ..Pet::new(figure.id, figure.species) });
                if let Some(changed) = name(ui, pet) {
                    orders.write(Order::Adopt(changed));
                }
            } else {
                ui.add_sized(ui.available_size(), Label::new(RichText::new(&kind).size(16.0)));
            }
        });
    });
    if focus.gone.is_none() {
        ui.horizontal(|ui| {
            if ui
                .add(Button::new("Follow").selected(focus.is_following()))
                .on_hover_text("Keep the camera on it (F)")
                .clicked()
            {
                focus.toggle_following();
            }
            if is_named
                && steering::is_free(frame)
                && ui.button("Take over").on_hover_text("Steer it yourself (B)").clicked()
            {
                steering::take_over(figure.id, frame, orders);
            }
        });
    }
}

/// Returns the pet, if the player has changed it.
fn name(ui: &mut Ui, mut pet: Pet) -> Option<Pet> {
    let star = ui.add(Button::new("★").selected(pet.is_favourite));
    let is_starred = theme::named(star, "Keep as a favourite").clicked();
    pet.is_favourite ^= is_starred;

    // While it is typed in, the field is ahead of the frame.
    let id = ui.id().with(("name", pet.id.0));
    let mut typed = ui
        .data(|data| data.get_temp(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or(pet.name.clone());
    let field = TextEdit::singleline(&mut typed)
        .id(id)
        .char_limit(Pet::LONGEST_NAME)
        .font(FontId::proportional(16.0));
    let is_renamed =
        theme::named(ui.add(field.desired_width(f32::INFINITY).background_color(theme::PANEL)), "Rename")
            .changed();
    if is_renamed {
        pet.name = if typed.trim().is_empty() { pet.id.name() } else { typed.trim().into() };
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    (is_starred || is_renamed).then_some(pet)
}

fn why(ui: &mut Ui, Portrait { search, .. }: &Portrait) -> bool {
    let button = ui.add_enabled(
        search.is_some(),
        Button::new("Why this path?").min_size(vec2(ui.available_width(), 0.0)),
    );
    let button = button.on_hover_text("Open its last search in the A* lab, with its figures.");
    button.on_disabled_hover_text("It has not searched yet").clicked()
}

fn obituary(ui: &mut Ui, shown: &Shown, focus: &mut Focus, death: Option<(u64, Event)>) {
    let Some((tick, Event { creature, happening: Happening::Death { cause, eater } })) = death else {
        ui.label(RichText::new("It is not in the world now.").color(theme::GOLD));
        return;
    };
    let age = creature.vitals.map(|vitals| format!(", aged {}", shown.frame.clock(vitals.age.into())));
    let words = format!("It {} at {}{}.", cause.fate(), shown.frame.clock(tick), age.unwrap_or_default());
    ui.label(RichText::new(words).color(theme::GOLD));
    if let Some(eater) = eater {
        ui.horizontal(|ui| {
            ui.label(theme::note("Eaten by"));
            link(ui, shown, focus, eater.creature.id, eater.creature.species);
        });
    }
}

/// What the card leaves out until the options are unfolded, a line each.
fn figures(portrait: &Portrait) -> String {
    let facts = portrait.figures.iter().map(|(name, value)| format!("{name}: {value}"));
    portrait.gauges.iter().map(gauge::in_figures).chain(facts).join("\n")
}

fn link(ui: &mut Ui, shown: &Shown, focus: &mut Focus, id: Id, species: Species) {
    let name = shown.frame.title_of(id, species);
    if ui.link(RichText::new(&name).size(13.0)).on_hover_text("Inspect and follow it").clicked() {
        focus.follow(id, Tracking::Creature);
    }
}
