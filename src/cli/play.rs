//! `ecosphere play` and `ecosphere lab`: the commands that open the window.

use std::path::PathBuf;

use clap::Args;
use ecosphere_search::grid::{Legend, Maze, MazeError};
use ecosphere_search::lab::Exercise;
use ecosphere_sim::Game;
use ecosphere_sim::model::Species;

use super::failure::Failure;
use super::maps;
use super::source::{Changes, ScenarioChoice};

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere play too-many-tigers
  ecosphere play arena --mind tiger=mine.py
  ecosphere play my-world.toml --seed 7 --set species.cow.initial=500")]
pub(super) struct Play {
    #[command(flatten)]
    source: ScenarioChoice,
}

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere lab
  ecosphere lab arena.map")]
pub(super) struct Lab {
    /// A map, a maze, or an exercise's TOML file
    file: Option<PathBuf>,
}

/// A file for the lab to open, and its text.
type LabFile = (PathBuf, String);

impl Play {
    pub fn default_scenario(changes: Changes) -> Self {
        Self { source: ScenarioChoice { scenario: None, changes } }
    }

    pub fn execute(self) -> Result<(), Failure> {
        open(self.source, None, "ecosphere run --ticks 1000")
    }
}

impl Lab {
    pub fn execute(self) -> Result<(), Failure> {
        open(ScenarioChoice::default(), Some(self.file.map(Self::checked).transpose()?), "ecosphere path")
    }

    /// If a maze needs a legend, the window asks for it.
    fn checked(path: PathBuf) -> Result<LabFile, Failure> {
        let text = maps::read_text(&path)?;
        if maps::has_extension(&path, "toml") {
            text.parse::<Exercise>()
                .map_err(|error| Failure::BadInput(format!("{}, {error}", path.display())))?;
        } else if let Err(MazeError::Bad(error)) = Maze::parse(&text, &Legend::default()) {
            return Err(Failure::BadInput(format!("{}, {error}", path.display())));
        }
        Ok((path, text))
    }
}

fn open(mut source: ScenarioChoice, lab: Option<Option<LabFile>>, instead: &str) -> Result<(), Failure> {
    let is_chosen = !source.is_blank();
    let programs = source.take_programs();
    let game = Game::new(&source.scenario()?)?;
    let programs = programs.in_world(game.scenario())?;
    open_window(game, source.name(), is_chosen, programs, lab).map_err(|cause| no_window(&cause, instead))
}

pub(super) fn no_window(cause: &str, instead: &str) -> Failure {
    Failure::Other(format!("cannot open the window: {cause}. `{instead}` needs none."))
}

/// With `lab` it opens on the lab, and on that file if there is one.
#[cfg(feature = "gui")]
fn open_window(
    game: Game,
    name: &str,
    is_chosen: bool,
    programs: Vec<(Species, PathBuf)>,
    lab: Option<Option<LabFile>>,
) -> Result<(), String> {
    use crate::app;
    use crate::app::game::Opening;
    use crate::app::shell::first_screen::FirstScreen;
    let screen = lab.map_or(FirstScreen::World(programs), FirstScreen::Lab);
    app::shell::desktop::run(
        Opening { game, name: name.into(), is_chosen },
        screen,
        super::interrupt::has_come,
    )
}

#[cfg(not(feature = "gui"))]
fn open_window(
    _: Game,
    _: &str,
    _: bool,
    _: Vec<(Species, PathBuf)>,
    _: Option<Option<LabFile>>,
) -> Result<(), String> {
    Err(NO_GUI.into())
}

#[cfg(not(feature = "gui"))]
const NO_GUI: &str = "this program was built without the `gui` feature";

/// Stands in for `ecosphere stream`, to say why there is none.
#[cfg(not(feature = "gui"))]
#[derive(Args)]
pub(super) struct Stream {
    #[arg(hide = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

#[cfg(not(feature = "gui"))]
impl Stream {
    pub fn execute(self) -> Result<(), Failure> {
        Err(no_window(NO_GUI, "ecosphere run --ticks 1000"))
    }
}
