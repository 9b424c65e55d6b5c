use std::collections::HashMap;
use std::fs;

use super::*;

const ANTS: &str = "sweep doodlebugs --vary species.ant.initial=0..200:100 --vary species.doodlebug.initial=2,30 --runs 40 --ticks 300";

/// Each row of a table, by its columns' names.
fn records(table: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Every file under a folder, with its contents.
fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files = |path: PathBuf| match fs::read(&path) {
        Ok(contents) => vec![(path, contents)],
        Err(_) => files_in(&path),
    };
    paths.into_iter().flat_map(files).collect()
}

#[test]
fn whole_killed_and_sharded_sweeps_give_the_same_tables() {
    let shell = shell();
    let summary = shell.ok(&format!("{ANTS} --seed 5 --out whole")).out;
    assert_eq!(records(&summary).len(), 6);
    assert_eq!(records(&shell.read("whole/runs.csv")).len(), 240);

    let mut victim = shell.command(&format!("{ANTS} --seed 5 --out killed --threads 1")).spawn().unwrap();
    while !shell.path("killed/outcomes/3/1.json").exists() {
        assert!(victim.try_wait().unwrap().is_none());
    }
    victim.kill().unwrap();
    victim.wait().unwrap();
    // As a power cut can leave it.
    shell.write("killed/outcomes/1/1.json", "");
    let resumed = shell.ok(&format!("{ANTS} --out killed")).err;
    assert!(resumed.contains("seed 5"), "{resumed}");
    assert!(!resumed.contains("240 of 240"), "{resumed}");

    let shard =
        |share| shell.command(&format!("{ANTS} --seed 5 --out shards --shard {share}")).spawn().unwrap();
    for mut shard in ["1/3", "2/3", "3/3", "2/3"].map(shard) {
        assert!(shard.wait().unwrap().success());
    }
    assert!(shell.ok(&format!("{ANTS} --seed 5 --out shards")).err.starts_with("0 of 240"));

    for folder in ["killed", "shards"] {
        assert_eq!(shell.read(&format!("{folder}/runs.csv")), shell.read("whole/runs.csv"));
        assert_eq!(shell.read(&format!("{folder}/summary.csv")), summary);
    }
}

#[test]
fn shards_with_no_seed_agree_on_one() {
    let shell = shell();
    let shard = |share| shell.command(&format!("{ANTS} --out shards --shard {share}/4")).spawn().unwrap();
    for mut shard in [1, 2, 3, 4].map(shard) {
        assert!(shard.wait().unwrap().success());
    }
    assert!(shell.ok(&format!("{ANTS} --out shards")).err.contains("\n0 of 240"));
}

#[test]
fn every_row_repeats_with_run() {
    for (world, key, values, ticks) in [
        ("savanna", "species.tiger.initial", "0,200", 40),
        ("sharks", "species.fish.initial", "0,500", 60),
        ("doodlebugs", "species.ant.initial", "3,100", 3),
        ("reef", "world.width", "60,100", 20),
        ("wolf-sheep", "species.sheep.initial", "5,500", 150),
    ] {
        let shell = shell();
        shell.ok(&format!("sweep {world} --vary {key}={values} --runs 2 --ticks {ticks} --seed 1 --out out"));
        let table = records(&shell.read("out/runs.csv"));
        assert_eq!(table.len(), 4);
        for row in table {
            let replay = format!("run out/scenario.toml --set {key}={} --seed {}", row[key], row["seed"]);
            let run = records(&shell.ok(&format!("{replay} --ticks {ticks}")).out);
            for name in run[0].keys().filter(|&name| name != "tick") {
                let counts: Vec<u32> = run.iter().map(|row| row[name].parse().unwrap()).collect();
                let mean = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
                let extinct = counts.iter().position(|&count| count == 0);
                let extinct = extinct.map(|tick| tick.to_string()).unwrap_or_default();
                let swept = ["final", "mean", "extinct"].map(|what| row[&format!("{what}_{name}")].clone());
                assert_eq!(swept, [counts[ticks].to_string(), format!("{mean:.6}"), extinct], "{replay}");
            }
        }
    }
}

