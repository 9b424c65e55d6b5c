//! A map of starts, prey against hunters, and what comes of each. It fills in from coarse to fine in the background.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use ecosphere_sim::Scenario;
use ecosphere_sim::minds::arena;
use ecosphere_sim::model::{Kind, Role, Species};
use itertools::{Itertools, iproduct};

use crate::runs::Outcome;
use crate::runs::batch::Batch;
use crate::runs::plan::{Plan, Run};

/// The most counts along each side.
const STEPS: usize = 9;
/// The lowest count of prey is this share of the highest. That of the hunters is 1.
const FEWEST_PREY: f64 = 1.0 / 600.0;
/// How far each start is run, in seconds at normal speed.
pub const SECONDS: u64 = 600;
/// Cells. On a larger land the map would take hours.
const LARGEST_LAND: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    AllLast,
    /// The prey live on.
    HuntersDie,
    /// The prey die out, and so the hunters must starve.
    AllDie,
}

/// What comes of one start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub fate: Fate,
    /// The tick by which that was clear.
    pub tick: u64,
}

impl Ending {
    /// For a run that has these numbers of prey and hunters at `tick`. `None` while it is too early to say.
    pub fn of([prey, hunters]: [u32; 2], tick: u64, horizon: u64) -> Option<Self> {
        let fate = match (prey, hunters) {
            (0, _) => Fate::AllDie,
            (_, 0) => Fate::HuntersDie,
            _ if tick >= horizon => Fate::AllLast,
            _ => return None,
        };
        Some(Self { fate, tick })
    }
}

/// A column and a row of the map.
pub type Place = [usize; 2];

/// One side of the map.
#[derive(Clone)]
pub struct Axis {
    pub species: Species,
    pub name: String,
    /// The setting of its initial count.
    pub key: String,
    /// Round numbers, rising by about the same factor each time.
    pub counts: Vec<u32>,
}

impl Axis {
    /// The prey's and the hunters', if the world has just those two animals and is small enough.
    pub fn pair_for(scenario: &Scenario) -> Option<[Self; 2]> {
        let animals = Species::zip(scenario.kinds()).filter(|(_, kind)| kind.role == Role::Animal);
        let [prey, hunter] = animals.collect_array()?;
        let is_a_food_chain = scenario.diet(hunter.1).eq([prey.1.name.as_str()]);
        if !is_a_food_chain || scenario.size().area() > LARGEST_LAND {
            return None;
        }
        let axis = |(species, kind): (Species, &Kind), least_share: f64| {
            // More animals than a quarter of the cells would only be slow.
            let most = scenario.number(&kind.key("cap"))?.min((scenario.size().area() / 4) as f64);
            let counts = round_steps((most * least_share).max(1.0), most);
            (most >= 1.0).then(|| Self { species, name: kind.name.clone(), key: kind.key("initial"), counts })
        };
        Some([axis(prey, FEWEST_PREY)?, axis(hunter, 0.0)?])
    }

    /// Where any count lies: 0 at the first of the axis, 1 at the second, and so on.
    pub fn position_of(&self, count: u32) -> f32 {
        let log = |count: u32| (count.max(1) as f32).ln();
        let above = self.counts.partition_point(|&each| each <= count);
        match (above.checked_sub(1), self.counts.get(above)) {
            (None, _) => 0.0,
            (Some(below), None) => below as f32,
            (Some(below), Some(&high)) => {
                let low = self.counts[below];
                below as f32 + (log(count) - log(low)) / (log(high) - log(low))
            }
        }
    }
}

fn round_steps(least: f64, most: f64) -> Vec<u32> {
    let rounded = |count: f64| {
        let unit = 10f64.powf(count.log10().floor());
        // Below 2, steps of a half keep neighbours apart.
        let step = if count < 2.0 * unit && unit > 1.0 { unit / 2.0 } else { unit };
        ((count / step).round() * step).min(most) as u32
    };
    let step = |place: usize| least * (most / least).powf(place as f64 / (STEPS - 1) as f64);
    (0..STEPS).map(step).map(rounded).dedup().collect()
}

