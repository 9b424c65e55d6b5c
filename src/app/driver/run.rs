//! One start or load of a world, with what is kept about its past.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use ecosphere_base::deadline::Deadline;
use ecosphere_experiment::runs::threads;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::model::{Cause, Chase, ChaseEnd, Event, Happening, Pet, Role, Steering};
use ecosphere_sim::simulation::{Command, Past, Score};

use super::frame::Spark;
use super::gene_history::GeneHistory;
use super::history::History;
use super::timeline::{Timeline, budget_for};

const STROKES_KEPT: usize = 100;
/// More births and deaths than this in one frame would be a blur, so the rest are left out.
const MOST_SPARKS: usize = 64;

pub(super) struct Run {
    pub simulation: Simulation,
    pub history: History,
    pub gene_history: GeneHistory,
    pub timeline: Timeline,
    /// For each stroke, the commands that undo each of its dabs.
    strokes: VecDeque<Vec<Vec<Command>>>,
    pub sparks: Vec<Spark>,
    pub obituary: Option<(u64, Event)>,
    pub ended_chase: Option<(Chase, ChaseEnd, u64)>,
    pub halt: Option<String>,
    /// It is not as its seed would have it, and must not be kept.
    pub is_cut_short: bool,
    /// As it stood on the tick of the win.
    pub score: Option<Score>,
    /// A command has changed the world.
    pub is_touched: bool,
    /// The latest tick that the player has seen.
    furthest: u64,
}

impl Run {
    pub fn new(mut simulation: Simulation) -> Self {
        use_every_core(&mut simulation);
        // Where a tick is a whole turn, every one is worth plotting. Elsewhere one a second will do.
        let ticks_per_second = simulation.scenario().about().ticks_per_second as u64;
        let mut history = History::new(if ticks_per_second < 10 { 1 } else { ticks_per_second });
        history.recall(&simulation.past().counts);
        history.record(simulation.tick(), simulation.counts());
        // Or every snapshot would carry the curves.
        simulation.past().counts.truncate(1);
        let mut gene_history = GeneHistory(std::mem::take(&mut simulation.past().genes).into());
        gene_history.record(&mut simulation);
        let budget = budget_for(&simulation);
        let timeline = Timeline::new(&mut simulation, budget);
        Self {
            simulation,
            history,
            gene_history,
            timeline,
            strokes: VecDeque::new(),
            sparks: vec![],
            obituary: None,
            ended_chase: None,
            halt: None,
            is_cut_short: false,
            score: None,
            is_touched: false,
            furthest: 0,
        }
    }

    /// Forgets the past either way. A show cannot be rewound, since its viewers cannot.
    pub fn allow_rewinding(&mut self, is_allowed: bool) {
        let budget = if is_allowed { budget_for(&self.simulation) } else { 0 };
        self.timeline = Timeline::new(&mut self.simulation, budget);
    }

    pub fn apply(&mut self, command: Command) -> Vec<Command> {
        self.branch();
        self.is_touched = true;
        if self.simulation.tick() < self.furthest {
            self.simulation.make_void("it was changed after a rewind");
        }
        let undo = self.simulation.apply(&command);
        self.timeline.after_command(&mut self.simulation, command);
        self.record();
        undo
    }

    /// Returns whether it has decided a challenge.
    pub fn tick(&mut self, watch: &Watch, deadline: &Deadline) -> bool {
        self.branch();
        self.simulation.heed(deadline);
        let was_open = self.simulation.verdict().is_none();
        self.halt = self.simulation.step().err().map(|halt| halt.to_string());
        self.is_cut_short = self.halt.is_some() && deadline.has_passed();
        if self.is_cut_short {
            return false;
        }
        self.timeline.after_tick(&mut self.simulation);
        self.record();
        self.note_events(watch);
        let is_decided = was_open && self.simulation.verdict().is_some();
        if is_decided {
            self.score = self.simulation.score();
            self.apply(Command::Steer(Steering::LetGo));
        }
        is_decided
    }

    fn record(&mut self) {
        self.history.record(self.simulation.tick(), self.simulation.counts());
        self.gene_history.record(&mut self.simulation);
    }

