//! The starts that chat can choose for the next season, from the map of fates.

use ecosphere_base::random::Dice;
use ecosphere_base::wording;
use ecosphere_experiment::fates::{Axis, Fate, FateMap, Place};

use super::Vote;
use super::poll::Poll;
use super::season::Start;

/// The map of fates, as the audience sees it.
pub struct FateChart {
    /// The prey's goes across, and the hunters' up.
    pub axes: [Axis; 2],
    /// The starts that have been run, or lie beside one that has.
    pub fates: Vec<(Place, Fate)>,
    /// In the order of the vote.
    pub options: Vec<Place>,
}

/// First a start for each fate that has been found, and then others. None is on the rim of the map, where a
/// season would be over at once.
pub(super) fn on_offer(map: &FateMap, dice: &mut Dice) -> Vec<Place> {
    let is_inside = |axis: &Axis, index: usize| index > 0 && index + 1 < axis.counts.len();
    let mut places: Vec<Place> = map.places().collect();
    places.retain(|&place| map.axes.iter().zip(place).all(|(axis, index)| is_inside(axis, index)));
    dice.shuffle(&mut places);
    let mut offered = Vec::new();
    for fate in [Fate::AllLast, Fate::HuntersDie, Fate::AllDie] {
        let has_it = |place: &Place| map.at(*place).is_some_and(|ending| ending.fate == fate);
        // The one that takes longest makes the best season.
        let slowest = places
            .iter()
            .copied()
            .filter(has_it)
            .max_by_key(|&place| map.at(place).map(|ending| ending.tick));
        offered.extend(slowest);
    }
    places.retain(|place| !offered.contains(place));
    offered.extend(places);
    offered
}

pub(super) fn start_at(map: &FateMap, place: Place) -> Start {
    map.axes.iter().map(|axis| axis.key.clone()).zip(map.start_at(place)).collect()
}

/// Such as `Cow 300, tiger 30`.
pub(super) fn describe(map: &FateMap, place: Place) -> String {
    let [prey, hunter] = map.axes.each_ref().map(|axis| wording::plain(&axis.name));
    let [prey_count, hunter_count] = map.start_at(place).map(wording::count);
    format!("{} {prey_count}, {hunter} {hunter_count}", wording::sentence(&prey))
}

pub(super) fn vote(map: &FateMap, poll: &Poll<Place>) -> Vote {
    let outlook = |&place: &Place| match fate_at(map, place) {
        Some(Fate::AllLast) => "On the map, all last".into(),
        Some(Fate::HuntersDie) => format!("On the map, no {} is left", wording::plain(&map.axes[1].name)),
        Some(Fate::AllDie) => "On the map, no animal is left".into(),
        None => "This start has not been tried".into(),
    };
    Vote {
        options: poll.options.iter().map(|&place| describe(map, place)).zip(poll.tally).collect(),
        effects: poll.options.iter().map(outlook).collect(),
        countdown: poll.countdown,
    }
}

pub(super) fn chart(map: &FateMap, poll: &Poll<Place>) -> FateChart {
    let fates = map.places().filter_map(|place| Some((place, fate_at(map, place)?)));
    FateChart { axes: map.axes.clone(), fates: fates.collect(), options: poll.options.clone() }
}

fn fate_at(map: &FateMap, place: Place) -> Option<Fate> {
    map.at(place).map(|ending| ending.fate).or_else(|| map.guess_at(place))
}
