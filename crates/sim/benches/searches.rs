//! Our A* against the `pathfinding` crate's on costly ground, on searches that the wilds' animals have made.
//!
//! `cargo bench -p ecosphere-sim --bench searches`

use std::collections::HashMap;
use std::error::Error;
use std::time::Instant;

use ecosphere_search::grid::{Areas, Cell, Terrain};
use ecosphere_search::search::{Engine, Options, Searcher};
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::model::{Role, Species};
use ecosphere_sim::{Scenario, Simulation};

/// Engines take turns, and each one's best round counts, so a busy moment spoils neither.
const ROUNDS: usize = 100;
/// Ticks: for the world to settle, and then to watch every animal.
const SETTLING: u32 = 1000;
const WATCHING: u32 = 300;

type Search = (Species, [Cell; 2], Options);

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = Simulation::new(&Scenario::load("wilds")?.with([("seed", "1")])?)?;
    let searches = watch(&mut world)?;
    let terrain = world.terrain().ok_or("the wilds have terrain")?;
    println!("{:8} {:>9} {:>10} {:>10} {:>7}", "whose", "searches", "crate µs", "grid µs", "grid");
    let mut totals = [0.0; 2];
    for (species, kind) in
        Species::zip(world.scenario().kinds()).filter(|(_, kind)| kind.role == Role::Animal)
    {
        let own: Vec<Search> = searches.iter().copied().filter(|search| search.0 == species).collect();
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let timed = [Engine::Pathfinding, Engine::Grid].map(|engine| time(terrain, &own, engine));
            best = [best[0].min(timed[0]), best[1].min(timed[1])];
        }
        report(&kind.name, own.len(), best);
        totals = [totals[0] + best[0], totals[1] + best[1]];
    }
    report("all", searches.len(), totals);
    Ok(())
}

fn report(whose: &str, searches: usize, seconds: [f64; 2]) {
    let [theirs, ours] = seconds.map(|seconds| seconds * 1e6 / searches as f64);
    println!("{whose:8} {searches:9} {theirs:10.2} {ours:10.2} {:6.1}×", theirs / ours);
}

/// Each search that an animal's inspector would show.
fn watch(world: &mut Simulation) -> Result<Vec<Search>, Box<dyn Error>> {
    (0..SETTLING).try_for_each(|_| world.step())?;
    let mut latest = HashMap::new();
    let mut searches = Vec::new();
    for _ in 0..WATCHING {
        world.step()?;
        for figure in world.scene(&Watch { region: world.size().whole(), selected: None }).figures {
            let portrait = world.scene(&Watch { selected: Some(figure.id), ..Watch::default() }).portrait;
            if let Some(search) = portrait.and_then(|portrait| portrait.search)
                && latest.insert(figure.id, search.ends).is_some_and(|before| before != search.ends)
            {
                searches.push((figure.species, search.ends, search.recipe.options));
            }
        }
    }
    Ok(searches)
}

/// Seconds.
fn time(terrain: &Terrain, searches: &[Search], engine: Engine) -> f64 {
    let mut searcher = Searcher::default();
    let mut searches = searches.to_vec();
    for (.., options) in &mut searches {
        options.engine = engine;
    }
    let began = Instant::now();
    for (_, [from, to], options) in &searches {
        std::hint::black_box(searcher.find(terrain, *from, *to, options));
    }
    began.elapsed().as_secs_f64()
}
