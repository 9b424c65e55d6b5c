//! A world that was accepted must work.

use ecosphere::Simulation;
use ecosphere_sim::model::scene::Watch;

/// Cells, and creatures. A larger world is checked but not played, which would be too slow to fuzz.
pub const LARGEST_PLAYED: usize = 2000;

pub fn play(mut simulation: Simulation) {
    if simulation.size().area() <= LARGEST_PLAYED && simulation.is_repeatable() {
        let selected = simulation.creatures().last().map(|creature| creature.id);
        let watch = Watch { region: simulation.size().whole(), selected };
        for _ in 0..3 {
            simulation.scene(&watch);
            simulation.step().expect("only threads can halt a world");
        }
        Simulation::from_bytes(&simulation.save_to_bytes()).expect("its own save opens");
    }
}
