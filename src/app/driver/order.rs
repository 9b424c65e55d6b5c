//! What passes between the window and the simulation's thread.

use std::path::PathBuf;

use toml::Value;

use super::{Frame, Speed};
use crate::grid::Cell;
use crate::sim::Id;
use crate::sim::scene::Watch;
use crate::simulation::Command;
use crate::stream::{Premiere, Remark, Settings};
use crate::{SaveError, Scenario, ScenarioError};

pub(crate) enum Order {
    /// Asks for one frame, as soon as there is something new to show.
    Look(Watch),
    /// Starts another scenario. If it fails, the running world is kept.
    Open {
        name: String,
        scenario: Scenario,
        paused: bool,
    },
    /// Starts again with settings edited from the source of this number, unless another has replaced it.
    Restart {
        source: u64,
        scenario: Scenario,
    },
    Pause(bool),
    Step,
    Pace(Speed),
    /// Changes live settings, if together they are valid. `None` unsets a key.
    Tune(Vec<(String, Option<Value>)>),
    /// Begins a stroke: what one undo takes back.
    BeginStroke,
    Brush(Command),
    Undo,
    /// Pauses at an earlier tick, or a later one that has not been played over.
    Seek(u64),
    /// Asks who stands on a cell.
    Identify(Cell),
    Save(PathBuf),
    Load {
        name: String,
        path: PathBuf,
    },
    /// Asks whether a save could be loaded.
    Probe(PathBuf),
    /// Opens a show, or closes it.
    Stream(Option<Box<Premiere>>),
    Configure(Settings),
    /// A chat command that the streamer is trying.
    Say(Remark),
    Quit,
}

pub(crate) enum Report {
    Frame(Box<Frame>),
    NotOpened(ScenarioError),
    NotRestarted(ScenarioError),
    Identified(Option<Id>),
    Saved(PathBuf, std::io::Result<()>),
    Loaded(PathBuf, Result<(), SaveError>),
    /// The save's tick.
    Probed(Result<u64, SaveError>),
}
