//! What a mind answers, and the script of answers that a world has still to act on.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Terrain};
use ecosphere_search::search::{Heuristic, Neighbours, Options, check_open, check_path};
use serde::{Deserialize, Serialize};

use super::{Id, Part, View};

/// What an animal is to do until its mind says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Wait,
    /// As an animal does with nothing in sight. One that eats only plants grazes.
    Wander,
    /// Runs from the hunters in sight, to a refuge that the game chooses.
    Flee,
    /// Walks until it is within `pounce` cells, or else its species' range, and then runs.
    Chase {
        prey: Id,
        pounce: Option<f64>,
        way: Way,
    },
    Go {
        goal: Cell,
        search: SearchChoice,
    },
    /// The path begins in the animal's cell.
    Follow(Vec<Cell>),
}

/// How a hunter gets to its prey.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Way {
    Search(SearchChoice),
    /// It begins in the hunter's cell.
    Path(Vec<Cell>),
}

/// Options for the game's search, each in place of the species' own. None makes an animal think faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchChoice {
    pub heuristic: Option<Heuristic>,
    pub weight: Option<f64>,
    pub depth_limit: Option<f64>,
    pub ignores_ground: Option<bool>,
    pub partial_paths: Option<bool>,
}

/// One answer of a mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub animal: Id,
    /// With none it carries on.
    pub action: Option<Action>,
    /// The thought that went into it, as the nodes of a search. M3 turns that into ticks.
    pub nodes: u32,
}

/// Decisions in order, each with the tick after which it was made. A replay is a save whose script is long.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script(pub VecDeque<(u64, Decision)>);

impl Part for Script {
    const NAME: &'static str = "script";
}

impl SearchChoice {
    pub fn laid_over(self, mut options: Options) -> Options {
        options.heuristic = self.heuristic.unwrap_or(options.heuristic);
        options.weight = self.weight.unwrap_or(options.weight);
        options.depth_limit = self.depth_limit.or(options.depth_limit);
        options.ignores_ground = self.ignores_ground.unwrap_or(options.ignores_ground);
        options.partial_paths = self.partial_paths.unwrap_or(options.partial_paths);
        options
    }

    fn check(self) -> Result<(), String> {
        check_range("weight", self.weight, Options::MAX_WEIGHT)?;
        check_range("depth_limit", self.depth_limit, Options::MAX_DEPTH_LIMIT)
    }
}

impl Action {
    /// Cells.
    pub const LONGEST_PATH: usize = 2000;
    pub const LONGEST_POUNCE: f64 = 1000.0;

    /// The mind's own path, if it gave one.
    pub fn path(&self) -> Option<&[Cell]> {
        match self {
            Self::Follow(path) | Self::Chase { way: Way::Path(path), .. } => Some(path),
            _ => None,
        }
    }

    pub fn search(&self) -> Option<SearchChoice> {
        match *self {
            Self::Go { search, .. } | Self::Chase { way: Way::Search(search), .. } => Some(search),
            _ => None,
        }
    }

    pub(crate) fn search_with(&mut self, choice: SearchChoice) {
        if let Self::Go { search, .. } | Self::Chase { way: Way::Search(search), .. } = self {
            *search = choice;
        }
    }

    /// M4: why it is an illegal move for the animal that has this view, if it is one.
    pub fn check(&self, view: &View, terrain: &Terrain) -> Result<(), String> {
        self.check_on(terrain)?;
        if let Some(&first) = self.path().and_then(<[Cell]>::first)
            && first != view.cell
        {
            return Err(format!("the path begins at {first}, and the animal is at {}", view.cell));
        }
        match *self {
            Self::Chase { prey, .. } if !view.prey.iter().chain(&view.target).any(|each| each.id == prey) => {
                Err(format!("animal {} is no prey that it sees or remembers", prey.0))
            }
            _ => Ok(()),
        }
    }

    /// The part of [`Self::check`] that holds for any animal.
    pub(crate) fn check_on(&self, terrain: &Terrain) -> Result<(), String> {
        self.check_numbers()?;
        match (self, self.path()) {
            (&Self::Go { goal, .. }, _) => check_open(terrain, goal),
            (_, Some(path)) => check_own_path(path, terrain),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_numbers(&self) -> Result<(), String> {
        if let &Self::Chase { pounce, .. } = self {
            check_range("pounce", pounce, Self::LONGEST_POUNCE)?;
        }
        self.search().map_or(Ok(()), SearchChoice::check)
    }
}

fn check_range(name: &str, value: Option<f64>, most: f64) -> Result<(), String> {
    match value {
        Some(value) if !(0.0..=most).contains(&value) => {
            Err(format!("`{name}` must be from 0 to {most}, not {value}"))
        }
        _ => Ok(()),
    }
}

fn check_own_path(path: &[Cell], terrain: &Terrain) -> Result<(), String> {
    if path.len() > Action::LONGEST_PATH {
        return Err(format!("the path has more than the limit of {} cells", Action::LONGEST_PATH));
    }
    check_path(terrain, path, Neighbours::Eight)
}