#[test]
fn a_folder_with_something_else_in_it_is_refused_and_left_alone() {
    let shell = shell();
    let sweep = "sweep doodlebugs --out out --vary species.ant.initial=50,100";
    shell.ok(&format!("{sweep} --seed 1 --ticks 5"));
    shell.write("mine/runs.csv", "precious");
    let before = files_in(shell.0.path());
    for (more, message) in [
        ("--ticks 6", "it has --ticks 5"),
        ("--ticks 5 --seed 2", "it has --seed 1"),
        ("--ticks 5 --runs 11", "it has --runs 10"),
        ("--ticks 5 --set world.width=21", "it has another `world.width`"),
        ("--ticks 5 --vary world.width=20,21", "it varies other keys"),
    ] {
        shell.refuses(&format!("{sweep} {more}"), message);
    }
    shell.refuses("sweep sharks --ticks 5 --out mine", "that no sweep wrote");
    assert!(files_in(shell.0.path()) == before);
}

#[test]
fn a_bad_or_absurd_sweep_is_refused_before_any_run() {
    let shell = shell();
    for (more, message) in [
        ("--vary species.ant.initial=100,401", "with species.ant.initial=401"),
        ("--vary species.ant.inital=1,2", "species.ant.initial"),
        ("--vary species.ant.initial=1,1.0,01", "species.ant.initial"),
        ("--vary world.width=20 --vary World.Width=21", "varied twice"),
        ("--vary seed=1,2", "--runs"),
        (
            "--vary world.width=20..1019 --vary world.height=20..1019",
            "1,000,000 settings and 10,000,000 runs",
        ),
        ("--shard 0/2", "K from 1 to N"),
    ] {
        shell.refuses(&format!("sweep doodlebugs --ticks 5 --out out {more}"), message);
    }
    assert!(!shell.path("out").exists());
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_the_tables_and_the_report() {
    let shell = shell();
    let map = "type octile\nheight 1\nwidth 9\nmap\n.........\n";
    let hostile = "=1+<img>&'.map";
    shell.write("plain.map", map).write(hostile, map);
    shell.write("few.toml", "species = { grass.initial = 3, cow.initial = 1, tiger.initial = 1 }");
    shell.ok(&format!("sweep few.toml --vary world.map=plain.map,{hostile} --runs 1 --ticks 2 --out out"));
    for table in ["out/runs.csv", "out/summary.csv"] {
        assert_eq!(records(&shell.read(table))[1]["world.map"], format!("'{hostile}"));
    }
    let report = shell.read("out/report.html");
    assert!(report.contains("=1+&lt;img&gt;&amp;"));
    assert!(!report.contains("<img"));
}

#[test]
fn the_report_has_curves_for_one_key_and_a_heat_map_for_two() {
    let shell = shell();
    let sweep = "sweep doodlebugs --runs 2 --ticks 20 --seed 7 --vary species.ant.initial=50,100";
    shell.ok(&format!("{sweep} --out one"));
    shell.ok(&format!("{sweep} --out two --vary species.doodlebug.initial=0,5"));
    let [one, two] = ["one", "two"].map(|folder| shell.read(&format!("{folder}/report.html")));
    assert!(one.contains("Mean populations"));
    assert!(!two.contains("Mean populations"));
    assert!(two.contains(">100%</text>"));
    assert!(one.contains("--seed 7 --set species.ant.initial=50"));
    assert!(!one.contains(" src="));
    assert!(!one.contains(" href="));
}

#[test]
fn the_report_shows_every_one_of_three_keys_and_the_final_counts() {
    let shell = shell();
    let keys =
        "--vary world.width=20,30 --vary species.ant.initial=50,100 --vary species.doodlebug.initial=1,200";
    let summary = shell.ok(&format!("sweep doodlebugs --runs 2 --ticks 10 --seed 7 --out out {keys}")).out;
    let report = shell.read("out/report.html");
    for key in ["world.width", "species.ant.initial", "species.doodlebug.initial"] {
        assert!(report.contains(&format!("<h2>The effect of {key}</h2>")), "{key}");
    }
    let settings = records(&summary);
    let number = |row: &HashMap<String, String>, column: &str| row[column].parse::<f64>().unwrap();
    for count in ["1", "200"] {
        let (_, map) =
            report.split_once(&format!("<figcaption>species.doodlebug.initial = {count}<")).unwrap();
        let squares = map.split("%</text>").take(4).map(|before| before.rsplit('>').next().unwrap());
        let its_settings = settings.iter().filter(|row| row["species.doodlebug.initial"] == count);
        let shares = its_settings.map(|row| format!("{:.0}", 100.0 * number(row, "all_survive")));
        assert_eq!(squares.collect::<Vec<_>>(), shares.collect::<Vec<_>>());
    }
    assert!(report.contains("<th>Ant, final<th>Ant, mean"));
    for row in &settings {
        assert!(report.contains(&format!("</small><td>{:.1}<td>", number(row, "final_ant"))));
    }
}

#[test]
fn formulas_with_commas_in_them_can_be_varied() {
    let sweep =
        "sweep savanna --vary species.tiger.search.formula=max(dx,dy),dx+dy --runs 1 --ticks 1 --out out";
    let summary = records(&shell().ok(sweep).out);
    let formulas: Vec<&str> = summary.iter().map(|row| &*row["species.tiger.search.formula"]).collect();
    assert_eq!(formulas, ["max(dx,dy)", "dx+dy"]);
}

#[test]
fn a_run_whose_population_runs_away_is_named_and_the_rest_are_reported() {
    let shell = shell();
    let world = "wolf-sheep --set species.grass.unlimited=true --set species.wolf.initial=0 --seed 1";
    let sweep = format!("sweep {world} --vary species.sheep.birth_chance=1,0 --runs 1 --ticks 30 --out out");
    let Finished { status, out, err } = shell.typing(&sweep, "");
    assert_eq!(status, 1, "{err}");
    let named = "failed with species.sheep.birth_chance=1, seed 1: ";
    assert!(err.contains(named), "{err}");
    assert!(shell.read("out/report.html").contains(named));
    let runs: Vec<String> = records(&out).iter().map(|setting| setting["runs"].clone()).collect();
    assert_eq!(runs, ["0", "1"]);
}

#[test]
fn run_draws_its_populations() {
    let shell = shell();
    shell.ok("run sharks --ticks 50 --seed 1 --plot run.svg");
    let picture = shell.read("run.svg");
    assert!(picture.starts_with("<svg"));
    assert!(picture.contains("Fish"));
    assert!(picture.contains("Shark"));
}

/// This folder must be taken up, and finished, by every later release.
#[test]
fn a_half_done_folder_of_format_1_is_finished() {
    let shell = shell();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    for (path, contents) in files_in(&fixtures.join("sweep")) {
        shell.write(path.strip_prefix(&fixtures).unwrap().to_str().unwrap(), contents);
    }
    let finished =
        shell.ok("sweep doodlebugs --vary species.ant.initial=5,100 --runs 2 --ticks 30 --out sweep");
    assert!(finished.err.contains("2 of 4 runs to do"), "{}", finished.err);
    shell.copy(&fixtures.join("sweep.csv"), "expected");
    assert_eq!(rows(&shell.read("sweep/runs.csv")), rows(&shell.read("expected")));
}

/// When it was begun, marsh cost 1 by default. The savanna has none, so that is the same experiment.
#[test]
fn a_folder_is_finished_under_a_new_default_that_makes_no_difference_to_it() {
    let shell = shell();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-3");
    for (path, contents) in files_in(&fixtures.join("sweep")) {
        shell.write(path.strip_prefix(&fixtures).unwrap().to_str().unwrap(), contents);
    }
    let sweep = "sweep savanna --vary species.cow.initial=100,200 --runs 1 --seed 1 --ticks 3 --out sweep";
    shell.refuses(&format!("{sweep} --set species.cow.sight=9"), "it has another `species.cow.sight`");
    assert!(shell.ok(sweep).err.contains("1 of 2 runs to do"));
}

#[test]
fn a_duel_is_won_by_the_side_that_lasts_longer_even_if_it_dies_out_too() {
    let doomed = "--set species.tiger.lifespan=200 --set species.rival_tiger.lifespan=20";
    let err =
        shell().ok(&format!("sweep --duel blind {doomed} --seed 1 --runs 2 --ticks 250 --out duels")).err;
    assert!(err.contains("Octile A* won 2 of 2"), "{err}");
}
