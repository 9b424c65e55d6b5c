//! Tells the player what came of their orders, of restocks, and of the deaths of their animals.

use bevy::prelude::*;
use ecosphere_base::wording;
use ecosphere_search::grid::Cell;
use ecosphere_sim::model::{Happening, Species};

use crate::app::common::notices::Notices;
use crate::app::driver::{Advanced, Frame, LostAnimal, Report, RunBegan};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (tell_of_reports, tell_of_the_map, tell_of_restocks, tell_of_favourites, tell_of_the_steered).chain(),
    );
}

fn tell_of_reports(frame: Res<Frame>, mut reports: MessageReader<Report>, mut notices: ResMut<Notices>) {
    for report in reports.read() {
        match report {
            Report::NotOpened(error) => notices.complain(error.to_string()),
            &Report::NotPlaced(species, cell) => {
                if let Some(why) = why_not_placed(&frame, species, cell) {
                    notices.say(why);
                }
            }
            Report::Saved(path, result) => notices.report_saving(path, result),
            Report::Loaded(path, result) => notices.report_loading(path, result),
            _ => {}
        }
    }
}

/// There is no answer if another world has taken the place of the one that was brushed.
fn why_not_placed(frame: &Frame, species: Species, cell: Cell) -> Option<String> {
    let kind = frame.scenario.kinds().get(species.index())?;
    let alive = frame.tallies[species.index()].alive;
    let cap = frame.scenario.value(&kind.key("cap")).and_then(toml::Value::as_integer);
    let ground = frame.scene.terrain.as_ref().and_then(|terrain| terrain.ground(cell));
    let why = match ground {
        Some(ground) if !ground.is_walkable() => format!("it cannot live on {}", ground.name()),
        _ if cap.is_some_and(|cap| i64::from(alive) >= cap) => {
            format!("the count is at its cap of {}", wording::count(alive))
        }
        _ => "that spot is taken".into(),
    };
    Some(format!("No {} was added, since {why}.", frame.name_of(species)))
}

/// Says how the map file of a scenario was read.
fn tell_of_the_map(frame: Res<Frame>, mut began: MessageReader<RunBegan>, mut notices: ResMut<Notices>) {
    for run in began.read() {
        if let RunBegan::Opened = run
            && let Some(reading) = frame.scenario.draft().map_reading()
        {
            notices.say(reading);
        }
    }
}

fn tell_of_restocks(frame: Res<Frame>, mut advanced: MessageReader<Advanced>, mut notices: ResMut<Notices>) {
    for Advanced { previous } in advanced.read() {
        if let Some((_, failure)) = &frame.condition.restocks.last
            && frame.condition.restocks.count > previous.condition.restocks.count
        {
            notices.say(format!("{}, so the world was restocked.", wording::title(failure)));
        }
    }
}

fn tell_of_favourites(
    frame: Res<Frame>,
    mut advanced: MessageReader<Advanced>,
    mut notices: ResMut<Notices>,
) {
    for Advanced { previous } in advanced.read() {
        let lost = frame
            .pets
            .iter()
            .filter(|pet| pet.is_favourite && pet.died > Some(previous.tick) && pet.died <= Some(frame.tick));
        for pet in lost {
            notices.say(format!("{} has died.", frame.title_of(pet.id, pet.species)));
        }
    }
}

fn tell_of_the_steered(
    frame: Res<Frame>,
    mut advanced: MessageReader<Advanced>,
    mut notices: ResMut<Notices>,
) {
    for Advanced { previous } in advanced.read() {
        if let Some(LostAnimal { id, species, death }) = frame.sightings.lost_animal
            && frame.sightings.lost_animal != previous.sightings.lost_animal
        {
            let fate = match death {
                Some(Happening::Death { eater: Some(eater), .. }) => {
                    format!("was eaten by {}", frame.title_of(eater.creature.id, eater.creature.species))
                }
                Some(Happening::Death { cause, .. }) => cause.fate().into(),
                _ => "is no longer in the world".into(),
            };
            notices.say(format!("You were steering {}, who {fate}.", frame.title_of(id, species)));
        }
    }
}
