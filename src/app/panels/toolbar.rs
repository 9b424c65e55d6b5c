//! The bar over the world: brushes on the left, the camera on the right.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Color32, Layout, Panel, Slider, Ui, vec2};
use ecosphere_search::grid::Ground;
use ecosphere_sim::model::Species;

use super::help::Help;
use crate::app::art::atlas::Sprite;
use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::{Order, Orders};
use crate::app::play::focus::{Focus, Tracking};
use crate::app::play::form::Form;
use crate::app::view::brush::{Brush, Tool};
use crate::app::view::camera::Camera;
use crate::app::view::steering::see_whole_world;

const ICON: f32 = 22.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Top).run_if(in_state(Screen::World)));
}

/// What the buttons on the right change.
#[derive(SystemParam)]
struct Viewing<'w> {
    help: ResMut<'w, Help>,
    focus: ResMut<'w, Focus>,
    camera: ResMut<'w, Camera>,
}

fn show(
    mut root: ResMut<Root>,
    shown: Shown,
    mut viewing: Viewing,
    mut brush: ResMut<Brush>,
    mut form: ResMut<Form>,
    mut orders: Orders,
) {
    Panel::top("tools").resizable(false).frame(theme::bar()).show(&mut root, |ui| {
        ui.spacing_mut().interact_size.y = 28.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                views(ui, &shown, &mut viewing, &mut orders);
                ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                    brushes(ui, &shown, &mut brush, &mut form, &mut orders)
                });
            });
        });
    });
}

fn views(ui: &mut Ui, shown: &Shown, Viewing { help, focus, camera }: &mut Viewing, orders: &mut Orders) {
    if ui.button(" ? ").on_hover_text("Help and keys (H)").clicked() {
        **help = Help::Open;
    }
    if ui
        .button("Whole world")
        .on_hover_text("Zoom out to see all of it (W). Scroll to zoom, and drag to pan.")
        .clicked()
    {
        see_whole_world(&shown.frame, focus, camera);
    }
    if shown.looks.skin.has_chases {
        let is_waiting = matches!(focus.tracking, Tracking::Scouting(_));
        let button = theme::primary(if is_waiting { "Waiting for a chase…" } else { "Show me a chase" });
        if ui.add(button).on_hover_text("Jump to a chase that has just begun, and follow it (C)").clicked() {
            focus.look_for_a_chase(shown, orders);
        }
    }
}

fn brushes(ui: &mut Ui, shown: &Shown, brush: &mut Brush, form: &mut Form, orders: &mut Orders) {
    let challenge = form.challenge();
    let (with_creatures, with_terrain) =
        (challenge.is_none(), challenge.is_none_or(|each| each.terrain_brushes));
    let with_terrain = with_terrain && shown.frame.scene.terrain.is_some();
    tool(ui, brush, Tool::Inspect, Button::new("Inspect"), "Click a creature to inspect it, and drag to pan");
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        let is_removing = matches!(brush.tool, Tool::Remove(_));
        for (species, look) in Species::zip(shown.looks.iter()).filter(|_| with_creatures) {
            let (its, verb) = if is_removing {
                (Tool::Remove(Some(species)), "Remove")
            } else {
                (Tool::Add(species), "Add")
            };
            let (button, help) = (
                Button::new(shown.atlas.image(look.icon(), ICON)),
                format!("{verb} {}", shown.frame.name_of(species)),
            );
            tool(ui, brush, its, button, &help);
        }
        let grounds = [
            (Ground::Water, Sprite::DROP, Color32::from_rgb(0x5c, 0xb4, 0xdc), "Paint water"),
            (Ground::Rock, Sprite::rock(0), Color32::WHITE, "Paint rock"),
            (Ground::Marsh, Sprite::reeds(2), Color32::WHITE, "Paint marsh"),
            (Ground::Thicket, Sprite::bush(0), Color32::WHITE, "Paint thicket"),
            (Ground::Open, Sprite::TILE, shown.looks.skin.ground[1], "Paint open ground"),
        ];
        for (ground, sprite, tint, help) in grounds.into_iter().filter(|_| with_terrain) {
            tool(ui, brush, Tool::Paint(ground), Button::new(shown.atlas.image((sprite, tint), ICON)), help);
        }
    });
    if with_creatures {
        let is_removing = matches!(brush.tool, Tool::Remove(_));
        let help = "Remove creatures. While this is on, pick a species to remove only that one.";
        if ui.add(Button::new("Remove").selected(is_removing)).on_hover_text(help).clicked() {
            brush.tool = if is_removing { Tool::Inspect } else { Tool::Remove(None) };
        }
    }
    if brush.tool != Tool::Inspect {
        ui.spacing_mut().slider_width = 64.0;
        ui.add(Slider::new(&mut brush.radius, 0..=12).show_value(false))
            .on_hover_text("Brush size. Drag with the right button to pan.");
    }
    let can_reset = form.is_painted() || form.has_map() && with_terrain;
    // They come and go together, so that neither slides under a pointer that was on the other.
    if brush.tool != Tool::Inspect || shown.frame.can_undo || can_reset {
        let undo = ui.add_enabled(shown.frame.can_undo, Button::new("Undo"));
        if undo.on_hover_text("Take back the last stroke (Ctrl+Z)").clicked() {
            orders.write(Order::Undo);
        }
        let help = "Painted terrain survives Start. This starts again without it.";
        if with_terrain
            && ui.add_enabled(can_reset, Button::new("Reset terrain")).on_hover_text(help).clicked()
        {
            form.reset_terrain();
            form.start(orders);
        }
    }
}

fn tool(ui: &mut Ui, brush: &mut Brush, tool: Tool, button: Button, help: &str) {
    let response = ui.add(button.selected(brush.tool == tool)).on_hover_text(help);
    if tool != Tool::Inspect {
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(help));
    }
    if response.clicked() {
        brush.tool = tool;
    }
}
