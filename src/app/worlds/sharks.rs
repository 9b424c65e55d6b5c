//! The sea, with the keys of SHARKS! and a control for each.

use bevy_egui::egui::{Button, Grid, Key, RichText, Ui};

use super::{Bodies, CLASSIC, Skin, hex};
use crate::app::driver::Speed;
use crate::app::game::{Game, Shortcut};
use crate::app::{theme, view, wording};
use crate::settings::Allowed;
use crate::sim::Species;

pub(super) const SKIN: Skin = Skin {
    rules: "sharks",
    ground: [hex(0x123f61), hex(0x1b5880)],
    waves: 0.03,
    bodies: Bodies::Swimming,
    body_size: 1.3,
    dots_below: 5.0,
    wants_dots: |game| game.view.sea.dots || game.preferences.dots,
    wants_scatter: |game| game.view.sea.scatter,
    keys: KEYS,
    on_choose,
    controls: Some(controls),
    totals: Some(totals),
    ..CLASSIC
};

/// Choices that belong to the sea's look, not to its rules.
#[derive(Default)]
pub(crate) struct SeaOptions {
    /// Dots in place of pictures, in a sea twice as wide and high.
    pub dots: bool,
    /// Creatures are drawn slightly off their cell's centre.
    pub scatter: bool,
}

const FISH_BREED: &str = "species.fish.breed";
const SHARK_BREED: &str = "species.shark.breed";
const STARVE: &str = "species.shark.starve";
const SMARTS: &str = "species.shark.smarts";
const SEA_SIZES: [(i64, i64); 4] = [(40, 20), (60, 30), (80, 40), (120, 60)];
const FAST: Speed = Speed::Doublings(4);

const KEYS: &[Shortcut] = &[
    Shortcut::plain(Key::F1, "Fish breed time down", |game| nudge(game, FISH_BREED, -1)),
    Shortcut::plain(Key::F5, "Fish breed time up", |game| nudge(game, FISH_BREED, 1)),
    Shortcut::plain(Key::F2, "Shark breed time down", |game| nudge(game, SHARK_BREED, -1)),
    Shortcut::plain(Key::F6, "Shark breed time up", |game| nudge(game, SHARK_BREED, 1)),
    Shortcut::plain(Key::F3, "Starve time down", |game| nudge(game, STARVE, -1)),
    Shortcut::plain(Key::F7, "Starve time up", |game| nudge(game, STARVE, 1)),
    Shortcut::plain(Key::F4, "Smarts down", |game| nudge(game, SMARTS, -1)),
    Shortcut::plain(Key::F8, "Smarts up", |game| nudge(game, SMARTS, 1)),
    Shortcut::plain(Key::F, "Fast or slow", toggle_fast),
    Shortcut::plain(Key::P, "Graph and totals on or off", |game| game.preferences.plots ^= true),
    Shortcut::plain(Key::R, "Random parameters at each restock", |game| toggle(game, "randomize")),
    Shortcut::plain(Key::D, "Dots, in a sea twice as wide and high", toggle_dots),
    Shortcut::plain(Key::X, "Scatter", |game| game.view.sea.scatter ^= true),
    Shortcut::plain(Key::C, "Clear and restock", Game::start_with_new_seed),
    Shortcut::plain(Key::S, "Next sea size", next_size),
    Shortcut::plain(Key::H, "Pause and show help; any key resumes", show_help),
    Shortcut::plain(Key::Space, "Run or stop", Game::toggle_pause),
    Shortcut::plain(Key::Escape, "Quit", Game::quit),
];

fn on_choose(game: &mut Game) {
    // A sea wider than any of the usual sizes was doubled for dots.
    game.view.sea.dots = SEA_SIZES.iter().all(|&(width, _)| width < size(game).0);
    if !game.form.is_set("restock") {
        game.form.set("restock", Some(true.into()));
    }
}

/// Changes a life parameter, unless that would take it past a limit.
fn nudge(game: &mut Game, key: &str, by: i64) {
    let form = &game.form;
    let Some((value, setting)) = form.whole(key).zip(form.setting(key)) else { return };
    let Allowed::Whole(mut low, mut high) = setting.allowed else { return };
    match key {
        STARVE => high = form.whole(SHARK_BREED).map_or(high, |breed| breed - 1),
        SHARK_BREED => low = form.whole(STARVE).map_or(low, |starve| starve + 1),
        _ => {}
    }
    game.form.set(key, Some((value + by).clamp(low, high).into()));
}

