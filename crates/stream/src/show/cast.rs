//! Which viewer has which animal, who is waiting for one, and what their animals have done.
//!
//! It only reads the world, so no crowd can upset the balance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use ecosphere_base::wording;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::{Cause, ChaseEnd, Creature, Event, Happening, Id, Role, Species};

use super::ticker::Ticker;
use crate::chat::Login;

/// Past this, the lowest scores without an animal are forgotten.
const MOST_VIEWERS: usize = 5000;
/// For each species.
const LONGEST_QUEUE: usize = 1000;
/// A grazer eats all day, so this many plants count as one meal.
const PLANTS_A_MEAL: u64 = 30;

#[derive(Default)]
pub(crate) struct Cast {
    pub viewers: BTreeMap<Login, Viewer>,
    /// By the name of the species.
    pub(super) queues: BTreeMap<String, VecDeque<Login>>,
    pub(super) animals: BTreeMap<Id, Animal>,
    /// The animals with no name, by species and then from the oldest to the youngest.
    pub(super) free: BTreeSet<(Species, i64, Id)>,
}

pub(crate) struct Viewer {
    pub name: Arc<str>,
    /// What they last asked for.
    pub species: String,
    pub place: Place,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Watching,
    Queued,
    On(Id),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub meals: u64,
    pub escapes: u64,
    pub offspring: u64,
    pub deaths: u64,
    pub(super) plants: u64,
}

impl Score {
    pub fn points(self) -> u64 {
        self.meals + 2 * self.escapes + 3 * self.offspring
    }
}

pub(super) struct Animal {
    pub species: Species,
    /// The tick of its birth, which for the first generation is before 0.
    pub born: i64,
    /// The youngest last.
    pub children: Vec<Id>,
    pub viewer: Option<Login>,
}

impl Cast {
    /// Puts a viewer in the queue for a species, unless they have an animal or the queue is full.
    pub fn request(&mut self, login: &Login, name: Arc<str>, species: &str) {
        self.make_room();
        let is_full = self.queues.get(species).is_some_and(|queue| queue.len() >= LONGEST_QUEUE);
        match self.viewers.get(login) {
            _ if is_full => return,
            None if self.viewers.len() >= MOST_VIEWERS => return,
            Some(Viewer { place: Place::On(_), .. }) => return,
            Some(viewer @ Viewer { place: Place::Queued, .. }) if viewer.species == species => return,
            _ => {}
        }
        let score = self.remove(login).map(|viewer| viewer.score).unwrap_or_default();
        self.viewers
            .insert(login.clone(), Viewer { name, species: species.into(), place: Place::Queued, score });
        self.queues.entry(species.into()).or_default().push_back(login.clone());
    }

    /// Forgets a viewer, and frees their animal.
    pub fn remove(&mut self, login: &Login) -> Option<Viewer> {
        let viewer = self.viewers.remove(login)?;
        match viewer.place {
            Place::Watching => {}
            Place::Queued => self.queues.values_mut().for_each(|queue| queue.retain(|each| each != login)),
            Place::On(id) => self.set_viewer(id, None),
        }
        Some(viewer)
    }

    /// Gives the youngest free animals to those who have waited longest.
    pub fn serve_queues(&mut self, simulation: &Simulation, ticker: &mut Ticker) {
        for (species, kind) in Species::zip(simulation.scenario().kinds()) {
            let kin = (species, i64::MIN, Id::NONE)..(species, i64::MAX, Id::NONE);
            while let Some(&(.., id)) = self.free.range(kin.clone()).next_back()
                && let Some(login) = self.queues.get_mut(&kind.name).and_then(VecDeque::pop_front)
            {
                ticker.tell_of(&login, format!("adopted {}", wording::one(&kind.name)));
                self.set_viewer(id, Some(login));
            }
        }
    }

    pub fn waiting(&self) -> usize {
        self.queues.values().map(VecDeque::len).sum()
    }

    /// For a new world: those who had an animal go to the front of its queue.
    pub fn recast(&mut self, simulation: &mut Simulation) {
        for (login, viewer) in
            self.viewers.iter_mut().rev().filter(|(_, each)| matches!(each.place, Place::On(_)))
        {
            viewer.place = Place::Queued;
            self.queues.entry(viewer.species.clone()).or_default().push_front(login.clone());
        }
        let is_gone = |name: &String, _: &mut _| !animal_names(simulation).any(|each| each == name);
        for login in self.queues.extract_if(.., is_gone).flat_map(|(_, queue)| queue) {
            self.viewers.entry(login).and_modify(|viewer| viewer.place = Place::Watching);
        }
        (self.animals, self.free) = Default::default();
        self.take_census(simulation, &mut Ticker::default());
    }

    /// Catches up with commands, which add and remove animals with no events.
    pub fn take_census(&mut self, simulation: &mut Simulation, ticker: &mut Ticker) {
        let mut alive = simulation.creatures();
        alive.retain(|&creature| is_animal(simulation, creature));
        let is_gone = |id: &Id| alive.binary_search_by_key(id, |creature| creature.id).is_err();
        for id in self.animals.keys().copied().filter(is_gone).collect::<Vec<_>>() {
            self.bury(id, "vanished", ticker);
        }
        alive.into_iter().for_each(|creature| self.admit(creature, simulation.tick()));
    }

