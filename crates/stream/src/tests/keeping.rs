use std::fs;

use ecosphere_base::wording::Named;
use ecosphere_sim::simulation::WorldEvent;
use serde_json::{Value, json};

use super::*;

fn standings(stream: &DryRun) -> Vec<(String, u64)> {
    stream.status().leaders.iter().map(|each| (each.name.to_string(), each.score.total())).collect()
}

fn reopen(home: &Path, changes: &str) -> DryRun {
    DryRun::with(&scenario(changes), home, usual())
}

#[test]
fn after_a_restart_it_goes_on_with_its_names_and_scores() {
    let (home, mut stream) = show("", usual());
    stream.hear(&["Ann: !cow"]).ticks(1500).hear(&["Bob: !tiger"]);
    let before = (standings(&stream), stream.animal_of("bob"));
    let mut world = stream.close();
    let mut again = reopen(home.path(), "");
    assert!(before.0[0].1 > 0);
    assert!(before.1.is_some());
    assert_eq!((standings(&again), again.animal_of("bob")), before);
    assert_eq!(again.ticks(50).world.creatures(), world.run(50).creatures());

    // Another scenario is another season, for the same viewers.
    let before = standings(&again);
    again.close();
    let mut other = DryRun::with(&scenario("species.cow.initial=41"), home.path(), quiet());
    assert_eq!(other.seconds(0.0).status().season, 2);
    assert_eq!(other.world.tick(), 0);
    assert_eq!(standings(&other), before);
    assert_eq!(other.status().named.values().find(|each| &*each.name == "Bob").unwrap().species, TIGER);
}

#[test]
fn a_crash_loses_only_the_time_since_the_autosave() {
    let (home, mut stream) = show("", usual());
    stream.hear(&["Ann: !cow"]).ticks(230);
    drop(stream);
    let again = reopen(home.path(), "");
    assert!(again.world.tick() >= 200);
    assert!(again.animal_of("ann").is_some());
}

#[test]
fn a_cut_off_autosave_is_kept_and_as_much_as_is_whole_is_used() {
    let (home, mut stream) = show("", usual());
    stream.hear(&["Ann: !cow"]).ticks(5);
    stream.close();
    let whole = fs::read(home.path().join("stream.autosave")).unwrap();
    for (length, kept_as, names) in [(whole.len() - 1, "bad1", 1), (40, "bad2", 0)] {
        fs::write(home.path().join("stream.autosave"), &whole[..length]).unwrap();
        let status = reopen(home.path(), "").ticks(1).status();
        assert!(status.problems[0].contains(kept_as));
        assert_eq!(status.named.len(), names);
        assert_eq!(
            fs::read(home.path().join(format!("stream.autosave.{kept_as}"))).unwrap(),
            whole[..length]
        );
    }
}

/// Goes on from a fixture, as the command that wrote it would.
fn resume(fixture: &str, edit: impl Fn(&mut Value)) -> (tempfile::TempDir, DryRun) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(fixture);
    let home = tempfile::tempdir().unwrap();
    let bytes = fs::read(path).unwrap();
    let (head, world) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap());
    let mut head: Value = serde_json::from_slice(head).unwrap();
    edit(&mut head["story"]);
    fs::write(home.path().join("stream.autosave"), [head.to_string().as_bytes(), world].concat()).unwrap();
    let asked = Scenario::from_toml(head["story"]["asked"].as_str().unwrap()).unwrap();
    let stream = DryRun::with(&asked, home.path(), quiet());
    (home, stream)
}

