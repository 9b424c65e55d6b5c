//! The ways to play: a life, a keeper's land, and the chronicle of any run.

mod chronicle;
mod keeper;
mod life;
#[path = "../../benches/lands/plans.rs"]
mod plans;

use ecosphere_sim::model::Species;
use ecosphere_sim::{Game, Scenario};

const GRASS: Species = Species(0);
const COW: Species = Species(1);
const TIGER: Species = Species(2);

fn start(name: &str, changes: &[(&str, &str)]) -> Game {
    Game::new(&Scenario::load(name).unwrap().with(changes.iter().copied()).unwrap()).unwrap()
}

fn run(game: &mut Game, ticks: u64) -> &mut Game {
    (0..ticks).for_each(|_| game.step().unwrap());
    game
}

fn reloaded(game: &mut Game) -> Game {
    Game::from_bytes(&game.save_to_bytes()).unwrap()
}
