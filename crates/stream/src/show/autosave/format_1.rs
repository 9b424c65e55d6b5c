//! Format 1 of the autosave's first line, in JSON. It is released: no name may change.
//!
//! The live type of the same name says what each field means.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub type Id = u64;
pub type Login = String;

#[derive(Serialize, Deserialize)]
pub struct Story {
    pub asked: Option<String>,
    pub season: Season,
    pub cast: Cast,
}

#[derive(Serialize, Deserialize)]
pub struct Season {
    pub number: u64,
    pub scenario: String,
    #[serde(rename = "fortune")]
    pub flood: Flood,
    /// Each event's tick, and its name as `run --at` spells it.
    #[serde(rename = "twists")]
    pub events: Vec<(u64, String)>,
    pub is_touched: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Flood {
    pub flooded: Vec<Cell>,
    pub ebbs_at: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub x: u16,
    pub y: u16,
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
    pub place: Place,
    pub score: Score,
}

#[derive(Serialize, Deserialize)]
pub enum Place {
    Watching,
    Queued,
    On(Id),
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    pub meals: u64,
    pub escapes: u64,
    pub offspring: u64,
    pub deaths: u64,
    pub plants: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Animal {
    pub species: u8,
    pub born: i64,
    pub children: Vec<Id>,
    pub viewer: Option<Login>,
}
