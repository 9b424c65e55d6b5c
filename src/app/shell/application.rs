//! The app that both a window and a web page run.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::camera::CameraPlugin;
use bevy::diagnostic::DiagnosticsPlugin;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::window::ExitCondition;
use bevy::winit::WinitSettings;
use bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui};

use super::{atlas, fingers, ground, ground_maps, keyboard, pictures, screenshot, speaker};
use crate::app::common::home::Home;
use crate::app::common::{layout, theme};
use crate::app::game;
use crate::app::game::Opening;

/// Set once the first frame has been laid out.
pub(super) static IS_OPEN: AtomicBool = AtomicBool::new(false);

const ANY_SIZE: WindowResizeConstraints = WindowResizeConstraints {
    min_width: 1.0,
    min_height: 1.0,
    max_width: f32::INFINITY,
    max_height: f32::INFINITY,
};

pub(super) fn application(opening: Opening, window: Window) -> App {
    let window = Window { title: "Ecosphere".into(), resize_constraints: ANY_SIZE, ..window };
    let mut app = App::new();
    let windows = WindowPlugin {
        primary_window: Some(window),
        exit_condition: ExitCondition::OnPrimaryClosed,
        ..default()
    };
    let plugins = DefaultPlugins.set(windows).set(LogPlugin { level: Level::ERROR, ..default() });
    // The camera never moves, and nothing that Bevy draws has to be found in its view.
    let plugins = plugins.disable::<TransformPlugin>().disable::<CameraPlugin>();
    let plugins = plugins.disable::<DiagnosticsPlugin>();
    // It would take Ctrl-C for a failure.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    app.init_resource::<ClearColor>()
        .add_plugins(plugins)
        .add_plugins((
            EguiPlugin::default(),
            atlas::plugin,
            fingers::plugin,
            ground_maps::plugin,
            ground::plugin,
            keyboard::plugin,
            pictures::plugin,
            screenshot::plugin,
            speaker::plugin,
        ))
        // The desktop caps the frame rate itself, focused or not, and so does a browser.
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, lay_out);
    game::add_to(&mut app, opening, Home::find());
    run_systems_in_turn(app.world_mut());
    run_systems_in_turn(app.sub_app_mut(RenderApp).world_mut());
    app
}

/// Nearly every system of a frame takes less time than handing it to another thread would.
fn run_systems_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
        // Its commands must wait until the window's own world is free, which the new executor does not know.
        if schedule.label() == ExtractSchedule.intern() {
            schedule.set_apply_final_deferred(false);
        }
    }
}

fn spawn_camera(mut commands: Commands) {
    // Our shaders and egui all smooth their own edges.
    commands.spawn((Camera2d, Msaa::Off));
}

fn lay_out(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) -> Result {
    let context = contexts.single_mut(world)?.get_mut().clone();
    IS_OPEN.store(true, Ordering::Relaxed);
    layout::lay_out(world, whole_window(context, "window"));
    Ok(())
}

/// In the game's theme.
pub(super) fn whole_window(context: egui::Context, name: &str) -> egui::Ui {
    if context.cumulative_pass_nr() == 0 {
        theme::install(&context);
        context.set_fonts(ecosphere_stream::fonts::for_names());
    }
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    egui::Ui::new(context, egui::Id::new(name), whole)
}
