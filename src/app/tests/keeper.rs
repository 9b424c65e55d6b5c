//! A keeper's lands, their medals and their results.

use ecosphere_sim::model::Power;

use super::*;
use crate::app::play::challenges;

impl Player {
    fn until_the_verdict(&mut self) -> &mut Self {
        self.order(Order::Pace(Speed::Top)).order(Order::Pause(false));
        self.until(|player| player.frame().challenge.verdict.is_some()).order(Order::Pace(Speed::NORMAL));
        self.until(|player| player.frame().playback.speed == Speed::NORMAL)
    }

    fn open_land(&mut self, name: &str) -> &mut Self {
        self.order(challenges::open(name).unwrap()).settle().order(Order::Pause(true)).settle()
    }

    /// With few cows, and rain on each quarter of the island.
    fn green_the_island(&mut self) -> &mut Self {
        self.open_land("bare-island")
            .type_in("species.grass.initial", "60")
            .type_in("species.cow.initial", "2");
        self.click("Start").order(Order::Pause(true)).settle();
        for [column, row] in [[30.0, 20.0], [58.0, 20.0], [30.0, 38.0], [58.0, 38.0]] {
            let spot = self.click("Rain").get::<Camera>().screen_from_world(Pos2::new(column, row));
            self.drag(spot, spot);
        }
        assert!(!self.has("inspector card"));
        self.until_the_verdict()
    }
}

#[test]
fn a_power_is_picked_and_aimed_by_keys_alone() {
    let mut player = Player::new_to("wilds", SMALL);
    assert!(player.open_land("bare-island").sees("4 coins"));
    player.press(Key::Num1).window.key_down(Key::ArrowLeft);
    player.window.run_steps(6);
    player.window.key_up(Key::ArrowLeft);
    let deeds = player.press(Key::Enter).frame().challenge.deeds.clone();
    assert_eq!(deeds[0].power, Power::Rain);
    assert!(deeds[0].cell.x < 42, "{deeds:?}");
    assert!(player.sees("3 coins"));
    assert!(player.click("Start").sees("3 coins"));
    assert!(!player.frame().is_paused);
}

#[test]
fn a_disaster_is_announced_before_it_comes() {
    let player = Player::new_to("drought-year", "seed=4");
    assert!(player.sees("In 1:30, a drought kills"));
}

#[test]
fn a_medal_opens_the_next_land_outlasts_the_visit_and_is_exported() {
    let mut player = Player::new_to("wilds", SMALL);
    assert!(
        player
            .pick_from("scenario", "The keeper")
            .window
            .get_by_label("First herd")
            .accesskit_node()
            .is_disabled()
    );
    assert!(player.press(Key::Escape).green_the_island().sees("medal"));
    assert_eq!(player.click("Next challenge").frame().source.name, "first-herd");

    let mut player = player.come_back();
    let table = challenges::export(player.get::<Preferences>());
    assert!(table.starts_with("challenge,best,medal\nbare-island,"), "{table}");
    assert!(player.pick_from("scenario", "The keeper").sees("Your best is"));
    assert_eq!(player.click("First herd").frame().source.name, "first-herd");
}

#[test]
fn a_results_link_replays_to_the_same_score_and_earns_nothing() {
    let mut keeper = Player::new_to("wilds", SMALL);
    let link = keeper.green_the_island().link();
    let mut friend = Player::new_to("wilds", SMALL);
    assert!(friend.paste(&link).settle().sees("This is a replay"));
    assert!(keeper.frame().challenge.score.is_some());
    assert_eq!(friend.until_the_verdict().frame().challenge.score, keeper.frame().challenge.score);
    assert!(friend.get::<Preferences>().best_scores.is_empty());
    assert!(!friend.click("Try it yourself").frame().challenge.is_a_replay);

    let forged = link.replace("scenario=", "species.cow.rest_cost=0&scenario=");
    assert!(friend.paste(&forged).settle().sees("does not count"));
}

#[test]
fn todays_land_opens_from_the_menu_and_from_its_link() {
    let mut player = Player::new_to("wilds", SMALL);
    player.pick_from("scenario", "The keeper").click("Today's land");
    assert!(player.frame().source.name.starts_with("land-20"));
    let link = player.link();
    let mut friend = Player::new_to("wilds", SMALL);
    assert_eq!(friend.paste(&link).settle().frame().source.name, player.frame().source.name);
    assert_eq!(friend.frame().challenge.void, None);
}

#[test]
fn a_click_on_the_chronicle_goes_to_its_time_and_place() {
    let mut player = Player::new_to("valley", "");
    player.order(Order::Pace(Speed::Top)).order(Order::Pause(false));
    player
        .until(|player| player.frame().chronicle.len() >= 2)
        .order(Order::Pause(true))
        .order(Order::Pace(Speed::NORMAL));
    player.until(|player| player.frame().playback.speed == Speed::NORMAL).settle();
    let entries = player.frame().chronicle.clone();
    assert!(player.sees(&entries.last().unwrap().sentence));

    let mark = format!("News of {}", player.frame().clock(entries[0].tick));
    player.click(&mark).until(|player| player.frame().tick == entries[0].tick);
    let cell = entries[0].cell.unwrap();
    assert!(player.get::<Camera>().visible().contains(Pos2::new(cell.x.into(), cell.y.into())));
    assert!(player.sees(&entries[0].sentence));
}
