//! What is on show can be seen whole, at every size of window.

use bevy_egui::egui::{Rect, Shape};
use itertools::Itertools;

use super::*;

const PHONE: [f32; 2] = [390.0, 844.0];

/// A text as it is painted.
struct Lettering {
    text: String,
    place: Rect,
    is_whole: bool,
}

impl Player {
    pub(super) fn on_a_phone(&mut self) -> &mut Self {
        self.resize(PHONE)
    }

    fn resize(&mut self, size: [f32; 2]) -> &mut Self {
        self.window.set_size(size.into());
        self.settle()
    }

    pub(super) fn card(&self, name: &str) -> Rect {
        self.window.get_by_label(&format!("{name} card")).rect()
    }

    fn lettering_on(&self, card: &str) -> Vec<Lettering> {
        self.lettering_in(self.card(card))
    }

    fn lettering_in(&self, area: Rect) -> Vec<Lettering> {
        let mut found = Vec::new();
        for painted in &self.window.output().shapes {
            if let Shape::Text(shape) = &painted.shape {
                let place = shape.visual_bounding_rect();
                let is_whole = !shape.galley.elided && painted.clip_rect.expand(1.0).contains_rect(place);
                found.push(Lettering { text: shape.galley.text().into(), place, is_whole });
            }
        }
        found.retain(|each| each.place.is_positive() && area.intersects(each.place));
        found
    }
}

#[test]
fn the_plots_controls_never_overlap_or_leave_the_window() {
    let mut player = Player::at("arms-race", SMALL);
    for tab in ["Populations", "Predators against prey"] {
        player.resize([1280.0, 720.0]).click(tab);
        for width in [390.0, 600.0, 780.0, 820.0, 860.0, 900.0, 940.0, 1000.0, 1100.0] {
            let lettering = player.resize([width, 720.0]).lettering_on("plots");
            assert!(lettering.iter().any(|each| each.text == tab));
            assert!(player.card("plots").right() <= width, "{tab} at {width}");
            assert!(!player.card("plots").intersects(player.card("transport")), "{tab} at {width}");
            for (one, other) in lettering.iter().tuple_combinations() {
                assert!(!one.place.intersects(other.place), "{} and {} at {width}", one.text, other.text);
            }
        }
    }
    assert!(player.on_a_phone().pick_from("Choose a plot", "Genes").sees("Cow coat"));
}

#[test]
fn each_genes_result_is_whole_on_a_phone() {
    let stamina = "species.tiger.genes.stamina.min=50 species.tiger.genes.stamina.max=900";
    let mut player = Player::at("arms-race", &format!("{SMALL} {stamina}"));
    let lettering = player.on_a_phone().lettering_on("plots");
    let results = lettering.iter().filter(|each| each.text.contains(" to ")).collect_vec();
    assert_eq!(results.len(), 4);
    assert!(results.iter().all(|each| each.is_whole));
}

#[test]
fn the_plot_of_an_extinction_has_times() {
    let few = "world.width=12 world.height=12 species.grass.initial=20 species.cow.initial=0 species.tiger.initial=1";
    let mut player =
        Player::at("savanna", &format!("{few} species.tiger.lifespan=1000 species.tiger.birth_chance=0"));
    player.order(Order::Pace(Speed::Doublings(6))).order(Order::Pause(false));
    player.until(|player| player.sees("is gone")).order(Order::Pause(true));
    for size in [[1280.0, 720.0], PHONE] {
        let lettering = player.resize(size).lettering_on("ending");
        let times = lettering.iter().filter(|each| each.text.starts_with("0:") && each.is_whole);
        assert!(times.count() >= 2, "{size:?}");
    }
}

#[test]
fn on_a_phone_the_inspector_is_clear_of_the_card_of_a_chase() {
    let mut player = Player::at("wilds", SMALL);
    player.step(2);
    while player.frame().sightings.ended_chase.is_none() {
        player.step(20);
    }
    player.get_mut::<Focus>().is_unasked = false;
    player.on_a_phone();
    assert!(!player.card("inspector").intersects(player.card("chase")));
}

#[test]
fn a_challenge_opens_with_the_plots_put_away_and_its_goal_in_the_top_row() {
    let mut player = Player::at("savanna", "");
    player.click("Plots").choose("beat-a-star").settle();
    assert!(!player.has("plots card"));
    assert_eq!(player.card("goal").top(), player.card("counts").top());
    assert!(!player.card("goal").intersects(player.card("counts")));
    assert!(player.click("Plots").click("Start again").has("plots card"), "the player may open them again");
    assert!(player.on_a_phone().card("goal").top() > player.card("counts").bottom());
}

#[test]
fn the_players_tag_does_not_hide_a_rival() {
    let mut player = Player::at("beat-a-star", "seed=12");
    for size in [[1280.0, 720.0], PHONE] {
        player.resize(size).window.run_steps(40);
        let rival = player.get::<Camera>().screen_from_world(player.first(Species(3)).at.into());
        let lettering = player.lettering_in(player.get::<Camera>().viewport);
        let tag = lettering.iter().find(|each| each.text == "You").unwrap();
        assert!(tag.place.distance_to_pos(rival) > 15.0, "{size:?}");
    }
}
