//! What is kept from one visit to the next, other than the last world itself.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use ecosphere_base::files;
use ecosphere_search::lab::Tier;
use ecosphere_sim::game::Score;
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
    /// Whether the seed, the caps, the ticks and the other settings are unfolded.
    pub options: bool,
    pub reduces_motion: bool,
    /// From 0 to 1.
    pub volume: f32,
    pub is_muted: bool,
    pub hints_seen: u8,
    /// By the challenge's name.
    pub best_scores: BTreeMap<String, u64>,
    /// The challenges whose score is a time, so that the lower of two is the better.
    pub timed_challenges: BTreeSet<String>,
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
    /// How good the best answer is within its tier. Higher is better.
    pub merit: Option<f64>,
    pub best: String,
    pub latest: String,
}

impl Progress {
    /// Keeps the answer if it is better than the best so far.
    pub fn note_best(&mut self, tier: Option<Tier>, merit: Option<f64>, answer: &str) {
        if tier.is_some() && (tier, merit) > (self.tier, self.merit) {
            self.tier = tier;
            self.merit = merit;
            self.best = answer.into();
        }
    }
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
            options: false,
            reduces_motion: false,
            volume: 0.7,
            is_muted: false,
            hints_seen: 0,
            best_scores: BTreeMap::new(),
            timed_challenges: BTreeSet::new(),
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

    pub fn read(home: &Home) -> io::Result<Self> {
        let text = files::read_text(&home.preferences())?;
        toml::from_str(&text).map_err(|error| io::Error::other(error.message()))
    }

    pub fn write(&self, home: &Home) -> io::Result<()> {
        let text = toml::to_string(self).map_err(io::Error::other)?;
        files::write_atomically(&home.preferences(), text.as_bytes())
    }

    /// Keeps it if it is the challenge's best.
    pub fn note_score(&mut self, challenge: &str, score: Score) {
        if matches!(score, Score::Ticks(_)) {
            self.timed_challenges.insert(challenge.into());
        }
        self.keep_the_better(challenge, score.number());
    }

    fn keep_the_better(&mut self, challenge: &str, score: u64) {
        let best = self.best_scores.entry(challenge.into()).or_insert(score);
        *best = if self.timed_challenges.contains(challenge) { score.min(*best) } else { score.max(*best) };
    }

    /// Takes up the medals, best answers and scores that are better in `other`.
    pub fn take_the_best_of(&mut self, other: &Self) {
        self.timed_challenges.extend(other.timed_challenges.iter().cloned());
        for (challenge, &score) in &other.best_scores {
            self.keep_the_better(challenge, score);
        }
        for (exercise, theirs) in &other.exercises {
            let ours = self.exercises.entry(exercise.clone()).or_insert_with(|| theirs.clone());
            ours.note_best(theirs.tier, theirs.merit, &theirs.best);
        }
    }

    fn reset_layout(&mut self) {
        let usual = Self::default();
        self.window = usual.window;
        self.ui_scale = usual.ui_scale;
        self.plots = usual.plots;
    }

    fn hides_the_controls(&self) -> bool {
        let has_room = (0..2).all(|axis| self.window[axis] as f32 / self.ui_scale >= Self::LEAST_ROOM[axis]);
        !has_room || !Self::UI_SCALES.contains(&self.ui_scale) || self.window.iter().any(|&side| side > 8192)
    }
}

fn recall(home: Res<Home>, mut preferences: ResMut<Preferences>, mut notices: ResMut<Notices>) {
    match Preferences::read(&home) {
        Ok(recalled) => *preferences = recalled,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => notices.set_aside(&home.preferences(), "preferences", error),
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
    chrome.is_hidden = false;
    chrome.is_side_folded = false;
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
    let context = root.ctx();
    let wanted = &mut preferences.ui_scale;
    if *applied == Some(*wanted) {
        *wanted = context.zoom_factor().clamp(*Preferences::UI_SCALES.start(), *Preferences::UI_SCALES.end());
    }
    if *wanted != context.zoom_factor() {
        context.set_zoom_factor(*wanted);
    } else {
        *applied = Some(*wanted);
    }
}
