use ecosphere_sim::scenario::BUILT_IN;

use super::*;
use crate::app::driver::Orders;
use crate::app::panels::help::Help;
use crate::app::play::documents;

#[test]
fn a_count_typed_without_enter_is_what_starts() {
    let mut player = Player::at("savanna", "");
    player.type_in("species.cow.initial", "123");
    assert!(player.sees("Waiting for Start: cow count"));
    assert_eq!(player.click("Start").first_counts()[1], 123);
    assert!(!player.frame().is_paused);
    assert!(!player.sees("Waiting for Start"));
}

#[test]
fn a_count_over_its_cap_is_explained_and_starts_once_the_cap_is_raised() {
    let mut player = Player::at("savanna", "");
    player.step(3).type_in("species.tiger.cap", "5").click("Start");
    assert!(player.sees("can be at most the tiger cap, which is 5"));
    assert_eq!(player.frame().tick, 3, "the running world is kept");
    player.type_in("species.tiger.initial", "900").type_in("species.tiger.cap", "900");
    assert_eq!(player.click("Start").first_counts()[2], 900);
}

#[test]
fn what_is_not_a_number_or_does_not_fit_gets_its_message() {
    let mut player = Player::at("savanna", "");
    assert!(player.type_in("seed", "lucky").sees("seed must be a whole number"));
    player.type_in("seed", "2").type_in("species.grass.initial", "24000").click("Start");
    assert!(player.sees("open cells"));
    assert_eq!(player.frame().run, 0);
}

#[test]
fn changed_while_paused_a_live_setting_takes_hold_and_the_rest_wait() {
    let mut player = Player::at("savanna", "");
    player.click("Species settings");
    player.window.get_by_role_and_label(Role::Button, "Cow").click();
    player.window.run_steps(10);
    let lifespan = player.running("species.cow.lifespan");
    player
        .type_in("species.cow.lifespan", "77")
        .type_in("species.cow.sight", "9")
        .press(Key::Enter)
        .click("▶ Play");
    player.until(|player| player.frame().tick > 2);
    assert_eq!(player.running("species.cow.sight"), "9.0");
    assert_eq!(player.running("species.cow.lifespan"), lifespan);
    assert!(player.sees("Waiting for Start: cow lifespan"));
}

#[test]
fn every_scenario_opens_and_shows_each_plot() {
    let mut player = Player::at("savanna", "");
    for each in BUILT_IN {
        player.choose(each.name);
        player.until(|player| player.get::<Form>().name == each.name).step(3);
        player.get_mut::<Preferences>().plots = true;
        player.window.run_steps(2);
        for tab in ["Predators against prey", "Causes of death", "Populations"] {
            player.window.get_by_label(tab).click();
            player.window.run_steps(2);
        }
        assert!(player.sees(each.text.split('"').find(|part| part.ends_with('.')).unwrap()), "{}", each.name);
    }
}

#[test]
fn a_world_is_picked_from_the_menu() {
    let mut player = Player::at("savanna", "");
    player
        .click("scenario")
        .click("More")
        .window
        .get_by_role_and_label(Role::Button, "Doodlebugs")
        .click_accesskit();
    assert_eq!(player.settle().first_counts(), [100, 5]);
    assert!(player.sees("The predator-prey exercise of programming textbooks."));
}

#[test]
fn with_every_count_at_zero_it_plots_exports_and_restarts() {
    let mut player =
        Player::at("savanna", "species.grass.initial=0 species.cow.initial=0 species.tiger.initial=0");
    player
        .step(2)
        .click("Plots")
        .click("Log scale")
        .click("Whole run")
        .click("Predators against prey")
        .click("Causes of death");
    let file = player.home().join("counts.csv");
    player.pick_file(FilePurpose::ExportPopulations, file.clone());
    assert_eq!(std::fs::read_to_string(file).unwrap(), "tick,grass,cow,tiger\n0,0,0,0\n2,0,0,0\n");
    assert_eq!(player.click("Start").frame().run, 1);
}

#[test]
fn an_extinction_is_announced_and_compared_with_the_run_before() {
    let mut player = Player::at(
        "savanna",
        "species.tiger.lifespan=10 species.tiger.initial=7 species.tiger.birth_chance=0",
    );
    assert!(player.step(12).sees("The last tiger is gone"));
    assert!(player.sees("100% died of old age"));
    assert!(player.sees("Deaths over the run: 7 old age"));
    let tick = player.frame().tallies[2].extinct_at.unwrap();
    assert!(player.sees(&format!("It happened at tick {tick}")));
    player.click("Watch it again").until(|player| player.frame().run == 1 && player.frame().tick > 12);
    assert!(player.sees("1 before"));
    assert_eq!(player.running("seed"), "1");
    assert_ne!(player.click("Try new luck").running("seed"), "1");
    player.until(|player| player.frame().tick > 12).click("Change the counts");
    assert!(!player.sees("is gone"));
    assert!(player.window.get_by_label("species.grass.initial").is_focused());
    player.window.event(Event::Text("50".into()));
    assert_eq!(player.settle().get::<Form>().whole("species.grass.initial"), Some(50));
}

