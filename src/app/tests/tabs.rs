//! Several tabs, or windows, that share one store.

use std::fs;

use ecosphere_search::lab::Tier;
use ecosphere_sim::game::Score;

use super::*;
use crate::app::common::tab::Tab;
use crate::app::keeping;

fn store() -> TempDir {
    let store = tempfile::tempdir().unwrap();
    fs::write(store.path().join("preferences.toml"), "hints_seen = 255\noptions = true").unwrap();
    store
}

/// A tab's own files are in the `folder`. With no `link` it is a plain visit.
fn load_page(store: &TempDir, folder: TempDir, link: Option<&str>, has_crashed: bool) -> Player {
    let tab = Tab { folder: folder.path().into(), has_crashed };
    let home = Home { tab: Some(tab), ..Home::at(store.path().into()) };
    Player::with_home(folder, home, link.unwrap_or("reef"), "", link.is_some())
}

fn open_tab(store: &TempDir, link: Option<&str>) -> Player {
    load_page(store, tempfile::tempdir().unwrap(), link, false)
}

fn open_window(store: &TempDir, name: &str) -> Player {
    Player::with_home(tempfile::tempdir().unwrap(), Home::at(store.path().into()), name, "", true)
}

impl Player {
    fn keep(&mut self) -> &mut Self {
        self.world().run_system_cached(keeping::keep).unwrap();
        self.settle()
    }

    /// Waits until the tab has saved the world on show, and shared it.
    fn keep_in_tab(&mut self) -> &mut Self {
        self.until(|player| {
            let saved = ecosphere_sim::Game::resume(player.home().join("world.ecosave"));
            let frame = player.frame();
            saved.is_ok_and(|save| {
                save.tick() == frame.tick && save.scenario().seed() == frame.scenario.seed()
            })
        });
        self.keep()
    }

    fn reload(mut self, store: &TempDir) -> Self {
        self.keep_in_tab();
        drop(self.window);
        load_page(store, self.home, None, false)
    }

    fn world_and_tick(&self) -> (&str, u64) {
        (&self.frame().source.name, self.frame().tick)
    }
}

#[test]
fn each_tab_reloads_to_its_own_world_and_lab() {
    let store = store();
    let mut first = open_tab(&store, Some("doodlebugs"));
    let question = first.step(4).click("A* lab").click("Maze").keep_in_tab().get::<Lab>().question.clone();
    let mut second = open_tab(&store, Some("sharks"));
    second.step(2).paste("lesson=3").keep_in_tab();

    let first = first.reload(&store);
    assert_eq!(first.world_and_tick(), ("doodlebugs", 4));
    assert_eq!(first.screen(), Screen::Lab);
    assert!(first.get::<Lab>().question == question);
    assert!(!first.frame().can_go_back);

    let mut second = second.reload(&store);
    assert_eq!(second.world_and_tick(), ("sharks", 2));
    assert_eq!(second.link(), "lesson=3");
}

#[test]
fn a_world_or_a_lab_that_a_link_replaces_can_be_taken_up_again() {
    let store = store();
    let mut closed = open_tab(&store, Some("doodlebugs"));
    closed.step(4).paste("lesson=2").keep_in_tab();
    drop(closed);
    let mut player = open_tab(&store, Some("sharks"));
    player.step(2).keep_in_tab().paste("scenario=reef&seed=5").order(Order::Pause(true)).settle();

    let mut player = player.reload(&store);
    player.click("Earlier worlds").click("Doodlebugs, seed 1");
    assert_eq!(player.world_and_tick(), ("doodlebugs", 4));
    assert!(player.sees("Loaded your kept world"));
    assert_eq!(player.keep_in_tab().click("Sharks, seed 1").world_and_tick(), ("sharks", 2));
    assert!(player.has("Reef, seed 5"));

    player.paste("lesson=3").keep().click("Earlier labs").click("Lesson 2");
    assert_eq!(player.link(), "lesson=2");
}

