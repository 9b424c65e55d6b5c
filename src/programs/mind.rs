//! A program as the mind of a species.

use std::time::Duration;

use ecosphere_base::random::{Draw, Purpose};
use ecosphere_base::wording::{Named, parse_name, plain};
use ecosphere_sim::Simulation;
use ecosphere_sim::minds::Side;
use ecosphere_sim::model::{Briefing, Decision, Happening, Species, View, Whose};
use itertools::Itertools;

use super::process::{Answer, Process};
use super::protocol::{self, Move};
use super::{Forfeit, Source, Trouble};

/// The clock only catches a program that hangs or crawls. It has this long for an answer, less what it is behind.
const PATIENCE: Duration = Duration::from_secs(3);
/// What it wins back for each answer, and for each node of thought. Both are many times what they take.
const FOR_AN_ANSWER: Duration = Duration::from_millis(5);
const FOR_A_NODE: Duration = Duration::from_micros(200);

pub(crate) struct ProgramMind {
    process: Process,
    /// What it says that it plays.
    pub side: Side,
    /// The last that it was sent.
    briefing: Option<Briefing>,
    allowance: Duration,
}

impl ProgramMind {
    /// What a Python file must define.
    pub const FUNCTION: &str = "decide";

    pub fn start(source: &Source) -> Result<Self, Trouble> {
        let (mut process, greeting) = Process::start(source, Self::FUNCTION)?;
        let side = greeting.animal.map_or(Ok(Side::Tiger), |animal| parse_name(&animal, "animal"));
        let side =
            side.map_err(|cause| Trouble::Forfeit(process.forfeit(None, cause), process.take_printed()))?;
        Ok(Self { process, side, briefing: None, allowance: PATIENCE })
    }

    /// Why it cannot be the mind of that species, if so.
    pub fn check_fit(&self, world: &Simulation, species: Species) -> Result<(), String> {
        let kind = &world.scenario().kinds()[species.index()];
        if self.side.fits(world.scenario(), kind) {
            return Ok(());
        }
        let lack = match self.side {
            Side::Tiger => "hunts nothing; a cow's file says `ANIMAL = \"cow\"`",
            Side::Cow => "is hunted by nothing",
        };
        Err(format!("it is a {}'s mind, and the {} {lack}", self.side.name(), plain(&kind.name)))
    }

    /// Asks about each animal of the species that must decide in the next tick. Call it before every tick.
    pub fn decide(&mut self, world: &mut Simulation, species: Species) -> Result<Vec<Decision>, Forfeit> {
        let Some(briefing) = world.briefing(species) else { return Ok(Vec::new()) };
        let views = world.views(species, Whose::Due);
        let lines =
            self.news(world, species, &briefing).into_iter().chain(views.iter().map(protocol::view_line));
        let lines = lines.collect_vec();
        if !lines.is_empty() {
            self.process.send(lines.join("\n"));
        }
        views.iter().map(|view| self.decision_on(view, &briefing)).collect()
    }

    /// Since the last call.
    pub fn take_printed(&self) -> String {
        self.process.take_printed()
    }

    /// Ends the program. Returns the last that it printed.
    pub fn finish(mut self) -> String {
        self.process.stop();
        self.take_printed()
    }

    /// The briefing if that has changed, and which of its animals have died.
    fn news(&mut self, world: &Simulation, species: Species, briefing: &Briefing) -> Vec<String> {
        let mut lines = Vec::new();
        if self.briefing.as_ref() != Some(briefing) {
            // Only a few bits of a draw, since the world's own seed would give away where everything is.
            let draw = Draw::new(world.scenario().seed().unwrap_or_default(), Purpose::Program);
            lines.push(protocol::briefing_line(briefing, draw.and(world.tick()).dice().below(1 << 16)));
            self.briefing = Some(briefing.clone());
        }
        let deaths =
            world.ledger().events.iter().filter(|event| matches!(event.happening, Happening::Death { .. }));
        let own = deaths.map(|event| event.creature).filter(|creature| creature.species == species);
        lines.extend(own.map(|creature| protocol::gone_line(creature.id)));
        lines
    }

    fn decision_on(&mut self, view: &View, briefing: &Briefing) -> Result<Decision, Forfeit> {
        let Answer { content, line } = self.process.receive_within::<Move>(&mut self.allowance)?;
        let decision = content.into_decision(view, briefing);
        let decision =
            decision.map_err(|fault| self.process.forfeit(line, format!("illegal move: {fault}")))?;
        self.allowance = (self.allowance + FOR_AN_ANSWER + FOR_A_NODE * decision.nodes).min(PATIENCE);
        Ok(decision)
    }
}
