//! The player is told what has happened, and its true cause.

use ecosphere_search::grid::{Cell, Ground};
use ecosphere_sim::model::{Newcomer, Steering};
use ecosphere_sim::simulation::Command;

use super::*;

/// A cow that cannot move, beside a tiger.
const CORNERED: &str = "world.width=12 world.height=12 world.water=0 world.rock=0 species.grass.initial=0 \
    species.cow.initial=1 species.cow.walk_speed=0 species.cow.run_speed=0 species.cow.burst_speed=0 \
    species.cow.birth_chance=0 species.cow.start_column=5 species.cow.start_row=5 \
    species.tiger.initial=1 species.tiger.birth_chance=0 species.tiger.start_column=6 species.tiger.start_row=5";

impl Player {
    fn steer_the_first(&mut self, species: Species) -> &mut Self {
        let id = self.first(species).id;
        self.order(Order::Steer(Steering::Take(id))).settle()
    }

    fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        self.order(Order::Pace(Speed::Doublings(6))).order(Order::Pause(false)).until(is_done)
    }

    fn brush(&mut self, dab: Command) -> &mut Self {
        self.order(Order::BeginStroke).order(Order::Brush(dab)).settle()
    }
}

#[test]
fn the_death_of_the_steered_animal_is_told_with_its_cause() {
    let mut player = Player::at("savanna", CORNERED);
    let tiger = player.first(TIGER).id.name();
    player.steer_the_first(COW).play_until(|player| player.frame().helm.trip.is_none());
    assert!(player.sees(&format!("the cow, who was eaten by {tiger} the tiger.")));

    let mut player = Player::at("savanna", &format!("{CORNERED} species.tiger.lifespan=10"));
    assert!(player.steer_the_first(TIGER).step(12).sees("the tiger, who died of old age."));
}

#[test]
fn letting_go_is_not_told_as_a_death() {
    let mut player = Player::at("savanna", CORNERED);
    assert!(!player.steer_the_first(TIGER).step(1).press(Key::Escape).step(1).sees("You were steering"));
}

#[test]
fn a_brush_that_adds_nothing_says_why() {
    let mut player = Player::at("savanna", &format!("{CORNERED} species.tiger.cap=1"));
    let pond = Cell::new(1, 1);
    let land = Cell::new(9, 9);
    let add = |species, cell| Command::Add(vec![Newcomer::new(species, cell)]);
    assert!(!player.brush(add(COW, land)).brush(add(Species(0), land)).sees("was added"));

    player.brush(Command::Paint(vec![(pond, Ground::Water)]));
    player.brush(Command::Place { species: COW, genome: default(), cells: vec![pond] });
    assert!(player.sees("No cow was added, since it cannot live on water."));
    assert!(player.brush(add(TIGER, land)).sees("No tiger was added, since the count is at its cap of 1."));
    assert!(player.brush(add(Species(0), land)).sees("No grass was added, since that spot is taken."));
}

#[test]
fn the_search_for_a_chase_names_the_species_that_is_missing() {
    for species in ["tiger", "cow"] {
        let mut player = Player::at("savanna", &format!("{CORNERED} species.{species}.initial=0"));
        assert!(player.click("Show me a chase").sees(&format!("no chase, since no {species} is alive.")));
    }
}

#[test]
fn a_lost_challenge_is_blamed_on_a_rival_only_if_one_ate_the_prey() {
    let race = format!(
        "{CORNERED} challenge.ticks=3000 challenge.meals=1 challenge.keep=cow challenge.steer=snow_cat \
        species.snow_cat.initial=1 species.snow_cat.cap=1 species.snow_cat.eats=cow species.snow_cat.max_energy=100000 \
        species.snow_cat.birth_chance=0 species.snow_cat.start_column=0 species.snow_cat.start_row=0"
    );
    let endings = [
        ("species.snow_cat.lifespan=7000", "another got to the cow first"),
        ("species.snow_cat.lifespan=7000 species.tiger.initial=0 species.cow.lifespan=10", "no cow is left"),
        ("species.snow_cat.lifespan=10 species.tiger.initial=0", "no snow cat is left"),
    ];
    for (changes, ending) in endings {
        let mut player = Player::at("savanna", "");
        let scenario = start_game("savanna", &format!("{race} {changes}")).scenario().clone();
        player.order(Order::Open { name: "race".into(), scenario }).settle();
        player.play_until(|player| player.frame().challenge.verdict.is_some());
        assert!(player.sees(&format!("Challenge lost: {ending}")), "{ending}");
    }
}

#[test]
fn opening_a_scenario_says_how_its_map_was_read() {
    let mut player = Player::at("savanna", CORNERED);
    let scenario = player.home().join("pond.toml");
    let counts = "species = { grass.initial = 1, cow.initial = 1, tiger.initial = 1 }";
    std::fs::write(&scenario, format!("world.map = 'pond.txt'\n{counts}")).unwrap();
    std::fs::write(player.home().join("pond.txt"), "....\n.##.\n....\n").unwrap();
    assert!(player.pick_file(FilePurpose::Open, scenario).sees("pond.txt: "));
}

#[test]
fn the_help_explains_the_thought_bubble() {
    assert!(Player::at("wilds", SMALL).press(Key::H).sees("working out a path"));
}

#[test]
fn the_key_that_opens_the_help_closes_it() {
    let mut player = Player::at("wilds", SMALL);
    assert!(player.press(Key::H).sees("working out a path"));
    assert!(!player.press(Key::H).sees("working out a path"));
}
