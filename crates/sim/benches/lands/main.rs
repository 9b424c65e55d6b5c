//! How many random plans win each medal on the keeper's lands.
//!
//! `cargo bench -p ecosphere-sim --bench lands -- --plans 60`

mod plans;

use clap::Parser;
use ecosphere_base::random::{Dice, Draw, Purpose};
use ecosphere_search::grid::Cell;
use ecosphere_sim::Scenario;
use ecosphere_sim::game::campaign::{LANDS, Medal, Stage};
use ecosphere_sim::model::{Deed, Power};
use ecosphere_sim::scenario::Challenge;
use itertools::Itertools;

use self::plans::Plan;

#[derive(Parser)]
struct Options {
    /// For each land.
    #[arg(long, default_value_t = 60)]
    plans: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Shows each plan that wins, with its score.
    #[arg(long)]
    winners: bool,
    /// With none, all of them.
    lands: Vec<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    println!("land,recorded_score,gold_mark,plans,won,silver_or_better,gold");
    let is_wanted =
        |land: &&Stage| options.lands.is_empty() || options.lands.iter().any(|name| name == land.name);
    for land in LANDS.iter().filter(is_wanted) {
        let scenario = Scenario::load(land.name).expect("the land is built in");
        let medal_of = |number: u64| {
            let plan = at_random(&scenario, &mut Draw::new(options.seed, Purpose::Power).and(number).dice());
            let described = format!("{plan:?}");
            let score = plan.score(land.name)?;
            if options.winners {
                eprintln!("{} {score}: {described}", land.name);
            }
            land.medal_for(score)
        };
        let medals: Vec<Medal> = (0..options.plans).filter_map(medal_of).collect();
        let at_least = |least| medals.iter().filter(|&&medal| medal >= least).count();
        let counts = [Medal::Bronze, Medal::Silver, Medal::Gold].map(at_least).iter().join(",");
        let recorded = Plan::for_gold(land.name).score(land.name).unwrap_or(0);
        println!("{},{recorded},{},{},{counts}", land.name, land.marks[2], options.plans);
    }
}

/// It draws each free key evenly from what the panel offers, and spends the whole budget.
fn at_random(scenario: &Scenario, dice: &mut Dice) -> Plan {
    let challenge = scenario.challenge().expect("a land is a challenge");
    let changes = challenge.free.iter().map(|key| (key.clone(), any_value(scenario, key, dice))).collect();
    let deeds = any_deeds(scenario, challenge, dice);
    let rings = if challenge.terrain_brushes { dice.between(1, 3) } else { 0 };
    let rings = (0..rings).map(|_| (any_cell(scenario, dice), dice.between(3, 20) as u16)).collect();
    Plan { changes, deeds, rings }
}

fn any_value(scenario: &Scenario, key: &str, dice: &mut Dice) -> String {
    let (table, name) = key.rsplit_once('.').unwrap_or_default();
    match name {
        "heuristic" => {
            ["octile", "manhattan", "euclidean", "chebyshev", "zero"][dice.below(5) as usize].into()
        }
        "weight" => (5.0 * dice.fraction()).to_string(),
        "depth_limit" => dice.between(1, 100).to_string(),
        _ => {
            let limit = scenario
                .challenge()
                .and_then(|challenge| challenge.limit_of(table.trim_start_matches("species.")));
            let cap = scenario.number(&format!("{table}.cap")).unwrap_or(0.0) as usize;
            (1 + dice.below(limit.unwrap_or(cap.min(scenario.room()) as u32))).to_string()
        }
    }
}

fn any_deeds(scenario: &Scenario, challenge: &Challenge, dice: &mut Dice) -> Vec<Deed> {
    let offered: Vec<Power> = challenge.offered().collect();
    let mut coins = challenge.budget;
    let mut deeds = Vec::new();
    while let Some(&power) = dice.pick_among(offered.iter().filter(|power| power.cost() <= coins)) {
        coins -= power.cost();
        let tick = dice.below(challenge.hands_off_at() as u32).into();
        deeds.push(Deed { tick, power, cell: any_cell(scenario, dice) });
    }
    deeds
}

fn any_cell(scenario: &Scenario, dice: &mut Dice) -> Cell {
    let size = scenario.size();
    Cell::new(dice.below(size.width.into()) as u16, dice.below(size.height.into()) as u16)
}
