//! The help card: the mouse, the marks and the keys.

use bevy_egui::egui::{self, Color32, Grid, KeyboardShortcut, Modal, RichText, ScrollArea, Ui, vec2};

use crate::app::game::Game;
use crate::app::theme;
use crate::app::view::{Badge, Sprite};

pub(super) fn show(context: &egui::Context, game: &mut Game) {
    if !game.panels.shows_help {
        return;
    }
    let modal = Modal::new("help".into()).frame(theme::card().inner_margin(16)).show(context, |ui| {
        ui.heading(RichText::new("How to play").color(theme::GOLD));
        let room = (context.content_rect().size() - vec2(60.0, 130.0)).max(vec2(40.0, 40.0));
        ScrollArea::both().max_height(room.y).max_width(room.x).min_scrolled_height(room.y).show(ui, |ui| {
            if !game.lab.is_open {
                ui.label(
                    "Set the counts and press Start. Scroll to zoom, and drag or use the arrows to pan.",
                );
                ui.label("Click a creature to inspect it.");
                marks(ui, game);
                ui.separator();
            }
            keys(ui, game);
        });
        ui.button(if game.panels.resumes_on_any_key { "Press any key to resume" } else { "Close" }).clicked()
    });
    if modal.inner || modal.should_close() {
        game.close_help();
    }
}

fn marks(ui: &mut Ui, game: &Game) {
    let marks = [
        (Badge::Stalking, "stalking"),
        (Badge::Hunting, "chasing"),
        (Badge::Fleeing, "fleeing"),
        (Badge::Tired, "tired"),
        (Badge::Birth, "born"),
        (Badge::Starved, "starved"),
    ];
    ui.horizontal(|ui| {
        for (badge, meaning) in marks.into_iter().filter(|_| game.has_chases()) {
            ui.add(game.view.atlas.image((Sprite::badge(badge), Color32::WHITE), 22.0));
            ui.label(meaning);
            ui.add_space(8.0);
        }
    });
}

fn keys(ui: &mut Ui, game: &Game) {
    let all: Vec<_> = game.shortcuts().collect();
    ui.spacing_mut().interact_size.y = 17.0;
    ui.horizontal_top(|ui| {
        for (index, column) in all.chunks(all.len().div_ceil(2)).enumerate() {
            Grid::new(("keys", index)).spacing(vec2(14.0, 3.0)).show(ui, |ui| {
                for shortcut in column {
                    let name =
                        ui.ctx().format_shortcut(&KeyboardShortcut::new(shortcut.modifiers, shortcut.key));
                    ui.label(RichText::new(name).color(theme::GOLD));
                    ui.label(shortcut.help);
                    ui.end_row();
                }
            });
        }
    });
}
