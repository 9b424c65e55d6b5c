//! The Bevy application around the game: the GPU and the frame loop, in a window or a web page.

#[cfg(target_family = "wasm")]
pub(crate) mod browser;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
mod ground;
mod outline;
mod screenshot;
mod sprites;

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::input::keyboard::Key;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::winit::WinitSettings;
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiContexts, EguiInputSet, EguiPlugin, EguiPrimaryContextPass, egui};

use super::game::Game;
use super::{panels, theme};

/// Set once the first frame has been laid out.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

const ANY_SIZE: WindowResizeConstraints = WindowResizeConstraints {
    min_width: 1.0,
    min_height: 1.0,
    max_width: f32::INFINITY,
    max_height: f32::INFINITY,
};

fn application(game: Game, window: Window) -> App {
    let mut app = App::new();
    let windows = WindowPlugin { primary_window: Some(window), ..default() };
    app.add_plugins(DefaultPlugins.set(windows).set(LogPlugin { level: Level::ERROR, ..default() }))
        .add_plugins((EguiPlugin::default(), ground::plugin, sprites::plugin, screenshot::plugin))
        // The desktop caps the frame rate itself, focused or not, and so does a browser.
        .insert_resource(WinitSettings::continuous())
        .insert_non_send(game)
        .add_systems(Startup, spawn_camera)
        .add_systems(First, count_frames)
        .add_systems(
            PreUpdate,
            keep_tapped_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::ReadBevyMessages),
        )
        .add_systems(EguiPrimaryContextPass, show_game);
    app
}

fn spawn_camera(mut commands: Commands) {
    // The ground's shader and egui both smooth their own edges.
    commands.spawn((Camera2d, Msaa::Off));
}

/// `counted` is the frames and the seconds since the rate was last worked out.
fn count_frames(time: Res<Time<Real>>, mut game: NonSendMut<Game>, mut counted: Local<(f32, f32)>) {
    let (frames, seconds) = (counted.0 + 1.0, counted.1 + time.delta_secs());
    *counted = (frames, seconds);
    if seconds >= 1.0 {
        (game.frame_rate, *counted) = (frames / seconds, (0.0, 0.0));
    }
}

/// `bevy_egui` gives every key of a frame the modifiers that are held at its end, which would lose a
/// shortcut that is pressed and released within one slow frame.
fn keep_tapped_modifiers(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    [modifiers.ctrl, modifiers.win] =
        [Key::Control, Key::Super].map(|key| keys.pressed(key.clone()) || keys.just_released(key));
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
