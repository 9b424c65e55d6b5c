//! A show's live state to and from the autosave's records.

use ecosphere_search::grid::Cell;
use ecosphere_sim::model::{Id, Species};
use ecosphere_sim::simulation::Flood;
use web_time::Instant;

use super::{Story, betting, format_1, record};
use crate::chat::Login;
use crate::settings::seconds;
use crate::show::bank::Bank;
use crate::show::cast::{Animal, Cast, Place, Score, Viewer};
use crate::show::season::Season;

pub(super) fn to_record(
    Story { asked, season, cast, bank, prediction, .. }: &Story,
    now: Instant,
) -> record::Story {
    let season = record::Season {
        number: season.number,
        scenario: season.scenario.clone(),
        events: season.events.iter().map(|&(tick, event)| (tick, event.to_string())).collect(),
        usual_start: season.usual_start.clone(),
        is_touched: season.is_touched,
    };
    let purses = bank.purses.iter().map(|(login, &points)| (text(login), points)).collect();
    let prediction = prediction.as_ref().and_then(|prediction| betting::to_record(prediction, bank, now));
    record::Story { asked: asked.clone(), season, cast: cast.into(), purses, prediction }
}

pub(super) fn from_record(story: record::Story, now: Instant) -> Result<Story, String> {
    let record::Season { number, scenario, events, usual_start, is_touched } = story.season;
    let events = events.into_iter().map(|(tick, name)| name.parse().map(|event| (tick, event)));
    let season =
        Season { number, scenario, events: events.collect::<Result<_, _>>()?, usual_start, is_touched };
    let purses = story.purses.into_iter().map(|(text, points)| (login(text), points)).collect();
    let mut bank = Bank { purses, ..Bank::default() };
    let prediction = story.prediction.map(|prediction| betting::from_record(prediction, &mut bank, now));
    Ok(Story { asked: story.asked, season, cast: story.cast.into(), bank, prediction, is_made_up: false })
}

pub(super) fn text(login: &Login) -> String {
    login.as_str().into()
}

pub(super) fn login(text: String) -> Login {
    Login(text.into())
}

/// A save of format 1 or 2 holds no flood, so the season did.
pub(super) fn flood_of(format_1::Story { season, .. }: &format_1::Story) -> Option<Flood> {
    let cells: Vec<Cell> = season.flood.flooded.iter().map(|cell| Cell::new(cell.x, cell.y)).collect();
    (!cells.is_empty()).then_some(Flood { cells, ebbs_at: season.flood.ebbs_at })
}

impl From<&Cast> for record::Cast {
    fn from(Cast { viewers, queues, animals, free }: &Cast) -> Self {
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
    fn from(viewer: &Viewer) -> Self {
        let place = match viewer.place {
            Place::Watching => record::Place::Watching,
            Place::Queued => record::Place::Queued,
            Place::On(id) => record::Place::On(id.0),
        };
        let [score, earlier] =
            [viewer.score, viewer.earlier].map(|Score { meals, escapes, offspring, deaths, plants }| {
                record::Score { meals, escapes, offspring, deaths, plants }
            });
        let name = viewer.name.to_string();
        let species = viewer.species.clone();
        let lines = viewer.lines;
        let generation = viewer.generation;
        let presence = viewer.presence.as_secs() as u32;
        let mind = viewer.mind.map(|mind| mind.to_string());
        Self { name, species, mind, place, score, earlier, lines, generation, presence }
    }
}

impl From<record::Viewer> for Viewer {
    fn from(viewer: record::Viewer) -> Self {
        let record::Viewer { name, species, mind, place, score, earlier, lines, generation, presence } =
            viewer;
        let place = match place {
            record::Place::Watching => Place::Watching,
            record::Place::Queued => Place::Queued,
            record::Place::On(id) => Place::On(Id(id)),
        };
        let [score, earlier] =
            [score, earlier].map(|record::Score { meals, escapes, offspring, deaths, plants }| Score {
                meals,
                escapes,
                offspring,
                deaths,
                plants,
            });
        Self {
            name: name.into(),
            species,
            mind: mind.and_then(|name| name.parse().ok()),
            place,
            score,
            earlier,
            lines,
            generation,
            presence: seconds(presence),
        }
    }
}
