//! A life of the player's, set beside those of the animals that A* steered.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Grid, Label, RichText, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_sim::game::{Doings, Life, Line};

use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders};

/// Points.
const WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, between_lives.in_set(Place::Cards).run_if(in_state(Screen::World)));
}

/// Such as `Life 2  ·  6:20  ·  3 young alive`.
pub(super) fn standing(frame: &Frame, line: &Line) -> String {
    let heirs = match line.heirs.len() {
        0 => "no young to go on as".into(),
        heirs => format!("{heirs} young alive"),
    };
    format!("Life {}  ·  {}  ·  {heirs}", line.lives.len(), frame.clock(line.ticks()))
}

/// The world waits until the player goes on.
fn between_lives(root: Res<Root>, frame: Res<Frame>, mut orders: Orders) {
    let Some(line) = frame.challenge.line.as_ref().filter(|_| frame.is_paused) else { return };
    let [.., ended, heir] = &line.lives[..] else { return };
    if heir.began != frame.tick {
        return;
    }
    root.float("life", Align2::CENTER_TOP, |ui| {
        ui.set_width(WIDTH.min(root.card_room().x));
        tell_of_a_death(ui, &frame, line, ended);
        summary(ui, &frame, line, std::slice::from_ref(ended));
        let name = frame.given_name(heir.id, line.species).unwrap_or_default();
        if ui.add(theme::primary(&format!("Go on as {name}"))).clicked() {
            orders.write(Order::Pause(false));
        }
    });
}

pub(super) fn tell_of_a_death(ui: &mut Ui, frame: &Frame, line: &Line, life: &Life) {
    let name = frame.given_name(life.id, line.species).unwrap_or_default();
    let fate = life.death.map_or("lives on", |cause| cause.fate());
    let words = format!("{name} {fate}, after {} in your hands.", frame.clock(life.own.ticks));
    ui.add(Label::new(RichText::new(words).size(17.0)).wrap());
}

/// Of these lives together.
pub(super) fn summary(ui: &mut Ui, frame: &Frame, line: &Line, lives: &[Life]) {
    let both: [Doings; 2] =
        [lives.iter().map(|life| life.own).sum(), lives.iter().map(|life| life.others).sum()];
    let minutes = |doings: &Doings| doings.ticks.max(1) as f64 / frame.ticks_per_second() / 60.0;
    let caught = |doings: Doings| match doings.chases {
        0 => "none yet".into(),
        chases => format!("{}%", 100 * doings.catches / chases),
    };
    let mut rows = vec![
        ("Meals a minute", both.map(|doings| format!("{:.1}", doings.meals as f64 / minutes(&doings)))),
        (
            "Young in ten minutes",
            both.map(|doings| format!("{:.1}", 10.0 * doings.young as f64 / minutes(&doings))),
        ),
    ];
    if both.iter().any(|doings| doings.chases > 0) {
        rows.push(("Chases won", both.map(caught)));
    }
    Grid::new("lives").spacing(vec2(18.0, 3.0)).show(ui, |ui| {
        let others = format!("The A* {}", wording::several(&frame.name_of(line.species)));
        for heading in ["", "You", &others] {
            ui.label(theme::note(heading));
        }
        ui.end_row();
        for (name, [own, others]) in rows {
            ui.label(name);
            ui.label(RichText::new(own).color(theme::GOLD));
            ui.label(others);
            ui.end_row();
        }
    });
}
