use ecosphere_experiment::fates::Fate;

use super::*;
use crate::app::play::fates::Fates;

/// Every start is soon decided, since its tigers are short-lived and barren.
fn at_brief_lives() -> Player {
    let brief =
        "species.tiger.lifespan=30 species.tiger.birth_chance=0 species.tiger.cap=6 species.cow.cap=50";
    Player::at("wilds", &format!("{SMALL} {brief}"))
}

fn starts_run(player: &Player) -> usize {
    player.get::<Fates>().map.as_ref().unwrap().starts_run()
}

fn is_full(player: &Player) -> bool {
    starts_run(player) == player.get::<Fates>().map.as_ref().unwrap().places().count()
}

#[test]
fn the_map_runs_nothing_until_it_is_unfolded_and_a_click_plays_a_start() {
    let mut player = at_brief_lives();
    assert_eq!(starts_run(player.step(3)), 0);
    player.click("Fates").until(is_full);
    assert_eq!(player.click("Cow 20, tiger 2").first_counts()[1..], [20, 2]);
    assert!(is_full(&player));

    let runs = &player.step(30).get::<Fates>().own_runs;
    assert!(
        runs.iter().map(|run| (run.start, run.fate)).eq([([50, 6], None), ([20, 2], Some(Fate::HuntersDie))])
    );
}

#[test]
fn another_seed_needs_another_map() {
    let mut player = at_brief_lives();
    player.click("Fates").until(is_full).click("Fates");
    assert!(is_full(player.type_in("species.cow.initial", "7")));
    assert_eq!(starts_run(player.type_in("seed", "2")), 0);
}

#[test]
fn a_challenge_and_a_classic_world_have_no_map() {
    assert!(!Player::at("castaways", "").has("Fates"));
    assert!(!Player::at("doodlebugs", "").has("Fates"));
}

#[test]
fn an_ending_says_why() {
    let mut player = at_brief_lives();
    assert!(player.step(31).sees("Too few were born"));
    assert!(player.sees("They fell from 6 to none"));
}

#[test]
fn a_cull_needs_no_card_and_can_be_undone() {
    let mut player = Player::at("wilds", SMALL);
    player.with_tools().pick_from("Cull", "Cull every tiger");
    assert_eq!(player.frame().tallies[TIGER.index()].alive, 0);
    assert!(!player.has("Keep watching"));
    assert_eq!(player.click("Undo").frame().tallies[TIGER.index()].alive, 6);
}

#[test]
fn a_start_tells_its_fate_in_words_and_can_be_played_by_keys() {
    let mut player = at_brief_lives();
    player.click("Fates").until(is_full);
    let story = player.window.get_by_label("Cow 20, tiger 2").accesskit_node().value().unwrap();
    assert!(story.starts_with("The last tiger dies at"), "{story}");
    player.tab_to("Cow 20, tiger 2").press(Key::Enter);
    assert_eq!(player.first_counts()[1..], [20, 2]);
}
