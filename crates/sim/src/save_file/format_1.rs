//! Format 1 of a save, in postcard. It is released: no field or variant may be added, moved or retyped.
//!
//! Times are ticks of the clock. The live type of the same name says what each field means.

use serde::{Deserialize, Serialize};

pub type Id = u64;
pub type Species = u8;
/// Column and row.
pub type Cell = (u16, u16);
/// In 65,536ths of a cell.
pub type Position = (i32, i32);

pub struct Save {
    pub run: Run,
    pub state: State,
}

/// What every world has.
#[derive(Serialize, Deserialize)]
pub struct Run {
    /// Complete TOML, so that a save does not depend on the built-in scenarios.
    pub scenario: String,
    pub tick: u64,
    pub ledger: Ledger,
    pub restocks: u64,
    pub last_restock: Option<(u64, String)>,
    /// Row by row, as painted.
    pub ground: Option<Vec<Ground>>,
}

/// What only one kind of world has. It is written with no tag, since the scenario names the rules.
pub enum State {
    Ecosphere(Ecosphere),
    Board(Vec<Piece>),
    WolfSheep(WolfSheep),
}

impl Save {
    pub(super) fn decode(body: &[u8]) -> postcard::Result<Self> {
        let (run, state): (Run, &[u8]) = postcard::from_bytes(body)?;
        let state = match run.scenario.lines().find_map(|line| line.strip_prefix("rules = ")) {
            Some(r#""ecosphere""#) => State::Ecosphere(postcard::from_bytes(state)?),
            Some(r#""wolf-sheep""#) => State::WolfSheep(postcard::from_bytes(state)?),
            _ => State::Board(postcard::from_bytes(state)?),
        };
        Ok(Self { run, state })
    }
}

#[derive(Serialize, Deserialize)]
pub enum Ground {
    Open,
    Water,
    Rock,
}

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    pub last_id: Id,
    pub tallies: Vec<Tally>,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub alive: u32,
    /// By [`Cause`], in its order. Empty until the first death.
    pub deaths: Vec<u64>,
    pub last_death: Option<Cause>,
    pub meals: u64,
    pub work: Work,
    pub extinct_at: Option<u64>,
    pub ever_lived: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Cause {
    Eaten,
    Starved,
    OldAge,
    Crowded,
    Isolated,
    Overgrown,
    Displaced,
    Cleared,
    /// Only format 4 has it. At the end, it leaves the others their numbers.
    Thirst,
}

#[derive(Serialize, Deserialize)]
pub struct Work {
    pub searches: u64,
    pub expanded: u64,
    pub failed: u64,
}

/// Each list is in id order.
#[derive(Serialize, Deserialize)]
pub struct Ecosphere {
    pub plants: Vec<(Body, Cell)>,
    pub animals: Vec<(Body, Animal)>,
}

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub id: Id,
    pub species: Species,
    pub energy: i64,
    pub age: u32,
    pub lifespan: u32,
    pub fertile_at: u32,
    pub parent: Id,
    pub offspring: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Animal {
    pub position: Position,
    pub came_from: Position,
    pub gait: Gait,
    /// The goal first.
    pub route: Vec<Cell>,
    pub aim: Option<Position>,
    pub memory: Memory,
}

#[derive(Serialize, Deserialize)]
pub enum Gait {
    Still,
    Walk,
    Run,
    Burst,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub activity: Activity,
    pub chase: Option<Chase>,
    pub fatigue: u32,
    pub gave_up_until: u64,
    pub bearing: Option<u8>,
    pub meals: u32,
    pub last_search: Option<LastSearch>,
}

#[derive(Serialize, Deserialize)]
pub enum Activity {
    Idle,
    Resting { until: u64 },
    Wandering,
    Grazing(Cell),
    Stalking(Id, Species),
    Chasing(Id, Species),
    Feeding { until: u64 },
    Recovering { until: u64 },
    Fleeing { from: (Id, Species), committed_until: u64, burst_until: Option<u64> },
}

#[derive(Serialize, Deserialize)]
pub struct Chase {
    pub start: u64,
    pub hunter: (Id, Species),
    pub prey: (Id, Species),
    pub distance: f64,
    pub work: Work,
}

#[derive(Serialize, Deserialize)]
pub struct LastSearch {
    pub from: Cell,
    pub to: Cell,
    pub length: Result<f64, NoPath>,
    pub expanded: u32,
}

#[derive(Serialize, Deserialize)]
pub enum NoPath {
    OffMap,
    StartBlocked,
    GoalBlocked,
    WalledOff,
    DepthLimit,
    Budget,
    Unsupported,
}

/// A creature of sharks, doodlebugs or the reef.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    pub id: Id,
    pub species: Species,
    pub cell: Cell,
    pub step: (i8, i8),
    pub moved_at: u64,
    pub breed: u32,
    pub hunger: u32,
    pub due: u64,
    pub parent: Id,
}

#[derive(Serialize, Deserialize)]
pub struct WolfSheep {
    /// For each cell, row by row, until its grass is grown.
    pub waits: Vec<u32>,
    /// In the order of their turns.
    pub animals: Vec<WolfOrSheep>,
}

#[derive(Serialize, Deserialize)]
pub struct WolfOrSheep {
    pub species: Species,
    pub id: Id,
    pub cell: Cell,
    pub was: Cell,
    pub energy: f64,
    pub parent: Id,
}