#[test]
fn a_challenge_locks_its_settings_and_gives_a_verdict() {
    let mut player = Player::at("castaways", "");
    assert!(player.sees("Goal: keep grass, cow and tiger alive"));
    assert!(
        ["seed", "Tools", "Species settings", "species.cow.cap"].iter().all(|locked| !player.has(locked))
    );
    player.type_in("species.cow.initial", "0").click("Start");
    assert!(player.sees("Challenge lost: it began with no cow"));
    assert!(!player.sees("all lived"));
}

#[test]
fn a_challenge_that_was_tampered_with_does_not_count_even_from_a_save() {
    let mut player = Player::at("castaways", "species.cow.birth_chance=0.5");
    assert!(player.sees("does not count"));
    assert!(player.click("Start").sees("does not count"));
    let mut player = Player::at("sanctuary", "");
    assert!(!player.step(9).order(Order::Seek(3)).settle().sees("does not count"));
    player.paint_a_river().click("Files").click("Quick save").click("Quick load");
    assert!(player.sees("it was changed after a rewind"));
    assert!(!player.click("Start").sees("does not count"));
}

#[test]
fn start_keeps_a_challenges_animals_where_they_were_when_it_was_painted() {
    let mut player = Player::at("sanctuary", "");
    let places = |player: &mut Player| {
        player.frame().scene.figures.iter().map(|each| (each.id, each.at)).collect::<Vec<_>>()
    };
    let before = places(player.paint_a_river());
    let water = player.water();
    player.window.get_by_label("Start").click();
    player.until(|player| player.frame().run == 1).order(Order::Seek(0)).settle();
    assert!(before.len() > 5);
    assert_eq!(places(&mut player), before);
    assert_eq!(player.water(), water);
}

#[test]
fn a_species_that_starts_at_none_gets_one_true_account() {
    let mut player = Player::at("doodlebugs", "species.ant.initial=0");
    player.click("Forecast").click("Run 20 seeds").until(|player| player.sees("Ant: none to begin with"));
}

#[test]
fn a_count_is_read_as_the_game_prints_it_and_refused_in_the_panels_words() {
    let mut player = Player::at("savanna", "");
    assert_eq!(player.type_in("species.grass.initial", "1,000").click("Start").first_counts()[0], 1000);
    assert!(player.type_in("species.cow.initial", "many").sees("The cow count must be"));
}

#[test]
fn a_decimal_comma_is_used_and_one_that_could_part_thousands_is_questioned() {
    const WEIGHT: &str = "species.tiger.search.weight";
    let mut player = Player::at("wilds", SMALL);
    player.pick_from("tiger mind", "Build your own").type_in(WEIGHT, "1");
    for key in ["8", ",", "5"] {
        player.window.event(Event::Text(key.into()));
    }
    assert_eq!(player.press(Key::Enter).running(WEIGHT), "18.5");
    assert!(player.type_in(WEIGHT, "1,200").press(Key::Enter).sees("not 1,200"));
    assert_eq!(player.running(WEIGHT), "18.5");
}

#[test]
fn a_challenges_sliders_end_at_the_most_that_can_start() {
    let mut player = Player::at("castaways", "");
    for species in ["grass", "cow", "tiger"] {
        let rail = player.window.get_by_label(&format!("species.{species}.initial slider")).rect();
        player.drag(rail.center(), rail.right_center() + vec2(20.0, 0.0));
    }
    let room = player.frame().scene.terrain.as_ref().unwrap().room();
    assert_eq!(player.click("Start").first_counts(), [room, 400, 100]);
}

#[test]
fn the_menu_shows_every_world_in_a_small_window() {
    let mut player = Player::at("savanna", "");
    player.click("scenario").click("More");
    for each in ecosphere_sim::scenario::BUILT_IN {
        let title = crate::app::panels::menu::title(each.name);
        assert!(player.window.get_by_role_and_label(Role::Button, &title).rect().bottom() < 540.0, "{title}");
    }
}

#[test]
fn any_window_size_and_ui_scale_lays_out() {
    for name in ["savanna", "sharks"] {
        let mut player = Player::at(name, "");
        *player.get_mut() = Help::Open;
        for (size, scale) in
            [([1.0, 1.0], 1.0), ([320.0, 200.0], 3.0), ([1280.0, 720.0], 2.0), ([3840.0, 2160.0], 1.5)]
        {
            player.get_mut::<Preferences>().ui_scale = scale;
            player.window.set_size(size.into());
            let tick = player.frame().tick;
            assert_eq!(player.step(1).frame().tick, tick + 1);
            assert!(player.get::<Camera>().zoom.is_normal());
            assert_eq!(player.window.ctx.zoom_factor(), scale);
        }
    }
}

#[test]
fn orders_that_cross_a_change_of_world_leave_the_panel_in_step_with_it() {
    let mut player = Player::at("savanna", "");
    let start = |form: Res<Form>, mut orders: Orders| form.start(&mut orders);
    player.world().run_system_cached(start).unwrap();
    let load = documents::quick_load(player.get());
    player.choose("sharks").order(load).world().run_system_cached(start).unwrap();
    assert_eq!(player.settle().first_counts(), [800, 80]);
    assert_eq!(player.get::<Form>().whole("species.fish.initial"), Some(800));
}
