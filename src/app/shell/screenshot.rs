//! Saves the window as a PNG picture, when the game asks.

use std::io::{self, Cursor};

use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use crate::app::game::Game;
use crate::files;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_screenshot);
}

fn take_screenshot(mut commands: Commands, mut game: NonSendMut<Game>) {
    let Some(path) = game.requests.screenshot.take() else { return };
    commands.spawn(Screenshot::primary_window()).observe(
        move |shot: On<ScreenshotCaptured>, mut game: NonSendMut<Game>| {
            let written = to_png(shot.image.clone()).and_then(|png| files::write_atomically(&path, &png));
            game.report_saving(&path, written);
        },
    );
}

fn to_png(image: Image) -> io::Result<Vec<u8>> {
    let (mut png, format) = (Cursor::new(Vec::new()), ImageFormat::Png.as_image_crate_format());
    let picture = image.try_into_dynamic().map_err(io::Error::other)?.to_rgb8();
    picture.write_to(&mut png, format.expect("the `png` feature is on")).map_err(io::Error::other)?;
    Ok(png.into_inner())
}
