//! The rise and fall of one species.

use ecosphere_base::wording::{self, Named, count};
use ecosphere_search::grid::Cell;
use serde::{Deserialize, Serialize};

use super::Entry;
use crate::Simulation;
use crate::model::{Cause, Event, Happening, Kind, Species};

/// A rise or a fall of fewer than this many is no news, whatever its share.
const LEAST_CHANGE: u32 = 8;
/// A species is nearly extinct at this count, if it has had three times as many.
pub(super) const FEW: u32 = 5;

#[derive(Serialize, Deserialize)]
pub(super) struct Fortune {
    pub species: Species,
    /// Since the chronicle began.
    births: u64,
    /// The lowest and the highest point since the last entry about it.
    trough: Reading,
    peak: Reading,
    last_birth: Option<Cell>,
    last_death: Option<Cell>,
}

/// How things stood on one tick.
#[derive(Clone, Serialize, Deserialize)]
struct Reading {
    tick: u64,
    /// By species.
    counts: Vec<u32>,
    births: u64,
    /// By cause.
    deaths: Vec<u64>,
}

/// What has happened to a species since a reading.
struct Spell<'a> {
    simulation: &'a Simulation,
    kind: &'a Kind,
    then: &'a Reading,
    was: u32,
    is: u32,
    births: u64,
    deaths: Vec<u64>,
}

impl Reading {
    fn now(species: Species, births: u64, simulation: &Simulation) -> Self {
        let mut deaths = vec![0; Cause::ALL.len()];
        for (cause, number) in simulation.ledger().tallies()[species.index()].deaths() {
            deaths[cause as usize] = number;
        }
        Self { tick: simulation.tick(), counts: simulation.counts().collect(), births, deaths }
    }
}

impl Fortune {
    pub fn new(species: Species, simulation: &Simulation) -> Self {
        let now = Reading::now(species, 0, simulation);
        Self { species, births: 0, trough: now.clone(), peak: now, last_birth: None, last_death: None }
    }

    pub fn fits(&self, species: usize) -> bool {
        self.species.index() < species
            && self.trough.counts.len() == species
            && self.peak.counts.len() == species
    }

    #[inline]
    pub fn note(&mut self, event: &Event) {
        match event.happening {
            Happening::Birth { .. } => {
                self.births = self.births.saturating_add(1);
                self.last_birth = Some(event.creature.cell);
            }
            Happening::Death { .. } => self.last_death = Some(event.creature.cell),
        }
    }

    pub fn look(&mut self, simulation: &Simulation) {
        let alive = simulation.ledger().alive(self.species);
        if alive <= self.trough.counts[self.species.index()] {
            self.trough = Reading::now(self.species, self.births, simulation);
        }
        if alive >= self.peak.counts[self.species.index()] {
            self.peak = Reading::now(self.species, self.births, simulation);
        }
    }

    pub fn news(&mut self, simulation: &Simulation) -> Option<Entry> {
        let now = Reading::now(self.species, self.births, simulation);
        let fall = self.spell(&self.peak, &now, simulation).tell_of_a_fall();
        let rise = || self.spell(&self.trough, &now, simulation).tell_of_a_rise();
        let (sentence, cell) =
            fall.map(|fall| (fall, self.last_death)).or_else(|| Some((rise()?, self.last_birth)))?;
        self.trough = now.clone();
        self.peak = now;
        Some(Entry { tick: simulation.tick(), species: self.species, animal: None, cell, sentence })
    }

    fn spell<'a>(&self, then: &'a Reading, now: &Reading, simulation: &'a Simulation) -> Spell<'a> {
        let own = self.species.index();
        Spell {
            simulation,
            kind: &simulation.scenario().kinds()[own],
            then,
            was: then.counts[own],
            is: now.counts[own],
            births: now.births.saturating_sub(then.births),
            deaths: now
                .deaths
                .iter()
                .zip(&then.deaths)
                .map(|(now, then)| now.saturating_sub(*then))
                .collect(),
        }
    }
}

