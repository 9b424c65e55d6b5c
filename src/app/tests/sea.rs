use super::*;
use crate::app::view::stage::Style;

fn parameters(player: &mut Player) -> [String; 4] {
    ["fish.breed", "shark.breed", "shark.starve", "shark.smarts"]
        .map(|key| player.running(&format!("species.{key}")))
}

fn press_often(player: &mut Player, keys: [Key; 4]) -> [String; 4] {
    for key in keys {
        for _ in 0..70 {
            player.window.key_press(key);
        }
    }
    parameters(player.settle())
}

#[test]
fn function_keys_change_the_parameters_live_and_within_their_limits() {
    let mut player = Player::at("sharks", "");
    assert_eq!(
        parameters(player.press(Key::F5).press(Key::F2).press(Key::F7).press(Key::F4)),
        ["5", "9", "5", "2"]
    );
    assert_eq!(press_often(&mut player, [Key::F5, Key::F7, Key::F6, Key::F8]), ["63", "63", "8", "4"]);
    assert_eq!(press_often(&mut player, [Key::F1, Key::F2, Key::F3, Key::F4]), ["1", "9", "1", "1"]);
    assert_eq!(player.frame().run, 0);
}

#[test]
fn the_seas_keys_win_over_the_general_ones() {
    let mut player = Player::at("sharks", "");
    assert!(player.press(Key::F).frame().playback.speed > Speed::NORMAL);
    assert_eq!(player.press(Key::F).frame().playback.speed, Speed::NORMAL);
    assert!(player.press(Key::X).get::<Style>().scatter);
    assert_eq!(player.press(Key::R).running("randomize"), "true");
    assert!(!player.sees("restocks"));
    assert!(player.press(Key::P).sees("restocks"));
    assert_ne!(player.press(Key::C).running("seed"), "1");
    assert!(player.press(Key::Space).frame().is_paused);
    assert!(player.press(Key::Escape).has_quit());
}

#[test]
fn dots_double_the_sea_and_there_are_four_sizes() {
    let mut player = Player::at("sharks", "");
    let mut width_after = |key| player.press(key).frame().scene.size.width;
    assert_eq!(
        [Key::S, Key::S, Key::S, Key::S, Key::D, Key::S, Key::D].map(&mut width_after),
        [120, 40, 60, 80, 160, 240, 120]
    );
    assert_eq!(player.first_counts(), [1800, 180]);
}

#[test]
fn help_pauses_and_shows_the_seas_keys_and_any_key_resumes() {
    let mut player = Player::at("sharks", "");
    assert!(player.press(Key::Space).press(Key::H).frame().is_paused);
    assert!(player.sees("Smarts up"));
    assert!(!player.sees("Show me a chase"));
    assert!(!player.press(Key::Escape).frame().is_paused);
    assert!(!player.sees("Smarts up"));
    assert!(!player.has_quit());
}

#[test]
fn in_the_window_it_restocks_names_the_failure_and_shows_new_parameters() {
    let mut player = Player::at("savanna", "");
    player.choose("sharks");
    player
        .until(|player| player.get::<Form>().name == "sharks")
        .type_in("species.fish.initial", "0")
        .click("Start");
    player
        .click("The sea's other keys")
        .click("Random parameters")
        .until(|player| player.frame().condition.restocks.count > 0)
        .order(Order::Pause(true));
    assert!(player.settle().sees("Both extinct, so the world was restocked"));
    assert_eq!(
        player.get::<Form>().whole("species.shark.breed").unwrap().to_string(),
        parameters(&mut player)[1]
    );
}

#[test]
fn escape_puts_the_brush_down_before_it_quits() {
    let mut player = Player::at("sharks", "");
    assert!(!player.with_tools().click("Add fish").press(Key::Escape).has_quit());
    assert!(player.press(Key::Escape).has_quit());
}