#[test]
fn an_autosave_of_format_1_goes_on_with_its_names_and_scores() {
    let (home, mut stream) = resume("format-1/stream.autosave", |story| {
        story["cast"]["viewers"]["ann"]["score"]["offspring"] = json!(4);
        story["season"]["fortune"] = json!({ "flooded": [{ "x": 1, "y": 1 }], "ebbs_at": 9000 });
    });
    let check = |stream: &mut DryRun| {
        let status = stream.seconds(0.0).status();
        assert!(status.problems.is_empty());
        assert_eq!(status.season, 1);
        assert!(stream.world.tick() > 0);
        assert_eq!(standings(stream), vec![("Ann".into(), 12)]);
        assert_eq!(stream.animal_of("ann"), Some(Id(202)));
        assert_eq!(status.banners[0].ends, 9000);
        assert_eq!(stream.show.purses(9)[0].points, 500);
    };
    check(&mut stream);

    // It is written back in the present format, and loses nothing by that.
    let asked = Scenario::from_toml(stream.show.story.asked.as_ref().unwrap()).unwrap();
    stream.close();
    assert!(fs::read(home.path().join("stream.autosave")).unwrap().starts_with(b"{\"version\":2,"));
    let mut again = DryRun::with(&asked, home.path(), quiet());
    check(&mut again);
    assert!(again.take_animal_of("ann").animal_of("ann").is_some());
}

#[test]
fn the_record_of_a_season_replays_it() {
    let settings = Settings { vote_interval: 1, vote_length: 9, vote_grace: 0, ..usual() };
    let (home, mut stream) = show("species.cow.initial=80", settings);
    for _ in 0..150 {
        stream.hear(&["Ann: !1", "Ann: !cow"]).ticks(15);
    }
    let mut streamed = stream.close();
    let record = fs::read_to_string(home.path().join("seasons/season-1.toml")).unwrap();
    let mut command = record.lines().next().unwrap().split(" --at ");
    assert_eq!(command.next(), Some("# ecosphere run season-1.toml --ticks 2250"));
    let events: Vec<(u64, WorldEvent)> = command
        .map(|at| {
            at.split_once('=').map(|(tick, event)| (tick.parse().unwrap(), event.parse().unwrap())).unwrap()
        })
        .collect();
    assert_eq!(events.len(), WorldEvent::ALL.len());

    let mut replay = Game::new(&Scenario::from_toml(&record).unwrap()).unwrap();
    for tick in 0..2250 {
        for &(_, event) in events.iter().filter(|&&(at, _)| at == tick) {
            replay.apply(&Command::Bring(event));
        }
        replay.run(1);
    }
    assert_eq!(replay.creatures(), streamed.creatures());
}

#[test]
fn overlay_files_hold_names_as_text_and_one_that_fails_is_tried_again() {
    let home = tempfile::tempdir().unwrap();
    let file = |name: &str| home.path().join("overlay").join(name);
    fs::create_dir_all(file("counts.txt")).unwrap();
    let mut stream = DryRun::new(&scenario(""), home.path());
    stream.hear(&["\"}<b>\\=1: !cow"]);
    eventually(|| stream.status().problems.len() == 1 && file("state.json").exists());
    let state: Value = serde_json::from_slice(&fs::read(file("state.json")).unwrap()).unwrap();
    assert_eq!(&state["tick"], &json!(0));
    assert_eq!(&state["populations"], &json!({ "grass": 1900, "cow": 40, "tiger": 8 }));
    assert_eq!(&state["named"][0]["name"], &json!("\"}<b>\\=1"));
    assert_eq!(&state["named"][0]["species"], &json!("cow"));
    assert_eq!(fs::read_to_string(file("leaderboard.txt")).unwrap(), "1. \"}<b>\\=1 0\n");

    assert_eq!(state["points"], json!([{ "name": "\"}<b>\\=1", "points": 500, "staked": 0 }]));

    fs::remove_dir(file("counts.txt")).unwrap();
    eventually(|| stream.seconds(1.0).status().problems.is_empty());
    assert_eq!(fs::read_to_string(file("counts.txt")).unwrap(), "Grass 1,900\nCow 40\nTiger 8\n");
}

#[test]
fn a_show_goes_on_under_a_new_default_that_makes_no_difference_to_it() {
    let (home, mut stream) = show("species.cow.ground_cost.marsh=1", usual());
    stream.ticks(5);
    stream.close();
    assert_eq!(reopen(home.path(), "").world.tick(), 5);
}
