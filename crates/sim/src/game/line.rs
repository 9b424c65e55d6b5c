//! The player's line: one animal's life, and then that of one of its young, each set beside the rest of the species.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::model::{Cause, ChaseEnd, Happening, Id, Species, Steering, View, Whose};
use crate::save_file::{Parts, Unfit};
use crate::simulation::Command;

const PART: &str = "game.line";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub species: Species,
    /// In order. There is at least one.
    pub lives: Vec<Life>,
    /// The living young of any of those lives, the eldest first.
    pub heirs: Vec<Id>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Life {
    pub id: Id,
    /// The tick on which the player took it up.
    pub began: u64,
    pub own: Doings,
    /// Those of all the rest of its species, over the same ticks.
    pub others: Doings,
    pub death: Option<Cause>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Doings {
    /// Added up over the animals.
    pub ticks: u64,
    pub meals: u64,
    pub young: u64,
    /// Those that ended in a catch or an escape.
    pub chases: u64,
    pub catches: u64,
}

impl Sum for Doings {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        all.fold(Self::default(), |sum, more| Self {
            ticks: sum.ticks + more.ticks,
            meals: sum.meals + more.meals,
            young: sum.young + more.young,
            chases: sum.chases + more.chases,
            catches: sum.catches + more.catches,
        })
    }
}

impl Life {
    fn beginning(id: Id, began: u64) -> Self {
        Self { id, began, own: Doings::default(), others: Doings::default(), death: None }
    }

    fn doings_of(&mut self, animal: Id) -> &mut Doings {
        if animal == self.id { &mut self.own } else { &mut self.others }
    }
}

impl Line {
    pub fn latest(&self) -> &Life {
        self.lives.last().expect("a line begins with a life")
    }

    pub fn has_ended(&self) -> bool {
        self.latest().death.is_some()
    }

    /// For which the player has lived, over all the lives.
    pub fn ticks(&self) -> u64 {
        self.lives.iter().fold(0, |sum, life| sum.saturating_add(life.own.ticks))
    }

    pub(super) fn save(line: Option<&Self>, parts: &mut Parts) {
        if line.is_some() {
            parts.put(PART, &line);
        }
    }

    pub(super) fn load(parts: &mut Parts, species: usize) -> Result<Option<Self>, Unfit> {
        let line: Option<Self> = parts.take_or_default(PART)?;
        Unfit::unless(
            line.as_ref().is_none_or(|line| !line.lives.is_empty() && line.species.index() < species),
        )?;
        Ok(line)
    }
}

impl Game {
    pub fn line(&self) -> Option<&Line> {
        self.line.as_ref()
    }

    /// The player gets the youngest that has prey in sight and no hunter, or as near to that as there is.
    pub(super) fn begin_a_line(&mut self, species: Species) {
        let creatures = self.creatures();
        let age_of = |id| {
            let place = creatures.binary_search_by_key(&id, |creature| creature.id).ok()?;
            Some(creatures[place].vitals?.age)
        };
        let unfitness = |view: &&View| (view.prey.is_empty(), !view.hunters.is_empty(), age_of(view.id));
        if let Some(first) = self.views(species, Whose::All).iter().min_by_key(unfitness) {
            self.line = Some(Line { species, lives: vec![Life::beginning(first.id, 0)], heirs: Vec::new() });
            self.apply(&Command::Steer(Steering::Live(first.id)));
        }
    }

    /// To be called after each tick.
    pub(super) fn live_on(&mut self) {
        let Some(Line { species, lives, heirs }) = self.line.as_mut() else { return };
        let Some(life) = lives.last_mut().filter(|life| life.death.is_none()) else { return };
        let ledger = self.simulation.ledger();
        life.own.ticks += 1;
        life.others.ticks += u64::from(ledger.alive(*species).saturating_sub(1));
        for (chase, end) in ledger.chases.iter().filter(|(chase, _)| chase.hunter.1 == *species) {
            let doings = life.doings_of(chase.hunter.0);
            doings.chases += u64::from(matches!(end, ChaseEnd::Caught | ChaseEnd::Escaped));
            doings.catches += u64::from(*end == ChaseEnd::Caught);
        }
        for event in &ledger.events {
            match event.happening {
                Happening::Birth { parent: Some(parent) } if parent.species == *species => {
                    life.doings_of(parent.id).young += 1;
                    heirs.extend((parent.id == life.id).then_some(event.creature.id));
                }
                Happening::Birth { .. } => {}
                Happening::Death { cause, eater } => {
                    if let Some(eater) = eater.filter(|eater| eater.creature.species == *species) {
                        life.doings_of(eater.creature.id).meals += 1;
                    }
                    heirs.retain(|&heir| heir != event.creature.id);
                    life.death = life.death.or((event.creature.id == life.id).then_some(cause));
                }
            }
        }
        // The youngest has the most life ahead of it.
        if life.death.is_some()
            && let Some(heir) = heirs.pop()
        {
            lives.push(Life::beginning(heir, self.simulation.tick()));
            self.apply(&Command::Steer(Steering::Live(heir)));
        }
    }
}
