//! The game in a window of its own: opening, size, frame rate and closing.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};

use super::{ANY_SIZE, IS_OPEN, application, outline};
use crate::app::game::{Game, Home, Opening};
use crate::app::studio::Mode;
use crate::files;
use crate::stream::Settings;

/// Frames a second. A covered window is not held back by the display, so it needs a cap of its own.
const FOCUSED_RATE: f64 = 144.0;
const UNFOCUSED_RATE: f64 = 60.0;

/// Opens the window and plays until it is closed. The error says why it could not open or go on.
pub(crate) fn run(opening: Opening) -> Result<(), String> {
    // Bevy panics when there is no display or GPU, which to a player is no crash.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| in_a_window(Game::new(opening, Home::find())).run())) {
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

fn in_a_window(game: Game) -> App {
    let resolution = game.preferences.window.into();
    let window = Window { title: "Ecosphere".into(), resolution, resize_constraints: ANY_SIZE, ..default() };
    let mut app = application(game, window);
    app.add_systems(First, cap_frame_rate)
        .add_systems(Update, (keep_size, quit_on_request))
        .add_systems(Last, close_game.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
    if let Some(path) = std::env::var_os("ECOSPHERE_OUTLINE").map(PathBuf::from) {
        app.add_systems(Last, move |egui: Single<(&mut EguiContext, &EguiOutput)>| -> Result {
            Ok(files::write_in_haste(&path, |file| file.write_all(outline::of(egui).as_bytes()))?)
        });
    }
    app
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

fn quit_on_request(game: NonSend<Game>, mut exit: MessageWriter<AppExit>) {
    if game.requests.quit {
        exit.write(AppExit::Success);
    }
}

fn close_game(mut game: NonSendMut<Game>) {
    for failure in game.close() {
        writeln!(std::io::stderr(), "{failure}").ok();
    }
}

fn cap_frame_rate(window: Single<&Window>, game: NonSend<Game>, mut last_frame: Local<Option<Instant>>) {
    let rate = match game.studio.mode {
        Mode::Off if window.focused => FOCUSED_RATE,
        Mode::Off => UNFOCUSED_RATE,
        _ => game.studio.settings.frame_rate.per_second(),
    };
    let now = Instant::now();
    let due = last_frame.map_or(now, |last| now.max(last + Duration::from_secs_f64(1.0 / rate)));
    *last_frame = Some(due);
    std::thread::sleep(due - now);
}
