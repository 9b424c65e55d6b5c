//! What is kept from one visit to the next, other than the last world itself.

use std::collections::BTreeMap;
use std::io;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use ecosphere_base::files;
use ecosphere_search::lab::Tier;
use ecosphere_stream::settings::Settings;
use serde::{Deserialize, Serialize};

use super::home::Home;
use super::keys::{AddShortcut, Scope, command};
use super::layout::{Chrome, LayOut, Place, Root};
use super::notices::Notices;
use super::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .add_message::<ResizeWindow>()
        .add_systems(LayOut, keep_scale.in_set(Place::After))
        .add_shortcut(
            Scope::Everywhere,
            command(Key::Num0),
            "Reset the window size and UI scale",
            reset_layout,
        );
    // Now and not at startup, since the window opens at the remembered size.
    app.world_mut().run_system_cached(recall).expect("the game has its home and its notices");
}

/// The window is to take the size that the preferences, or the stream's settings, give it.
#[derive(Message)]
pub(crate) struct ResizeWindow;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// Logical pixels.
    pub window: [u32; 2],
    pub ui_scale: f32,
    /// Whether creatures are dots at every zoom.
    pub dots: bool,
    pub paths: bool,
    /// Whether the followed animal's searches show on the ground.
    pub searches: bool,
    pub plots: bool,
    pub reduces_motion: bool,
    /// From 0 to 1.
    pub volume: f32,
    pub is_muted: bool,
    pub hints_seen: u8,
    /// By the challenge's name.
    pub best_scores: BTreeMap<String, u64>,
    /// By the exercise's key.
    pub exercises: BTreeMap<String, Progress>,
    /// The built-in name or the path of the last scenario, and what the player had changed in it.
    pub scenario: Option<String>,
    pub changes: toml::Table,
    /// The name of a last world whose save is of format 1, which holds none.
    pub world: String,
    pub stream: Settings,
}

/// In one of the lab's exercises. The answers are as they would be handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub tier: Option<Tier>,
    pub best: String,
    pub latest: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            window: [1280, 720],
            ui_scale: 1.0,
            dots: false,
            paths: true,
            searches: true,
            plots: false,
            reduces_motion: false,
            volume: 0.7,
            is_muted: false,
            hints_seen: 0,
            best_scores: BTreeMap::new(),
            exercises: BTreeMap::new(),
            scenario: None,
            changes: toml::Table::new(),
            world: "last world".into(),
            stream: Settings::default(),
        }
    }
}

impl Preferences {
    pub const UI_SCALES: std::ops::RangeInclusive<f32> = 0.5..=3.0;
    /// Points that the controls need.
    const LEAST_ROOM: [f32; 2] = [320.0, 300.0];

    pub fn store(&self, home: &Home, notices: &mut Notices) {
        let path = home.preferences();
        let text = toml::to_string(self).map_err(io::Error::other);
        if let failure @ Err(_) = text.and_then(|text| files::write_atomically(&path, text.as_bytes())) {
            notices.report_saving(&path, &failure);
        }
    }

    fn reset_layout(&mut self) {
        let Self { window, ui_scale, plots, .. } = Self::default();
        (self.window, self.ui_scale, self.plots) = (window, ui_scale, plots);
    }

    fn hides_the_controls(&self) -> bool {
        let has_room = (0..2).all(|axis| self.window[axis] as f32 / self.ui_scale >= Self::LEAST_ROOM[axis]);
        !has_room || !Self::UI_SCALES.contains(&self.ui_scale) || self.window.iter().any(|&side| side > 8192)
    }
}

fn recall(home: Res<Home>, mut preferences: ResMut<Preferences>, mut notices: ResMut<Notices>) {
    let path = home.preferences();
    let parse = |text: String| toml::from_str(&text).map_err(|error| io::Error::other(error.message()));
    match files::read_text(&path).and_then(parse) {
        Ok(recalled) => *preferences = recalled,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => notices.set_aside(&path, "preferences", error),
    }
    if preferences.hides_the_controls() {
        preferences.reset_layout();
        notices.say("The remembered window size and UI scale would hide the controls, so they were reset.");
    }
}

fn reset_layout(
    mut preferences: ResMut<Preferences>,
    mut chrome: ResMut<Chrome>,
    mut resize: MessageWriter<ResizeWindow>,
) {
    preferences.reset_layout();
    (chrome.is_hidden, chrome.is_side_folded) = (false, false);
    resize.write(ResizeWindow);
}

/// Keeps egui's zoom and the preference in step, whichever of them changed. `applied` is the scale that
/// egui was last known to have.
fn keep_scale(
    root: Res<Root>,
    screen: Res<State<Screen>>,
    mut preferences: ResMut<Preferences>,
    mut applied: Local<Option<f32>>,
) {
    // A stream's view sets the zoom itself.
    if *screen == Screen::Stream {
        *applied = None;
        return;
    }
    let (context, wanted) = (root.ctx(), &mut preferences.ui_scale);
    if *applied == Some(*wanted) {
        *wanted = context.zoom_factor().clamp(*Preferences::UI_SCALES.start(), *Preferences::UI_SCALES.end());
    }
    if *wanted != context.zoom_factor() {
        context.set_zoom_factor(*wanted);
    } else {
        *applied = Some(*wanted);
    }
}
