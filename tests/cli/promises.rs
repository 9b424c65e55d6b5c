//! What a release has promised, beyond the fixtures: its seeded runs, and its public API.

use std::error::Error;
use std::io;
use std::num::NonZeroUsize;

use ecosphere::grid::{Cell, Ground, MapError, Size, Terrain};
use ecosphere::search::{Algorithm, Engine, Heuristic, Neighbours, NoPath, Options, Outcome, Searcher, Ties};
use ecosphere::{Halt, SaveError, Scenario, ScenarioError, Simulation};

use super::*;

/// A scenario and any changes, its ticks from seed 7, and the CRC-32 of the counts, events and chases that its
/// release wrote.
const RUNS: &[(&str, u32, u32)] = &[
    ("savanna", 400, 0xe997_89ce),
    ("too-many-tigers", 400, 0x0761_f399),
    ("no-tigers", 400, 0xdb32_7c87),
    ("maze", 400, 0x62a9_de6c),
    ("food-web", 400, 0x5600_3cf8),
    ("continent", 2, 0xf53a_62d7),
    ("heuristic-duel", 400, 0x6689_deae),
    ("castaways", 400, 0xd98c_56f7),
    ("sanctuary", 400, 0x2cae_b97a),
    ("short-sighted", 400, 0x3a7d_cc23),
    ("sharks", 400, 0xdc23_34d8),
    ("greedy-sharks", 400, 0xb637_80f7),
    ("doodlebugs", 400, 0xa4a5_36c9),
    ("reef", 400, 0x4bfa_382a),
    ("wolf-sheep", 100, 0xdcac_95ec),
    // Crowds, for which the indexes work in other ways.
    (
        "savanna world.width=30 world.height=20 grass.initial=300 cow.initial=1500 tiger.initial=500",
        40,
        0x50eb_ea7e,
    ),
    (
        "savanna world.width=30 world.height=20 grass.initial=300 cow.initial=1500 tiger.initial=500 \
         tiger.eats=cow,tiger tiger.sight=30",
        20,
        0x1b56_9e5c,
    ),
    ("savanna grass.birth_chance=1 grass.seed_radius=64", 10, 0x30fa_b251),
    ("wolf-sheep world.width=2 world.height=1", 5, 0xd87a_cedc),
    ("sharks world.width=2 world.height=70 fish.initial=40 shark.initial=9", 50, 0xd9aa_de90),
];

#[test]
fn every_released_scenario_gives_the_run_that_it_first_gave() {
    let shell = shell();
    for &(name, ticks, checksum) in RUNS {
        let run = name.replace(' ', " --set=species.").replace("species.world", "world");
        let counts =
            shell.ok(&format!("run {run} --seed 7 --ticks {ticks} --events events --chases chases")).out;
        // Columns may be added after the ten that were released.
        let released = |row: &str| row.split(',').take(10).collect::<Vec<_>>().join(",") + "\n";
        let written =
            counts + &shell.read("events") + &shell.read("chases").lines().map(released).collect::<String>();
        assert_eq!(crc32fast::hash(written.as_bytes()), checksum, "{name}");
    }
}

#[test]
fn a_program_can_run_save_and_resume_a_world() -> Result<(), Box<dyn Error>> {
    let loaded: Result<Scenario, ScenarioError> = Scenario::load("doodlebugs");
    let scenario = Scenario::from_toml(&loaded?.with([("seed", "7")])?.to_toml())?;
    assert!(scenario.seed() == Some(7) && scenario.species().eq(["ant", "doodlebug"]));

    let (mut world, shell) = (Simulation::new(&scenario)?, shell());
    world.set_threads(NonZeroUsize::MIN);
    let _: Result<(), Halt> = world.step();
    let _: io::Result<()> = world.save(shell.path("save"));
    let resumed: Result<Simulation, SaveError> = Simulation::resume(shell.path("save"));
    let resumed = resumed?;
    assert!(resumed.tick() == 1 && resumed.populations().eq(world.populations()));
    assert_eq!(resumed.scenario().seed(), Some(7));
    Ok(())
}

#[test]
fn a_program_can_search_a_map_of_its_own() -> Result<(), MapError> {
    let (from, to) = (Cell::new(0, 0), Cell { x: 2, y: 0 });
    let mut terrain = Terrain::from_fn(Size::new(3, 2), |_| Ground::Open);
    terrain.set(Cell::new(1, 0), Ground::Water);
    assert!(terrain == Terrain::from_rows(".W.\n...")? && terrain == Terrain::from_map(&terrain.to_map())?);
    assert!(
        terrain.size().contains(to)
            && terrain.is_open(to)
            && terrain.ground(Cell::new(Size::MAX_SIDE, 0)).is_none()
    );

    let (mut searcher, mut options) = (Searcher::default(), Options::default());
    (options.engine, options.algorithm, options.ties) = (Engine::Grid, Algorithm::AStar, Ties::Oldest);
    (options.heuristic, options.weight, options.neighbours) = (Heuristic::Manhattan, 1.0, Neighbours::Four);
    let Outcome { length, expanded, .. } = searcher.find(&terrain, from, to, &options);
    assert!(options.is_admissible() && length == Ok(4.0) && expanded == 5 && searcher.path().len() == 5);
    (options.depth_limit, options.max_expansions) = (Some(3.0), None);
    assert_eq!(searcher.find_with(&terrain, from, to, &options, |_, _| 0.0).length, Err(NoPath::DepthLimit));
    Ok(())
}
