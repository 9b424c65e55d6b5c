//! Eight landmarks against octile, on the same queries.
//!
//! `cargo bench -p ecosphere-search --bench landmarks -- FOLDER` runs every query of each `NAME.map` of the
//! folder that has a `NAME.map.scen`.

mod common;

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use ecosphere_search::grid::{MapFiles, QueryList, Terrain};
use ecosphere_search::lab::{Comparer, Comparison, Placement, Recipe};

use self::common::{Benchmark, benchmarks_in};

fn main() -> Result<(), Box<dyn Error>> {
    let folder =
        std::env::args().skip(1).find(|argument| argument != "--bench").ok_or("name a folder of maps")?;
    let maps = benchmarks_in(Path::new(&folder))?;

    let recipes = [Recipe::default(), Recipe { landmarks: Some(Placement::default()), ..Recipe::default() }];
    println!("{:14} {:>7} {:>7} {:>18} {:>10}", "map", "nodes", "time", "set-up in queries", "KiB");
    let mut log_sums = [0.0; 2];
    for Benchmark { name, map, scen } in &maps {
        let terrain = Arc::new(Terrain::read(map)?);
        let mut comparer = Comparer::new(&recipes, &terrain, &[]);
        let mut comparison = Comparison::default();
        for problem in QueryList::read(scen, terrain.size())?.problems {
            comparer.add([problem.from, problem.to]);
        }
        comparison.add(comparer, None);
        let octile = &comparison.rows[0];
        let landmarks = &comparison.rows[1];
        assert_eq!(landmarks.shortest, landmarks.queries, "a path is not a shortest one");
        let nodes = landmarks.mean_expanded() / octile.mean_expanded();
        let time = landmarks.mean_micros() / octile.mean_micros();
        let set_up = landmarks.set_up.as_secs_f64() * 1e6 / octile.mean_micros();
        println!("{name:14} {nodes:7.3} {time:7.3} {set_up:18.0} {:10}", landmarks.table_bytes >> 10);
        log_sums = [log_sums[0] + nodes.ln(), log_sums[1] + time.ln()];
    }
    let [nodes, time] = log_sums.map(|sum| (sum / maps.len() as f64).exp());
    println!("{:14} {nodes:7.3} {time:7.3}", "geometric mean");
    Ok(())
}
