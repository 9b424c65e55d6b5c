//! One moment of a show, as the screen and the overlay files tell it.

use std::collections::BTreeMap;
use std::sync::Arc;

use ecosphere_base::wording;
use ecosphere_search::grid::Cell;
use ecosphere_sim::Scenario;
use ecosphere_sim::model::{Id, Species};
use ecosphere_sim::simulation::WorldEvent;
use web_time::Instant;

use super::cast::{Cast, Place, Score, Viewer};
use super::ticker::News;
use crate::chat::{Link, Login};
use crate::settings::Channel;

pub struct ShowStatus {
    pub season: u64,
    pub named: BTreeMap<Id, Named>,
    /// Viewers in a queue for an animal.
    pub waiting: usize,
    pub leaders: Vec<Standing>,
    /// The oldest first.
    pub ticker: Vec<Headline>,
    pub vote: Option<Vote>,
    /// What the camera was last asked to see, with a number that goes up for each request.
    pub sight: Option<(u64, Sight)>,
    /// Between seasons: how the last one ended, and when the next begins.
    pub finale: Option<(String, Instant)>,
    pub link: Option<(Channel, Link)>,
    /// For the streamer, not the audience.
    pub problems: Vec<String>,
}

pub struct Named {
    pub login: Login,
    pub name: Arc<str>,
    pub species: Option<Species>,
}

pub struct Standing {
    pub login: Login,
    pub name: Arc<str>,
    /// Absent if this world has no such species.
    pub species: Option<Species>,
    pub score: Score,
}

pub struct Headline {
    /// Empty for news of the world.
    pub who: String,
    pub what: String,
}

pub struct Vote {
    /// Each with its words and its votes.
    pub options: Vec<(String, u32)>,
    pub last_call: Instant,
    pub closes: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Animal(Id),
    Place(Cell),
}

impl Vote {
    /// It is above zero for exactly as long as votes count.
    pub fn countdown(&self, now: Instant) -> String {
        let until = |end: Instant| {
            wording::clock(end.saturating_duration_since(now).as_secs_f64().ceil() as u64, 1.0)
        };
        if now < self.last_call {
            format!("Vote  {}", until(self.last_call))
        } else {
            format!("Last votes  {}", until(self.closes))
        }
    }
}

impl Standing {
    pub(crate) fn of(login: &Login, viewer: &Viewer, scenario: &Scenario) -> Self {
        Self {
            login: login.clone(),
            name: viewer.name.clone(),
            species: species_of(viewer, scenario),
            score: viewer.score,
        }
    }
}

impl Headline {
    /// `None` if everyone that it was about has been removed.
    pub(crate) fn of(News { who, others, what }: &News, cast: &Cast) -> Option<Self> {
        let mut names: Vec<String> =
            who.iter().filter_map(|login| Some(cast.viewers.get(login)?.name.to_string())).collect();
        if names.is_empty() && !who.is_empty() {
            return None;
        }
        names.extend((*others > 0).then(|| format!("{} more", wording::count(*others))));
        Some(Self { who: wording::list(&names), what: what.clone() })
    }

    pub fn text(&self) -> String {
        format!("{} {}", self.who, self.what).trim_start().into()
    }
}

pub fn named(cast: &Cast, scenario: &Scenario) -> BTreeMap<Id, Named> {
    let named = |(login, viewer): (&Login, &Viewer)| {
        let Place::On(id) = viewer.place else { return None };
        Some((
            id,
            Named { login: login.clone(), name: viewer.name.clone(), species: species_of(viewer, scenario) },
        ))
    };
    cast.viewers.iter().filter_map(named).collect()
}

/// An event in a few words, for a ballot.
pub fn describe(event: WorldEvent, scenario: &Scenario) -> String {
    let species = event.species(scenario).map(|each| wording::plain(&scenario.kinds()[each.index()].name));
    match (event, species) {
        (WorldEvent::Herd, Some(name)) => format!("New {name} herd"),
        (WorldEvent::Hunters, Some(name)) => format!("New {name} pack"),
        _ => wording::title(event.name()),
    }
}

fn species_of(viewer: &Viewer, scenario: &Scenario) -> Option<Species> {
    Species::zip(scenario.species()).find(|&(_, name)| name == viewer.species).map(|(species, _)| species)
}
