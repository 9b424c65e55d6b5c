//! What plants and animals are made of.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use ecosphere_search::grid::Cell;
use ecosphere_search::search::Outcome;

use super::position::Position;
use crate::model::{Chase, Creature, Id, Species, Vitals};

/// A whole number, so that the books balance exactly.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Energy(pub i64);

impl Energy {
    pub fn of(creature: Creature) -> Self {
        Self(creature.vitals.map_or(0, |vitals| vitals.energy))
    }
}

/// Ticks lived.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Age(pub u32);

/// The age at which it dies.
#[derive(Component, Clone, Copy)]
pub(super) struct Lifespan(pub u32);

/// The next age at which its birth chance comes up.
#[derive(Component, Clone, Copy)]
pub(super) struct FertileAt(pub Age);

#[derive(Component, Clone, Copy)]
pub(super) struct Family {
    /// [`Id::NONE`] for the first generation.
    pub parent: Id,
    pub offspring: u32,
    /// Where a plant stands. A component of its own would cost three times the memory. An animal's means nothing.
    pub home: Cell,
}

/// What plants and animals have in common.
#[derive(Bundle, Clone, Copy)]
pub(super) struct Body {
    pub id: Id,
    pub species: Species,
    pub energy: Energy,
    pub age: Age,
    pub lifespan: Lifespan,
    pub fertile_at: FertileAt,
    pub family: Family,
}

/// What only animals have. A plant is a body alone.
#[derive(Bundle, Clone)]
pub(super) struct Animal {
    pub position: Position,
    pub stride: Stride,
    pub route: Route,
    pub mind: Mind,
}

impl Animal {
    pub fn standing_in(cell: Cell) -> Self {
        let position = Position::middle_of(cell);
        let stride = Stride { from: position, gait: Gait::Still };
        Self { position, stride, route: Route::default(), mind: Mind::default() }
    }
}

/// How an animal moved in the latest tick.
#[derive(Component, Clone, Copy)]
pub(super) struct Stride {
    pub from: Position,
    pub gait: Gait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Still,
    Walk,
    Run,
    Burst,
}

/// Where an animal is going.
#[derive(Component, Clone, Default)]
pub(super) struct Route {
    /// The cells still to reach, the goal first.
    pub cells: Vec<Cell>,
    /// The spot to head for in the goal cell, if not its middle.
    pub aim: Option<Position>,
    /// The route that it is working out in place of this one.
    pub thought: Option<Box<Thought>>,
}

/// A search whose result the animal does not know yet.
#[derive(Clone)]
pub(super) struct Thought {
    /// A tick.
    pub ready_at: u64,
    /// The square of the distance to the goal when it began, in cells.
    pub squared_gap: u32,
    /// From the cell in which it began. Empty if there is no path.
    pub path: Vec<Cell>,
}

impl Route {
    pub fn goal(&self) -> Option<Cell> {
        self.cells.first().copied()
    }

    pub fn is_finished(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn clear(&mut self) {
        self.follow(&[]);
    }

    /// Takes up these cells, the next one first.
    pub fn follow(&mut self, cells: &[Cell]) {
        self.cells.clear();
        self.cells.extend(cells.iter().rev());
        (self.aim, self.thought) = (None, None);
    }

    /// The spots still to reach, the next one first.
    pub fn waypoints(&self) -> impl Iterator<Item = Position> {
        let cells = self.cells.iter().enumerate().rev();
        cells.map(|(from_goal, &cell)| {
            self.aim.filter(|_| from_goal == 0).unwrap_or(Position::middle_of(cell))
        })
    }
}

/// What an animal is doing and what it remembers. Times are ticks of the clock.
#[derive(Component, Clone, Default)]
pub(super) struct Mind {
    pub activity: Activity,
    /// Present exactly while the activity is [`Activity::Chasing`].
    pub chase: Option<Box<Chase>>,
    /// Ticks of running after prey that it has not yet rested off.
    pub fatigue: u32,
    /// It found no path to food, and does not look for any before this.
    pub gave_up_until: u64,
    /// The way it last wandered, in eighths of a turn.
    pub bearing: Option<u8>,
    pub meals: u32,
    pub last_search: Option<LastSearch>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Activity {
    #[default]
    Idle,
    Resting {
        until: u64,
    },
    Wandering,
    Grazing(Cell),
    Stalking(Id, Species),
    Chasing(Id, Species),
    /// The pause after a meal.
    Feeding {
        until: u64,
    },
    /// Standing after its prey escaped.
    Recovering {
        until: u64,
    },
    /// With no route it is cornered.
    Fleeing(Flight),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flight {
    /// The nearest hunter when it last saw one.
    pub from: (Id, Species),
    /// It does not change its mind before this.
    pub committed_until: u64,
    /// Set once its burst has begun.
    pub burst_until: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LastSearch {
    pub from: Cell,
    pub to: Cell,
    pub outcome: Outcome,
}

/// Enough of a plant or an animal to name it in the ledger.
#[derive(QueryData)]
pub(super) struct Identity {
    pub entity: Entity,
    id: &'static Id,
    species: &'static Species,
    energy: &'static Energy,
    age: &'static Age,
    lifespan: &'static Lifespan,
    family: &'static Family,
    position: Option<&'static Position>,
}

impl IdentityItem<'_, '_> {
    pub fn creature(&self) -> Creature {
        let cell = self.position.map_or_else(|| self.family.home, |position| position.cell());
        let vitals = Vitals { energy: self.energy.0, age: self.age.0, lifespan: self.lifespan.0 };
        Creature { id: *self.id, species: *self.species, cell, vitals: Some(vitals) }
    }
}
