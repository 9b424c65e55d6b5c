//! Events that befall a world from outside: what a stream's chat votes for, and `run --at` replays.

use serde::{Deserialize, Serialize};

use super::{Command, Simulation};
use crate::Scenario;
use crate::grid::{Cell, Ground};
use crate::named::named_enum;
use crate::random::{Dice, Purpose};
use crate::sim::{Clock, Newcomer, Role, Species};

named_enum! {
    pub(crate) enum Twist as "event" {
        Rain = "rain",
        Drought = "drought",
        Flood = "flood",
        Herd = "herd",
        Hunters = "hunters",
    }
}

/// Cells from the middle of a dry patch to its rim.
const DRY_RADIUS: u16 = 9;
/// Cells of the map to a dry patch. With their overlaps the patches cover about two fifths.
const CELLS_A_DRY_PATCH: usize = 500;
/// Cells that a flood reaches from the shore.
const FLOOD_REACH: u16 = 2;
/// Seconds at normal speed.
const FLOOD_LENGTH: f64 = 45.0;
/// Newcomers are this fraction of the first generation.
const ARRIVALS: i64 = 6;

impl Twist {
    /// The species that it brings or takes: the first plant, the first animal or the last animal.
    pub fn species(self, scenario: &Scenario) -> Option<Species> {
        let with_role = |role| {
            Species::zip(scenario.kinds()).filter(move |(_, kind)| kind.role == role).map(|(each, _)| each)
        };
        match self {
            Self::Rain | Self::Drought => with_role(Role::Plant).next(),
            Self::Flood => None,
            Self::Herd => with_role(Role::Animal).next(),
            Self::Hunters => with_role(Role::Animal).skip(1).last(),
        }
    }

    pub fn can_befall(self, simulation: &Simulation) -> bool {
        match self {
            Self::Flood => simulation.terrain().is_some_and(|terrain| {
                terrain.size().cells().any(|cell| terrain.ground(cell) == Some(Ground::Water))
            }),
            _ => self.species(simulation.scenario()).is_some(),
        }
    }
}

/// Carries out twists, and remembers the flood that has yet to ebb.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fortune {
    flooded: Vec<Cell>,
    ebbs_at: u64,
}

impl Fortune {
    /// Returns a cell at which the twist can be seen.
    pub fn bring(&mut self, twist: Twist, simulation: &mut Simulation) -> Option<Cell> {
        let clock = *simulation.world.resource::<Clock>();
        let mut dice = clock.lot(Purpose::Twist).and(twist as u64).dice();
        let is_open = |&cell: &Cell| simulation.terrain().is_none_or(|terrain| terrain.is_open(cell));
        let open: Vec<Cell> = simulation.size().cells().filter(is_open).collect();
        let newcomers = |species, cells: &[Cell]| {
            Command::Add(cells.iter().map(|&cell| Newcomer::new(species, cell)).collect())
        };
        let (command, sight) = match (twist, twist.species(simulation.scenario())) {
            (Twist::Flood, _) => {
                let shore = shore(simulation, open);
                let length = FLOOD_LENGTH * simulation.scenario().rules().about().ticks_per_second;
                self.flooded.extend(&shore);
                self.ebbs_at = clock.after(length as u32);
                (paint(&shore, Ground::Water), dice.pick(&shore))
            }
            (_, None) => return None,
            (Twist::Rain, Some(plant)) => (newcomers(plant, &open), dice.pick(&open)),
            (Twist::Drought, species) => {
                let cells = dry_patches(simulation, &open, &mut dice);
                let sight = dice.pick(&cells);
                (Command::Clear { species, cells }, sight)
            }
            (Twist::Herd | Twist::Hunters, Some(animal)) => {
                let cells = arrivals(simulation, animal, open, &mut dice);
                (newcomers(animal, &cells), cells.first().copied())
            }
        };
        simulation.apply(&command);
        sight
    }

    /// To be called after every tick. Returns whether the flood has just ebbed.
    pub fn keep_time(&mut self, simulation: &mut Simulation) -> bool {
        let ebbs = !self.flooded.is_empty() && simulation.tick() >= self.ebbs_at;
        if ebbs {
            simulation.apply(&paint(&std::mem::take(&mut self.flooded), Ground::Open));
        }
        ebbs
    }
}

