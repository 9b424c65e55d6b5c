//! The Bevy application around the game: the window, the GPU and the frame loop.

mod ground;
mod outline;
mod sprites;
mod window;

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::winit::WinitSettings;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::game::{Game, Home, Opening};
use super::{panels, theme};

/// Set once the first frame has been laid out.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Opens the window and plays until it is closed. The error says why it could not open or go on.
pub(crate) fn run(opening: Opening) -> Result<(), String> {
    // Bevy panics when there is no display or GPU, which to a player is no crash.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| application(Game::new(opening, Home::find())).run())) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err("the GPU failed".into()),
        Err(payload) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(payload) => {
            let message =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            Err(plain_cause(message.unwrap_or_default()))
        }
    }
}

fn plain_cause(panic_message: &str) -> String {
    match panic_message {
        message if message.contains("event loop") => "there is no display".into(),
        message if message.contains("GPU") || message.contains("surface") => "there is no usable GPU".into(),
        message => message.into(),
    }
}

fn application(game: Game) -> App {
    let mut app = App::new();
    let windows = WindowPlugin { primary_window: Some(window::describe(&game.preferences)), ..default() };
    app.add_plugins(DefaultPlugins.set(windows).set(LogPlugin { level: Level::ERROR, ..default() }))
        .add_plugins((
            EguiPlugin::default(),
            ground::plugin,
            sprites::plugin,
            window::plugin,
            outline::plugin,
        ))
        // `window::plugin` caps the frame rate, focused or not.
        .insert_resource(WinitSettings::continuous())
        .insert_non_send(game)
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, show_game)
        .add_systems(Last, close_game.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
    app
}

fn spawn_camera(mut commands: Commands) {
    // The ground's shader and egui both smooth their own edges.
    commands.spawn((Camera2d, Msaa::Off));
}

fn show_game(mut contexts: EguiContexts, mut game: NonSendMut<Game>) -> Result {
    let context = contexts.ctx_mut()?;
    if !IS_OPEN.swap(true, Ordering::Relaxed) {
        theme::install(context);
        game.raise_curtain();
    }
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    panels::show(&mut egui::Ui::new(context.clone(), "window".into(), whole), &mut game);
    Ok(())
}

fn close_game(mut game: NonSendMut<Game>) {
    for failure in game.close() {
        writeln!(std::io::stderr(), "{failure}").ok();
    }
}
