//! The bar over the world: brushes on the left, the camera on the right.

use bevy_egui::egui::{Align, Button, Color32, Layout, Slider, Ui, vec2};

use crate::app::driver::Order;
use crate::app::game::{Game, Tracking};
use crate::app::theme;
use crate::app::view::{Sprite, Tool};
use crate::grid::Ground;
use crate::sim::Species;

const ICON: f32 = 22.0;

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    ui.spacing_mut().interact_size.y = 28.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            camera(ui, game);
            ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| brushes(ui, game));
        });
    });
}

fn camera(ui: &mut Ui, game: &mut Game) {
    if ui.button(" ? ").on_hover_text("Help and keys (H)").clicked() {
        game.panels.shows_help = true;
    }
    if ui
        .button("Whole world")
        .on_hover_text("Zoom out to see all of it (W). Scroll to zoom, and drag to pan.")
        .clicked()
    {
        game.see_whole_world();
    }
    if game.has_chases() {
        let is_waiting = matches!(game.focus.tracking, Tracking::Scouting(_));
        let button = theme::primary(if is_waiting { "Waiting for a chase…" } else { "Show me a chase" });
        if ui.add(button).on_hover_text("Jump to a chase that has just begun, and follow it (C)").clicked() {
            game.show_a_chase();
        }
    }
}

fn brushes(ui: &mut Ui, game: &mut Game) {
    let challenge = game.form.challenge();
    let (with_creatures, with_terrain) =
        (challenge.is_none(), challenge.is_none_or(|each| each.terrain_brushes));
    let with_terrain = with_terrain && game.frame.scene.terrain.is_some();
    tool(ui, game, Tool::Inspect, Button::new("Inspect"), "Click a creature to inspect it, and drag to pan");
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        let is_removing = matches!(game.view.tool, Tool::Remove(_));
        for (species, costume) in Species::zip(game.costumes.clone()).filter(|_| with_creatures) {
            let (brush, verb) = if is_removing {
                (Tool::Remove(Some(species)), "Remove")
            } else {
                (Tool::Add(species), "Add")
            };
            let (button, help) = (
                Button::new(game.view.atlas.image(costume.icon(), ICON)),
                format!("{verb} {}", game.name_of(species)),
            );
            tool(ui, game, brush, button, &help);
        }
        let grounds = [
            (Ground::Water, Sprite::DROP, Color32::from_rgb(0x5c, 0xb4, 0xdc), "Paint water"),
            (Ground::Rock, Sprite::rock(0), Color32::WHITE, "Paint rock"),
            (Ground::Open, Sprite::TILE, game.skin().ground[1], "Paint open ground"),
        ];
        for (ground, sprite, tint, help) in grounds.into_iter().filter(|_| with_terrain) {
            tool(
                ui,
                game,
                Tool::Paint(ground),
                Button::new(game.view.atlas.image((sprite, tint), ICON)),
                help,
            );
        }
    });
    if with_creatures {
        let is_removing = matches!(game.view.tool, Tool::Remove(_));
        let help = "Remove creatures. While this is on, pick a species to remove only that one.";
        if ui.add(Button::new("Remove").selected(is_removing)).on_hover_text(help).clicked() {
            game.view.tool = if is_removing { Tool::Inspect } else { Tool::Remove(None) };
        }
    }
    if game.view.tool != Tool::Inspect {
        ui.spacing_mut().slider_width = 64.0;
        ui.add(Slider::new(&mut game.view.brush_radius, 0..=12).show_value(false))
            .on_hover_text("Brush size. Drag with the right button to pan.");
    }
    if game.frame.can_undo && ui.button("Undo").on_hover_text("Take back the last stroke (Ctrl+Z)").clicked()
    {
        game.order(Order::Undo);
    }
    let can_reset = game.form.is_painted() || game.form.has_map() && with_terrain;
    if can_reset
        && ui
            .button("Reset terrain")
            .on_hover_text("Painted terrain survives Start. This starts again without it.")
            .clicked()
    {
        game.reset_terrain();
    }
}

fn tool(ui: &mut Ui, game: &mut Game, tool: Tool, button: Button, help: &str) {
    let response = ui.add(button.selected(game.view.tool == tool)).on_hover_text(help);
    if tool != Tool::Inspect {
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(help));
    }
    if response.clicked() {
        game.view.tool = tool;
    }
}
