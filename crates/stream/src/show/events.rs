//! The events of a show: which are worth offering, what they are called, and their banners.

use ecosphere_base::wording;
use ecosphere_base::wording::Named;
use ecosphere_search::grid::{Areas, Ground, Terrain};
use ecosphere_sim::model::{Role, Species};
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_sim::{Game, Scenario};

/// Seconds at normal speed for an event that is over at once: as long as its weather is drawn.
const BRIEF: f64 = 14.0;
/// A drought's patches could miss fewer plants than this altogether.
const FEWEST_TO_WITHER: u32 = 20;

/// Says what has befallen the world, for as long as that lasts.
#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    pub event: WorldEvent,
    pub title: String,
    /// How it came about.
    pub cause: &'static str,
    /// Ticks.
    pub began: u64,
    pub ends: u64,
}

impl Banner {
    /// For an event that has just come.
    pub(super) fn new(event: WorldEvent, cause: &'static str, game: &mut Game) -> Self {
        let began = game.tick();
        let ends = match event {
            WorldEvent::Flood => game.flood().ebbs_at,
            _ => began + (BRIEF * game.scenario().about().ticks_per_second) as u64,
        };
        Self { event, title: describe(event, game.scenario()), cause, began, ends }
    }
}

/// An event in a few words.
pub fn describe(event: WorldEvent, scenario: &Scenario) -> String {
    let species = event.species(scenario).map(|each| wording::plain(&scenario.kinds()[each.index()].name));
    match (event, species) {
        (WorldEvent::Herd, Some(name)) => format!("New {name} herd"),
        (WorldEvent::Hunters, Some(name)) => format!("New {name} pack"),
        _ => wording::title(event.name()),
    }
}

/// What it does, for those who are to vote on it.
pub(super) fn effect(event: WorldEvent, scenario: &Scenario) -> String {
    let many = event.species(scenario).map(|each| scenario.kinds()[each.index()].many()).unwrap_or_default();
    match event {
        WorldEvent::Rain => format!("New {many} everywhere"),
        WorldEvent::Drought => format!("Two fifths of the {many} die"),
        WorldEvent::Flood => "The shores go under water".into(),
        WorldEvent::Herd | WorldEvent::Hunters => format!("More {many} arrive"),
    }
}

/// The event that a viewer means by a word of its name or of [`describe`].
pub(super) fn called(word: &str) -> Option<WorldEvent> {
    word.parse().ok().or((word == "pack").then_some(WorldEvent::Hunters))
}

pub(crate) fn would_change(event: WorldEvent, game: &Game) -> bool {
    match (event, event.species(game.scenario())) {
        (WorldEvent::Flood, _) => game.terrain().is_some_and(|terrain| has_a_shore(terrain)),
        (_, None) => false,
        (WorldEvent::Drought, Some(plant)) => game.ledger().alive(plant) >= FEWEST_TO_WITHER,
        (_, Some(species)) => has_room(species, game),
    }
}

fn has_a_shore(terrain: &Terrain) -> bool {
    let is = |ground, cell| terrain.ground(cell) == Some(ground);
    let is_a_bank = |cell| terrain.size().disc(cell, 1).any(|near| is(Ground::Open, near));
    terrain.size().cells().any(|cell| is(Ground::Water, cell) && is_a_bank(cell))
}

/// Below its cap, and with a cell to spare where a cell holds only one.
fn has_room(species: Species, game: &Game) -> bool {
    let scenario = game.scenario();
    let alive = game.ledger().alive(species);
    let kind = &scenario.kinds()[species.index()];
    let cap = scenario.value(&kind.key("cap")).and_then(|cap| cap.as_integer());
    let takes_a_cell = |role| scenario.is_one_to_a_cell() || [role, kind.role] == [Role::Plant; 2];
    let counts = scenario.kinds().iter().zip(game.counts());
    let taken: u32 = counts.filter(|(other, _)| takes_a_cell(other.role)).map(|(_, count)| count).sum();
    let cells = game.terrain().map_or(game.size().area(), |terrain| terrain.open_cells().count());
    cap.is_none_or(|cap| i64::from(alive) < cap) && (taken as usize) < cells
}