fn paint(cells: &[Cell], ground: Ground) -> Command {
    Command::Paint(cells.iter().map(|&cell| (cell, ground)).collect())
}

fn squared_distance(a: Cell, b: Cell) -> u32 {
    a.gap(b).0.pow(2) + a.gap(b).1.pow(2)
}

fn disc(simulation: &Simulation, centre: Cell, radius: u16) -> impl Iterator<Item = Cell> + use<> {
    let square = simulation.size().around(centre, radius).cells();
    square.filter(move |&cell| squared_distance(cell, centre) <= u32::from(radius * radius + radius / 2))
}

fn shore(simulation: &Simulation, mut open: Vec<Cell>) -> Vec<Cell> {
    let is_water =
        |cell| simulation.terrain().and_then(|terrain| terrain.ground(cell)) == Some(Ground::Water);
    open.retain(|&cell| disc(simulation, cell, FLOOD_REACH).any(is_water));
    open
}

fn dry_patches(simulation: &Simulation, open: &[Cell], dice: &mut Dice) -> Vec<Cell> {
    let centres = (0..simulation.size().area().div_ceil(CELLS_A_DRY_PATCH)).filter_map(|_| dice.pick(open));
    centres.flat_map(|centre| disc(simulation, centre, DRY_RADIUS)).collect()
}

/// A loose group round one spot, the nearest to it first.
fn arrivals(simulation: &Simulation, species: Species, mut open: Vec<Cell>, dice: &mut Dice) -> Vec<Cell> {
    const CELLS_EACH: usize = 8;
    let scenario = simulation.scenario();
    let initial = scenario.value(&scenario.kinds()[species.index()].key("initial"));
    let count = (initial.and_then(toml::Value::as_integer).unwrap_or(0) / ARRIVALS).max(3) as usize;
    let Some(centre) = dice.pick(&open) else { return open };
    let nearness = |&cell: &Cell| (squared_distance(cell, centre), cell);
    open.sort_unstable_by_key(nearness);
    open.truncate(count * CELLS_EACH);
    let mut cells: Vec<Cell> = (0..count).filter_map(|_| dice.take(&mut open)).collect();
    cells.sort_unstable_by_key(nearness);
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::start;

    fn counts_after(twist: Twist) -> Vec<u32> {
        let mut savanna =
            start("savanna", "species.grass.initial=10000 species.cow.initial=300 species.tiger.initial=90");
        assert!(Fortune::default().bring(twist, &mut savanna).is_some());
        savanna.counts().collect()
    }

    #[test]
    fn each_twist_changes_what_it_says() {
        let open = start("savanna", "").terrain().unwrap().open_cells().count() as u32;
        assert_eq!(counts_after(Twist::Rain), [open, 300, 90]);
        assert!(matches!(counts_after(Twist::Drought)[..], [5000..7000, 300, 90]));
        assert!(matches!(counts_after(Twist::Flood)[..], [8000..9900, 300, 90]));
        assert_eq!(counts_after(Twist::Herd), [10_000, 350, 90]);
        assert_eq!(counts_after(Twist::Hunters), [10_000, 300, 105]);
    }

    #[test]
    fn floods_ebb_to_the_old_shore() {
        let (mut savanna, mut fortune) = (start("savanna", ""), Fortune::default());
        let before = savanna.terrain().cloned();
        for _ in 0..2 {
            fortune.bring(Twist::Flood, savanna.run(10));
        }
        assert!(!fortune.keep_time(savanna.run(899)) && savanna.terrain() != before.as_ref());
        assert!(fortune.keep_time(savanna.run(1)) && savanna.terrain() == before.as_ref());
    }

    #[test]
    fn a_classic_world_has_the_twists_that_make_sense_in_it() {
        for (name, expected) in [("doodlebugs", "herd hunters"), ("wolf-sheep", "rain drought herd hunters")]
        {
            let mut world = start(name, "");
            let possible: Vec<_> = Twist::ALL.iter().filter(|twist| twist.can_befall(&world)).collect();
            assert_eq!(possible.iter().map(|twist| twist.name()).collect::<Vec<_>>().join(" "), expected);
            for &twist in possible {
                let before: Vec<_> = world.counts().collect();
                Fortune::default().bring(twist, &mut world);
                assert!(world.counts().ne(before), "{name} {twist}");
                world.run(2);
            }
        }
    }
}
