//! `ecosphere text`.

use std::io;
use std::io::{BufRead, Read, Write};

use clap::Args;
use ecosphere_search::grid::Ground;
use ecosphere_sim::Simulation;

use super::failure::{Failure, tell};
use super::source::ScenarioChoice;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere text doodlebugs
  ecosphere text --seed 1 --set world.width=78 --set world.height=22 --set species.grass.initial=800")]
pub(super) struct Text {
    #[command(flatten)]
    source: ScenarioChoice,
}

impl Text {
    pub fn execute(self) -> Result<(), Failure> {
        let mut simulation = self.source.start()?;
        loop {
            io::stdout().write_all(frame(&mut simulation).as_bytes())?;
            tell("Press Enter for the next tick, or type anything else to quit.");
            let mut answer = Vec::new();
            io::stdin().lock().take(2).read_until(b'\n', &mut answer)?;
            if answer != b"\n" && answer != b"\r\n" {
                return Ok(());
            }
            simulation.step()?;
        }
    }
}

/// A caption, then a line a row and a character a cell.
fn frame(simulation: &mut Simulation) -> String {
    let scenario = simulation.scenario().clone();
    let size = simulation.size();
    let symbol_of = |kind| scenario.look(kind).symbol.or(kind.name.chars().next()).unwrap_or('?');
    let symbols: Vec<char> = scenario.kinds().iter().map(symbol_of).collect();
    let ground_at = |cell| match simulation.terrain().and_then(|terrain| terrain.ground(cell)) {
        Some(Ground::Water) => '~',
        Some(Ground::Rock) => '#',
        Some(Ground::Marsh) => '%',
        Some(Ground::Thicket) => '&',
        _ => '.',
    };
    let mut cells: Vec<char> = size.cells().map(ground_at).collect();
    let mut creatures = simulation.creatures();
    // In a shared cell an animal hides a plant, and a later species an earlier one.
    creatures.sort_by_key(|creature| (scenario.kinds()[creature.species.index()].role, creature.species));
    for creature in creatures {
        cells[size.index(creature.cell)] = symbols[creature.species.index()];
    }

    let counts = simulation
        .populations()
        .zip(&symbols)
        .map(|((name, count), symbol)| format!("{name} ({symbol}) {count}"));
    let mut text = format!("tick {}: {}\n", simulation.tick(), counts.collect::<Vec<_>>().join(", "));
    if let Some(failure) = simulation.failure() {
        text += &format!("failure: {failure}\n");
    }
    text.extend(cells.chunks(size.width.into()).flat_map(|row| row.iter().chain(&['\n'])));
    text
}
