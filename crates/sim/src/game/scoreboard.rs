//! The running score of a duel, kept hunter by hunter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::minds::duel::DuelEnd;
use crate::minds::{Lead, Sample, Score, duel};
use crate::model::{Creature, Happening, Id, Species};
use crate::save_file::{Parts, Unfit};
use crate::{Scenario, Simulation};

const PART: &str = "game.duel";
const END: &str = "game.duel_end";

/// How a duel stands.
#[derive(Clone, Debug, PartialEq)]
pub struct DuelScore {
    pub sides: [Species; 2],
    pub alive: [u32; 2],
    pub scores: [Score; 2],
    /// The tick from which it counts: the start, or the latest change to a search.
    pub since: u64,
    /// In meals.
    pub lead: Option<Lead>,
    pub end: Option<DuelEnd>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Scoreboard {
    sides: [Species; 2],
    since: u64,
    living: BTreeMap<Id, Hunter>,
    /// Each side's hunters that are gone.
    gone: [Sample; 2],
    /// It is a part of its own.
    #[serde(skip)]
    end: Option<DuelEnd>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hunter {
    /// Whether it is on the second side.
    is_rival: bool,
    /// The tick from which it counts.
    since: u64,
    meals: u32,
}

impl Hunter {
    fn add_to(self, samples: &mut [Sample; 2], now: u64) {
        let score = Score { meals: self.meals.into(), lived: now.saturating_sub(self.since) };
        samples[usize::from(self.is_rival)].add(score);
    }
}

impl DuelScore {
    /// As it was at the end, or else as it is.
    pub fn final_lead(&self) -> Option<Lead> {
        self.end.map_or(self.lead, |end| end.lead)
    }
}

impl Scoreboard {
    /// `None` unless the world has a duel.
    pub fn new(simulation: &mut Simulation) -> Option<Self> {
        let sides = duel::sides(simulation.scenario())?;
        let mut scoreboard = Self {
            sides,
            since: simulation.tick(),
            living: BTreeMap::new(),
            gone: Default::default(),
            end: None,
        };
        scoreboard.call_the_roll(simulation);
        Some(scoreboard)
    }

    pub fn score(&self, simulation: &Simulation) -> DuelScore {
        let now = simulation.tick();
        let mut samples = self.gone;
        for hunter in self.living.values() {
            hunter.add_to(&mut samples, now);
        }
        let scores = samples.map(Sample::total);
        let alive = self.sides.map(|side| simulation.ledger().alive(side));
        DuelScore {
            sides: self.sides,
            alive,
            scores,
            since: self.since,
            lead: Lead::between(samples),
            end: self.end,
        }
    }

    pub fn note_tick(&mut self, simulation: &Simulation) {
        let now = simulation.tick();
        for event in &simulation.ledger().events {
            let Happening::Death { eater, .. } = event.happening else {
                self.enter(event.creature, now);
                continue;
            };
            if let Some(hunter) = eater.and_then(|eater| self.living.get_mut(&eater.creature.id)) {
                hunter.meals = hunter.meals.saturating_add(1);
            }
            if let Some(hunter) = self.living.remove(&event.creature.id) {
                hunter.add_to(&mut self.gone, now);
            }
        }
        let alive = self.sides.map(|side| simulation.ledger().alive(side));
        if self.end.is_none() && duel::is_over(alive, now - self.since) {
            self.end = Some(DuelEnd { tick: now, alive, lead: self.score(simulation).lead });
        }
    }

    /// `before` is the scenario as it was before the command. Another mind is another duel.
    pub fn note_command(&mut self, before: &Scenario, simulation: &mut Simulation) {
        let scenario = simulation.scenario();
        let is_of_a_mind = |key: String| key.contains(".search.") || key.contains(".tactics.");
        if !before.is(scenario) && before.differences(scenario).any(is_of_a_mind) {
            self.since = simulation.tick();
            self.living.clear();
            self.gone = Default::default();
            self.end = None;
        }
        // A side that died out has been put back.
        let are_both_alive = self.sides.iter().all(|&side| simulation.ledger().alive(side) > 0);
        self.end.take_if(|end| end.alive.contains(&0) && are_both_alive);
        self.call_the_roll(simulation);
    }

    pub fn save(&self, parts: &mut Parts) {
        parts.put(PART, &Some(self));
        parts.put_unless_default(END, &self.end);
    }

    /// A duel that was saved with no score counts from the save.
    pub fn load(parts: &mut Parts, simulation: &mut Simulation) -> Result<Option<Self>, Unfit> {
        let Some(saved) = parts.take_or_default::<Option<Self>>(PART)? else {
            return Ok(Self::new(simulation));
        };
        Unfit::unless(Some(saved.sides) == duel::sides(simulation.scenario()))?;
        Unfit::unless(saved.since <= simulation.tick())?;
        let end: Option<DuelEnd> = parts.take_or_default(END)?;
        Unfit::unless(end.and_then(|end| end.lead).is_none_or(|lead| lead.side < 2))?;
        Ok(Some(Self { end, ..saved }))
    }

    /// Takes note of hunters that have come or gone with no birth or death.
    fn call_the_roll(&mut self, simulation: &mut Simulation) {
        let now = simulation.tick();
        let creatures = simulation.creatures();
        let is_gone = |id: &Id, _: &mut Hunter| creatures.binary_search_by_key(id, |each| each.id).is_err();
        for (_, hunter) in self.living.extract_if(.., is_gone) {
            hunter.add_to(&mut self.gone, now);
        }
        for creature in creatures {
            self.enter(creature, now);
        }
    }

    fn enter(&mut self, creature: Creature, now: u64) {
        if self.sides.contains(&creature.species) {
            let is_rival = creature.species == self.sides[1];
            self.living.entry(creature.id).or_insert(Hunter { is_rival, since: now, meals: 0 });
        }
    }
}
