//! One start or load of a world. It tells each of its features of every tick, command and rewind.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ecosphere_base::deadline::Deadline;
use ecosphere_base::files;
use ecosphere_experiment::runs::threads;
use ecosphere_sim::Game;
use ecosphere_sim::game::timeline::{Timeline, budget_for};
use ecosphere_sim::game::{Entry, Past, Recording};
use ecosphere_sim::model::Decision;
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::simulation::Command;

use super::attempt::Hindsight;
use super::condition::Stepper;
use super::genes::GeneHistory;
use super::history::History;
use super::sightings::Sightings;
use super::source::WorldSource;
use super::strokes::Strokes;

/// A recording then begins afresh, so that memory stays bounded. The arena takes five hours to get there.
const MOST_RECORDED: usize = 250_000;

pub(super) struct Run {
    pub game: Game,
    pub source: WorldSource,
    /// Goes up when the scenario changes other than by the panel: by a rewind or a restock.
    pub revision: u64,
    /// A command has changed the world.
    pub is_touched: bool,
    pub stepper: Stepper,
    pub history: History,
    /// As of the latest tick that has been played.
    pub chronicle: Arc<Vec<Entry>>,
    pub gene_history: GeneHistory,
    pub timeline: Timeline,
    pub strokes: Strokes,
    pub sightings: Sightings,
    /// Of what programs have decided since anything else changed the run.
    pub recording: Option<Recording>,
    hindsight: Hindsight,
}

impl Run {
    pub fn new(mut game: Game, source: WorldSource) -> Self {
        use_every_core(&mut game);
        source.check(&mut game);
        // The curves are taken out of the simulation first, or every snapshot would carry them.
        let history = History::take_from(&mut game);
        let gene_history = GeneHistory::take_from(&mut game);
        let budget = budget_for(&game);
        let timeline = Timeline::new(&mut game, budget);
        Self {
            chronicle: game.chronicle(),
            game,
            source,
            revision: 0,
            is_touched: false,
            stepper: Stepper::default(),
            history,
            gene_history,
            timeline,
            strokes: Strokes::default(),
            sightings: Sightings::default(),
            recording: None,
            hindsight: Hindsight::default(),
        }
    }

    /// Whether the player would lose anything with it.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_touched || self.game.tick() > 0
    }

    pub fn is_steered(&self) -> bool {
        self.game.helm().trip.is_some()
    }

    /// At normal speed.
    pub fn ticks_per_second(&self) -> f64 {
        self.game.scenario().about().ticks_per_second
    }

    /// Forgets the past either way. A show cannot be rewound, since its viewers cannot.
    pub fn allow_rewinding(&mut self, is_allowed: bool) {
        let budget = if is_allowed { budget_for(&self.game) } else { 0 };
        self.timeline = Timeline::new(&mut self.game, budget);
    }

    /// Carries out a command of the player's. Returns the commands that undo it.
    pub fn obey(&mut self, command: Command) -> Vec<Command> {
        let has_hindsight = self.hindsight.would_help(&self.game);
        let is_paint = matches!(command, Command::Paint(_));
        self.recording = None;
        let undoing = self.apply(command);
        let has_changed_nothing = is_paint && undoing.is_empty();
        if has_hindsight && !has_changed_nothing {
            self.game.make_void("it was changed after a rewind");
        }
        undoing
    }

    /// Gives the game what programs have decided for the next tick.
    pub fn direct(&mut self, decisions: Vec<Decision>) {
        if decisions.is_empty() {
            return;
        }
        self.recording.take_if(|recording| recording.decisions() > MOST_RECORDED);
        let recording = self.recording.get_or_insert_with(|| Recording::begin(&mut self.game));
        recording.note(self.game.tick(), &decisions);
        self.apply(Command::Direct(decisions));
    }

    pub fn save_replay(&self, path: &Path) -> io::Result<()> {
        let recording =
            self.recording.as_ref().ok_or(io::Error::other("no program has decided anything yet"))?;
        files::write_atomically(path, &recording.to_save("replay"))
    }

    /// Returns whether it has decided a challenge, or ended a life.
    pub fn tick(&mut self, watch: &Watch, deadline: &Deadline) -> bool {
        self.forget_the_future();
        let was_open = self.game.verdict().is_none();
        let restocks = self.game.restocks().count;
        let steered = self.game.helm().trip.as_ref().map(|trip| trip.animal);
        self.stepper.step(&mut self.game, deadline);
        if self.stepper.is_cut_short() {
            return false;
        }
        self.revision += self.game.restocks().count - restocks;
        self.timeline.after_tick(&mut self.game);
        self.record_curves();
        self.chronicle = self.game.chronicle();
        let has_an_heir_begun = self.game.line().is_some_and(|line| line.latest().began == self.game.tick());
        let is_decided = was_open && self.game.verdict().is_some() || has_an_heir_begun;
        // A verdict takes the helm away, and says for itself what became of the animal.
        self.sightings.note_tick(&self.game, watch, steered.filter(|_| !is_decided));
        is_decided
    }

    /// Goes on from the end of a replay.
    pub fn arrive(&mut self, reached: Game) {
        self.hindsight.note_rewind_from(self.game.tick());
        self.sightings.note_rewind(reached.tick());
        self.game.rewind_to(reached);
        self.revision += 1;
        self.recording = None;
        self.stepper = Stepper::default();
        self.strokes = Strokes::default();
    }

    /// With its name, and its curves so far.
    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        if self.stepper.is_cut_short() {
            return Err(io::Error::other("a long tick was cut short; an earlier save stands"));
        }
        let tick = self.game.tick();
        let past = Past {
            name: Some(self.source.short_name()),
            counts: self.history.until(tick),
            genes: self.gene_history.until(tick),
        };
        let own = std::mem::replace(&mut self.game.past, past);
        let result = self.game.save(path);
        self.game.past = own;
        result
    }

    fn apply(&mut self, command: Command) -> Vec<Command> {
        self.forget_the_future();
        self.is_touched = true;
        let undoing = self.game.apply(&command);
        self.timeline.after_command(&mut self.game, command);
        self.record_curves();
        undoing
    }

    fn record_curves(&mut self) {
        self.history.record(self.game.tick(), self.game.counts());
        self.gene_history.record(&mut self.game);
    }

    /// After a rewind, the run is about to take another course.
    fn forget_the_future(&mut self) {
        self.timeline.branch(self.game.tick());
        self.game.forget_the_future();
    }
}

pub(super) fn use_every_core(game: &mut Game) {
    game.set_threads(threads(None));
}
