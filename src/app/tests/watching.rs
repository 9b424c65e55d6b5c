use bevy_egui::egui::{MouseWheelUnit, TouchPhase};
use ecosphere_search::grid::Ground;
use ecosphere_sim::model::Id;

use super::*;
use crate::app::view::brush::{Brush, Tool};

impl Player {
    pub(super) fn middle(&mut self) -> Pos2 {
        self.get::<Camera>().viewport.center()
    }

    /// Clicks the creature of this species that is nearest to the middle of the view.
    pub(super) fn inspect(&mut self, species: Species) -> Id {
        let middle = self.middle();
        let player = &*self;
        let of_species = player.frame().scene.figures.iter().filter(|figure| figure.species == species);
        let spots =
            of_species.map(|figure| (player.get::<Camera>().screen_from_world(figure.at.into()), figure.id));
        let (spot, id) = spots.min_by_key(|(spot, _)| spot.distance(middle) as u32).unwrap();
        self.drag(spot, spot);
        assert_eq!(self.get::<Focus>().selected(), Some(id));
        id
    }

    fn scroll_at(&mut self, spot: Pos2) {
        self.window.hover_at(spot);
        let unit = MouseWheelUnit::Point;
        let phase = TouchPhase::Move;
        self.window.event(Event::MouseWheel {
            unit,
            phase,
            delta: vec2(0.0, 60.0),
            modifiers: Modifiers::NONE,
        });
        self.window.run_steps(20);
    }

    pub(super) fn water(&mut self) -> usize {
        let terrain = self.frame().scene.terrain.clone().unwrap();
        terrain.size().cells().filter(|&cell| terrain.ground(cell) == Some(Ground::Water)).count()
    }

    pub(super) fn paint_a_river(&mut self) -> &mut Self {
        let middle = self.with_tools().middle();
        self.click("Paint water").drag(middle - vec2(150.0, 0.0), middle + vec2(150.0, 0.0))
    }
}

pub(super) const DRY: &str = "world.water=0 world.rock=0";

#[test]
fn the_inspector_says_how_its_creature_died_and_shows_no_other() {
    let mut player = Player::at(
        "savanna",
        "species.cow.lifespan=40 species.tiger.initial=0 species.cow.birth_chance=0.1 ",
    );
    let id = player.inspect(COW);
    assert!(player.sees("Offspring"));
    assert!(player.sees("Meals"));
    assert!(player.step(45).sees("It died of old age at 0:0"));
    assert_eq!(player.window.get_by_label("Rename").value(), Some(id.name()));
    assert!(player.frame().tallies[1].alive > 0);
}

#[test]
fn a_plant_can_be_inspected_too() {
    let mut player = Player::at(
        "savanna",
        &format!("{DRY} species.grass.initial=24576 species.cow.initial=0 species.tiger.initial=0"),
    );
    let middle = player.middle();
    assert!(player.drag(middle, middle).sees("Growing."));
}

#[test]
fn following_keeps_a_creature_in_the_middle_until_the_player_pans() {
    let mut player = Player::at("savanna", "");
    player.inspect(TIGER);
    player.click("Follow").step(20).until(|player| {
        let camera = player.get::<Camera>();
        let tiger = player.get::<Focus>().portrait.as_ref().unwrap().figure;
        camera.screen_from_world(tiger.at.into()).distance(camera.clear().center()) < 2.0
    });
    let middle = player.middle();
    assert!(!player.drag(middle, middle + vec2(90.0, 0.0)).get::<Focus>().is_following());
}

#[test]
fn show_me_a_chase_frames_both_animals_of_a_fresh_one() {
    let mut player = Player::at("savanna", "");
    player
        .step(60)
        .click("Show me a chase")
        .until(|player| player.get::<Focus>().chase(player.frame()).is_some());
    player.order(Order::Pause(true));
    player.window.run_steps(60);
    let player = &player;
    let chase = player.get::<Focus>().chase(player.frame()).unwrap();
    assert!(chase.start >= 50);
    assert!(!chase.hunter.path.is_empty());
    for runner in [&chase.hunter, &chase.prey] {
        assert!(player.get::<Camera>().visible().shrink(2.0).contains(runner.figure.at.into()));
    }
}

