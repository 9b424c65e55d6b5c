//! One world of a show, from its start to an extinction, and the record from which it is replayed.

use ecosphere_base::random::fresh_seed;
use ecosphere_search::grid::Cell;
use ecosphere_sim::simulation::{Command, WorldEvent};
use ecosphere_sim::{Scenario, ScenarioError, Simulation};

#[derive(Default)]
pub(crate) struct Season {
    /// From 1.
    pub number: u64,
    /// Complete TOML, as it was when the season began.
    pub scenario: String,
    /// Each with the tick after which it came.
    pub events: Vec<(u64, WorldEvent)>,
    /// The streamer has changed the world, or brought it from a save.
    pub is_touched: bool,
}

impl Season {
    pub fn next(&self, simulation: &Simulation, is_touched: bool) -> Self {
        Self {
            number: self.number + 1,
            scenario: simulation.scenario().to_toml(),
            is_touched,
            ..Self::default()
        }
    }

    pub fn bring(&mut self, event: WorldEvent, simulation: &mut Simulation) -> Option<Cell> {
        self.events.push((simulation.tick(), event));
        simulation.apply(&Command::Bring(event));
        simulation.last_event()?.sight
    }

    /// A world for the season after: the settings as they are now, with a new seed and no flood.
    pub fn sequel(&self, simulation: &Simulation) -> Result<Simulation, ScenarioError> {
        let mut draft = simulation.scenario().draft().clone();
        draft.set_map(Scenario::from_toml(&self.scenario)?.draft().map().cloned());
        draft.set("seed", fresh_seed() as i64);
        Simulation::new(&draft.validate()?)
    }

    pub fn file_name(&self) -> String {
        format!("season-{}.toml", self.number)
    }

    /// The scenario, under a comment with the command that replays it up to `tick`.
    pub fn record(&self, tick: u64) -> String {
        let events: String =
            self.events.iter().map(|(tick, event)| format!(" --at {tick}={event}")).collect();
        let warning = if self.is_touched {
            "# The streamer changed this world, so the replay will differ.\n"
        } else {
            ""
        };
        format!("# ecosphere run {} --ticks {tick}{events}\n{warning}\n{}", self.file_name(), self.scenario)
    }
}
