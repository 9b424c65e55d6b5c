//! What the streamer chooses.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use ecosphere_base::wording::{Named, parse_name};
use ecosphere_sim::simulation::WorldEvent;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

pub use crate::chat::address::{BotAddress, Channel};

/// Kept with the preferences. Times are seconds of the wall clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// As typed. Empty for none.
    pub channel: String,
    /// The address of Streamer.bot's WebSocket server, as typed. Empty for none.
    pub streamerbot: String,
    /// Whether the other channels of Twitch's Shared Chat take part.
    pub shared_chat: bool,
    /// Empty for none.
    pub overlay_dir: PathBuf,
    /// Pixels.
    pub size: [u32; 2],
    pub frame_rate: FrameRate,
    /// Whether the show's window has cards over the world.
    pub cards: bool,
    /// Whether the controls have a window of their own.
    pub desk: bool,
    pub predictions: bool,
    pub replays: bool,
    /// Whether there is a vote on the next start, and a match, between seasons.
    pub interlude: bool,
    /// On the season's own clock. With 0 it lasts until an extinction.
    pub season_length: u32,
    /// From one question's result to the next question.
    pub question_interval: u32,
    /// From the end of one vote to the start of the next.
    pub vote_interval: u32,
    pub vote_length: u32,
    /// Votes still count for this long, since viewers see the screen late.
    pub vote_grace: u32,
    /// An event that has won is not offered for this long.
    pub event_cooldown: u32,
    /// Between one viewer's visits.
    pub visit_cooldown: u32,
    /// Between one viewer's nudges.
    pub nudge_cooldown: u32,
    /// With none, there are no votes.
    pub events: Vec<WorldEvent>,
    /// A line each: a word that no name may contain, or `@` and a login.
    pub blocked: String,
    /// The show is full of made-up viewers, and nothing of it is kept. Nor is this.
    #[serde(skip)]
    pub is_rehearsal: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            channel: String::new(),
            streamerbot: String::new(),
            shared_chat: false,
            overlay_dir: PathBuf::new(),
            size: [1280, 720],
            frame_rate: FrameRate::Sixty,
            cards: true,
            desk: false,
            predictions: true,
            replays: true,
            interlude: true,
            nudge_cooldown: 30,
            season_length: 1200,
            question_interval: 20,
            vote_interval: 120,
            vote_length: 45,
            vote_grace: 8,
            event_cooldown: 300,
            visit_cooldown: 120,
            events: WorldEvent::ALL.into(),
            blocked: String::new(),
            is_rehearsal: false,
        }
    }
}

impl Settings {
    pub const SECONDS: RangeInclusive<u32> = 0..=86_400;
    pub const VOTE_LENGTHS: RangeInclusive<u32> = 1..=86_400;
    /// Pixels.
    pub const SIDES: RangeInclusive<u32> = 360..=8192;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
pub enum FrameRate {
    #[strum(serialize = "30")]
    #[serde(rename = "30")]
    Thirty,
    #[strum(serialize = "60")]
    #[serde(rename = "60")]
    Sixty,
}

impl FromStr for FrameRate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "frame rate")
    }
}

impl FrameRate {
    pub fn per_second(self) -> f64 {
        match self {
            Self::Thirty => 30.0,
            Self::Sixty => 60.0,
        }
    }
}

/// What only the command line can ask for, and is not remembered.
#[derive(Clone, Default)]
pub struct Flags {
    /// `HOST:PORT`, without TLS, in Twitch's place.
    pub server: Option<String>,
    pub reads_stdin: bool,
    /// More lines for [`Settings::blocked`].
    pub blocked: String,
    /// The folder of a league, whose replays are the matches.
    pub league: Option<PathBuf>,
}

pub(crate) fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}
