//! `league`.

use super::marking::{column, zipped};
use super::programs::deciding;
use super::*;

const LEAGUE: &str = "league class --seeds 2 --seed 5 --out results";
const BUILT_IN: usize = 9;

fn row_of<'a>(table: &'a str, entrant: &str) -> Vec<&'a str> {
    rows(table)
        .into_iter()
        .find(|row| row[0] == entrant)
        .unwrap_or_else(|| panic!("no {entrant} in\n{table}"))
}

#[test]
fn a_class_is_ranked_reported_and_played_again_only_where_it_has_changed() {
    let shell = shell();
    let explorer = shell.ok("mind explorer").out;
    shell
        .write("class/ada.py", &explorer)
        .write("class/twin.py", format!("{explorer}# The same, in other words.\n"));
    shell.write("class/octile.py", deciding("return me.wait()"));
    shell.write("class/daisy.py", shell.ok("mind starter-cow").out);
    // Only the maze is this wide.
    shell.write(
        "class/=late.py",
        deciding("print('<b>')\nassert me.land.width != 159 or me.tick < 100, '<i>'\nreturn me.wander()"),
    );
    shell.write("class/essay.pdf", "%PDF-1.7");

    let Finished { out: table, err, .. } = shell.ok(LEAGUE);
    assert!(table.starts_with("entrant,score,low,high,forfeits\n"));
    assert_eq!(rows(&table).len(), BUILT_IN + 6);
    assert_eq!(row_of(&table, "octile"), ["octile", "1.000", "1.000", "1.000", "0"]);
    assert_eq!(row_of(&table, "ada")[1..], row_of(&table, "twin")[1..]);
    assert!(row_of(&table, "ada")[1].parse::<f64>().unwrap() > 1.2);
    assert!(row_of(&table, "octile.py")[1].parse::<f64>().unwrap() < 0.1);
    assert_eq!(row_of(&table, "daisy")[4], "0");
    assert_eq!(row_of(&table, "'=late")[4], "2");
    assert_eq!(row_of(&table, "essay")[1..], ["0.000", "0.000", "0.000", "8"]);
    assert!(err.contains("=late.py, line 4: AssertionError: <i>"), "{err}");
    assert_eq!(shell.read("results/standings.csv"), table);
    let for_a_stream = shell.read("results/replays.json");
    assert!(for_a_stream.contains(r#""entrant":"ada""#));
    assert!(!for_a_stream.contains(r#""entrant":"daisy""#));

    let report = shell.read("results/report.html");
    assert!(report.contains("<th>Meadow<th>Wood<th>Delta<th>Maze"));
    assert!(report.contains("AssertionError: &lt;i&gt;"));
    assert!(report.contains("<pre>&lt;b&gt;"));
    let (_, adas) = report.split_once(">ada</summary>").unwrap();
    let (replay, rest) = adas.split_once("<a href='").unwrap().1.split_once("' download>").unwrap();
    let replayed = shell.ok(&format!("run --resume results/{replay} --ticks 2400 --every 2400")).err;
    assert_eq!(replayed, format!("{} caught in 2:00\n", rest.split_once('<').unwrap().0));

    let again = shell.ok("league class --seeds 2 --out results");
    assert!(again.err.contains("seed 5\n0 of 120 matches to play"), "{}", again.err);
    assert_eq!(again.out, table);
    shell.write("class/octile.py", deciding("return me.wander()"));
    assert!(shell.ok(LEAGUE).err.contains("8 of 120 matches to play"));
}

#[test]
fn shards_merge_into_the_same_standings_and_a_cut_off_result_is_played_again() {
    let shell = shell();
    shell.write("class/ada.py", shell.ok("mind starter").out);
    let league = |more: &str| shell.ok(&format!("league class --seeds 1 --seed 5 {more}"));
    assert!(league("--out class/parts --shard 2/3").err.contains("13 of 13 matches"));
    assert_eq!(league("--out class/parts --shard 1/3").out, "");
    let merged = league("--out class/parts");
    assert!(merged.err.contains("13 of 40 matches"), "{}", merged.err);

    let files = ecosphere_sim::testing::files_under(shell.path("class/parts/matches"));
    std::fs::write(files.iter().find(|file| file.extension().unwrap() == "json").unwrap(), "{\"si").unwrap();
    assert!(league("--out class/parts").err.contains("1 of 40 matches"));
    std::fs::remove_dir_all(shell.path("class/parts")).unwrap();
    assert_eq!(league("--out whole --threads 1").out, merged.out);
}

#[test]
fn a_courses_export_names_the_students() {
    let shell = shell();
    let tiger = deciding("return me.wait()");
    let cow = format!("ANIMAL = 'cow'\n{tiger}");
    let files: [(&str, &[u8]); _] = [
        ("Ada Lee_7_assignsubmission_file/mind.py", tiger.as_bytes()),
        ("Ada Lee_7_assignsubmission_file/report.txt", b"My tiger is patient."),
        (
            "Bo Ng_9_assignsubmission_file/work.zip",
            &zipped(&[("t.py", tiger.as_bytes()), ("c.py", cow.as_bytes())]),
        ),
    ];
    let table = shell.write("class.zip", zipped(&files)).ok("league class.zip --seeds 1 --out results").out;
    let mut students = column(&table, "entrant");
    students.retain(|name| name.contains(' '));
    students.sort();
    assert_eq!(students, ["Ada Lee", "Bo Ng/c", "Bo Ng/t"]);
    assert_eq!(column(&table, "forfeits"), ["0"; BUILT_IN + 3]);
}

#[test]
fn a_folder_names_its_student_unless_it_is_a_groups() {
    let shell = shell();
    let mind = deciding("return me.wait()");
    for file in ["ada/stripes.py", "ed/my_tiger.py", "ed/tiger_v2.py", "monday/fay.py", "monday/gus.py"] {
        shell.write(&format!("class/{file}"), &mind);
    }
    shell.write("class/README.md", "The class.").write("class/ada/report.pdf", "%PDF-1.7");
    shell.write("class/cy/tiger.py", "def Decide(me): pass").write("class/cy/util.py", "x = 1");
    let Finished { out, err, .. } = shell.ok("league class --seeds 1 --out results");
    let mut students = column(&out, "entrant");
    students.retain(|name| name.parse::<ecosphere_sim::minds::Mind>().is_err());
    students.sort();
    assert_eq!(students, ["ada", "cy", "ed/my_tiger", "ed/tiger_v2", "fay", "gus"]);
    assert!(err.contains("tiger.py: it has no function called `decide`; did you mean `Decide`?"), "{err}");
}

#[test]
fn what_would_lose_or_muddle_files_is_refused() {
    let shell = shell();
    shell.write("class/ada.py", deciding("pass")).write("sweep/report.html", "A sweep's.");
    shell.refuses("league class --out sweep", "holds a `report.html` that no league wrote");
    shell.refuses("league class --out class", "the entrants' own folder");
    shell.refuses("league nowhere --out results", "no file or folder called nowhere");
    shell.refuses("league class --out results --seeds 0", "--seeds");
    shell.refuses("league class --out results --seed 9223372036854775800", "the last seed");
    assert_eq!(shell.read("sweep/report.html"), "A sweep's.");
}
