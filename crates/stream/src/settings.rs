//! What the streamer chooses.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use ecosphere_base::named_enum;
use ecosphere_sim::simulation::WorldEvent;
use serde::{Deserialize, Serialize};

/// Kept with the preferences. Times are seconds of the wall clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// As typed. Empty for none.
    pub channel: String,
    /// Empty for none.
    pub overlay_dir: PathBuf,
    /// Pixels.
    pub size: [u32; 2],
    pub frame_rate: FrameRate,
    /// From the end of one vote to the start of the next.
    pub vote_interval: u32,
    pub vote_length: u32,
    /// Votes still count for this long, since viewers see the screen late.
    pub vote_grace: u32,
    /// An event that has won is not offered for this long.
    pub event_cooldown: u32,
    /// Between one viewer's visits.
    pub visit_cooldown: u32,
    /// With none, there are no votes.
    pub events: Vec<WorldEvent>,
    /// A line each: a word that no name may contain, or `@` and a login.
    pub blocked: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            channel: String::new(),
            overlay_dir: PathBuf::new(),
            size: [1280, 720],
            frame_rate: FrameRate::Sixty,
            vote_interval: 120,
            vote_length: 45,
            vote_grace: 8,
            event_cooldown: 300,
            visit_cooldown: 120,
            events: WorldEvent::ALL.into(),
            blocked: String::new(),
        }
    }
}

impl Settings {
    pub const SECONDS: RangeInclusive<u32> = 0..=86_400;
    pub const VOTE_LENGTHS: RangeInclusive<u32> = 1..=86_400;
    /// Pixels.
    pub const SIDES: RangeInclusive<u32> = 360..=8192;
}

named_enum! {
    pub enum FrameRate as "frame rate" {
        Thirty = "30",
        Sixty = "60",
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
}

/// A Twitch channel's name, in lower case. It holds nothing that could end a line of IRC.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel(String);

impl FromStr for Channel {
    type Err = String;

    /// Takes `Name`, `#name`, `@name`, or the address of the channel or its chat.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let name = match text.split_once("twitch.tv/") {
            Some((_, path)) => path.trim_start_matches("popout/").split(['/', '?', '#']).next().unwrap_or(""),
            None => text.trim_start_matches(['#', '@']),
        };
        let is_valid =
            (1..=25).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let complaint = "a channel is up to 25 letters, digits and underscores, or its address on twitch.tv";
        if is_valid { Ok(Self(name.into())) } else { Err(complaint.into()) }
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{}", self.0)
    }
}