impl Spell<'_> {
    fn tell_of_a_rise(&self) -> Option<String> {
        if self.is < self.was.saturating_add(LEAST_CHANGE.max(self.was * 3 / 4)) {
            return None;
        }
        let died: u64 = self.deaths.iter().sum();
        let brought = (u64::from(self.is - self.was) + died).saturating_sub(self.births);
        let cause = if brought > self.births {
            format!("{} were brought in", count(brought))
        } else {
            let help = self.change_in(|other| self.eats(other, self.kind), |was, is| 4 * is < 3 * was);
            let help = help
                .or_else(|| self.change_in(|other| self.eats(self.kind, other), |was, is| 4 * is > 5 * was));
            format!("{} were born and {} died{}", count(self.births), count(died), help.unwrap_or_default())
        };
        Some(format!("A boom: the {} have risen {}, as {cause}.", self.kind.many(), self.span()))
    }

    fn tell_of_a_fall(&self) -> Option<String> {
        let has_died_out = self.is == 0 && self.was > 0;
        let is_nearly_gone = self.is <= FEW && self.was >= 3 * self.is.max(2);
        let has_crashed = self.is.saturating_add(LEAST_CHANGE.max(self.was * 2 / 5)) <= self.was;
        if !(has_died_out || is_nearly_gone || has_crashed) {
            return None;
        }
        let (&killer, &killed) = Cause::ALL.iter().zip(&self.deaths).max_by_key(|&(_, number)| number)?;
        let taken = (u64::from(self.was - self.is) + self.births).saturating_sub(self.deaths.iter().sum());
        let killer = Some(killer).filter(|_| killed >= taken);
        let cause = match killer {
            Some(killer) => format!(
                "{}{}",
                tell_of_deaths(killer, killed),
                self.background_of(killer).unwrap_or_default()
            ),
            None => format!("{} were lost to a disaster or to the player", count(taken)),
        };
        let names = self.kind.many();
        let headline = match killer {
            _ if has_died_out => "Extinct",
            _ if is_nearly_gone => "Nearly extinct",
            Some(Cause::Starved) => "A famine",
            _ => "A crash",
        };
        Some(format!("{headline}: the {names} have fallen {}, as {cause}.", self.span()))
    }

    /// Such as `from 80 to 39 in 1:30`.
    fn span(&self) -> String {
        let ticks = self.simulation.tick().saturating_sub(self.then.tick).max(1);
        let time = wording::clock(ticks, self.simulation.scenario().about().ticks_per_second);
        format!("from {} to {} in {time}", count(self.was), count(self.is))
    }

    fn background_of(&self, killer: Cause) -> Option<String> {
        match killer {
            Cause::Eaten => self.change_in(|other| self.eats(other, self.kind), |was, is| is > was),
            Cause::Starved => self.change_in(|other| self.eats(self.kind, other), |was, is| is < was),
            _ => Some(format!(" and only {} were born", count(self.births))).filter(|_| self.births != 1),
        }
    }

    /// A clause on the first species that `is_meant`, and whose counts then and now are worth telling.
    fn change_in(
        &self,
        is_meant: impl Fn(&Kind) -> bool,
        is_worth_telling: impl Fn(u64, u64) -> bool,
    ) -> Option<String> {
        let counts = self.then.counts.iter().copied().zip(self.simulation.counts());
        let mut all = self.simulation.scenario().kinds().iter().zip(counts);
        let (other, (was, is)) =
            all.find(|&(other, (was, is))| is_meant(other) && is_worth_telling(was.into(), is.into()))?;
        Some(format!(" while the {} went from {} to {}", other.many(), count(was), count(is)))
    }

    fn eats(&self, eater: &Kind, food: &Kind) -> bool {
        self.simulation.scenario().diet(eater).any(|each| each == food.name)
    }
}

/// Such as `35 starved`.
fn tell_of_deaths(cause: Cause, number: u64) -> String {
    let fate = if number == 1 { cause.fate().into() } else { cause.fate().replace("was ", "were ") };
    format!("{} {fate}", count(number))
}
