use bevy_egui::egui::PointerButton;
use ecosphere_sim::model::scene::Figure;
use ecosphere_sim::model::{Heading, TripEnd};

use super::*;

/// One tiger and cows that cannot run, on open ground.
const PADDOCK: &str = "world.width=24 world.height=16 world.water=0 world.rock=0 species.grass.initial=100 \
    species.cow.initial=3 species.cow.walk_speed=0 species.cow.run_speed=0 species.cow.burst_speed=0 \
    species.tiger.initial=1";

impl Player {
    pub(super) fn first(&self, species: Species) -> Figure {
        *self.frame().scene.figures.iter().find(|figure| figure.species == species).unwrap()
    }

    fn be_the_tiger(&mut self) -> &mut Self {
        self.inspect(TIGER);
        // The pause comes in the frame of the key, so that no tick runs by the clock.
        self.window.key_press(Key::B);
        self.until(|player| player.frame().helm.trip.is_some()).order(Order::Pause(true)).settle()
    }

    fn hold(&mut self, key: Key, ticks: u64) -> &mut Self {
        self.window.key_down(key);
        self.settle().step(ticks).window.key_up(key);
        self.settle()
    }

    /// Clicks on a cow, again and again.
    fn run_down_a_cow(&mut self) -> &mut Self {
        for _ in 0..100 {
            if self.frame().helm.review.is_some() {
                return self;
            }
            let tiger = Pos2::from(self.first(TIGER).at);
            let cows = self.frame().scene.figures.iter().filter(|figure| figure.species == COW);
            let cow =
                cows.map(|cow| Pos2::from(cow.at)).min_by_key(|cow| cow.distance(tiger) as u32).unwrap();
            let camera = self.get::<Camera>();
            let spot = camera.viewport.shrink(30.0).clamp(camera.screen_from_world(cow));
            self.drag(spot, spot).order(Order::Pause(true)).step(12);
        }
        panic!("no cow was caught");
    }
}

#[test]
fn keys_steer_and_a_rewind_replays_them() {
    let mut player = Player::at("savanna", PADDOCK);
    let from = player.be_the_tiger().step(10).first(TIGER).at;
    let key = if from[0] < 12.0 { Key::D } else { Key::ArrowLeft };
    let to = player.hold(key, 30).first(TIGER).at;
    let tick = player.frame().tick;
    assert!((to[0] - from[0]).abs() > 1.5, "{from:?} to {to:?}");
    assert!((to[1] - from[1]).abs() < 0.6, "{from:?} to {to:?}");
    assert!(player.sees("You are"));
    assert!(!player.get::<Preferences>().dots);

    assert_eq!(player.order(Order::Seek(tick - 30)).settle().first(TIGER).at, from);
    assert_eq!(player.order(Order::Seek(tick)).settle().first(TIGER).at, to);
    assert!(player.press(Key::Escape).sees("Your route"));
    assert!(player.sees("You did as well as A*"));
    assert!(!player.sees("You are"));
}

#[test]
fn the_pointer_steers_to_a_catch_which_is_set_beside_a_star() {
    let mut player = Player::at("savanna", PADDOCK);
    let review = player.be_the_tiger().run_down_a_cow().frame().helm.review.clone().unwrap();
    assert_eq!(review.end, TripEnd::Catch);
    assert!(player.sees("You caught it"));
    assert!(review.cheapest_cost > 0.0);
    assert!(player.sees("You did as well as A*"));
    assert!(!player.click("Close the route").sees("You caught it"));
}

#[test]
fn a_challenge_opens_whole_stops_at_its_verdict_keeps_the_best_and_leads_on() {
    let mut player = Player::at("first-catch", "seed=3");
    player.window.run_steps(40);
    assert!(player.get::<Camera>().visible().contains(Pos2::ZERO));
    assert!(player.sees("Goal: make a catch"));
    assert!(player.get::<Camera>().visible().contains(Pos2::new(44.0, 28.0)));

    player.order(Order::Pace(Speed::Top)).order(Order::Pause(false));
    player.until(|player| player.frame().challenge.verdict.is_some());
    assert!(player.sees("the time ran out"));
    assert!(player.frame().is_paused);
    assert_eq!(player.frame().tick, 1200);
    assert!(player.get::<Preferences>().best_scores.is_empty());
    player.window.get_by_label("Next challenge").click();
    assert!(player.until(|player| player.frame().run == 1).sees("You are the cow"));
    assert!(player.frame().is_paused);
    assert_eq!(player.frame().playback.speed, Speed::NORMAL);
}

#[test]
fn the_best_score_outlasts_a_worse_one_and_the_visit() {
    let mut player = Player::at("savanna", "");
    let file = player.home().join("paddock.toml");
    let mut scores = Vec::new();
    let challenge = "seed=1 challenge.ticks=3000 challenge.steer='tiger' challenge.meals=1";
    std::fs::write(&file, format!("{PADDOCK} {challenge}").replace(' ', "\n")).unwrap();
    for dawdle in [0, 200] {
        player.pick_file(FilePurpose::Open, file.clone()).step(1 + dawdle).window.run_steps(40);
        scores.push(player.run_down_a_cow().frame().helm.review.as_ref().unwrap().ended);
        assert!(player.sees(if dawdle == 0 { "That is your best" } else { "Your best is" }));
    }
    let mut player = player.come_back();
    let scenario = Scenario::load(file.to_str().unwrap()).unwrap();
    player.order(Order::Open { name: file.to_str().unwrap().into(), scenario }).on_a_phone();
    assert!(player.sees(&format!("Your best is {:.2} s.", scores[0] as f64 / 20.0)));
    let best = player.get::<Preferences>().best_scores.clone();
    assert!(scores[0] < scores[1]);
    assert!(best.into_values().eq([scores[0]]));
}

#[test]
fn a_key_that_is_held_at_a_verdict_does_nothing_until_it_is_pressed_again() {
    for lets_go_first in [true, false] {
        let mut player = Player::at("savanna", "");
        let scenario = start_game("first-catch", "challenge.ticks=5").scenario().clone();
        player.order(Order::Open { name: "short".into(), scenario }).settle();
        player.window.key_down(Key::ArrowRight);
        player.until(|player| player.frame().challenge.verdict.is_some());
        if lets_go_first {
            player.window.key_up(Key::ArrowRight);
        }
        player.click("Try again");
        player.window.key_up(Key::ArrowRight);
        assert!(player.settle().frame().is_paused);
        assert_eq!(player.frame().tick, 0);

        player.window.key_down(Key::ArrowRight);
        player.until(|player| player.frame().tick > 0);
    }
}

/// The shell makes a pinch such a drag.
#[test]
fn a_drag_with_the_middle_button_pans_and_neither_steers_nor_starts_the_clock() {
    let mut player = Player::at("first-catch", "seed=3");
    let middle = player.middle();
    let centre = player.get::<Camera>().centre;
    player.get_mut::<Camera>().jump_to(centre, 60.0);
    for (pos, pressed) in [(middle, true), (middle + vec2(90.0, 0.0), false)] {
        player.window.hover_at(pos);
        let button = PointerButton::Middle;
        player.window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }
    assert!(player.settle().frame().is_paused);
    assert_eq!(player.frame().helm.heading, Heading::Stand);
    assert!(player.get::<Camera>().centre.x < centre.x - 1.0);
}