#[test]
fn the_wheel_zooms_in_on_a_followed_chase_and_the_hunter_stays_in_view() {
    let mut player = Player::at("wilds", SMALL);
    player.step(2).window.run_steps(60);
    let zoom = player.get::<Camera>().zoom;
    let middle = player.middle();
    for _ in 0..4 {
        player.scroll_at(middle);
    }
    player.window.run_steps(60);
    assert!(player.get::<Camera>().zoom > 2.0 * zoom);
    let hunter = player.get::<Focus>().chase(player.frame()).unwrap().hunter.figure;
    assert!(player.get::<Camera>().visible().contains(hunter.at.into()));
}

#[test]
fn input_on_a_panel_neither_paints_nor_zooms_nor_takes_keys() {
    let mut player = Player::at("savanna", DRY);
    let zoom = player.get::<Camera>().zoom;
    let [on_panel, on_card] = ["side card", "counts card"]
        .map(|card| player.window.get_by_label(card).rect().left_center() + vec2(7.0, 0.0));
    player.get_mut::<Brush>().tool = Tool::Paint(Ground::Water);
    for spot in [on_panel, on_card] {
        let middle = player.middle();
        player.drag(spot, middle).scroll_at(spot);
    }
    player.type_in("seed", "1").press(Key::N).press(Key::Space).press(Key::D);
    assert_eq!(player.water(), 0);
    assert_eq!(player.get::<Camera>().zoom, zoom);
    assert_eq!(player.frame().tick, 0);
    assert!(player.frame().is_paused);
    assert!(!player.get::<Preferences>().dots);

    let middle = player.middle();
    player.drag(middle, middle).press(Key::N).scroll_at(middle);
    assert!(player.water() > 0);
    assert!(player.get::<Camera>().zoom > zoom);
    assert_eq!(player.frame().tick, 1);
}

#[test]
fn a_stroke_has_no_gaps_and_can_be_undone() {
    let mut player = Player::at("savanna", DRY);
    let cells = (300.0 / player.get::<Camera>().zoom) as usize;
    assert!(player.paint_a_river().water() >= cells);
    assert_eq!(player.click("Undo").water(), 0);
}

#[test]
fn painted_terrain_survives_start_until_it_is_reset() {
    let mut player = Player::at("savanna", DRY);
    let painted = player.paint_a_river().water();
    assert_eq!(player.type_in("seed", "2").click("Start").water(), painted);
    assert_eq!(player.click("Reset terrain").water(), 0);
}

#[test]
fn brushes_add_and_remove_one_species() {
    let mut player = Player::at("savanna", &format!("{DRY} species.tiger.initial=0"));
    let middle = player.with_tools().middle();
    let before = player.first_counts();
    let counts =
        |player: &mut Player| player.frame().tallies.iter().map(|tally| tally.alive).collect::<Vec<_>>();
    assert!(counts(player.click("Add tiger").drag(middle, middle))[2] > 0);
    player.get_mut::<Brush>().radius = 6;
    assert_eq!(counts(player.click("Remove").click("Remove tiger").drag(middle, middle)), before);
}

#[test]
fn dragging_the_timeline_rewinds() {
    let mut player = Player::at("savanna", "");
    let rail = player.step(200).window.get_by_label("timeline").rect();
    player.drag(rail.right_center() - vec2(8.0, 0.0), rail.center());
    assert!((95..=105).contains(&player.frame().tick));
}

#[test]
fn top_speed_shows_the_speed_reached() {
    let mut player = Player::at("doodlebugs", "restock=true");
    player.order(Order::Pace(Speed::Top));
    player.order(Order::Pause(false));
    assert!(player.until(|player| player.frame().playback.speed_reached.is_some()).sees("×"));
}
