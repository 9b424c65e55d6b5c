//! The balance of the built-in ecospheres, in brief. `docs/balance.md` has the full measurement.

mod arena;
mod evolution;
#[path = "../../benches/handicaps/measure.rs"]
mod handicaps;
#[path = "../../benches/balance/measure.rs"]
mod measure;
mod savanna;
mod wilds;

use ecosphere_sim::{Scenario, Simulation};
use measure::{Run, setting};

const GRASS: usize = 0;
const COW: usize = 1;
const TIGER: usize = 2;

fn start(name: &str, changes: &[(&str, usize)]) -> Simulation {
    let changes = [("seed", 1)].iter().chain(changes).map(|(key, value)| (key, value.to_string()));
    Simulation::new(&Scenario::load(name).unwrap().with(changes).unwrap()).unwrap()
}

/// Each tick's counts, without end.
fn counts(mut world: Simulation) -> impl Iterator<Item = Vec<f64>> {
    std::iter::repeat_with(move || {
        world.step().unwrap();
        world.populations().map(|(_, count)| count.into()).collect()
    })
}

#[test]
fn halving_or_doubling_either_animal_changes_the_curves_of_the_first_two_minutes() {
    ["savanna", "wilds"].into_iter().for_each(check_first_two_minutes);
}

fn check_first_two_minutes(world: &str) {
    let two_minutes =
        |changes: &[(&str, usize)]| counts(start(world, changes)).take(2400).collect::<Vec<_>>();
    let usual = two_minutes(&[]);
    for name in ["cow", "tiger"] {
        let count = setting(&Scenario::load(world).unwrap(), name, "initial");
        for changed in [count / 2, count * 2] {
            let run = two_minutes(&[(&format!("species.{name}.initial"), changed)]);
            // The first minute is left out, since there the curves differ by the change itself.
            let late = || usual.iter().zip(&run).skip(1200);
            let widest = |species: usize| {
                late().map(|(a, b)| (b[species] / a[species] - 1.0).abs()).fold(0.0, f64::max)
            };
            assert!(
                widest(COW).max(widest(TIGER)) > 0.25,
                "{world}, {name} {changed}: {} {}",
                widest(COW),
                widest(TIGER)
            );
        }
    }
}
