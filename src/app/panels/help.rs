//! The help card: the mouse, the marks and the keys.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Event, Grid, Key, Modal, RichText, ScrollArea, Ui, vec2};

use crate::app::art::atlas::{Badge, Sprite};
use crate::app::art::looks::Shown;
use crate::app::common::keys::{AddShortcut, Keyboard, Scope, obey_keys, plain};
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Order, Orders};

/// Points. Room for two columns of keys.
const WIDTH: f32 = 640.0;

pub(super) fn plugin(app: &mut App) {
    let is_open = || not(resource_equals(Help::Closed));
    app.init_resource::<Help>()
        .add_systems(LayOut, close_on_a_key.in_set(Place::Keys).before(obey_keys).run_if(is_open()))
        .add_systems(LayOut, show.in_set(Place::Dialogs).run_if(is_open()))
        .add_shortcut(Scope::Everywhere, plain(Key::H), "This help", open);
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Help {
    #[default]
    Closed,
    Open,
    /// It has paused the world, and any key sets it going again.
    Pausing,
}

impl Help {
    fn close(&mut self, orders: &mut Orders) {
        if std::mem::take(self) == Self::Pausing {
            orders.write(Order::Pause(false));
        }
    }
}

fn open(mut help: ResMut<Help>) {
    *help = Help::Open;
}

/// H closes the card, and so does any key if it has paused the world. The key does nothing else.
fn close_on_a_key(root: Res<Root>, mut help: ResMut<Help>, mut orders: Orders) {
    let state = *help;
    let is_for_the_card = |event: &mut Event| {
        matches!(
            (state, event),
            (Help::Pausing, Event::Key { .. }) | (Help::Open, Event::Key { key: Key::H, .. })
        )
    };
    let keys: Vec<_> = root.input_mut(|input| input.events.extract_if(.., is_for_the_card).collect());
    if keys.iter().any(|key| matches!(key, Event::Key { pressed: true, repeat: false, .. })) {
        help.close(&mut orders);
    }
}

fn show(
    root: Res<Root>,
    screen: Res<State<Screen>>,
    shown: Shown,
    keyboard: Keyboard,
    mut help: ResMut<Help>,
    mut orders: Orders,
) {
    let context = root.ctx();
    let modal = Modal::new("help".into()).frame(theme::card().inner_margin(16)).show(context, |ui| {
        ui.heading(RichText::new("How to play").color(theme::GOLD));
        let room = (context.content_rect().size() - vec2(60.0, 130.0)).max(vec2(40.0, 40.0));
        let columns = if room.x < WIDTH { 1 } else { 2 };
        ScrollArea::both()
            .max_height(room.y)
            .max_width(room.x)
            .min_scrolled_width(room.x.min(WIDTH))
            .min_scrolled_height(room.y)
            .show(ui, |ui| {
                if *screen != Screen::Lab {
                    ui.label(
                        "Change the counts, and Start begins a new run. Scroll to zoom, and drag or use the arrows to pan.",
                    );
                    ui.label("Click a creature to inspect it, name it or take it over.");
                    if shown.looks.skin.has_chases {
                        marks(ui, &shown, 2 * columns);
                    }
                    ui.separator();
                }
                keys(ui, &keyboard, columns);
            });
        ui.button(if *help == Help::Pausing { "Press any key to resume" } else { "Close" }).clicked()
    });
    if modal.inner || modal.should_close() {
        help.close(&mut orders);
    }
}

fn marks(ui: &mut Ui, shown: &Shown, in_a_row: usize) {
    let marks = [
        (Badge::Stalking, "stalking"),
        (Badge::Hunting, "chasing"),
        (Badge::Fleeing, "fleeing"),
        (Badge::Thinking, "working out a path"),
        (Badge::Tired, "tired"),
        (Badge::Birth, "born"),
        (Badge::Starved, "starved"),
        (Badge::Remains, "remains"),
    ];
    Grid::new("marks").min_col_width(22.0).show(ui, |ui| {
        for row in marks.chunks(in_a_row) {
            for &(badge, meaning) in row {
                ui.add(shown.atlas.image((Sprite::badge(badge), Color32::WHITE), 22.0));
                ui.label(meaning);
            }
            ui.end_row();
        }
    });
}

fn keys(ui: &mut Ui, keyboard: &Keyboard, columns: usize) {
    let all: Vec<_> = keyboard.shortcuts().collect();
    ui.spacing_mut().interact_size.y = 17.0;
    ui.horizontal_top(|ui| {
        for (index, column) in all.chunks(all.len().div_ceil(columns)).enumerate() {
            Grid::new(("keys", index)).spacing(vec2(14.0, 3.0)).show(ui, |ui| {
                for shortcut in column {
                    let name = ui.ctx().format_shortcut(&shortcut.keys);
                    ui.label(RichText::new(name).color(theme::GOLD));
                    ui.label(shortcut.help);
                    ui.end_row();
                }
            });
        }
    });
}
