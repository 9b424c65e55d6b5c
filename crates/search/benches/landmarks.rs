//! Eight landmarks against octile, on the same queries.
//!
//! `cargo bench -p ecosphere-search --bench landmarks -- FOLDER` runs every query of each `NAME.map` of the
//! folder that has a `NAME.map.scen`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ecosphere_search::grid::{Terrain, read_problems};
use ecosphere_search::lab::{Comparer, Comparison, Placement, Recipe};

fn main() -> Result<(), Box<dyn Error>> {
    let folder =
        std::env::args().skip(1).find(|argument| argument != "--bench").ok_or("name a folder of maps")?;
    let mut maps: Vec<PathBuf> =
        Path::new(&folder).read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    maps.retain(|map| map.with_added_extension("scen").exists());
    maps.sort();

    let recipes = [Recipe::default(), Recipe { landmarks: Some(Placement::default()), ..Recipe::default() }];
    println!("{:14} {:>7} {:>7} {:>18} {:>10}", "map", "nodes", "time", "set-up in queries", "KiB");
    let mut log_sums = [0.0; 2];
    for map in &maps {
        let terrain = Arc::new(Terrain::read(map)?);
        let (mut comparer, mut comparison) = (Comparer::new(&recipes, &terrain), Comparison::default());
        for problem in read_problems(&map.with_added_extension("scen"), terrain.size())? {
            comparer.add([problem.from, problem.to]);
        }
        comparison.add(comparer, None);
        let (octile, landmarks) = (&comparison.rows[0], &comparison.rows[1]);
        assert_eq!(landmarks.shortest, landmarks.queries, "a path is not a shortest one");
        let nodes = landmarks.mean_expanded() / octile.mean_expanded();
        let time = landmarks.mean_micros() / octile.mean_micros();
        let set_up = landmarks.set_up.as_secs_f64() * 1e6 / octile.mean_micros();
        let name = map.file_stem().unwrap_or_default().to_string_lossy();
        println!("{name:14} {nodes:7.3} {time:7.3} {set_up:18.0} {:10}", landmarks.table_bytes >> 10);
        log_sums = [log_sums[0] + nodes.ln(), log_sums[1] + time.ln()];
    }
    let [nodes, time] = log_sums.map(|sum| (sum / maps.len() as f64).exp());
    println!("{:14} {nodes:7.3} {time:7.3}", "geometric mean");
    Ok(())
}