    /// Drops any future that was played before a rewind, and the pets that were born or died in it.
    fn branch(&mut self) {
        let (tick, unborn) = (self.simulation.tick(), self.simulation.ledger().next_id());
        self.timeline.branch(tick);
        self.simulation.pets().retain_mut(|pet| {
            pet.died.take_if(|died| *died > tick);
            pet.id < unborn
        });
    }

    /// One that is neither renamed nor a favourite is forgotten.
    pub fn adopt(&mut self, pet: Pet) {
        let is_known = pet.species.index() < self.simulation.scenario().kinds().len();
        let pets = self.simulation.pets();
        pets.retain(|other| other.id != pet.id);
        pets.extend((is_known && (pet.is_favourite || pet.name != pet.id.name())).then_some(pet));
        pets.sort_by_key(|pet| pet.id);
    }

    pub fn begin_stroke(&mut self) {
        self.strokes.retain(|stroke| !stroke.is_empty());
        self.strokes.push_back(Vec::new());
        self.strokes.drain(..self.strokes.len().saturating_sub(STROKES_KEPT));
    }

    pub fn brush(&mut self, dab: Command) {
        let undo = self.apply(dab);
        if let Some(stroke) = self.strokes.back_mut().filter(|_| !undo.is_empty()) {
            stroke.push(undo);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.strokes.iter().any(|stroke| !stroke.is_empty())
    }

    pub fn undo(&mut self) {
        self.strokes.retain(|stroke| !stroke.is_empty());
        for undo in self.strokes.pop_back().into_iter().flatten().rev().flatten() {
            self.apply(undo);
        }
    }

    /// Goes on from the end of a replay.
    pub fn arrive(&mut self, mut simulation: Simulation) {
        self.furthest = self.furthest.max(self.simulation.tick());
        self.simulation.void().into_iter().for_each(|why| simulation.make_void(why));
        *simulation.pets() = std::mem::take(self.simulation.pets());
        self.obituary.take_if(|&mut (died_at, _)| died_at > simulation.tick());
        (self.simulation, self.ended_chase, self.halt) = (simulation, None, None);
        self.is_cut_short = false;
        self.strokes.clear();
    }

    /// With its curves so far, and under `name`.
    pub fn save(&mut self, name: String, path: &Path) -> io::Result<()> {
        if self.is_cut_short {
            return Err(io::Error::other("a long tick was cut short; an earlier save stands"));
        }
        let so_far = self.history.samples().iter().take_while(|sample| sample.tick <= self.simulation.tick());
        let counts = so_far.map(|sample| (sample.tick, sample.counts.to_vec())).collect();
        let genes =
            self.gene_history.0.iter().filter(|(tick, _)| *tick <= self.simulation.tick()).cloned().collect();
        let own = std::mem::replace(self.simulation.past(), Past { name: Some(name), counts, genes });
        let result = self.simulation.save(path);
        *self.simulation.past() = own;
        result
    }

    fn note_events(&mut self, watch: &Watch) {
        let Self { simulation, sparks, obituary, ended_chase, .. } = self;
        for &(chase, end) in &simulation.ledger().chases {
            if [chase.hunter.0, chase.prey.0].map(Some).contains(&watch.selected) {
                *ended_chase = Some((chase, end, simulation.tick()));
            }
        }
        let mut pets = std::mem::take(simulation.pets());
        for &event @ Event { creature, happening } in &simulation.ledger().events {
            let death = if let Happening::Death { cause, .. } = happening { Some(cause) } else { None };
            if death.is_some() && watch.selected == Some(creature.id) {
                *obituary = Some((simulation.tick(), event));
            }
            if let Ok(place) = pets.binary_search_by_key(&creature.id, |pet| pet.id) {
                pets[place].died = death.map(|_| simulation.tick());
            }
            if sparks.len() < MOST_SPARKS
                && watch.region.contains(creature.cell)
                && simulation.scenario().kinds()[creature.species.index()].role == Role::Animal
                && death != Some(Cause::Cleared)
            {
                sparks.push(Spark { creature, death });
            }
        }
        *simulation.pets() = pets;
    }
}

pub(super) fn use_every_core(simulation: &mut Simulation) {
    simulation.set_threads(threads(None));
}
