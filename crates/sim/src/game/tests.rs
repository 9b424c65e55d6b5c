use ecosphere_search::grid::{Areas, Cell, Ground};

use super::*;
use crate::minds::{Mind, duel};
use crate::model::{Newcomer, Species};
use crate::simulation::WorldEvent;
use crate::testing::{changed, scenario, start_game};

const COW: Species = Species(1);
const TIGER: Species = Species(2);
const RIVAL: Species = Species(3);

fn verdict(mut world: Game) -> Verdict {
    std::iter::repeat_with(|| world.run(50).verdict()).find_map(|verdict| verdict).unwrap()
}

#[test]
fn castaways_is_lost_as_it_opens_and_won_with_fewer_tigers() {
    assert!(matches!(verdict(start_game("castaways", "")), Verdict::Lost(..)));
    assert_eq!(
        verdict(start_game("castaways", "species.cow.initial=60 species.tiger.initial=8")),
        Verdict::Won
    );
}

#[test]
fn sanctuary_is_lost_as_it_opens_and_won_by_walling_the_tigers_in() {
    assert!(matches!(verdict(start_game("sanctuary", "")), Verdict::Lost(Species(1), _)));

    let mut world = start_game("sanctuary", "");
    let tigers = world.all(Species(2));
    let pens = tigers.iter().flat_map(|tiger| world.size().around(tiger.cell, 1).cells());
    let walls = pens.filter(|&cell| tigers.iter().all(|tiger| tiger.cell != cell));
    world.apply(&Command::Paint(walls.map(|cell| (cell, Ground::Rock)).collect()));
    assert_eq!(verdict(world), Verdict::Won);
}

#[test]
fn short_sighted_is_lost_as_it_opens_and_won_with_a_better_heuristic() {
    assert!(matches!(verdict(start_game("short-sighted", "")), Verdict::Lost(Species(2), _)));
    assert_eq!(verdict(start_game("short-sighted", "species.tiger.search.heuristic=octile")), Verdict::Won);
}

fn saved_and_opened(game: &mut Game) -> Game {
    Game::from_bytes(&game.save_to_bytes()).unwrap()
}

#[test]
fn a_score_stands_as_it_was_at_the_win_and_is_saved() {
    let mut game = start_game("castaways", "challenge.ticks=20");
    let fewest = game.run(20).counts().min().unwrap();
    assert_eq!(game.score(), Some(Score::Survivors(fewest.into())));
    assert_ne!(game.run(300).counts().min(), Some(fewest));
    assert_eq!(saved_and_opened(&mut game).score(), Some(Score::Survivors(fewest.into())));
}

#[test]
fn an_event_voids_a_challenge_for_good() {
    let mut game = start_game("castaways", "challenge.ticks=20");
    let earlier = saved_and_opened(&mut game);
    game.apply(&Command::Bring(WorldEvent::Rain));
    assert_eq!(saved_and_opened(&mut game).void(), Some("the event `rain` was brought in"));
    game.rewind_to(earlier);
    assert_eq!(game.run(20).verdict(), None);
}

#[test]
fn a_favourite_is_saved_with_the_tick_of_its_death() {
    let mut game = start_game(
        "wilds",
        "species.cow.rest_cost=120000 species.cow.walk_cost=120000 species.cow.run_cost=120000",
    );
    let id = game.all(COW)[0].id;
    game.adopt(Pet { is_favourite: true, ..Pet::new(id, COW) });
    let opened = saved_and_opened(game.run(3));
    assert_eq!(opened.pets(), [Pet { is_favourite: true, died: Some(1), ..Pet::new(id, COW) }]);
}

fn duel_with(mind: Mind) -> Game {
    let wilds = scenario("wilds", "");
    Game::new(&duel::begin(&wilds, &wilds.kinds()[2], mind).unwrap()).unwrap()
}

#[test]
fn a_duel_is_scored_from_its_start_through_a_save_and_the_brushes() {
    let mut game = duel_with(Mind::Greedy);
    let doomed = game.run(300).all(RIVAL)[..3].to_vec();
    let cell: Cell = doomed[0].cell;
    game.apply(&Command::Remove(doomed));
    game.apply(&Command::Add(vec![Newcomer::new(TIGER, cell)]));
    let mut game = saved_and_opened(&mut game);

    let score = game.run(300).duel().unwrap();
    assert_eq!(score.since, 0);
    for (side, score) in [TIGER, RIVAL].into_iter().zip(score.scores) {
        let tally = &game.ledger().tallies()[side.index()];
        assert!(tally.meals > 0);
        assert_eq!(score.meals, tally.meals);
        assert_eq!(score.lived, tally.lived);
    }
}

