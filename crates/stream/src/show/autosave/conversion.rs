//! A show's live state to and from the autosave's records.

use ecosphere_search::grid::Cell;
use ecosphere_sim::model::{Id, Species};
use ecosphere_sim::simulation::Flood;

use super::{Story, record};
use crate::chat::Login;
use crate::show::cast::{Animal, Cast, Place, Score, Viewer};
use crate::show::season::Season;

impl From<&Story> for record::Story {
    fn from(Story { asked, season, cast }: &Story) -> Self {
        let season = record::Season {
            number: season.number,
            scenario: season.scenario.clone(),
            flood: record::Flood { flooded: Vec::new(), ebbs_at: 0 },
            events: season.events.iter().map(|&(tick, event)| (tick, event.to_string())).collect(),
            is_touched: season.is_touched,
        };
        Self { asked: asked.clone(), season, cast: cast.into() }
    }
}

impl TryFrom<record::Story> for Story {
    type Error = String;

    fn try_from(record::Story { asked, season, cast }: record::Story) -> Result<Self, String> {
        let record::Season { number, scenario, events, is_touched, .. } = season;
        let events = events.into_iter().map(|(tick, name)| name.parse().map(|event| (tick, event)));
        let season = Season { number, scenario, events: events.collect::<Result<_, _>>()?, is_touched };
        Ok(Self { asked, season, cast: cast.into() })
    }
}

/// A save of format 1 or 2 holds no flood, so the season did.
pub(super) fn flood_of(record::Story { season, .. }: &record::Story) -> Option<Flood> {
    let cells: Vec<Cell> = season.flood.flooded.iter().map(|cell| Cell::new(cell.x, cell.y)).collect();
    (!cells.is_empty()).then_some(Flood { cells, ebbs_at: season.flood.ebbs_at })
}

impl From<&Cast> for record::Cast {
    fn from(Cast { viewers, queues, animals, free }: &Cast) -> Self {
        let text = |login: &Login| login.as_str().to_owned();
        let animal = |Animal { species, born, children, viewer }: &Animal| record::Animal {
            species: species.0,
            born: *born,
            children: children.iter().map(|child| child.0).collect(),
            viewer: viewer.as_ref().map(text),
        };
        Self {
            viewers: viewers.iter().map(|(login, viewer)| (text(login), viewer.into())).collect(),
            queues: queues
                .iter()
                .map(|(name, queue)| (name.clone(), queue.iter().map(text).collect()))
                .collect(),
            animals: animals.iter().map(|(id, each)| (id.0, animal(each))).collect(),
            free: free.iter().map(|&(species, born, id)| (species.0, born, id.0)).collect(),
        }
    }
}

impl From<record::Cast> for Cast {
    fn from(record::Cast { viewers, queues, animals, free }: record::Cast) -> Self {
        let login = |text: String| Login(text.into());
        let animal = |record::Animal { species, born, children, viewer }| Animal {
            species: Species(species),
            born,
            children: children.into_iter().map(Id).collect(),
            viewer: viewer.map(login),
        };
        Self {
            viewers: viewers.into_iter().map(|(text, viewer)| (login(text), viewer.into())).collect(),
            queues: queues
                .into_iter()
                .map(|(name, queue)| (name, queue.into_iter().map(login).collect()))
                .collect(),
            animals: animals.into_iter().map(|(id, each)| (Id(id), animal(each))).collect(),
            free: free.into_iter().map(|(species, born, id)| (Species(species), born, Id(id))).collect(),
        }
    }
}

impl From<&Viewer> for record::Viewer {
    fn from(Viewer { name, species, place, score }: &Viewer) -> Self {
        let place = match *place {
            Place::Watching => record::Place::Watching,
            Place::Queued => record::Place::Queued,
            Place::On(id) => record::Place::On(id.0),
        };
        let Score { meals, escapes, offspring, deaths, plants } = *score;
        let score = record::Score { meals, escapes, offspring, deaths, plants };
        Self { name: name.to_string(), species: species.clone(), place, score }
    }
}

impl From<record::Viewer> for Viewer {
    fn from(record::Viewer { name, species, place, score }: record::Viewer) -> Self {
        let place = match place {
            record::Place::Watching => Place::Watching,
            record::Place::Queued => Place::Queued,
            record::Place::On(id) => Place::On(Id(id)),
        };
        let record::Score { meals, escapes, offspring, deaths, plants } = score;
        Self { name: name.into(), species, place, score: Score { meals, escapes, offspring, deaths, plants } }
    }
}
