use super::*;

fn parameters(player: &mut Player) -> [String; 4] {
    ["fish.breed", "shark.breed", "shark.starve", "shark.smarts"]
        .map(|key| player.running(&format!("species.{key}")))
}

fn press_often(player: &mut Player, keys: [Key; 4]) -> [String; 4] {
    keys.into_iter().for_each(|key| (0..70).for_each(|_| player.window.key_press(key)));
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
    assert_eq!(player.game().frame.run, 0);
}

#[test]
fn the_seas_keys_win_over_the_general_ones() {
    let mut player = Player::at("sharks", "");
    assert!(player.press(Key::F).game().frame.speed > Speed::NORMAL);
    assert_eq!(player.press(Key::F).game().frame.speed, Speed::NORMAL);
    assert!(player.press(Key::X).game().view.sea.scatter);
    assert_eq!(player.press(Key::R).running("randomize"), "true");
    assert!(player.sees("restocks") && !player.press(Key::P).sees("restocks"));
    assert_ne!(player.press(Key::C).running("seed"), "1");
    assert!(player.press(Key::Space).game().frame.is_paused);
    assert!(player.press(Key::Escape).game().requests.quit);
}

#[test]
fn dots_double_the_sea_and_there_are_four_sizes() {
    let mut player = Player::at("sharks", "");
    let mut width_after = |key| player.press(key).game().frame.scene.size.width;
    assert_eq!(
        [Key::S, Key::S, Key::S, Key::S, Key::D, Key::S, Key::D].map(&mut width_after),
        [120, 40, 60, 80, 160, 240, 120]
    );
    assert_eq!(player.first_counts(), [1800, 180]);
}

#[test]
fn help_pauses_and_shows_the_seas_keys_and_any_key_resumes() {
    let mut player = Player::at("sharks", "");
    assert!(player.press(Key::Space).press(Key::H).game().frame.is_paused);
    assert!(player.sees("Smarts up") && !player.sees("Show me a chase"));
    assert!(!player.press(Key::Escape).game().frame.is_paused);
    assert!(!player.sees("Smarts up") && !player.game().requests.quit);
}

#[test]
fn in_the_window_it_restocks_names_the_failure_and_shows_new_parameters() {
    let mut player = Player::at("savanna", "");
    player.game().choose("sharks");
    player.until(|game| game.form.name == "sharks").type_in("species.fish.initial", "0").click("Start");
    player.click("Random parameters").until(|game| game.frame.restocks.count > 0).game().pause(true);
    assert!(player.settle().sees("Both extinct at tick"));
    assert_eq!(
        player.game().form.whole("species.shark.breed").unwrap().to_string(),
        parameters(&mut player)[1]
    );
}