#[test]
fn a_duel_is_scored_afresh_when_a_search_changes_and_only_then() {
    let mut game = duel_with(Mind::Greedy);
    let mut since_after = |change| {
        let next = changed(game.scenario(), change).unwrap();
        game.run(10).apply(&Command::Retune(next));
        game.duel().unwrap().since
    };
    assert_eq!(since_after("species.grass.growth=4"), 0);
    assert_eq!(since_after("species.rival_tiger.search.weight=2"), 20);
}

#[test]
fn a_world_with_one_kind_of_hunter_has_no_duel() {
    assert_eq!(start_game("wilds", "").duel(), None);
}

#[test]
fn a_challenge_counts_under_an_older_default_that_makes_no_difference_to_it() {
    let void_after = |changes| {
        let mut game = start_game("castaways", changes);
        game.check_against(&scenario("castaways", ""));
        game.void().map(String::from)
    };
    assert_eq!(void_after("species.cow.ground_cost.marsh=1"), None);
    assert_eq!(void_after("world.marsh=0.1").unwrap(), "this challenge locks `world.marsh`");
}

/// The wilds in little, with these changes, until `species` has died out.
fn why_gone(species: Species, changes: &str) -> (&'static str, String) {
    let small = "world.width=40 world.height=30 species.grass.initial=300";
    let mut game = start_game("wilds", &format!("{small} {changes}"));
    while game.count(species) > 0 {
        game.step().unwrap();
    }
    let told = game.why_gone(species);
    assert_eq!(Game::from_bytes(&game.run(50).save_to_bytes()).unwrap().why_gone(species), told);
    let Some(WhyGone::Died { downfall, figures }) = told else { panic!("{told:?}") };
    let reason = downfall.sentence();
    (reason, figures)
}

#[test]
fn an_ending_says_why_from_the_figures_of_the_last_fall() {
    let (reason, figures) =
        why_gone(COW, "species.cow.initial=8 species.cow.birth_chance=0 species.tiger.birth_chance=0");
    assert!(reason.contains("eaten faster"), "{reason}");
    assert!(figures.starts_with("They fell from 8 to none in "), "{figures}");
    assert!(
        figures.ends_with("Deaths: 8, of which 100% were eaten. The tiger count reached 30."),
        "{figures}"
    );

    let (reason, figures) =
        why_gone(TIGER, "species.cow.initial=3 species.cow.birth_chance=0 species.tiger.birth_chance=0");
    assert!(reason.contains("enough to eat"), "{reason}");
    assert!(figures.ends_with("The cow count fell from 3 to as low as 0."), "{figures}");

    let (reason, figures) = why_gone(TIGER, "species.tiger.lifespan=100 species.tiger.birth_chance=0");
    assert!(reason.contains("Too few were born"), "{reason}");
    assert!(
        figures.ends_with("Births in that time: 0. Deaths: 30, of which 100% died of old age."),
        "{figures}"
    );
}

#[test]
fn a_cull_takes_out_one_species_and_can_be_undone() {
    let mut game = start_game("wilds", "");
    let before = game.run(5).creatures();
    let undo = game.apply(&Command::Cull(TIGER));
    assert!(game.creatures().iter().eq(before.iter().filter(|each| each.species != TIGER)));
    assert_eq!(game.why_gone(TIGER), Some(WhyGone::Removed));
    undo.iter().for_each(|command| _ = game.apply(command));
    assert_eq!(game.creatures(), before);
    assert_eq!(game.why_gone(TIGER), None);
}

#[test]
fn a_duel_ends_when_a_side_dies_out_and_its_end_is_saved() {
    let wilds = scenario("wilds", "");
    let duel = duel::begin(&wilds, &wilds.kinds()[TIGER.index()], Mind::Greedy).unwrap();
    let mut game = Game::new(
        &changed(&duel, "species.rival_tiger.lifespan=20 species.rival_tiger.birth_chance=0").unwrap(),
    )
    .unwrap();
    assert_eq!(game.run(5).duel().unwrap().end, None);
    let end = game.run(40).duel().unwrap().end.unwrap();
    assert_eq!(Some(end.tick), game.ledger().tallies()[RIVAL.index()].extinct_at);
    assert_eq!(duel::winner(end.alive), Some(0));
    assert_eq!(Game::from_bytes(&game.save_to_bytes()).unwrap().duel().unwrap().end, Some(end));
}
