//! M1 to M4: a mind outside the world.

use super::*;
use crate::game::Recording;
use crate::minds::Side;
use crate::model::{Action, Decision, SearchChoice, View, Way};
use crate::testing::start_game;
use crate::{Game, Simulation};

/// Runs the world with `mind` deciding for the species, at this cost. Returns the views that it was given.
fn play(
    world: &mut Simulation,
    species: Species,
    ticks: u64,
    nodes: u32,
    mind: impl Fn(&View) -> Action,
) -> Vec<View> {
    let mut all = Vec::new();
    for _ in 0..ticks {
        let views = world.views(species, Whose::Due);
        let decide = |view: &View| Decision { animal: view.id, action: Some(mind(view)), nodes };
        world.apply(&Command::Direct(views.iter().map(decide).collect()));
        world.run(1);
        all.extend(views);
    }
    all
}

fn chase(view: &View) -> Action {
    chase_with(view, None, Way::Search(SearchChoice::default()))
}

fn chase_with(view: &View, pounce: Option<f64>, way: Way) -> Action {
    view.prey.first().or(view.target.as_ref()).map_or(Action::Wander, |prey| Action::Chase {
        prey: prey.id,
        pounce,
        way,
    })
}

fn eastwards(view: &View, last_column: u16) -> Vec<Cell> {
    (view.cell.x..=last_column).map(|x| Cell::new(x, view.cell.y)).collect()
}

#[test]
fn a_view_has_only_what_the_animal_sees_with_the_nearest_first() {
    let mut world = drawn("c#..T.c..c.....c ....T...........", "world.cover=true");
    let view = &world.views(TIGER, Whose::All)[0];
    assert_eq!(view.prey.iter().map(|cow| cow.cell.x).collect::<Vec<_>>(), [6, 9]);
    assert_eq!(view.fellows.len(), 1);
    assert_eq!(view.hunters, []);
    assert_eq!(view.tick, 1);
}

#[test]
fn looking_changes_no_run() {
    let [mut watched, mut left_alone] = [(); 2].map(|()| start_game("arena", ""));
    for _ in 0..300 {
        watched.views(Side::Tiger.species(), Whose::All);
        watched.views(Side::Cow.species(), Whose::Due);
        watched.run(1);
    }
    assert_eq!(watched.save_to_bytes(), left_alone.run(300).save_to_bytes());
}

#[test]
fn a_mind_is_asked_every_ten_ticks_and_sooner_when_its_action_is_over() {
    let ticks_asked = |mind: fn(&View) -> Action| {
        let views = play(&mut drawn("T.......", ""), TIGER, 25, 0, mind);
        views.iter().map(|view| view.tick).collect::<Vec<_>>()
    };
    assert_eq!(ticks_asked(|_| Action::Wait), [1, 11, 21]);
    assert_eq!(ticks_asked(|_| Action::Follow(Vec::new()))[..3], [1, 4, 7]);
}

#[test]
fn a_cow_is_asked_as_soon_as_it_sees_a_tiger() {
    let mut world = drawn("T......c...........", "");
    let views =
        play(&mut world, COW, 9, 0, |view| if view.hunters.is_empty() { Action::Wait } else { Action::Flee });
    assert_eq!(views[1].tick, 7);
    assert_eq!(views[1].hunters.len(), 1);
    assert!(matches!(activity(&mut world, COW), Activity::Fleeing(_)));
}

#[test]
fn thought_delays_an_action_as_a_search_of_as_many_nodes_would() {
    let mut world = drawn("T.......", "tiger.search.nodes_per_tick=4");
    let walk = |view: &View| Action::Follow(eastwards(view, 7));
    assert_eq!(play(&mut world, TIGER, 25, 103, walk).len(), 1);
    assert_eq!(place(&mut world, TIGER), [0.5, 0.5]);
    play(&mut world, TIGER, 1, 103, walk);
    assert_eq!(place(&mut world, TIGER), [0.625, 0.5]);
}

#[test]
fn a_tiger_that_is_told_to_wait_lets_a_cow_be() {
    let mut world = drawn("T..c", STILL_COWS);
    play(&mut world, TIGER, 50, 0, |_| Action::Wait);
    assert_eq!(world.count(COW), 1);
}

#[test]
fn a_tiger_goes_for_the_prey_that_it_is_told_to() {
    let mut world = drawn("c.T....c", STILL_COWS);
    let farthest = |view: &View| Action::Chase {
        prey: view.prey.last().unwrap().id,
        pounce: None,
        way: Way::Search(SearchChoice::default()),
    };
    play(&mut world, TIGER, 10, 0, farthest);
    assert_eq!(world.the(COW).cell, Cell::new(0, 0));
}

#[test]
fn it_walks_until_it_is_within_its_pounce() {
    let mut world = drawn("T......c", STILL_COWS);
    play(&mut world, TIGER, 20, 0, |view| chase_with(view, Some(3.0), Way::Search(SearchChoice::default())));
    assert_eq!(place(&mut world, TIGER), [3.0, 0.5]);
    assert!(matches!(activity(&mut world, TIGER), Activity::Stalking(..)));
}

