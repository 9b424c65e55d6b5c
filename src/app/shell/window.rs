//! The window itself: its size, its frame rate, screenshots and quitting.

use std::time::{Duration, Instant};

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_egui::EguiInputSet;
use bevy_egui::input::ModifierKeysState;

use crate::app::game::{Game, Preferences};
use crate::app::studio::Mode;
use crate::stream::Settings;

/// Frames a second. A covered window is not held back by the display, so it needs a cap of its own.
const FOCUSED_RATE: f64 = 144.0;
const UNFOCUSED_RATE: f64 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_size, take_screenshot, quit_on_request)).add_systems(First, cap_frame_rate);
    let between =
        keep_tapped_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::ReadBevyMessages);
    app.add_systems(PreUpdate, between);
}

/// `bevy_egui` gives every key of a frame the modifiers that are held at its end, which would lose a
/// shortcut that is pressed and released within one slow frame.
fn keep_tapped_modifiers(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    [modifiers.ctrl, modifiers.win] =
        [Key::Control, Key::Super].map(|key| keys.pressed(key.clone()) || keys.just_released(key));
}

pub(super) fn describe(preferences: &Preferences) -> Window {
    let mut window = Window { title: "Ecosphere".into(), resolution: preferences.window.into(), ..default() };
    window.resize_constraints = WindowResizeConstraints { min_width: 1.0, min_height: 1.0, ..default() };
    window
}

fn keep_size(mut window: Single<&mut Window>, mut game: NonSendMut<Game>) {
    let ([width, height], resizes) = (game.preferences.window, std::mem::take(&mut game.requests.resize));
    if game.studio.mode != Mode::Off {
        // A stream's size is in true pixels, and is not the one to remember.
        let [width, height] = game
            .studio
            .settings
            .size
            .map(|side| side.clamp(*Settings::SIDES.start(), *Settings::SIDES.end()));
        if resizes {
            window.resolution.set_physical_resolution(width, height);
            window.resizable = false;
        }
    } else if resizes {
        window.resizable = true;
        window.resolution.set(width as f32, height as f32);
    } else if window.width().min(window.height()) > 1.0 {
        // A minimised window has no size worth remembering.
        game.preferences.window = [window.width() as u32, window.height() as u32];
    }
}

fn take_screenshot(mut commands: Commands, mut game: NonSendMut<Game>) {
    let Some(path) = game.requests.screenshot.take() else { return };
    commands.spawn(Screenshot::primary_window()).observe(
        move |shot: On<ScreenshotCaptured>, mut game: NonSendMut<Game>| {
            let picture = shot.image.clone().try_into_dynamic().map_err(std::io::Error::other);
            game.report_saving(
                &path,
                picture.and_then(|picture| picture.to_rgb8().save(&path).map_err(std::io::Error::other)),
            );
        },
    );
}

fn quit_on_request(game: NonSend<Game>, mut exit: MessageWriter<AppExit>) {
    if game.requests.quit {
        exit.write(AppExit::Success);
    }
}

/// When the last frame began, and the frames counted since the rate was last worked out.
struct Metronome {
    last: Instant,
    counting_since: Instant,
    frames: u32,
}

impl Default for Metronome {
    fn default() -> Self {
        Self { last: Instant::now(), counting_since: Instant::now(), frames: 0 }
    }
}

fn cap_frame_rate(window: Single<&Window>, mut game: NonSendMut<Game>, mut metronome: Local<Metronome>) {
    let rate = match game.studio.mode {
        Mode::Off if window.focused => FOCUSED_RATE,
        Mode::Off => UNFOCUSED_RATE,
        _ => game.studio.settings.frame_rate.per_second(),
    };
    let due = metronome.last + Duration::from_secs_f64(1.0 / rate);
    metronome.last = due.max(Instant::now());
    std::thread::sleep(due.saturating_duration_since(Instant::now()));
    metronome.frames += 1;
    let counted = metronome.counting_since.elapsed().as_secs_f32();
    if counted >= 1.0 {
        game.frame_rate = metronome.frames as f32 / counted;
        (metronome.counting_since, metronome.frames) = (Instant::now(), 0);
    }
}
