use ecosphere_sim::minds::Side;

use super::*;
use crate::app::links::making::current_link;
use crate::link::Link;

const WAITING: &str = "def decide(me):\n    print('waiting at', me.tick)\n    return me.wait()\n";

impl Player {
    fn write_a_mind(&mut self, text: &str) -> PathBuf {
        let path = self.home().join("mine.py");
        std::fs::write(&path, text).unwrap();
        path
    }

    fn with_a_program(text: &str) -> Self {
        let mut player = Self::at("arena", "");
        let path = player.write_a_mind(text);
        player.pick_file(FilePurpose::Mind(Side::Tiger.species()), path);
        player
    }
}

#[test]
fn the_arena_has_lands_and_a_cows_mind_and_no_map_of_fates() {
    let mut player = Player::at("arena", "");
    assert!(player.sees("caught in 0:00"));
    for of_an_ecosystem in ["Fates", "Forecast", "Evolution"] {
        assert!(!player.has(of_an_ecosystem), "{of_an_ecosystem}");
    }
    assert_eq!(player.click("Maze").running("world.terrain"), "\"maze\"");
    player.until(|player| player.get::<Focus>().is_following());
    assert_eq!(player.pick_from("cow mind", "Hider").running("species.cow.tactics.hides"), "true");
    assert!(!Player::at("wilds", SMALL).has("cow mind"));
}

#[test]
fn a_mind_that_is_built_in_the_wilds_is_tried_in_the_arena_and_goes_into_a_link() {
    let mut player = Player::at("wilds", SMALL);
    player.pick_from("tiger mind", "Build your own");
    player.pick_from("species.tiger.tactics.pounces", "on sight");
    player.pick_from("species.tiger.tactics.looks", "look on new ground");
    player.click("Try it in the arena").until(|player| player.has("Clear"));
    assert_eq!(player.get::<Form>().name, "arena");
    assert_eq!(player.running("species.tiger.tactics.pounces"), "\"on-sight\"");
    assert!(player.sees("% more than octile"));
    assert!(player.sees("Beeline"));

    let link = player.world().run_system_cached(current_link).unwrap().unwrap().to_string();
    assert!(link.contains("species.tiger.tactics.looks=new-ground"), "{link}");
    assert!(matches!(link.parse(), Ok(Link::World { name, .. }) if name == "arena"));
    assert!(
        player
            .pick_from("species.tiger.tactics.chases", "the easiest to reach")
            .sees("changed the mind since")
    );
}

#[test]
fn a_program_shows_what_it_prints_and_stops_the_world_until_its_mistake_is_mended() {
    let mut player = Player::with_a_program(WAITING);
    player.step(25).until(|player| player.sees("waiting at 21"));

    player.write_a_mind("def decide(me):\n    return 1 / 0\n");
    player.until(|player| player.sees("Reloaded")).order(Order::Pause(false));
    player.until(|player| player.sees("mine.py, line 2: ZeroDivisionError"));
    assert!(player.frame().is_paused);
    assert_eq!(player.frame().tick, 30);

    player.write_a_mind(WAITING);
    player.until(|player| player.frame().tick > 40);
    assert!(!player.sees("ZeroDivisionError"));
}

#[test]
fn a_program_stays_through_a_restart_and_a_rewind_but_is_run_in_no_other_world() {
    let mut player = Player::with_a_program(WAITING);
    player.step(15).order(Order::Seek(4)).settle().step(20).click("Delta");
    assert_eq!(player.frame().seats[0].forfeit, None);
    assert!(player.pick_from("tiger mind", "Scout").frame().seats.is_empty());

    let mut player = Player::with_a_program(WAITING);
    assert!(player.choose("arena").settle().frame().seats.is_empty());
    let dropped = player.write_a_mind(WAITING);
    assert!(player.pick_file(FilePurpose::Open, dropped).sees("not an Ecosphere save"));
    assert!(player.frame().seats.is_empty());
}

#[test]
fn a_replay_plays_the_programs_run_again_and_pauses_at_its_end() {
    let mut player = Player::with_a_program(
        "def decide(me):\n    return me.follow([me.cell, me.land.neighbours(me.cell)[0][0]])\n",
    );
    let places = |player: &Player| {
        player.frame().scene.figures.iter().map(|each| (each.id, each.at)).collect::<Vec<_>>()
    };
    let by_id = |player: &Player| places(player).into_iter().collect::<std::collections::BTreeMap<_, _>>();
    let replay = player.home().join("match.ecosave");
    player.click("Whole world").step(50).pick_file(FilePurpose::SaveReplay, replay.clone());
    let played = by_id(&player);

    player.pick_file(FilePurpose::Open, replay);
    assert!(player.frame().seats.is_empty());
    assert!(player.sees("A replay, until 0:02"));
    assert!(!player.has("tiger mind"));
    let end = player.frame().replay_ends_at.unwrap();
    player.order(Order::Pause(false)).until(|player| player.frame().tick >= end && player.frame().is_paused);
    assert_eq!(player.frame().tick, end);
    assert_eq!(by_id(player.click("Whole world").step(50 - end)), played);
}
