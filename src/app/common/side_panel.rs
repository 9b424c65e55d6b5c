//! The panel on the left: the tabs, and under them a schedule of sections.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::egui::{Button, Margin, Panel, ScrollArea, Ui, UiBuilder, vec2};
use ecosphere_base::IN_BROWSER;

use super::layout::{LayOut, Place, Root};
use super::screen::Screen;
use super::theme;

pub(super) fn plugin(app: &mut App) {
    use Part::*;
    app.add_message::<CopyLink>()
        .add_systems(LayOut, show.in_set(Place::Left).run_if(not(in_state(Screen::Stream))))
        .edit_schedule(SidePanel, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
            let parts =
                (OnAir, Scenario, Start, Minds, Forecast, WorldControls, Settings, Files, Display, OffAir);
            schedule.configure_sets(parts.chain().run_if(in_state(Screen::World)));
        });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SidePanel;

/// The world's side panel, from top to bottom.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    OnAir,
    Scenario,
    Start,
    Minds,
    Forecast,
    WorldControls,
    Settings,
    Files,
    Display,
    OffAir,
}

/// The room under the tabs. It exists only during [`SidePanel`].
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Side(Ui);

#[derive(Message)]
pub(crate) struct CopyLink;

fn show(world: &mut World) {
    let screen = **world.resource::<State<Screen>>();
    let frame = theme::bar().inner_margin(Margin { left: 14, right: 4, top: 8, bottom: 6 });
    world.resource_scope(|world, mut root: Mut<Root>| {
        Panel::left("side").resizable(false).exact_size(304.0).frame(frame).show(&mut root, |ui| {
            ui.horizontal(|ui| tabs(ui, world, screen));
            ScrollArea::vertical().id_salt(screen).auto_shrink(false).show(ui, |ui| {
                // Leaves the scroll bar a lane of its own.
                ui.set_width((ui.available_width() - 10.0).max(0.0));
                world.insert_resource(Side(ui.new_child(UiBuilder::new())));
                world.run_schedule(SidePanel);
                let filled = world.remove_resource::<Side>().expect("it was just inserted").min_rect();
                ui.advance_cursor_after_rect(filled);
            });
        });
    });
}

fn tabs(ui: &mut Ui, world: &mut World, screen: Screen) {
    let width = if IN_BROWSER { 90.0 } else { 135.0 };
    let mut tab = |name, its| ui.add(Button::new(name).selected(screen == its).min_size(vec2(width, 24.0)));
    let mut next = world.resource_mut::<NextState<Screen>>();
    if tab("World", Screen::World).clicked() {
        NextState::set_if_neq(&mut next, Screen::World);
    }
    if tab("A* lab", Screen::Lab).on_hover_text("Watch a search step by step").clicked() {
        NextState::set_if_neq(&mut next, Screen::Lab);
    }
    let help = "Copy a link that opens the game on these very settings";
    if IN_BROWSER && ui.button("Copy link").on_hover_text(help).clicked() {
        world.write_message(CopyLink);
    }
}
