//! The initial counts, the Start button, and the button that unfolds the options, of which the first are the caps and the seed.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Label, Layout, Slider, SliderClamping, Ui, vec2};
use ecosphere_base::random::fresh_seed;
use ecosphere_base::wording;
use ecosphere_sim::model::{Kind, Role, Species};
use ecosphere_sim::settings::Allowed;

use super::field;
use crate::app::art::looks::Shown;
use crate::app::common::hints::{self, Hint};
use crate::app::common::layout::{Chrome, from_the_right};
use crate::app::common::preferences::Preferences;
use crate::app::common::side_panel::{Fields, Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::{Order, Orders};
use crate::app::play::form::Form;

/// Points, with the gap after it.
const OPTIONS_WIDTH: f32 = 92.0;

pub(super) fn plugin(app: &mut App) {
    let unfold = |mut chrome: ResMut<Chrome>| {
        chrome.is_side_folded = false;
        chrome.is_sheet_up = true;
    };
    app.add_message::<EditCounts>()
        .add_systems(Update, unfold.run_if(on_message::<EditCounts>))
        .add_systems(SidePanel, show.in_set(Part::Start));
}

/// Selects the first count that can be changed.
#[derive(Message)]
pub(super) struct EditCounts;

fn show(
    mut side: ResMut<Side>,
    shown: Shown,
    mut form: ResMut<Form>,
    mut preferences: ResMut<Preferences>,
    mut fields: ResMut<Fields>,
    mut edit_counts: MessageReader<EditCounts>,
    mut orders: Orders,
) {
    let is_sheet = side.is_sheet;
    let ui: &mut Ui = &mut side;
    let form = &mut *form;
    let mut wants_cursor = edit_counts.read().count() > 0;
    let running = &shown.frame.scenario;
    let mut shown_keys = Vec::new();
    for (species, kind) in Species::zip(running.kinds()) {
        let keys = species_row(ui, &shown, form, species, kind, preferences.options, &mut wants_cursor);
        field::error_beside(ui, form, &keys);
        shown_keys.extend(keys);
    }
    ui.horizontal(|ui| {
        from_the_right(ui, |ui| {
            // There the player's first move is what starts it.
            let is_steered = form.challenge().is_some_and(|challenge| challenge.steer.is_some());
            let start = if is_steered { Button::new("Start again") } else { theme::primary("Start") };
            let start = start.min_size(vec2(ui.available_width() - OPTIONS_WIDTH, 30.0));
            let start = ui.add_enabled(form.error().is_none(), start);
            if !is_sheet && form.challenge().is_none() {
                hints::show(Hint::Start, &start, &mut preferences);
            }
            if start.on_hover_text("Begin again with these settings").clicked() {
                // A keeper who has used powers before the first tick does not mean to lose them.
                let is_prepared = shown.frame.tick == 0 && !shown.frame.challenge.deeds.is_empty();
                if is_prepared
                    && form.scenario().is_some_and(|wanted| wanted.differences(running).count() == 0)
                {
                    orders.write(Order::Pause(false));
                } else {
                    form.start(&mut orders);
                }
            }
            let options = Button::new("Options").right_text(if preferences.options { "⏶" } else { "⏷" });
            let options =
                ui.add(options.selected(preferences.options).min_size(vec2(ui.available_width(), 30.0)));
            ui.ctx().accesskit_node_builder(options.id, |node| node.set_label("Options"));
            preferences.options ^=
                options.on_hover_text("The seed, the map of fates, minds, settings and files").clicked();
        });
    });
    if preferences.options && !form.is_locked("seed") {
        seed_row(ui, form);
        shown_keys.push("seed".into());
    }
    // An error whose field is folded away must still explain why Start is greyed out.
    if let Some(error) =
        form.error().filter(|error| error.keys.first().is_none_or(|key| !shown_keys.contains(key)))
    {
        theme::error_label(ui, &field::in_plain_words(error));
    }
    fields.extend(shown_keys);
    let waiting = form.waiting(running);
    if !waiting.is_empty() {
        let names: Vec<String> = waiting.iter().map(|key| field::plain_name(key)).collect();
        ui.label(theme::note(format!("Waiting for Start: {}", names.join(", "))).color(theme::GOLD));
    }
    if shown.frame.can_go_back {
        let back = ui.link(theme::note("Back to the run before").color(theme::GOLD));
        if back.on_hover_text("It is kept as you left it").clicked() {
            orders.write(Order::GoBack);
        }
    }
}

fn seed_row(ui: &mut Ui, form: &mut Form) {
    ui.horizontal(|ui| {
        ui.label("Seed");
        field::text(ui, form, "seed", 64.0);
        if ui.button("🎲").on_hover_text("Draw a new seed").clicked() {
            form.set_seed(fresh_seed());
        }
        ui.label(theme::note("All luck comes from it"));
    });
    field::error_beside(ui, form, &["seed".into()]);
}

/// Returns the keys that it shows.
fn species_row(
    ui: &mut Ui,
    shown: &Shown,
    form: &mut Form,
    species: Species,
    kind: &Kind,
    is_unfolded: bool,
    wants_cursor: &mut bool,
) -> Vec<String> {
    // Whatever its name, a species' first setting says how much of it there is at the start.
    let Some((amount, setting)) = kind.sections[0].keyed().next().filter(|(key, _)| !form.is_locked(key))
    else {
        return Vec::new();
    };
    let size = shown.frame.scene.size;
    let side = |key, running: u16| form.whole(key).unwrap_or(running.into());
    let cells = side("world.width", size.width) * side("world.height", size.height);
    let land = shown.frame.scene.terrain.as_ref();
    let open_share = land.map_or(1.0, |land| f64::from(land.room()) / size.area() as f64);
    let cap_key = kind.key("cap");
    let cap = form.whole(&cap_key);
    // A plant that only space limits has no cap worth showing.
    let is_unlimited = kind.role == Role::Plant
        && shown.frame.scenario.value(&cap_key).and_then(|cap| cap.as_integer()) >= Some(cells);
    let has_a_cap = form.setting(&cap_key).is_some() && !is_unlimited && !form.is_locked(&cap_key);
    // Once it has been in the way or changed it stays, or it would vanish while it is typed in.
    let is_in_the_way = form.error().is_some_and(|error| error.keys.contains(&cap_key));
    let is_changed = form.waiting(&shown.frame.scenario).contains(&cap_key);
    let shows_cap = has_a_cap && (is_unfolded || is_in_the_way || is_changed);

    ui.horizontal(|ui| {
        shown.portrait(ui, species, 36.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if shows_cap {
                        field::text(ui, form, &cap_key, 46.0);
                        ui.label(theme::note("cap"));
                    }
                    let count = field::text(ui, form, &amount, 60.0);
                    if std::mem::take(wants_cursor) {
                        field::select(&count);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(wording::title(&kind.name)).truncate());
                    });
                });
            });
            let room = (cells as f64 * open_share).round();
            let most = match (setting.allowed, cap) {
                (Allowed::Number(_, most), _) => most,
                // Any number of animals may share a cell, but a plant needs its own.
                (_, Some(cap)) if kind.role == Role::Plant => room.min(cap as f64),
                (_, Some(cap)) => cap as f64,
                (_, None) => room,
            };
            let limit = form.challenge().and_then(|challenge| challenge.limit_of(&kind.name));
            let most = limit.map_or(most, f64::from);
            slider(ui, form, &amount, most, matches!(setting.allowed, Allowed::Whole(..)));
        });
    });
    if shows_cap { vec![amount, cap_key] } else { vec![amount] }
}

fn slider(ui: &mut Ui, form: &mut Form, key: &str, most: f64, is_whole: bool) {
    let mut value = form.number(key).unwrap_or(0.0);
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = Slider::new(&mut value, 0.0..=most).show_value(false).clamping(SliderClamping::Edits);
    let response = ui.add(if is_whole { slider.integer() } else { slider.max_decimals(2) });
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(format!("{key} slider")));
    if response.changed() {
        form.set(key, Some(if is_whole { (value as i64).into() } else { value.into() }));
    }
}
