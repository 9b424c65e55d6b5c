//! Format 2 of the autosave's first line: it adds points, bets and lines, and leaves floods to the world's save.
//!
//! The live type of the same name says what each field means.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::format_1;
pub use super::format_1::{Animal, Id, Login, Place, Score};

#[derive(Serialize, Deserialize)]
pub struct Story {
    pub asked: Option<String>,
    pub season: Season,
    pub cast: Cast,
    pub purses: BTreeMap<Login, u64>,
    pub prediction: Option<Prediction>,
}

#[derive(Serialize, Deserialize)]
pub struct Season {
    pub number: u64,
    pub scenario: String,
    /// Each event's tick, and its name as `run --at` spells it.
    pub events: Vec<(u64, String)>,
    #[serde(default)]
    pub usual_start: Vec<(String, u32)>,
    pub is_touched: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Cast {
    pub viewers: BTreeMap<Login, Viewer>,
    pub queues: BTreeMap<String, Vec<Login>>,
    pub animals: BTreeMap<Id, Animal>,
    /// Species, tick of birth and id.
    pub free: Vec<(u8, i64, Id)>,
}

#[derive(Serialize, Deserialize)]
pub struct Viewer {
    pub name: String,
    pub species: String,
    /// By its name.
    pub mind: Option<String>,
    pub place: Place,
    pub score: Score,
    pub earlier: Score,
    pub lines: u64,
    pub generation: u32,
    /// Seconds.
    pub presence: u32,
}

/// One that is not over.
#[derive(Serialize, Deserialize)]
pub struct Prediction {
    pub question: Question,
    pub phase: Phase,
    /// Each viewer's points on the first answer, and on the second.
    pub bets: [BTreeMap<Login, u64>; 2],
    /// Seconds.
    #[serde(default = "two_minutes")]
    pub span: u32,
}

fn two_minutes() -> u32 {
    120
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    Meals([u8; 2]),
    Race([Login; 2]),
    Line(Login, u64),
    Count(u8),
    Fate([u8; 2]),
}

/// Times are the seconds that were left.
#[derive(Serialize, Deserialize)]
pub enum Phase {
    Open { countdown: u32, grace: u32 },
    Closed { baseline: [u64; 2], due_tick: u64, wait: u32 },
}

impl From<format_1::Story> for Story {
    fn from(format_1::Story { asked, season, cast }: format_1::Story) -> Self {
        let format_1::Season { number, scenario, events, is_touched, .. } = season;
        let format_1::Cast { viewers, queues, animals, free } = cast;
        let viewers = viewers.into_iter().map(|(login, viewer)| (login, viewer.into())).collect();
        Self {
            asked,
            season: Season { number, scenario, events, usual_start: Vec::new(), is_touched },
            cast: Cast { viewers, queues, animals, free },
            purses: BTreeMap::new(),
            prediction: None,
        }
    }
}

impl From<format_1::Viewer> for Viewer {
    /// One who had an animal or was waiting for one counts as having just chatted.
    fn from(format_1::Viewer { name, species, place, score }: format_1::Viewer) -> Self {
        let earlier = Score { meals: 0, escapes: 0, offspring: 0, deaths: 0, plants: 0 };
        let presence = if matches!(place, Place::Watching) { 0 } else { 900 };
        Self { name, species, mind: None, place, score, earlier, lines: 1, generation: 1, presence }
    }
}
