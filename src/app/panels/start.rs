//! The initial counts, the seed and the Start button.

use bevy_egui::egui::{Align, Button, Label, Layout, Slider, SliderClamping, Ui, vec2};

use super::field;
use crate::app::game::Game;
use crate::app::{theme, view, wording};
use crate::random::fresh_seed;
use crate::settings::Allowed;
use crate::sim::{Kind, Role};

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    ui.label(theme::note("AT THE START"));
    let running = game.frame.scenario.clone();
    let mut shown_keys = vec!["seed".to_owned()];
    for (index, kind) in running.kinds().iter().enumerate() {
        let keys = species_row(ui, game, index, kind);
        field::error_beside(ui, &game.form, &keys);
        shown_keys.extend(keys);
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.label("Seed");
        field::text(ui, &mut game.form, "seed", 84.0);
        let dice = ui.add_enabled(!game.form.is_locked("seed"), Button::new("🎲"));
        if dice.on_hover_text("Draw a new seed").clicked() {
            game.set_seed(fresh_seed());
        }
        let start = theme::primary("Start").min_size(vec2(ui.available_width(), 28.0));
        if ui
            .add_enabled(game.form.error().is_none(), start)
            .on_hover_text("Begin again with these settings")
            .clicked()
        {
            game.start();
        }
    });
    field::error_beside(ui, &game.form, &shown_keys[..1]);
    // An error whose field is folded away must still explain why Start is greyed out.
    if let Some(error) =
        game.form.error().filter(|error| error.keys.first().is_none_or(|key| !shown_keys.contains(key)))
    {
        field::error(ui, &error.message);
    }
    let waiting = game.form.waiting(&running);
    if !waiting.is_empty() {
        let names: Vec<String> = waiting
            .iter()
            .map(|key| wording::plain(&key.replace("species.", "").replace('.', " ")))
            .collect();
        ui.label(theme::note(format!("Waiting for Start: {}", names.join(", "))).color(theme::GOLD));
    }
}

/// Returns the keys that it shows.
fn species_row(ui: &mut Ui, game: &mut Game, index: usize, kind: &Kind) -> Vec<String> {
    // Whatever its name, a species' first setting says how much of it there is at the start.
    let Some((amount, setting)) = kind.sections[0].keyed().next() else { return Vec::new() };
    let size = game.frame.scene.size;
    let side = |key, running: u16| game.form.whole(key).unwrap_or(running.into());
    let cells = side("world.width", size.width) * side("world.height", size.height);
    let cap_key = kind.key("cap");
    let cap = game.form.whole(&cap_key);
    // A plant that only space limits has no cap worth showing.
    let is_unlimited = kind.role == Role::Plant
        && game.frame.scenario.value(&cap_key).and_then(|cap| cap.as_integer()) >= Some(cells);
    let shows_cap = game.form.setting(&cap_key).is_some() && !is_unlimited;

    ui.horizontal(|ui| {
        view::portrait(ui, &game.view.atlas, &game.costumes[index], 40.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if shows_cap {
                        field::text(ui, &mut game.form, &cap_key, 46.0);
                        ui.label(theme::note("cap"));
                    }
                    let count = field::text(ui, &mut game.form, &amount, 60.0);
                    if !game.form.is_locked(&amount) && std::mem::take(&mut game.panels.wants_counts) {
                        count.request_focus();
                        count.scroll_to_me(None);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(wording::title(&kind.name)).truncate());
                    });
                });
            });
            let most = match setting.allowed {
                Allowed::Number(_, most) => most,
                _ => cap.filter(|_| shows_cap).unwrap_or(cells) as f64,
            };
            slider(ui, game, &amount, most, matches!(setting.allowed, Allowed::Whole(..)));
        });
    });
    [amount].into_iter().chain(shows_cap.then_some(cap_key)).collect()
}

fn slider(ui: &mut Ui, game: &mut Game, key: &str, most: f64, is_whole: bool) {
    let mut value = game.form.number(key).unwrap_or(0.0);
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = Slider::new(&mut value, 0.0..=most).show_value(false).clamping(SliderClamping::Edits);
    let response = ui.add_enabled(
        !game.form.is_locked(key),
        if is_whole { slider.integer() } else { slider.max_decimals(2) },
    );
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(format!("{key} slider")));
    if response.changed() {
        game.form.set(key, Some(if is_whole { (value as i64).into() } else { value.into() }));
    }
}
