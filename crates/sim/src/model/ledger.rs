//! The books of a run: who was born, who died and why, and how many there are.
//!
//! Everything is always recorded, so that no choice of what to watch can change a run.

use bevy_ecs::prelude::*;
use ecosphere_base::wording::{Named, count, plain};
use ecosphere_search::search::Outcome;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

use super::{Chase, ChaseEnd, Creature, Id, Inheritance, Newcomer, Species};

/// Why a creature died. Saves count deaths in this order, so a new cause goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Eaten,
    Starved,
    OldAge,
    /// An oyster among six others.
    Crowded,
    /// Seaweed with none beside it.
    Isolated,
    /// An oyster under new seaweed.
    Overgrown,
    /// Seaweed under a new sea hare.
    Displaced,
    /// Taken out when the world was restocked.
    Cleared,
    Thirst,
}

impl Cause {
    /// Completes "It ...".
    pub fn fate(self) -> &'static str {
        match self {
            Self::Eaten => "was eaten",
            Self::Starved => "starved",
            Self::OldAge => "died of old age",
            Self::Crowded => "was crowded out",
            Self::Isolated => "died alone",
            Self::Overgrown => "was overgrown",
            Self::Displaced => "was displaced by a newborn",
            Self::Cleared => "was cleared for a restock",
            Self::Thirst => "died of thirst",
        }
    }
}

/// A birth or a death in the latest tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub creature: Creature,
    pub happening: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// The parent is as it was just before. A restocked creature has none.
    Birth {
        parent: Option<Creature>,
    },
    Death {
        cause: Cause,
        eater: Option<Eater>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eater {
    /// As it was before the meal.
    pub creature: Creature,
    /// Energy, where a world counts it in whole numbers.
    pub gain: Option<i64>,
}

/// Search effort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub searches: u64,
    pub expanded: u64,
    /// Searches that found no path.
    pub failed: u64,
}

impl Work {
    pub fn of(outcome: Outcome) -> Self {
        Self { searches: 1, expanded: outcome.expanded.into(), failed: outcome.length.is_err().into() }
    }
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.searches += more.searches;
        self.expanded += more.expanded;
        self.failed += more.failed;
    }
}

/// One species' totals since the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub alive: u32,
    /// The ticks that all of them together have lived.
    pub lived: u64,
    /// By [`Cause`], in its order.
    pub(super) deaths: Vec<u64>,
    pub last_death: Option<Cause>,
    pub meals: u64,
    pub work: Work,
    /// The tick on which it died out, while it stays so.
    pub extinct_at: Option<u64>,
    pub(super) ever_lived: bool,
}

impl Tally {
    /// The causes that have killed any, with their counts.
    pub fn deaths(&self) -> impl Iterator<Item = (Cause, u64)> {
        Cause::ALL.iter().copied().zip(self.deaths.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// From 0 to 1. It is 0 while none has died.
    pub fn share_of_deaths(&self, cause: Cause) -> f64 {
        let of_that = self.deaths.get(cause as usize).copied().unwrap_or(0);
        of_that as f64 / self.deaths.iter().sum::<u64>().max(1) as f64
    }

    /// Such as `212 eaten, 40 old age`, the commonest first.
    pub fn causes(&self) -> String {
        let deaths = self.deaths().sorted_by_key(|&(_, number)| std::cmp::Reverse(number));
        let each: Vec<_> =
            deaths.map(|(cause, number)| format!("{} {}", count(number), plain(cause.name()))).collect();
        if each.is_empty() { "none".into() } else { each.join(", ") }
    }
}

#[derive(Resource, Clone, Debug)]
pub struct Ledger {
    pub(super) last_id: Id,
    pub(super) tallies: Vec<Tally>,
    /// In the latest tick, in the order in which they happened.
    pub events: Vec<Event>,
    /// Of those of its births that have genes, in the order of the children's ids.
    pub inheritances: Vec<Inheritance>,
    /// Those that ended in the latest tick.
    pub chases: Vec<(Chase, ChaseEnd)>,
}

impl Ledger {
    pub fn new(species: usize) -> Self {
        Self {
            last_id: Id::NONE,
            tallies: vec![Tally::default(); species],
            events: Vec::new(),
            inheritances: Vec::new(),
            chases: Vec::new(),
        }
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn tally(&mut self, species: Species) -> &mut Tally {
        &mut self.tallies[species.index()]
    }

    pub fn alive(&self, species: Species) -> u32 {
        self.tallies[species.index()].alive
    }

    /// The id that the next creature will get.
    pub fn next_id(&self) -> Id {
        Id(self.last_id.0 + 1)
    }

    /// Counts a creature in, without an event.
    pub fn admit(&mut self, Newcomer { species, cell, id, vitals }: Newcomer) -> Creature {
        let id = id.unwrap_or(self.next_id());
        self.last_id = self.last_id.max(id);
        self.tally(species).alive += 1;
        Creature { id, species, cell, vitals }
    }

    /// Counts a creature out, without an event.
    pub fn dismiss(&mut self, species: Species) {
        self.tally(species).alive -= 1;
    }

    pub fn birth(&mut self, parent: Creature, child: Newcomer) -> Creature {
        let creature = self.admit(child);
        self.events.push(Event { creature, happening: Happening::Birth { parent: Some(parent) } });
        creature
    }

    /// A birth with no parent.
    pub fn sprout(&mut self, plant: Newcomer) -> Creature {
        let creature = self.admit(plant);
        self.events.push(Event { creature, happening: Happening::Birth { parent: None } });
        creature
    }

    pub fn death(&mut self, creature: Creature, cause: Cause) {
        self.record_death(creature, cause, None);
    }

    pub fn meal(&mut self, prey: Creature, eater: Creature, gain: Option<i64>) {
        self.tally(eater.species).meals += 1;
        self.record_death(prey, Cause::Eaten, Some(Eater { creature: eater, gain }));
    }

    #[inline]
    fn record_death(&mut self, creature: Creature, cause: Cause, eater: Option<Eater>) {
        let tally = self.tally(creature.species);
        tally.alive -= 1;
        tally.last_death = Some(cause);
        tally.deaths.resize(Cause::ALL.len(), 0);
        tally.deaths[cause as usize] += 1;
        self.events.push(Event { creature, happening: Happening::Death { cause, eater } });
    }

    /// For a fresh stock: a species that is not in it does not count as extinct.
    pub fn forget_extinctions(&mut self) {
        for tally in &mut self.tallies {
            tally.ever_lived = false;
        }
    }

    pub fn open_tick(&mut self) {
        self.events.clear();
        self.inheritances.clear();
        self.chases.clear();
        for tally in &mut self.tallies {
            tally.lived += u64::from(tally.alive);
        }
    }

    /// Notes who has died out or come back, as of `tick`.
    pub fn close_tick(&mut self, tick: u64) {
        self.chases.sort_by_key(|(chase, _)| chase.hunter);
        for tally in &mut self.tallies {
            tally.ever_lived |= tally.alive > 0;
            tally.extinct_at =
                (tally.alive == 0 && tally.ever_lived).then(|| tally.extinct_at.unwrap_or(tick));
        }
    }
}
