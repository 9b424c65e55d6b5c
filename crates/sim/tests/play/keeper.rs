use std::time::Duration;

use ecosphere_search::grid::Cell;
use ecosphere_sim::game::Verdict;
use ecosphere_sim::game::campaign::{LANDS, LIVES, Medal, Stage};
use ecosphere_sim::model::Power;
use ecosphere_sim::scenario::{BUILT_IN, daily_name};
use ecosphere_sim::simulation::Command;

use super::plans::Plan;
use super::*;

const MIDDLE: Cell = Cell { x: 44, y: 28 };

#[test]
fn doing_nothing_loses_each_land() {
    for land in LANDS {
        assert_eq!(Plan::default().score(land.name), None, "{}", land.name);
    }
}

#[test]
fn the_recorded_plan_wins_gold_on_each_land() {
    for land in LANDS {
        let score = Plan::for_gold(land.name).score(land.name);
        assert_eq!(
            score.and_then(|score| land.medal_for(score)),
            Some(Medal::Gold),
            "{}: {score:?}",
            land.name
        );
    }
}

#[test]
fn each_land_takes_three_to_eight_minutes_and_a_win_is_a_medal() {
    for land in LANDS {
        let scenario = Scenario::load(land.name).unwrap();
        let challenge = scenario.challenge().unwrap();
        assert!((3600..=9600).contains(&challenge.ticks), "{}", land.name);
        assert_eq!(land.marks[0], challenge.at_least.max(1).into(), "{}", land.name);
        assert!(land.marks.is_sorted(), "{}", land.name);
    }
}

#[test]
fn every_built_in_challenge_is_a_stage() {
    let challenges = BUILT_IN.iter().filter(|each| Scenario::load(each.name).unwrap().challenge().is_some());
    assert!(challenges.map(|each| each.name).eq(LIVES.iter().chain(LANDS).map(|stage| stage.name)));
    assert_eq!(Stage::named("first-catch").unwrap().medal_for(1), Some(Medal::Gold));
}

#[test]
fn a_power_is_refused_if_it_is_not_offered_too_dear_or_too_late() {
    let mut game = start("bare-island", &[]);
    game.apply(&Command::Use(Power::Hunters, MIDDLE));
    game.apply(&Command::Use(Power::Rain, Cell::new(500, 0)));
    assert_eq!(game.deeds(), []);
    for _ in 0..9 {
        game.apply(&Command::Use(Power::Rain, MIDDLE));
    }
    assert_eq!(game.deeds().len(), 4);
    assert!(game.ledger().alive(GRASS) > 200);
    assert_eq!(game.void(), None);

    let mut late = start("bare-island", &[("challenge.hands_off", "3590")]);
    run(&mut late, 10).apply(&Command::Use(Power::Rain, MIDDLE));
    assert_eq!(late.deeds(), []);
    let mut free = start("valley", &[]);
    let grass = free.ledger().alive(GRASS);
    free.apply(&Command::Use(Power::Rain, MIDDLE));
    assert_eq!(free.ledger().alive(GRASS), grass);
}

#[test]
fn a_run_is_played_again_from_its_deeds_across_a_save() {
    let mut game = start("long-dry", &[]);
    for (ticks, power) in [(0, Power::Well), (30, Power::Herd), (0, Power::Wall), (45, Power::Rain)] {
        run(&mut game, ticks).apply(&Command::Use(power, MIDDLE));
        game = reloaded(&mut game);
    }
    game.check_against(&Scenario::load("long-dry").unwrap());
    assert_eq!(game.void(), None, "what a power paints is no change of the map");

    let mut replay = Game::new(&game.scenario().replaying(game.deeds())).unwrap();
    assert!(replay.is_a_replay());
    replay.apply(&Command::Use(Power::Rain, Cell::new(5, 5)));
    assert_eq!(run(&mut replay, 275).creatures(), run(&mut game, 200).creatures());
    assert_eq!(replay.deeds(), game.deeds());
}

#[test]
fn a_disaster_comes_on_its_tick() {
    let mut game =
        start("drought-year", &[("challenge.disasters", "10=drought, 20=sickness, 30=pack, 40=migration")]);
    let mut across = |species| [9, 1].map(|ticks| run(&mut game, ticks).ledger().alive(species));
    let [before, after] = across(GRASS);
    assert!(after < before / 8);
    let [before, after] = across(COW);
    assert!(after < before / 2);
    assert_eq!(across(TIGER), [0, 15]);
    let [before, after] = across(COW);
    assert!(after > before + 110);
}

#[test]
fn too_few_at_the_end_is_a_loss_that_stays_so() {
    let mut game = start("bare-island", &[("challenge.ticks", "5")]);
    let grass = run(&mut game, 5).ledger().alive(GRASS);
    assert_eq!(run(&mut game, 200).verdict(), Some(Verdict::TooFew(grass)));
    assert_eq!(game.score(), None);
}

#[test]
fn a_mistake_in_a_land_is_named() {
    let mistakes = [
        ("challenge.powers", "rian", "did you mean `rain`?"),
        ("challenge.disasters", "drought", "write it as `TICK=DISASTER`"),
        ("challenge.plan", "5=rain 1", "write it as `TICK=POWER COLUMN ROW`"),
        ("challenge.plan", "5=well 1 1", "that power is not offered"),
        ("challenge.plan", "3000=rain 1 1", "it is too late"),
        (
            "challenge.plan",
            "1=rain 1 1,2=rain 1 1,3=rain 1 1,4=rain 1 1,5=rain 1 1",
            "costs 5, but the budget is 4",
        ),
        ("challenge.judged", "gras", "did you mean `grass`?"),
        ("species.cow.initial", "31", "can be at most 30 here"),
    ];
    for (key, value, message) in mistakes {
        let error = Scenario::load("bare-island").unwrap().with([(key, value)]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_days_land_comes_from_its_date_alone() {
    let day = |days: u64, hours: u64| daily_name(Duration::from_secs(3600 * (24 * days + hours)));
    assert_eq!(day(20_817, 0), "land-2026-12-30");
    assert_eq!(day(20_817, 23), day(20_817, 0));
    let land = |name: &str| start(name, &[]).terrain().cloned();
    assert!(land("land-2026-12-30") == land("land-2026-12-30"));
    assert!(land("land-2026-12-30") != land("land-2027-01-03"));
    assert!(Scenario::load("land-2027-02-30").is_err());
}

#[test]
fn a_days_land_is_lost_by_doing_nothing_and_won_by_the_plan_of_its_model() {
    for day in ["land-2027-01-02", "land-2027-01-03", "land-2027-01-04", "land-2027-01-05"] {
        let stage = Stage::named(day).unwrap();
        assert_eq!(Plan::default().score(day), None, "{day}");
        assert!(
            Plan::for_gold(stage.name).score(day).and_then(|score| stage.medal_for(score)).is_some(),
            "{day}"
        );
    }
}

#[test]
fn a_land_can_be_typed_with_capitals_and_spaces() {
    let typed = [
        ("challenge.judged", "Grass"),
        ("challenge.powers", "Rain, MOVE_PREY"),
        ("challenge.limits", "Cow = 30"),
    ];
    let mut game = start("bare-island", &[&typed[..], &[("challenge.plan", "0 = Rain 30 20")]].concat());
    assert_eq!(run(&mut game, 1).deeds().len(), 1);
    assert_eq!(game.scenario().challenge().unwrap().limit_of("cow"), Some(30));
}
