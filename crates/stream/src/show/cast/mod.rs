//! Which viewer has which animal, who is waiting for one, and what their animals have done.
//!
//! It only reads the world, so adopting cannot upset the balance.

mod lives;
mod viewer;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use ecosphere_base::wording;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::{Id, Role, Species};

pub use self::viewer::Score;
pub(crate) use self::viewer::{Place, Span, Viewer};
use super::ticker::Ticker;
use crate::chat::Login;

/// Past this, the lowest scores without an animal are forgotten, and first of those who have left.
const MOST_VIEWERS: usize = 5000;
/// For each species.
const LONGEST_QUEUE: usize = 1000;

#[derive(Default)]
pub(crate) struct Cast {
    pub viewers: BTreeMap<Login, Viewer>,
    /// By the name of the species.
    pub(super) queues: BTreeMap<String, VecDeque<Login>>,
    pub(super) animals: BTreeMap<Id, Animal>,
    /// The animals with no name, by species and then from the oldest to the youngest.
    pub(super) free: BTreeSet<(Species, i64, Id)>,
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
    /// Remembers a new viewer, if there is room. A name that another has gets a number.
    pub fn enrol(&mut self, login: &Login, name: Arc<str>) {
        self.make_room();
        let numbered = (2..).map(|number| format!("{name} ({number})").into());
        let namesakes =
            self.viewers.values().map(|each| &each.name).filter(|other| other.starts_with(&*name));
        let taken: BTreeSet<&Arc<str>> = namesakes.collect();
        let own = std::iter::once(name.clone()).chain(numbered).find(|name| !taken.contains(name));
        if let Some(name) = own.filter(|_| self.viewers.len() < MOST_VIEWERS) {
            self.viewers.insert(login.clone(), Viewer::new(name));
        }
    }

    /// Puts a viewer in the queue for a species, unless it is full. One who has an animal keeps its line.
    pub fn request(&mut self, login: &Login, species: &str) {
        let Some(viewer) = self.viewers.get_mut(login) else { return };
        let before = std::mem::replace(&mut viewer.species, species.into());
        match viewer.place {
            Place::On(_) => return,
            Place::Queued if before == species => return,
            Place::Queued => {
                if let Some(queue) = self.queues.get_mut(&before) {
                    queue.retain(|each| each != login);
                }
            }
            Place::Watching => {}
        }
        let queue = self.queues.entry(species.into()).or_default();
        if queue.len() < LONGEST_QUEUE {
            queue.push_back(login.clone());
            viewer.place = Place::Queued;
        } else {
            viewer.place = Place::Watching;
        }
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
        for (species, name) in animal_species(simulation) {
            while let Some(login) = self.serve(species, name) {
                ticker.tell_of(&login, format!("adopted {}", wording::one(name)));
            }
        }
    }

    /// Those who have been silent for too long leave the queues.
    pub fn pass_time(&mut self, time: Duration) {
        for viewer in self.viewers.values_mut() {
            viewer.presence = viewer.presence.saturating_sub(time);
            if viewer.place == Place::Queued && !viewer.is_present() {
                viewer.place = Place::Watching;
            }
        }
        let is_queued =
            |login: &Login| self.viewers.get(login).is_some_and(|each| each.place == Place::Queued);
        self.queues.values_mut().for_each(|queue| queue.retain(is_queued));
    }

    pub fn waiting(&self) -> usize {
        self.queues.values().map(VecDeque::len).sum()
    }

    /// The species with the most animals to spare.
    pub fn roomiest<'a>(&self, simulation: &'a Simulation) -> Option<&'a str> {
        let room = |&(species, name): &(Species, &str)| {
            let queued = self.queues.get(name).map_or(0, VecDeque::len);
            self.free_of(species).take(LONGEST_QUEUE).count() as i64 - queued as i64
        };
        animal_species(simulation).min_by_key(|each| Reverse(room(each))).map(|(_, name)| name)
    }

    /// For a new season: those who had an animal go to the front of its queue.
    pub fn recast(&mut self, simulation: &mut Simulation) {
        for (login, viewer) in self.viewers.iter_mut().rev() {
            viewer.earlier = viewer.score;
            if viewer.animal().is_some() {
                viewer.place = Place::Queued;
                self.queues.entry(viewer.species.clone()).or_default().push_front(login.clone());
            }
        }
        let is_gone = |name: &String, _: &mut _| species_called(name, simulation).is_none();
        for login in self.queues.extract_if(.., is_gone).flat_map(|(_, queue)| queue) {
            self.viewers.entry(login).and_modify(|viewer| viewer.place = Place::Watching);
        }
        (self.animals, self.free) = Default::default();
        self.take_census(simulation, &mut Ticker::default());
    }

    /// The best scores of those who have joined, the highest first.
    pub fn leaders(&self, count: usize, span: Span) -> Vec<(&Login, &Viewer)> {
        let joined = self.viewers.iter().filter(|(_, viewer)| viewer.has_joined());
        first(count, joined.collect(), |&(login, viewer)| {
            (Reverse(viewer.score_over(span).total()), viewer.animal().is_none(), login)
        })
    }

    pub fn viewer_of(&self, id: Id) -> Option<&Login> {
        self.animals.get(&id)?.viewer.as_ref()
    }

    /// From the oldest to the youngest.
    fn free_of(&self, species: Species) -> impl DoubleEndedIterator<Item = Id> {
        self.free.range((species, i64::MIN, Id::NONE)..(species, i64::MAX, Id::NONE)).map(|&(.., id)| id)
    }

    /// Begins a line for the first in a queue, and returns who that was.
    fn serve(&mut self, species: Species, name: &str) -> Option<Login> {
        let youngest = self.free_of(species).next_back()?;
        let login = self.queues.get_mut(name)?.pop_front()?;
        self.viewers.entry(login.clone()).and_modify(|each| {
            each.lines += 1;
            each.generation = 1;
        });
        self.set_viewer(youngest, Some(login.clone()));
        Some(login)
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

    /// Forgets a tenth at a time, so that it is seldom done.
    fn make_room(&mut self) {
        if self.viewers.len() >= MOST_VIEWERS {
            let idle = self.viewers.iter().filter(|(_, viewer)| viewer.place == Place::Watching);
            let idle = idle
                .map(|(login, each)| (each.is_present(), each.score.total(), each.presence, login.clone()));
            for (.., login) in first(MOST_VIEWERS / 10, idle.collect(), Clone::clone) {
                self.viewers.remove(&login);
            }
        }
    }
}

/// The `count` items with the lowest keys, in order.
pub(super) fn first<T, K: Ord>(count: usize, mut items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    if items.len() > count {
        items.select_nth_unstable_by_key(count, &key);
        items.truncate(count);
    }
    items.sort_unstable_by_key(key);
    items
}

/// The species that viewers can adopt.
pub(super) fn animal_species(simulation: &Simulation) -> impl Iterator<Item = (Species, &str)> {
    let animals = Species::zip(simulation.scenario().kinds()).filter(|(_, kind)| kind.role == Role::Animal);
    animals.map(|(species, kind)| (species, kind.name.as_str()))
}

pub(super) fn species_called(name: &str, simulation: &Simulation) -> Option<Species> {
    animal_species(simulation).find(|&(_, its)| its == name).map(|(species, _)| species)
}