#[test]
fn it_searches_with_the_options_that_it_is_given() {
    let row_taken = |choice| {
        let mut world = drawn("T.MMM.c .......", STILL_COWS);
        play(&mut world, TIGER, 7, 0, |view| chase_with(view, None, Way::Search(choice)));
        world.the(TIGER).cell.y
    };
    assert_eq!(row_taken(SearchChoice::default()), 1);
    assert_eq!(row_taken(SearchChoice { ignores_ground: Some(true), ..SearchChoice::default() }), 0);
}

#[test]
fn on_a_path_of_its_own_it_runs_down_prey_with_no_search() {
    let mut world = drawn("T....c..........", "cow.run_speed=0.1");
    let own_way = |view: &View| {
        chase_with(view, None, Way::Path(eastwards(view, view.prey.first().map_or(0, |cow| cow.cell.x))))
    };
    play(&mut world, TIGER, 25, 0, own_way);
    assert_eq!(world.count(COW), 0);
    assert_eq!(world.ledger().tallies()[TIGER.index()].work.searches, 0);
}

#[test]
fn no_mind_outruns_its_stamina() {
    let mut world =
        drawn(&format!("T.....c{}", ".".repeat(60)), "cow.run_speed=0.5 tiger.stamina=15 tiger.recovery=30");
    let own_way = |view: &View| chase_with(view, Some(100.0), Way::Path(eastwards(view, 60)));
    let views = play(&mut world, TIGER, 40, 0, own_way);
    assert_eq!(place(&mut world, TIGER), [8.0, 0.5]);
    assert_eq!(views.iter().map(|view| view.breath.unwrap()).collect::<Vec<_>>(), [15, 5]);
}

#[test]
fn it_is_told_when_the_games_search_has_failed() {
    let mut world = drawn("T.~.c", STILL_COWS);
    let views = play(&mut world, TIGER, 5, 0, chase);
    assert!(!views[0].is_stuck);
    assert!(views[1].is_stuck);
}

#[test]
fn an_animal_whose_mind_falls_silent_goes_back_to_its_instincts() {
    let mut world = drawn("T..c", STILL_COWS);
    play(&mut world, TIGER, 1, 0, |_| Action::Wait);
    assert_eq!(world.run(9).count(COW), 1);
    assert_eq!(world.run(10).count(COW), 0);
}

#[test]
fn an_illegal_move_is_named() {
    let mut world = drawn("T.#.........c", "");
    let cow = world.the(COW).id;
    let view = &world.views(TIGER, Whose::All)[0];
    let fault_of = |action: Action| action.check(view, world.terrain().unwrap()).unwrap_err();
    let search = SearchChoice::default();
    assert_eq!(fault_of(Action::Follow(eastwards(view, 3))), "2,0 is rock");
    assert_eq!(
        fault_of(Action::Follow(vec![Cell::new(1, 0)])),
        "the path begins at 1,0, and the animal is at 0,0"
    );
    assert!(fault_of(Action::Go { goal: Cell::new(0, 9), search }).contains("off the map"));
    assert!(
        fault_of(Action::Chase { prey: cow, pounce: None, way: Way::Search(search) })
            .contains("no prey that it sees")
    );
    let hasty = SearchChoice { weight: Some(f64::NAN), ..search };
    assert!(fault_of(Action::Go { goal: view.cell, search: hasty }).contains("`weight` must be"));
}

#[test]
fn a_path_that_paint_has_blocked_meanwhile_is_not_walked() {
    let mut world = drawn("T.......", "tiger.search.nodes_per_tick=1");
    play(&mut world, TIGER, 1, 5, |view| Action::Follow(eastwards(view, 7)));
    world.apply(&Command::Paint(vec![(Cell::new(1, 0), ecosphere_search::grid::Ground::Rock)]));
    assert_eq!(world.run(40).the(TIGER).cell, Cell::new(0, 0));
}

#[test]
fn a_replay_gives_the_same_run_with_no_mind_and_can_be_saved_half_way() {
    let mut game = start_game("arena", "");
    let mut recording = Recording::begin(&mut game);
    while game.tick() < 600 {
        let pounce = |view: &View| chase_with(view, Some(20.0), Way::Search(SearchChoice::default()));
        let decide =
            |view: &View| Decision { animal: view.id, action: Some(pounce(view)), nodes: view.cell.x.into() };
        let decisions: Vec<_> = game.views(Side::Tiger.species(), Whose::Due).iter().map(decide).collect();
        recording.note(game.tick(), &decisions);
        game.apply(&Command::Direct(decisions));
        game.run(1);
    }
    let mut replay = Game::from_bytes(&recording.to_save("test")).unwrap();
    let mut resumed = Game::from_bytes(&replay.run(333).save_to_bytes()).unwrap();
    assert_eq!(Simulation::save_to_bytes(resumed.run(267)), Simulation::save_to_bytes(&mut game));
    assert_ne!(game.creatures(), start_game("arena", "").run(600).creatures());
}
