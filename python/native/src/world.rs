//! One running world, in the plain types that cross into Python.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use ecosphere::internals::{Move, view_line};
use ecosphere_search::grid::{Cell, Ground};
use ecosphere_sim::minds::Mind;
use ecosphere_sim::minds::arena::Land;
use ecosphere_sim::model::{Happening, Id, Role, Species, View, Whose};
use ecosphere_sim::scenario::{Draft, standard_key};
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, SaveError};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// In the order of the package's `GROUNDS`.
const GROUNDS: [Ground; 5] = [Ground::Open, Ground::Water, Ground::Rock, Ground::Marsh, Ground::Thicket];

/// A key and its value, as `--set` takes them.
type Change = (String, String);
/// Its id, species, column and row, and its energy, age and lifespan, or else 0 for each.
type CreatureRow = (u64, u8, u16, u16, i64, u32, u32);
/// Its name, whether it is a plant, and its colour.
type SpeciesRow = (String, bool, (u8, u8, u8));

#[pyclass(frozen, module = "ecosphere._native")]
pub struct Core(Mutex<Game>);

fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymethods]
impl Core {
    /// In the order of `run`'s options: the land, then the changes, then the minds.
    #[new]
    fn new(scenario: &str, land: Option<&str>, changes: Vec<Change>, minds: Vec<Change>) -> PyResult<Self> {
        let mut draft = Draft::open(scenario).map_err(bad_value)?;
        if let Some(land) = land {
            land.parse::<Land>().map_err(bad_value)?.lay(&mut draft);
        }
        for (key, value) in changes {
            draft.set_text(&key, &value).map_err(bad_value)?;
        }
        for (species, mind) in minds {
            let mind: Mind = mind.parse().map_err(bad_value)?;
            mind.give(&species, &mut draft).map_err(bad_value)?;
        }
        let game = draft.validate().and_then(|scenario| Game::new(&scenario)).map_err(bad_value)?;
        Ok(Self(game.into()))
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        let opened = Game::resume(&path).map_err(|error| match error {
            SaveError::Unreadable(error) => {
                io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
            }
            other => bad_value(format_args!("cannot open {}: {other}", path.display())),
        });
        Ok(Self(opened?.into()))
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(Game::from_bytes(bytes).map_err(bad_value)?.into()))
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        Ok(self.game().save(path)?)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.game().save_to_bytes()
    }

    /// Other threads of Python run meanwhile.
    fn step(&self, python: Python, ticks: u64) -> PyResult<()> {
        let stepped = python.detach(|| {
            let mut game = self.game();
            (0..ticks).try_for_each(|_| game.step())
        });
        stepped.map_err(|halt| PyRuntimeError::new_err(halt.to_string()))
    }

    fn tick(&self) -> u64 {
        self.game().tick()
    }

    fn size(&self) -> (u16, u16) {
        let size = self.game().size();
        (size.width, size.height)
    }

    fn species(&self) -> Vec<SpeciesRow> {
        let game = self.game();
        let scenario = game.scenario();
        let kinds = scenario.kinds().iter().enumerate();
        kinds
            .map(|(index, kind)| {
                (kind.name.clone(), kind.role == Role::Plant, scenario.look(kind).colour_at(index).into())
            })
            .collect()
    }

    fn counts(&self) -> Vec<u32> {
        self.game().counts().collect()
    }

    /// By species: each cause that has killed any, and how many.
    fn deaths(&self) -> Vec<Vec<(&'static str, u64)>> {
        let game = self.game();
        let tallies = game.ledger().tallies().iter();
        tallies.map(|tally| tally.deaths().map(|(cause, count)| (cause.into(), count)).collect()).collect()
    }

    fn scenario_toml(&self) -> String {
        self.game().scenario().to_toml()
    }

    /// All of them or none.
    fn change(&self, changes: Vec<Change>) -> PyResult<()> {
        let mut game = self.game();
        let mut scenario = game.scenario().clone();
        for (key, value) in changes {
            scenario = scenario.with_live(&standard_key(&key), &value).map_err(bad_value)?;
        }
        game.apply(&Command::Retune(scenario));
        game.make_void("its settings were changed during the run");
        Ok(())
    }

    fn creatures(&self) -> Vec<CreatureRow> {
        let creatures = self.game().creatures().into_iter();
        let rows = creatures.map(|each| {
            let (energy, age, lifespan) =
                each.vitals.map_or((0, 0, 0), |its| (its.energy, its.age, its.lifespan));
            (each.id.0, each.species.0, each.cell.x, each.cell.y, energy, age, lifespan)
        });
        rows.collect()
    }

    /// Row by row. A world with no terrain is all open.
    fn terrain(&self) -> Vec<u8> {
        let game = self.game();
        let ground = |cell: Cell| game.terrain().and_then(|terrain| terrain.ground(cell));
        let number = |cell| GROUNDS.iter().position(|&each| Some(each) == ground(cell)).unwrap_or(0) as u8;
        game.size().cells().map(number).collect()
    }

    /// Each animal of the species, as the line of JSON that a program would be sent.
    fn views(&self, species: u8) -> PyResult<Vec<String>> {
        Ok(views_of(&mut self.game(), Species(species))?.iter().map(view_line).collect())
    }

    /// Each animal's move is a line of JSON, as a program would answer.
    fn direct(&self, species: u8, moves: Vec<(u64, String)>) -> PyResult<()> {
        let mut game = self.game();
        let views = views_of(&mut game, Species(species))?;
        let briefing = game.briefing(Species(species)).expect("it has views");
        let mut decisions = Vec::new();
        for (id, line) in moves {
            let view = views
                .iter()
                .find(|view| view.id == Id(id))
                .ok_or_else(|| bad_value("there is no such animal"))?;
            let answer: Move = serde_json::from_str(&line).map_err(bad_value)?;
            decisions.push(answer.into_decision(view, &briefing).map_err(bad_value)?);
        }
        game.apply(&Command::Direct(decisions));
        Ok(())
    }

    /// In the latest tick: the id of each that died, and of its eater if it had one.
    fn latest_deaths(&self) -> Vec<(u64, Option<u64>)> {
        let game = self.game();
        let deaths = game.ledger().events.iter().filter_map(|event| match event.happening {
            Happening::Death { eater, .. } => {
                Some((event.creature.id.0, eater.map(|eater| eater.creature.id.0)))
            }
            Happening::Birth { .. } => None,
        });
        deaths.collect()
    }
}

impl Core {
    fn game(&self) -> MutexGuard<'_, Game> {
        self.0.lock().expect("no tick panics")
    }
}

fn views_of(game: &mut Game, species: Species) -> PyResult<Vec<View>> {
    game.briefing(species).ok_or_else(|| bad_value("only an ecosphere's animals can be given a mind"))?;
    Ok(game.views(species, Whose::All))
}
