//! What a new player sees and reads.

use super::*;
use crate::app::common::screen::Streaming;
use crate::app::view::pictures::Pictures;

impl Player {
    /// With the options folded, as they are on a first visit.
    pub(super) fn new_to(name: &str, changes: &str) -> Self {
        let mut player = Self::at(name, changes);
        player.get_mut::<Preferences>().options = false;
        player.settle();
        player
    }

    fn follows_a_chase(&self) -> bool {
        self.get::<Focus>().chase(self.frame()).is_some()
    }
}

#[test]
fn at_first_there_are_the_counts_start_and_four_speeds() {
    let mut player = Player::new_to("wilds", SMALL);
    let folded = ["seed", "species.cow.cap", "Step", "2×", "Fates", "tiger mind", "Evolution", "Files"];
    for shown in ["species.cow.initial", "Start", "1×", "4×", "16×", "Max"] {
        assert!(player.has(shown), "{shown}");
    }
    for control in folded {
        assert!(!player.has(control), "{control}");
    }
    assert!(!player.sees("tick"));

    player.click("Options");
    for control in folded {
        assert!(player.has(control), "{control}");
    }
    assert!(player.sees("tick 0"));
}

#[test]
fn a_cap_comes_out_when_it_is_in_the_way() {
    let mut player = Player::new_to("wilds", SMALL);
    player.type_in("species.tiger.initial", "1100").type_in("species.tiger.cap", "1100");
    assert!(player.has("species.tiger.cap"));
    assert_eq!(player.click("Start").first_counts()[2], 1100);
}

#[test]
fn each_card_of_the_menu_leads_where_it_says() {
    let mut player = Player::new_to("sharks", "");
    for (card, world) in [("Build a mind", "arena"), ("Watch the wilds", "wilds")] {
        assert_eq!(player.pick_from("scenario", card).frame().source.name, world);
    }
    for (card, stage, world) in
        [("A tiger's life", "First catch", "first-catch"), ("The keeper", "Bare island", "bare-island")]
    {
        assert_eq!(player.pick_from("scenario", card).click(stage).frame().source.name, world);
    }

    assert_eq!(player.pick_from("scenario", "Learn A*").screen(), Screen::Lab);
    assert!(player.sees("Make your prediction"));
    player
        .press(Key::Escape)
        .click("scenario")
        .window
        .get_by_role_and_label(Role::Button, "Put on a show")
        .click();
    player.until(|player| player.sees("This is a rehearsal"));
    assert_eq!(**player.get::<State<Streaming>>(), Streaming::On);
}

#[test]
fn the_menus_cards_fit_a_phone() {
    let mut player = Player::new_to("wilds", SMALL);
    player.on_a_phone().click("⏶ Controls").click("scenario");
    for card in ["Watch the wilds", "A tiger's life", "Put on a show"] {
        let place = player.window.get_by_role_and_label(Role::Button, card).rect();
        assert!(player.window.ctx.content_rect().contains_rect(place), "{card}");
    }
}

#[test]
fn after_start_the_camera_finds_another_chase() {
    let mut player = Player::new_to("wilds", SMALL);
    assert!(player.step(2).follows_a_chase());
    player.window.get_by_label("Start").click();
    player.until(|player| player.frame().run == 1 && player.follows_a_chase());
}

#[test]
fn no_card_covers_a_followed_chase() {
    for size in [[1280.0, 720.0], [800.0, 600.0], [390.0, 844.0]] {
        let mut player = Player::new_to("wilds", SMALL);
        player.window.set_size(size.into());
        player.step(2).get_mut::<Focus>().is_unasked = false;
        player.settle().window.run_steps(80);
        let chase = player.get::<Focus>().chase(player.frame()).unwrap();
        for runner in [&chase.hunter, &chase.prey] {
            let spot = player.get::<Camera>().screen_from_world(runner.figure.at.into());
            assert!(player.get::<Camera>().viewport.shrink(15.0).contains(spot), "{size:?}");
            assert!(player.card("inspector").distance_to_pos(spot) > 15.0, "{size:?}");
        }
    }
}

#[test]
fn an_animals_figures_are_behind_why_this_path() {
    let mut player = Player::new_to("wilds", SMALL);
    player.step(2).get_mut::<Focus>().is_unasked = false;
    assert!(player.settle().has("inspector card"));
    assert!(!player.sees("nodes"));
    assert!(player.click("Why this path?").sees("Energy: "));
    assert!(player.sees("nodes a tick"));
}

#[test]
fn a_search_is_drawn_on_the_ground_unless_that_is_turned_off() {
    let mut player = Player::new_to("wilds", SMALL);
    player.step(2).get_mut::<Focus>().is_unasked = false;
    player.settle().window.run_steps(200);
    let search = player.frame().scene.portrait.clone().unwrap().search.unwrap();
    let with_it = player.get::<Pictures>().back_to_front().count();
    player.get_mut::<Preferences>().searches = false;
    let without_it = player.settle().get::<Pictures>().back_to_front().count();
    assert!(with_it >= without_it + search.expanded.len() + search.fringe.len());
}

#[test]
fn a_loss_gives_advice_that_fits_its_cause() {
    let losses = [
        ("castaways", "", "Lower the tiger count"),
        ("castaways", "species.cow.initial=0", "Raise the cow count."),
        ("sanctuary", "", "Paint a ring of water or rock"),
        ("short-sighted", "", "A heuristic gets farther"),
        ("run-for-it", "seed=3", "between you and the hunter"),
        ("beat-a-star", "seed=12", "Set off at once"),
        ("first-catch", "seed=3", "drive it towards water or rock"),
    ];
    for (challenge, changes, advice) in losses {
        let mut player = Player::new_to(challenge, changes);
        player.order(Order::Pace(Speed::Top)).order(Order::Pause(false));
        player.until(|player| player.frame().challenge.verdict.is_some());
        assert!(player.sees(advice), "{challenge}: {advice}");
    }
}