#[test]
fn a_reload_leaves_an_offer_unanswered_and_the_world_on_show_in_place() {
    let store = store();
    open_tab(&store, Some("doodlebugs")).step(4).keep_in_tab();
    let mut player = open_tab(&store, None);
    let seed = player.step(1).running("seed");

    let mut player = player.reload(&store);
    assert_eq!(player.running("seed"), seed);
    assert_eq!(player.frame().tick, 1);
    assert!(player.sees("Your last world is kept, at tick 4."));
    assert_eq!(player.click("Continue it").frame().reach.start(), &4);
}

#[test]
fn after_a_crash_the_player_is_told_why_the_world_is_paused() {
    let store = store();
    let mut player = open_tab(&store, Some("doodlebugs"));
    player.step(3).keep_in_tab();
    drop(player.window);
    let player = load_page(&store, player.home, None, true);
    assert_eq!(player.world_and_tick(), ("doodlebugs", 3));
    assert!(player.sees("The page had crashed"));
}

#[test]
fn two_windows_keep_both_worlds_and_the_one_closed_last_is_offered() {
    let store = store();
    let mut first = open_window(&store, "doodlebugs");
    first.step(4).keep();
    open_window(&store, "sharks").step(2).close();
    first.step(1).close();
    let tick_of = |name| ecosphere_sim::Game::resume(store.path().join(name)).unwrap().tick();
    assert_eq!(tick_of("last.ecosave"), 5);
    assert_eq!(tick_of("previous.ecosave"), 2);
}

#[test]
fn two_windows_merge_their_medals_scores_and_preferences() {
    let win = |player: &mut Player, exercise: &str, tier, merit, answer| {
        let progress = player.get_mut::<Preferences>().exercises.entry(exercise.into()).or_default();
        progress.note_best(Some(tier), Some(merit), answer);
    };
    let store = store();
    let mut first = open_window(&store, "doodlebugs");
    let mut second = open_window(&store, "doodlebugs");
    win(&mut first, "one", Tier::Gold, 1.0, "gold");
    win(&mut first, "both", Tier::Silver, 2.0, "better");
    first.get_mut::<Preferences>().note_score("race", Score::Ticks(50));
    first.get_mut::<Preferences>().note_score("feast", Score::Meals(9));
    first.get_mut::<Preferences>().dots = true;
    win(&mut second, "both", Tier::Silver, 1.0, "worse");
    second.get_mut::<Preferences>().note_score("race", Score::Ticks(70));
    second.get_mut::<Preferences>().note_score("feast", Score::Meals(3));
    second.get_mut::<Preferences>().is_muted = true;
    first.close();
    second.close();

    let stored = Preferences::read(&Home::at(store.path().into())).unwrap();
    for preferences in [&stored, second.get()] {
        assert_eq!(preferences.exercises["one"].tier, Some(Tier::Gold));
        assert_eq!(preferences.exercises["both"].best, "better");
        assert_eq!(preferences.best_scores["race"], 50);
        assert_eq!(preferences.best_scores["feast"], 9);
    }
    assert!(stored.dots);
    assert!(stored.is_muted);
}

#[test]
fn files_that_no_index_lists_still_open() {
    let store = store();
    let preferences = "hints_seen = 255\n[best_scores]\nrace = 5\n[exercises.one]\nbest = 'weight = 2'";
    fs::write(store.path().join("preferences.toml"), preferences).unwrap();
    fs::write(store.path().join("lab.link"), "lesson=4").unwrap();
    let save = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/doodlebugs.ecosave");
    fs::copy(save, store.path().join("last.ecosave")).unwrap();

    let mut player = open_tab(&store, None);
    assert!(player.sees("Your last world is kept"));
    assert_eq!(player.get::<Preferences>().best_scores["race"], 5);
    assert_eq!(player.get::<Preferences>().exercises["one"].best, "weight = 2");
    assert_eq!(player.click("A* lab").link(), "lesson=4");
}
