use super::*;

fn is_running(game: &Game) -> bool {
    game.outlook.forecast.as_ref().is_some_and(|forecast| forecast.progress().is_some())
}

#[test]
fn a_forecast_fills_in_plays_its_seeds_and_goes_stale() {
    let mut player = Player::at("doodlebugs", "");
    player.click("Forecast").until(|game| !is_running(game));
    assert!(player.sees("in 20 of 20 seeds run") && player.sees("%)"));

    assert_eq!(player.click("Play seed 7").running("seed"), "7");
    assert!(!player.sees("Out of date"));
    assert!(player.type_in("species.ant.initial", "150").sees("Out of date"));
    assert!(!player.type_in("species.ant.initial", "100").sees("Out of date"));
    assert!(!player.click("Clear").sees("seeds run"));
}

#[test]
fn the_world_plays_on_during_a_forecast_which_can_be_cancelled() {
    let mut player = Player::at("savanna", "");
    player.game().outlook.seconds = 36_000;
    assert_eq!(player.click("Forecast").step(5).game().frame.tick, 5);
    assert!(is_running(player.game()));
    assert!(!is_running(player.click("Cancel").game()) && player.sees("in 0 of 20 seeds run"));
}
