//! The game in a window of its own: opening, size, frame rate and closing.

use std::io::Write;
use std::panic;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowLevel, WindowOccluded};
use bevy_egui::{EguiContext, EguiOutput, PrimaryEguiContext};
use ecosphere_base::files;
use ecosphere_stream::settings::Settings;

use super::application::{IS_OPEN, application};
use super::first_screen::FirstScreen;
use super::{desk, outline};
use crate::app::common::home::Home;
use crate::app::common::keys;
use crate::app::common::preferences::{Preferences, ResizeWindow};
use crate::app::common::screen::Streaming;
use crate::app::driver::SendOrders;
use crate::app::game::Opening;
use crate::app::keeping;
use crate::app::stream::switching::StreamSettings;

/// Frames a second. A covered window is not held back by the display, so it needs a cap of its own.
const FOCUSED_RATE: f64 = 144.0;
const UNFOCUSED_RATE: f64 = 60.0;

/// Some window managers drop a new size if the size is locked along with it.
const LOCK_DELAY: Duration = Duration::from_secs(1);

/// The error says that another program is streaming.
pub(crate) fn check_for_another_stream() -> Result<(), String> {
    Home::find().lock_stream().map(drop)
}

/// Opens the window and plays until it is closed or `must_stop`. The error says why it could not open or go on.
pub(crate) fn run(opening: Opening, screen: FirstScreen, must_stop: fn() -> bool) -> Result<(), String> {
    // Bevy panics when there is no display or GPU, which to a player is no crash.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| in_a_window(opening, screen, must_stop).run())) {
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
    const REMEDY: &str = match cfg!(target_os = "linux") {
        true => {
            "install a Vulkan driver, such as the package mesa-vulkan-drivers, which also works with no graphics card"
        }
        false => "update the graphics card's driver",
    };
    match panic_message {
        message if message.contains("event loop") => "there is no display".into(),
        message if message.contains("GPU") || message.contains("surface") => {
            format!("there is no usable GPU ({REMEDY})")
        }
        message => message.into(),
    }
}

fn in_a_window(opening: Opening, screen: FirstScreen, must_stop: fn() -> bool) -> App {
    let mut app = application(opening, Window::default());
    screen.open(app.world_mut());
    app.world_mut().run_system_cached(open_at_last_size).expect("there is a window");
    app.add_plugins((desk::plugin, super::reader::plugin))
        .add_systems(First, cap_frame_rate)
        .add_systems(Update, (keep_size, keys::quit.run_if(must_stop)))
        .add_systems(Update, keep_a_stream_uncovered.run_if(|| cfg!(target_os = "macos")))
        .add_systems(
            Last,
            keeping::close
                .pipe(print_failures)
                .run_if(on_message::<AppExit>)
                .after(bevy::window::ExitSystems)
                .after(SendOrders),
        );
    if let Some(path) = std::env::var_os("ECOSPHERE_OUTLINE").map(PathBuf::from) {
        keep_outline::<Without<PrimaryEguiContext>>(&mut app, path.with_added_extension("desk"));
        keep_outline::<With<PrimaryEguiContext>>(&mut app, path);
    }
    app
}

/// Of the window whose context passes `F`.
fn keep_outline<F: QueryFilter + 'static>(app: &mut App, path: PathBuf) {
    app.add_systems(Last, move |egui: Single<(&mut EguiContext, &EguiOutput), F>| -> Result {
        Ok(files::write_without_syncing(&path, |file| file.write_all(outline::of(egui).as_bytes()))?)
    });
}

fn open_at_last_size(mut window: Single<&mut Window, With<PrimaryWindow>>, preferences: Res<Preferences>) {
    window.resolution = preferences.window.into();
}

fn keep_size(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    streaming: Res<State<Streaming>>,
    stream: Res<StreamSettings>,
    mut preferences: ResMut<Preferences>,
    mut asked: MessageReader<ResizeWindow>,
    mut resized_at: Local<Option<Instant>>,
) {
    let resizes = asked.read().count() > 0;
    if *streaming == Streaming::On {
        // A stream's size is in true pixels, and is not the one to remember.
        let [width, height] =
            stream.size.map(|side| side.clamp(*Settings::SIDES.start(), *Settings::SIDES.end()));
        if resizes {
            window.resizable = true;
            *resized_at = Some(Instant::now());
        } else if let Some(since) = *resized_at {
            window.resolution.set_physical_resolution(width, height);
            window.resizable = resized_at.take_if(|_| since.elapsed() > LOCK_DELAY).is_none();
        }
    } else if resizes {
        let [width, height] = preferences.window;
        window.resizable = true;
        window.resolution.set(width as f32, height as f32);
    } else if window.width().min(window.height()) > 1.0 {
        // A minimised window has no size worth remembering.
        preferences.window = [window.width() as u32, window.height() as u32];
    }
}

/// On macOS a window that is wholly covered is given nothing to draw on, so its capture would freeze. Once that
/// has happened to a stream, its window stays above the others until the stream ends.
fn keep_a_stream_uncovered(
    window: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    streaming: Res<State<Streaming>>,
    mut changes: MessageReader<WindowOccluded>,
) {
    let (entity, mut window) = window.into_inner();
    let was_covered = changes.read().filter(|change| change.window == entity && change.occluded).count() > 0;
    let level = match **streaming {
        Streaming::Off => WindowLevel::Normal,
        Streaming::On if was_covered => WindowLevel::AlwaysOnTop,
        Streaming::On => window.window_level,
    };
    if window.window_level != level {
        window.window_level = level;
    }
}

fn print_failures(In(failures): In<Vec<String>>) {
    for failure in failures {
        writeln!(std::io::stderr(), "{failure}").ok();
    }
}

fn cap_frame_rate(
    window: Single<&Window, With<PrimaryWindow>>,
    streaming: Res<State<Streaming>>,
    stream: Res<StreamSettings>,
    mut last_frame: Local<Option<Instant>>,
) {
    let rate = match **streaming {
        Streaming::Off if window.focused => FOCUSED_RATE,
        Streaming::Off => UNFOCUSED_RATE,
        Streaming::On => stream.frame_rate.per_second(),
    };
    let now = Instant::now();
    let due = last_frame.map_or(now, |last| now.max(last + Duration::from_secs_f64(1.0 / rate)));
    *last_frame = Some(due);
    std::thread::sleep(due - now);
}
