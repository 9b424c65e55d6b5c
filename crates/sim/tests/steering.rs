//! Each steering challenge is lost by doing the obvious, and won by a player who looks ahead.

use ecosphere_search::grid::{Areas, Cell};
use ecosphere_search::search::{GroundCosts, Options, Searcher};
use ecosphere_sim::game::campaign::{Medal, Stage};
use ecosphere_sim::game::{Score, Verdict};
use ecosphere_sim::model::{Heading, Species, Steering};
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, Scenario, Simulation};

const GRASS: Species = Species(0);
const COW: Species = Species(1);
const TIGER: Species = Species(2);

/// The player looks, and may turn, ten times a second.
fn play(name: &str, player: impl Fn(&mut Simulation) -> Heading) -> (Verdict, Option<Score>) {
    let mut world = Game::new(&Scenario::load(name).unwrap()).unwrap();
    loop {
        if let Some(verdict) = world.verdict() {
            return (verdict, world.score());
        }
        if world.tick().is_multiple_of(2) {
            let heading = player(&mut world);
            world.apply(&Command::Steer(Steering::Head(heading)));
        }
        world.step().unwrap();
    }
}

fn medal(name: &str, player: impl Fn(&mut Simulation) -> Heading) -> Option<Medal> {
    Stage::named(name)?.medal_for(play(name, player).1?.number())
}

fn cells(world: &mut Simulation, species: Species) -> Vec<Cell> {
    world.creatures().iter().filter(|each| each.species == species).map(|each| each.cell).collect()
}

fn nearest_cow(world: &mut Simulation) -> Cell {
    let tiger = cells(world, TIGER)[0];
    cells(world, COW).into_iter().min_by_key(|cow| cow.squared_distance(tiger)).unwrap()
}

/// The cost of the cheapest path, and the next cell along it.
fn way(world: &Simulation, from: Cell, to: Cell, cost: f64) -> Option<(f64, Cell)> {
    let mut searcher = Searcher::default();
    let mut options = Options::default();
    let terrain = world.terrain()?;
    options.ground_costs = GroundCosts::new(cost, cost);
    searcher.find(terrain, from, to, &options).length.ok()?;
    Some((
        options.ground_costs.of_path(terrain, searcher.path()),
        *searcher.path().iter().take(2).next_back()?,
    ))
}

fn keeping_to_open_ground(world: &mut Simulation) -> Heading {
    let tiger = cells(world, TIGER)[0];
    let cow = nearest_cow(world);
    Heading::Towards(way(world, tiger, cow, 7.0).unwrap().1)
}

#[test]
fn first_catch_is_won_by_keeping_to_open_ground() {
    assert_eq!(play("first-catch", |_| Heading::Stand), (Verdict::TooSlow, None));
    assert_eq!(medal("first-catch", keeping_to_open_ground), Some(Medal::Gold));
}

#[test]
fn a_star_beats_a_straight_line_but_not_a_good_route_begun_at_once() {
    assert!(matches!(
        play("beat-a-star", |world| Heading::Towards(nearest_cow(world))).0,
        Verdict::Lost(COW, _)
    ));
    assert_eq!(medal("beat-a-star", keeping_to_open_ground), Some(Medal::Gold));
}

#[test]
fn run_for_it_is_won_by_making_for_where_the_tigers_come_last() {
    let evading = |world: &mut Simulation| {
        let cow = cells(world, COW)[0];
        let tigers = cells(world, TIGER);
        let lead = |refuge: Cell| {
            let (own, next) = way(world, cow, refuge, 2.0)?;
            let theirs = tigers.iter().filter_map(|&tiger| way(world, tiger, refuge, 7.0));
            Some(((theirs.map(|(cost, _)| cost).fold(f64::MAX, f64::min) - own) as i32, next))
        };
        let refuges = world.size().around(cow, 6).cells().step_by(5);
        Heading::Towards(refuges.filter_map(lead).max().unwrap().1)
    };
    assert!(matches!(play("run-for-it", |_| Heading::Stand).0, Verdict::Lost(COW, _)));
    assert_eq!(medal("run-for-it", evading), Some(Medal::Silver));

    let grazing_when_safe = |world: &mut Simulation| {
        let cow = cells(world, COW)[0];
        let is_safe = cells(world, TIGER).iter().all(|tiger| tiger.squared_distance(cow) > 100);
        let plant = cells(world, GRASS).into_iter().min_by_key(|plant| plant.squared_distance(cow));
        plant.filter(|_| is_safe).map_or_else(|| evading(world), Heading::Towards)
    };
    eprintln!("{:?}", play("run-for-it", grazing_when_safe));
    assert_eq!(medal("run-for-it", grazing_when_safe), Some(Medal::Gold));
}