pub struct FateMap {
    scenario: Scenario,
    /// The prey's goes across, and the hunters' up.
    pub axes: [Axis; 2],
    pub horizon: u64,
    /// In the order in which they came.
    known: Vec<(Place, Ending)>,
    pub error: Option<String>,
    /// With the place of each run. Absent while it is paused.
    runs: Option<(Batch, Vec<Place>)>,
}

impl FateMap {
    /// An empty map, which is paused. Every start has the scenario's seed, so playing one gives the fate that is shown.
    pub fn new(scenario: &Scenario) -> Option<Self> {
        let horizon = (SECONDS as f64 * scenario.about().ticks_per_second) as u64;
        let axes = Axis::pair_for(scenario).filter(|_| !arena::is_a_bench(scenario))?;
        Some(Self { scenario: scenario.seeded(), axes, horizon, known: Vec::new(), error: None, runs: None })
    }

    /// Takes in the runs that have finished, and sets the rest going if it was paused.
    pub fn fill_in(&mut self) {
        self.fill_in_with(Batch::start);
    }

    /// The same on one thread, for a machine that has more urgent work.
    pub fn fill_in_slowly(&mut self) {
        self.fill_in_with(|plan| Batch::at_most(NonZeroUsize::MIN, plan));
    }

    fn fill_in_with(&mut self, start: impl FnOnce(&Plan) -> Batch) {
        let (mut runs, places) = self.runs.take().unwrap_or_else(|| {
            let mut missing = self.coarse_to_fine();
            missing.retain(|&place| self.at(place).is_none());
            (start(&self.plan_for(&missing)), missing)
        });
        for (number, result) in runs.collect() {
            match result {
                Ok(outcome) => self.known.push((places[number], self.ending_of(&outcome))),
                Err(error) => self.error = Some(error),
            }
        }
        self.runs = Some((runs, places));
    }

    /// What has finished is kept.
    pub fn pause(&mut self) {
        self.runs = None;
    }

    pub fn is_filling_in(&self) -> bool {
        self.runs.as_ref().is_some_and(|(runs, _)| runs.progress().is_some())
    }

    pub fn starts_run(&self) -> usize {
        self.known.len()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        iproduct!(0..self.axes[0].counts.len(), 0..self.axes[1].counts.len()).map(Into::into)
    }

    /// The initial counts of prey and hunters.
    pub fn start_at(&self, place: Place) -> [u32; 2] {
        [0, 1].map(|axis| self.axes[axis].counts[place[axis]])
    }

    pub fn at(&self, place: Place) -> Option<Ending> {
        self.known.iter().find(|&&(each, _)| each == place).map(|&(_, ending)| ending)
    }

    /// The fate of the nearest of its eight neighbours that has been run.
    pub fn guess_at(&self, place: Place) -> Option<Fate> {
        let gaps = self.known.iter().map(|&(each, ending)| (squared_gap(each, place), ending.fate));
        gaps.filter(|&(gap, _)| gap <= 2).min_by_key(|&(gap, _)| gap).map(|(_, fate)| fate)
    }

    /// Whether it speaks of these settings, whatever their initial counts of prey and hunters.
    pub fn is_about(&self, scenario: &Scenario) -> bool {
        self.differences(scenario).next().is_none()
    }

    /// Whether it would speak of these settings if they had its seed.
    pub fn is_a_guide_to(&self, scenario: &Scenario) -> bool {
        self.differences(scenario).all(|key| key == "seed")
    }

    /// The keys on which `scenario` differs from the map's, other than those that its runs replace.
    fn differences(&self, scenario: &Scenario) -> impl Iterator<Item = String> {
        let is_replaced = |key: &String| key == "restock" || self.axes.iter().any(|axis| axis.key == *key);
        scenario.differences(&self.scenario).filter(move |key| !is_replaced(key))
    }

    /// Each start is the one farthest from those before it, after the middle of each ninth of the map.
    fn coarse_to_fine(&self) -> Vec<Place> {
        let (mut order, mut rest): (Vec<Place>, Vec<Place>) =
            self.places().partition(|place| place.iter().all(|index| index % 3 == 1));
        // Starts with few prey end at once. Then come the longest, so that no core is left waiting for another.
        order.sort_by_key(|&[column, row]| (column > 1, Reverse(column), row));
        let room = |order: &[Place], place| order.iter().map(|&each| squared_gap(each, place)).min();
        while let Some(farthest) = rest.iter().position_max_by_key(|&&place| room(&order, place)) {
            order.push(rest.swap_remove(farthest));
        }
        order
    }

