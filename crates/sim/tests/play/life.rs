use ecosphere_search::grid::{Areas, Cell, Direction};
use ecosphere_sim::game::{Score, Verdict};
use ecosphere_sim::model::scene::{Figure, Mark, Scene, Watch};
use ecosphere_sim::model::{Heading, Spur, Steering};
use ecosphere_sim::simulation::Command;

use super::*;

/// One tiger at the left of a bare field.
fn field(drawing: &str, changes: &[(&str, &str)]) -> Game {
    let counts = "species = { grass = { initial = 0, sprout_chance = 0 }, cow.initial = 0, \
        tiger = { initial = 1, start_column = 0, start_row = 0, birth_chance = 0 } }";
    let scenario = Scenario::from_toml(&format!(
        "base = 'tigers-life'\nseed = 1\n{counts}\nworld.drawing = '''{drawing}'''"
    ));
    Game::new(&scenario.unwrap().with(changes.iter().copied()).unwrap()).unwrap()
}

fn steer(game: &mut Game, steering: Steering) -> &mut Game {
    game.apply(&Command::Steer(steering));
    game
}

fn scene(game: &mut Game) -> Scene {
    let watch = Watch { region: game.size().whole(), selected: game.helm().steered() };
    game.scene(&watch)
}

fn own(game: &mut Game) -> Figure {
    scene(game).portrait.unwrap().figure
}

fn energy(game: &mut Game) -> i64 {
    game.creatures().iter().find(|each| each.species == TIGER).unwrap().vitals.unwrap().energy
}

#[test]
fn prey_is_in_sight_from_the_first_tick() {
    for seed in 1..=20 {
        let mut game = start("tigers-life", &[("seed", &seed.to_string())]);
        assert!(scene(&mut game).figures.iter().any(|figure| figure.species == COW), "{seed}");
    }
}

#[test]
fn the_player_sees_only_what_the_animal_sees() {
    let cow_in = |column| {
        [("species.cow.initial", "1"), ("species.cow.start_column", column), ("species.cow.start_row", "0")]
    };
    let seen = |drawing, column| scene(&mut field(drawing, &cow_in(column))).figures.len();
    assert_eq!(seen("....................", "6"), 2);
    assert_eq!(seen("...@................", "6"), 1);
    assert_eq!(seen("....................", "19"), 1);
}

#[test]
fn a_click_is_followed_by_a_star_round_a_wall() {
    let mut game = field("..@...\n..@...\n......", &[]);
    run(steer(&mut game, Steering::Head(Heading::Towards(Cell::new(5, 0)))), 10);
    assert!(scene(&mut game).portrait.unwrap().path.len() > 4);
    assert_eq!(own(run(&mut game, 150)).at[0].floor(), 5.0);
}

#[test]
fn a_sprint_has_the_speed_the_cost_and_the_breath_of_any_tigers_run() {
    let east = Steering::Head(Heading::Along(Direction::East));
    for (spur, speed, cost) in [(Spur::Creep, 0.07, 33), (Spur::Sprint, 0.185, 41)] {
        let mut game = field(&".".repeat(120), &[]);
        let before = energy(&mut game);
        run(steer(steer(&mut game, east), Steering::Spur(spur)), 100);
        assert!((own(&mut game).at[0] - 0.5 - 100.0 * speed).abs() < 0.05, "{spur:?}");
        assert_eq!(before - energy(&mut game), 100 * cost, "{spur:?}");
        let tired_at = (101..500).find(|_| own(run(&mut game, 1)).mark == Some(Mark::Tired));
        assert_eq!(tired_at, (spur == Spur::Sprint).then_some(380));
    }
}

#[test]
fn a_creeping_tiger_never_runs_and_a_sprinting_one_catches_its_quarry() {
    let cow =
        [("species.cow.initial", "1"), ("species.cow.start_column", "8"), ("species.cow.birth_chance", "0")];
    let mut game = field(&vec![".".repeat(40); 3].join("\n"), &cow);
    let prey = game.creatures().iter().find(|each| each.species == COW).unwrap().id;
    assert_eq!(own(run(steer(&mut game, Steering::Hunt(prey)), 20)).mark, Some(Mark::Stalking));
    run(steer(&mut game, Steering::Spur(Spur::Sprint)), 300);
    let life = game.line().unwrap().latest();
    assert_eq!((life.own.meals, life.own.chases, life.own.catches), (1, 1, 1));
}

#[test]
fn the_player_goes_on_as_a_cub_until_the_line_ends() {
    let fertile = [
        ("species.tiger.lifespan", "400"),
        ("species.tiger.birth_chance", "0.05"),
        ("species.tiger.cap", "2"),
    ];
    let mut game = field("......", &fertile);
    let first = game.helm().steered();
    while game.line().unwrap().lives.len() == 1 {
        run(&mut game, 1);
    }
    assert_eq!(game.line().unwrap().lives[0].own.young, 1);
    assert!(game.helm().steered().is_some_and(|heir| Some(heir) != first));
    assert_eq!(game.verdict(), None);

    let mut game = reloaded(&mut game);
    assert!(game.reins().is_a_life);
    while game.verdict().is_none() {
        run(&mut game, 1);
    }
    let lived = game.tick();
    assert_eq!(game.verdict(), Some(Verdict::LineEnded));
    assert_eq!(run(&mut game, 10).score(), Some(Score::Lived(lived)));
}

#[test]
fn a_cow_grazes_where_it_is_sent_and_is_set_beside_the_others() {
    let mut game = start("cows-life", &[("seed", "1")]);
    let here = own(&mut game).at.map(|place| place as u16);
    let plants = game.creatures().into_iter().filter(|each| each.species == GRASS).map(|each| each.cell);
    let nearest = plants.min_by_key(|cell| cell.squared_distance(Cell::new(here[0], here[1]))).unwrap();
    run(steer(&mut game, Steering::Head(Heading::Towards(nearest))), 250);
    let life = game.line().unwrap().lives[0];
    assert!(life.own.meals >= 1);
    assert_eq!(life.own.meals + life.others.meals, game.ledger().tallies()[COW.index()].meals);
}
