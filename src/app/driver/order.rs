//! What passes between the window and the simulation's thread.

use std::path::PathBuf;

use bevy::prelude::*;
use ecosphere_search::grid::Cell;
use ecosphere_sim::game::Pet;
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::model::{Id, Power, Species, Steering};
use ecosphere_sim::simulation::{Command, WorldEvent};
use ecosphere_sim::{SaveError, Scenario, ScenarioError};
use ecosphere_stream::chat::ChatCommand;
use ecosphere_stream::settings::Settings;
use ecosphere_stream::show::{Action, ShowStart};
use toml::Value;

use super::frame::Frame;
use super::pace::Speed;

pub(crate) type Orders<'w> = MessageWriter<'w, Order>;

#[derive(Message)]
pub(crate) enum Order {
    /// Asks for one frame, as soon as there is something new to show.
    Look(Watch),
    /// Starts another scenario. A challenge waits, so that the player can read its goal. If it fails, the
    /// running world is kept.
    Open {
        name: String,
        scenario: Scenario,
    },
    /// Starts again with settings edited from the source of this number, unless another has replaced it.
    Restart {
        source: u64,
        scenario: Scenario,
    },
    /// Swaps this run for the one that it replaced.
    GoBack,
    Pause(bool),
    /// Stops the ticks while the world is out of sight, whether or not it is paused.
    Hold(bool),
    Step,
    Pace(Speed),
    /// Changes live settings, if together they are valid. `None` unsets a key.
    Tune(Vec<(String, Option<Value>)>),
    /// Begins a stroke: what one undo takes back.
    BeginStroke,
    Brush(Command),
    Undo,
    Steer(Steering),
    Bring(WorldEvent),
    Use(Power, Cell),
    /// Makes the program in this file the mind of a species, or with none, ends that. Only the player's own choice of a
    /// file may lead to it.
    Seat(Species, Option<PathBuf>),
    /// Saves what the programs have decided since anything else changed the run.
    SaveReplay(PathBuf),
    /// Gives an animal a name, or makes it a favourite.
    Adopt(Pet),
    /// Pauses at an earlier tick, or a later one that has not been played over.
    Seek(u64),
    /// Stays where it was, if a seek is still on its way.
    StopSeeking,
    /// Asks who stands on a cell.
    Identify(Cell),
    Save(PathBuf),
    /// Saves with no word unless it fails, and only if there is something new and time to spare.
    Keep(PathBuf),
    Load {
        /// For a save that does not know its own.
        name: String,
        path: PathBuf,
    },
    /// Asks whether a save could be loaded.
    Probe(PathBuf),
    /// Opens a show, or closes it.
    Stream(Option<Box<ShowStart>>),
    Configure(Settings),
    /// A chat command that the streamer is trying.
    Say(ChatCommand),
    Act(Action),
    Quit,
}

impl Order {
    /// Whether the world that is running has no future after it.
    pub(super) fn ends_the_run(&self) -> bool {
        matches!(
            self,
            Self::Open { .. } | Self::Restart { .. } | Self::Load { .. } | Self::GoBack | Self::Quit
        )
    }
}

#[derive(Message)]
pub(crate) enum Report {
    /// Systems find it in the resource, and never among the messages.
    Frame(Box<Frame>),
    NotOpened(ScenarioError),
    NotRestarted(ScenarioError),
    /// A stroke has added nothing so far, though it has tried this species on this cell.
    NotPlaced(Species, Cell),
    Identified(Option<Id>),
    Saved(PathBuf, std::io::Result<()>),
    Loaded(PathBuf, Result<(), SaveError>),
    /// The save's tick.
    Probed(Result<u64, SaveError>),
}