    fn plan_for(&self, places: &[Place]) -> Plan {
        let run = |&place: &Place| {
            let [prey, hunters] =
                [0, 1].map(|axis| (self.axes[axis].key.clone(), self.start_at(place)[axis].to_string()));
            Run { scenario: 0, changes: vec![prey, hunters, ("restock".into(), "false".into())] }
        };
        Plan {
            scenarios: vec![self.scenario.clone()],
            runs: places.iter().map(run).collect(),
            ticks: self.horizon,
            watched: self.axes.iter().map(|axis| axis.species).collect(),
        }
    }

    fn ending_of(&self, outcome: &Outcome) -> Ending {
        let both = self.axes.each_ref().map(|axis| &outcome.species[axis.species.index()]);
        let tick = both.iter().filter_map(|each| each.extinct).min().unwrap_or(self.horizon);
        Ending::of(both.map(|each| each.last), tick, self.horizon).expect("the run is over")
    }
}

fn squared_gap(from: Place, to: Place) -> usize {
    from[0].abs_diff(to[0]).pow(2) + from[1].abs_diff(to[1]).pow(2)
}

#[cfg(test)]
mod tests {
    use ecosphere_sim::Simulation;
    use ecosphere_sim::testing::scenario;

    use super::*;

    #[test]
    fn the_wilds_have_round_counts_up_to_their_caps() {
        let [cows, tigers] = Axis::pair_for(&scenario("wilds", "")).unwrap();
        assert_eq!(cows.counts, [5, 10, 20, 60, 100, 300, 600, 1500, 3000]);
        assert_eq!(tigers.counts, [1, 2, 6, 15, 30, 70, 200, 400, 1000]);
        assert_eq!([0, 10, 9000].map(|count| cows.position_of(count)), [0.0, 1.0, 8.0]);
        assert!((4.5..5.0).contains(&cows.position_of(220)));
    }

    #[test]
    fn only_a_small_world_of_one_prey_and_one_hunter_has_a_map() {
        for (name, changes) in [
            ("continent", ""),
            ("food-web", ""),
            ("sharks", ""),
            ("savanna", "species.tiger.initial=0 species.tiger.cap=0"),
        ] {
            assert!(FateMap::new(&scenario(name, changes)).is_none(), "{name}");
        }
    }

    #[test]
    fn it_begins_with_the_middle_of_each_ninth_and_leaves_out_no_start() {
        let map = FateMap::new(&scenario("wilds", "")).unwrap();
        let order = map.coarse_to_fine();
        assert!(order[..9].iter().flatten().all(|index| [1, 4, 7].contains(index)));
        assert!(order.into_iter().sorted().eq(map.places()));
    }

    #[test]
    fn playing_a_start_gives_the_fate_on_the_map_even_after_a_pause() {
        let small = scenario(
            "wilds",
            "seed=3 world.width=30 world.height=20 species.grass.initial=100 species.cow.initial=4 species.cow.cap=4 \
             species.tiger.initial=3 species.tiger.cap=3 species.tiger.lifespan=400",
        );
        let mut map = FateMap::new(&small).unwrap();
        while map.known.is_empty() {
            map.fill_in();
        }
        map.pause();
        map.fill_in();
        while map.is_filling_in() {
            map.fill_in();
        }
        assert_eq!(map.known.len(), map.places().count());
        for place in map.places() {
            let [cows, tigers] = map.start_at(place).map(|count| count.to_string());
            let start =
                small.with([("species.cow.initial", cows), ("species.tiger.initial", tigers)]).unwrap();
            assert!(map.is_about(&start));
            let Ending { fate, tick } = map.at(place).unwrap();
            let mut world = Simulation::new(&start).unwrap();
            (0..tick).for_each(|_| world.step().unwrap());
            let gone = if fate == Fate::AllDie { 1 } else { 2 };
            assert_eq!(world.ledger().tallies()[gone].extinct_at, Some(tick));
        }
    }
}
