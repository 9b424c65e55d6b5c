//! What a keeper might do on a land, and the score that comes of it.

use ecosphere_search::grid::{Areas, Cell, Ground};
use ecosphere_sim::model::{Deed, Power};
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, Scenario};
use itertools::Itertools;

#[derive(Debug, Default)]
pub struct Plan {
    /// Keys and their values.
    pub changes: Vec<(String, String)>,
    pub deeds: Vec<Deed>,
    /// The middle and the radius of each ring of rock, for a land that can be painted.
    pub rings: Vec<(Cell, u16)>,
}

/// Columns and rows that are spread evenly over a land.
const QUARTERS: [[u16; 2]; 4] = [[22, 14], [66, 14], [22, 42], [66, 42]];
const ALL_OVER: [[u16; 2]; 7] = [[15, 14], [44, 14], [73, 14], [15, 42], [44, 42], [73, 42], [30, 28]];
const ON_THE_ISLAND: [[u16; 2]; 4] = [[30, 20], [58, 20], [30, 38], [58, 38]];

impl Plan {
    pub fn for_gold(land: &str) -> Self {
        let plan = Self::default();
        match land {
            "bare-island" => {
                plan.starting("grass", 60).starting("cow", 2).using(Power::Rain, 0, &ON_THE_ISLAND)
            }
            "first-herd" => plan.starting("cow", 8).using(Power::Rain, 3500, &ALL_OVER[..4]),
            "drought-year" => plan.starting("cow", 10).using(Power::Rain, 4210, &ALL_OVER),
            "castaways" => plan.starting("grass", 3000).starting("cow", 120).starting("tiger", 8),
            "overgrazed-valley" => plan.starting("tiger", 3).using(Power::Hunters, 1700, &QUARTERS),
            "sanctuary" => Self { rings: vec![(Cell::new(40, 23), 7), (Cell::new(8, 19), 9)], ..plan },
            "tiger-country" => {
                plan.starting("cow", 80).starting("tiger", 12).using(Power::Herd, 4000, &QUARTERS)
            }
            "short-sighted" => plan
                .setting("species.tiger.search.heuristic", "octile")
                .setting("species.tiger.search.weight", 1.5),
            "first-well" => plan.starting("cow", 20).using(Power::Well, 0, &QUARTERS),
            "long-dry" => plan
                .starting("cow", 20)
                .starting("tiger", 4)
                .using(Power::Well, 0, &QUARTERS[..3])
                .using(Power::Herd, 5410, &ALL_OVER[..3]),
            _ => panic!("{land} has no plan"),
        }
    }

    fn setting(mut self, key: &str, value: impl ToString) -> Self {
        self.changes.push((key.into(), value.to_string()));
        self
    }

    fn starting(self, species: &str, count: u32) -> Self {
        self.setting(&format!("species.{species}.initial"), count)
    }

    /// On each of the spots, a tick apart.
    fn using(mut self, power: Power, from_tick: u64, spots: &[[u16; 2]]) -> Self {
        for (tick, &[column, row]) in (from_tick..).zip(spots) {
            self.deeds.push(Deed { tick, power, cell: Cell::new(column, row) });
        }
        self
    }

    /// `None` if it loses.
    pub fn score(self, land: &str) -> Option<u64> {
        let original = Scenario::load(land).expect("the land is built in");
        let deeds = self.deeds.iter().join(",");
        let Self { changes, rings, .. } = self.setting("challenge.plan", deeds);
        let mut game = Game::new(&original.with(changes).expect("the plan is allowed")).expect("it starts");
        for (middle, radius) in rings {
            let inside: Vec<Cell> = game.size().disc(middle, radius - 1).collect();
            let wall = game.size().disc(middle, radius).filter(|cell| !inside.contains(cell));
            game.apply(&Command::Paint(wall.map(|cell| (cell, Ground::Rock)).collect()));
        }
        game.check_against(&original);
        assert_eq!(game.void(), None, "{land}");
        while game.verdict().is_none() {
            game.step().expect("it runs");
        }
        game.score().map(|score| score.number())
    }
}