fn toggle(game: &mut Game, key: &str) {
    game.form.set(key, Some((!game.form.is_on(key)).into()));
}

fn toggle_fast(game: &mut Game) {
    game.set_speed(if game.frame.speed > Speed::NORMAL { Speed::NORMAL } else { FAST });
}

fn show_help(game: &mut Game) {
    (game.panels.shows_help, game.panels.resumes_on_any_key) = (true, true);
    game.pause(true);
}

fn size(game: &Game) -> (i64, i64) {
    let running = game.frame.scene.size;
    (
        game.form.whole("world.width").unwrap_or(running.width.into()),
        game.form.whole("world.height").unwrap_or(running.height.into()),
    )
}

fn toggle_dots(game: &mut Game) {
    let (width, height) = size(game);
    game.view.sea.dots ^= true;
    resize(
        game,
        if game.view.sea.dots { (2 * width, 2 * height) } else { ((width + 1) / 2, (height + 1) / 2) },
    );
}

fn next_size(game: &mut Game) {
    let scale = if game.view.sea.dots { 2 } else { 1 };
    let (width, height) =
        SEA_SIZES.into_iter().find(|&(width, _)| scale * width > size(game).0).unwrap_or(SEA_SIZES[0]);
    resize(game, (scale * width, scale * height));
}

/// Restocks a sea of another size at the same density.
fn resize(game: &mut Game, (width, height): (i64, i64)) {
    let (old_width, old_height) = size(game);
    for key in ["species.fish.initial", "species.shark.initial"] {
        let scaled = game.form.whole(key).map(|count| count * width * height / (old_width * old_height));
        scaled.into_iter().for_each(|count| game.form.set(key, Some(count.into())));
    }
    game.form.set("world.width", Some(width.into()));
    game.form.set("world.height", Some(height.into()));
    game.start();
}

fn controls(ui: &mut Ui, game: &mut Game) {
    let parameters = [
        ("Fish breed time", FISH_BREED, "F1", "F5"),
        ("Shark breed time", SHARK_BREED, "F2", "F6"),
        ("Starve time", STARVE, "F3", "F7"),
        ("Smarts", SMARTS, "F4", "F8"),
    ];
    Grid::new("parameters").min_col_width(24.0).show(ui, |ui| {
        for (name, key, down, up) in parameters {
            ui.label(name).on_hover_text(game.form.setting(key).map_or("", |setting| setting.help));
            if ui.add(Button::new("−").shortcut_text(down)).clicked() {
                nudge(game, key, -1);
            }
            ui.label(game.form.whole(key).map_or("?".into(), |value| value.to_string()));
            if ui.add(Button::new("+").shortcut_text(up)).clicked() {
                nudge(game, key, 1);
            }
            ui.end_row();
        }
    });
    ui.horizontal_wrapped(|ui| {
        let states = [
            (Key::F, "Fast", game.frame.speed > Speed::NORMAL),
            (Key::P, "Graph", game.preferences.plots),
            (Key::R, "Random parameters", game.form.is_on("randomize")),
            (Key::D, "Dots", game.view.sea.dots),
            (Key::X, "Scatter", game.view.sea.scatter),
            (Key::S, "Sea size", false),
            (Key::C, "Restock now", false),
            (Key::H, "Help", false),
            (Key::Escape, "Quit", false),
        ];
        for (key, name, is_on) in states {
            let shortcut = KEYS.iter().find(|shortcut| shortcut.key == key).expect("it is in the table");
            let hint = format!("{} ({})", shortcut.help, key.name());
            if ui.add(Button::new(name).selected(is_on)).on_hover_text(hint).clicked() {
                (shortcut.action)(game);
            }
        }
    });
}

fn totals(ui: &mut Ui, game: &Game) {
    for (species, tally) in Species::zip(&game.frame.tallies) {
        ui.add_space(10.0);
        view::portrait(ui, &game.view.atlas, &game.costumes[species.index()], 48.0);
        ui.label(
            RichText::new(wording::count(tally.alive))
                .size(24.0)
                .color(game.costumes[species.index()].colour),
        );
        ui.label(theme::note(game.name_of(species)));
    }
    ui.add_space(14.0);
    ui.label(theme::note(format!("{} restocks", wording::count(game.frame.restocks.count))));
    if let Some(failure) =
        game.frame.failure.as_ref().or(game.frame.restocks.last.as_ref().map(|(_, failure)| failure))
    {
        ui.label(theme::note(format!("Last: {failure}")));
    }
}