    /// Takes in the latest tick.
    pub fn follow(&mut self, simulation: &Simulation, ticker: &mut Ticker) {
        let one = |species: Species| wording::one(&simulation.scenario().kinds()[species.index()].name);
        for &(chase, _) in simulation.ledger().chases.iter().filter(|&&(_, end)| end == ChaseEnd::Escaped) {
            if let Some((login, score)) = self.score_of(chase.prey.0) {
                score.escapes += 1;
                ticker.tell_of(login, format!("escaped {}", one(chase.hunter.1)));
            }
        }
        let mut dead = Vec::new();
        for &Event { creature, happening } in &simulation.ledger().events {
            let is_animal = is_animal(simulation, creature);
            match happening {
                Happening::Birth { parent } if is_animal => {
                    self.admit(creature, simulation.tick());
                    self.note_child(parent.map_or(Id::NONE, |parent| parent.id), creature.id, ticker);
                }
                Happening::Birth { .. } => {}
                Happening::Death { cause, eater } => {
                    if let Some((login, score)) = eater.and_then(|eater| self.score_of(eater.creature.id)) {
                        score.plants += u64::from(!is_animal);
                        if is_animal || score.plants.is_multiple_of(PLANTS_A_MEAL) {
                            score.meals += 1;
                            let deed = if is_animal {
                                format!("caught {}", one(creature.species))
                            } else {
                                "grazed well".into()
                            };
                            ticker.tell_of(login, deed);
                        }
                    }
                    if is_animal {
                        let fate = match (cause, eater) {
                            (_, Some(eater)) => format!("fell to {}", one(eater.creature.species)),
                            (Cause::Starved | Cause::OldAge, _) => cause.fate().into(),
                            _ => "died".into(),
                        };
                        dead.push((creature.id, fate));
                    }
                }
            }
        }
        // The nameless go first, so that none of them is made an heir.
        dead.sort_by_key(|(id, _)| self.animals.get(id).is_some_and(|animal| animal.viewer.is_some()));
        dead.into_iter().for_each(|(id, fate)| self.bury(id, &fate, ticker));
    }

    /// The best scores, the highest first.
    pub fn leaders(&self, count: usize) -> Vec<(&Login, &Viewer)> {
        let rank = |&(login, viewer): &(_, &Viewer)| {
            (Reverse(viewer.score.points()), viewer.place == Place::Queued, login)
        };
        let mut leaders: Vec<_> = self.viewers.iter().collect();
        if leaders.len() > count {
            leaders.select_nth_unstable_by_key(count, rank);
            leaders.truncate(count);
        }
        leaders.sort_unstable_by_key(rank);
        leaders
    }

    fn admit(&mut self, Creature { id, species, vitals, .. }: Creature, tick: u64) {
        let born = tick as i64 - vitals.map_or(0, |vitals| vitals.age.into());
        self.animals.entry(id).or_insert_with(|| {
            self.free.insert((species, born, id));
            Animal { species, born, children: Vec::new(), viewer: None }
        });
    }

    fn note_child(&mut self, parent: Id, child: Id, ticker: &mut Ticker) {
        /// In some worlds an animal can breed for ever.
        const CHILDREN_KEPT: usize = 16;
        if let Some(Animal { children, .. }) = self.animals.get_mut(&parent) {
            children.push(child);
            children.drain(..children.len().saturating_sub(CHILDREN_KEPT));
        }
        if let Some((login, score)) = self.score_of(parent) {
            score.offspring += 1;
            ticker.tell_of(login, "had young".into());
        }
    }

    /// The name passes to the youngest living child that has none.
    fn bury(&mut self, id: Id, fate: &str, ticker: &mut Ticker) {
        let Some(dead) = self.animals.remove(&id) else { return };
        self.free.remove(&(dead.species, dead.born, id));
        let Some(login) = dead.viewer else { return };
        self.viewers.entry(login.clone()).and_modify(|viewer| {
            viewer.score.deaths += 1;
            viewer.place = Place::Watching;
        });
        let is_free = |child: &Id| self.animals.get(child).is_some_and(|child| child.viewer.is_none());
        let heir = dead.children.into_iter().rfind(is_free);
        ticker.tell_of(
            &login,
            format!("{fate}, {}", if heir.is_some() { "but left an heir" } else { "with no heir" }),
        );
        if let Some(heir) = heir {
            self.set_viewer(heir, Some(login));
        }
    }

    fn set_viewer(&mut self, id: Id, login: Option<Login>) {
        let Some(animal) = self.animals.get_mut(&id) else { return };
        let key = (animal.species, animal.born, id);
        if let Some(viewer) = login.as_ref().and_then(|login| self.viewers.get_mut(login)) {
            viewer.place = Place::On(id);
            self.free.remove(&key);
        } else {
            self.free.insert(key);
        }
        animal.viewer = login;
    }

    fn score_of(&mut self, id: Id) -> Option<(&Login, &mut Score)> {
        let login = self.animals.get(&id)?.viewer.as_ref()?;
        Some((login, &mut self.viewers.get_mut(login)?.score))
    }

    /// Forgets a tenth at a time, so that it is seldom done.
    fn make_room(&mut self) {
        if self.viewers.len() >= MOST_VIEWERS {
            let idle = self.viewers.iter().filter(|(_, viewer)| viewer.place == Place::Watching);
            let mut idle: Vec<_> =
                idle.map(|(login, viewer)| (viewer.score.points(), login.clone())).collect();
            idle.sort_unstable();
            idle.iter().take(MOST_VIEWERS / 10).for_each(|(_, login)| drop(self.viewers.remove(login)));
        }
    }
}

/// The species that viewers can adopt.
pub(crate) fn animal_names(simulation: &Simulation) -> impl Iterator<Item = &String> {
    simulation.scenario().kinds().iter().filter(|kind| kind.role == Role::Animal).map(|kind| &kind.name)
}

fn is_animal(simulation: &Simulation, creature: Creature) -> bool {
    simulation.scenario().kinds()[creature.species.index()].role == Role::Animal
}
