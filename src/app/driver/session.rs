//! The state of the simulation's thread, and what each order does to it.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use toml::Value;

use super::pace::Pace;
use super::timeline::{MEMORY_BUDGET, Timeline};
use super::{Frame, History, Order, Report, Source, Spark, Speed};
use crate::Simulation;
use crate::sim::scene::Watch;
use crate::sim::{Cause, Event, Happening, Id, Role};
use crate::simulation::Command;

const STROKES_KEPT: usize = 100;
/// More births and deaths than this in one frame would be a blur, so the rest are left out.
const MOST_SPARKS: usize = 64;

pub(super) struct Session {
    run: Run,
    reports: Sender<Report>,
    runs: u64,
    source: Source,
    revision: u64,
    watch: Watch,
    /// The window has asked for a frame, and has not had it.
    is_wanted: bool,
    /// Something has changed since the last frame.
    is_stale: bool,
    is_paused: bool,
    speed: Speed,
    pace: Pace,
    shown: (Instant, Duration),
}

/// What belongs to one start or load.
struct Run {
    simulation: Simulation,
    history: History,
    timeline: Timeline,
    /// For each stroke, the commands that undo each of its dabs.
    strokes: VecDeque<Vec<Vec<Command>>>,
    sparks: Vec<Spark>,
    obituary: Option<(u64, Event)>,
    halt: Option<String>,
}

impl Run {
    fn new(mut simulation: Simulation) -> Self {
        use_every_core(&mut simulation);
        // Where a tick is a whole turn, every one is worth plotting. Elsewhere one a second will do.
        let ticks_per_second = simulation.scenario().rules().about().ticks_per_second as u64;
        let mut history = History::new(if ticks_per_second < 10 { 1 } else { ticks_per_second });
        history.record(simulation.tick(), simulation.counts());
        let timeline = Timeline::new(&mut simulation, MEMORY_BUDGET);
        Self {
            simulation,
            history,
            timeline,
            strokes: VecDeque::new(),
            sparks: vec![],
            obituary: None,
            halt: None,
        }
    }

    fn apply(&mut self, command: Command) -> Vec<Command> {
        self.timeline.branch(self.simulation.tick());
        let undo = self.simulation.apply(&command);
        self.timeline.after_command(&mut self.simulation, command);
        self.history.record(self.simulation.tick(), self.simulation.counts());
        undo
    }
}

fn use_every_core(simulation: &mut Simulation) {
    simulation.set_threads(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
}

impl Session {
    pub fn new(simulation: Simulation, name: String, reports: Sender<Report>) -> Self {
        let now = Instant::now();
        Self {
            run: Run::new(simulation),
            reports,
            runs: 0,
            source: Source { number: 0, name, is_save: false },
            revision: 0,
            watch: Watch::default(),
            is_wanted: false,
            is_stale: true,
            // Until the window is up, so that the player sees the run from its start.
            is_paused: true,
            speed: Speed::NORMAL,
            pace: Pace::starting(now),
            shown: (now, Duration::ZERO),
        }
    }

    pub fn obey(&mut self, order: Order) {
        self.is_stale |= !matches!(&order, Order::Look(watch) if *watch == self.watch);
        match order {
            Order::Look(watch) => (self.watch, self.is_wanted) = (watch, true),
            Order::Open { name, scenario, paused } => match Simulation::new(&scenario) {
                Ok(simulation) => self.switch(name, false, simulation, paused),
                Err(error) => self.report(Report::NotOpened(error)),
            },
            Order::Restart { source, .. } if source != self.source.number => {}
            Order::Restart { scenario, .. } => match Simulation::new(&scenario) {
                Ok(simulation) => self.begin(simulation, false),
                Err(error) => self.report(Report::NotRestarted(error)),
            },
            Order::Pause(paused) => {
                self.is_paused = paused;
                self.pace = Pace::starting(self.pace.due.max(Instant::now()));
            }
            Order::Step => {
                self.is_paused = true;
                self.tick(Instant::now(), self.interval(Speed::NORMAL));
            }
            Order::Pace(speed) => (self.speed, self.pace) = (speed, Pace::starting(Instant::now())),
            Order::Tune(changes) => self.tune(changes),
            Order::BeginStroke => {
                self.run.strokes.retain(|stroke| !stroke.is_empty());
                self.run.strokes.push_back(Vec::new());
                self.run.strokes.drain(..self.run.strokes.len().saturating_sub(STROKES_KEPT));
            }
            Order::Brush(command) => {
                let undo = Some(self.run.apply(command)).filter(|undo| !undo.is_empty());
                self.run.strokes.back_mut().into_iter().for_each(|stroke| stroke.extend(undo.clone()));
            }
            Order::Undo => {
                self.run.strokes.retain(|stroke| !stroke.is_empty());
                let dabs = self.run.strokes.pop_back().unwrap_or_default();
                dabs.into_iter().rev().flatten().for_each(|undo| drop(self.run.apply(undo)));
            }
            Order::Seek(tick) => self.seek(tick),
            Order::Identify(cell) => {
                let found = self
                    .run
                    .simulation
                    .creatures()
                    .into_iter()
                    .find(|each| each.cell == cell && each.id != Id::NONE);
                self.report(Report::Identified(found.map(|creature| creature.id)));
            }
            Order::Save(path) => {
                let result = self.run.simulation.save(&path);
                self.report(Report::Saved(path, result));
            }
            Order::Load { name, path } => {
                let result =
                    Simulation::resume(&path).map(|simulation| self.switch(name, true, simulation, true));
                self.report(Report::Loaded(path, result));
            }
            Order::Probe(path) => {
                self.report(Report::Probed(Simulation::resume(path).map(|save| save.tick())))
            }
            Order::Quit => {}
        }
    }

    pub fn next_tick_at(&self) -> Option<Instant> {
        (!self.is_paused).then_some(self.pace.due)
    }

    pub fn tick_if_due(&mut self, now: Instant) {
        if self.next_tick_at().is_some_and(|due| due <= now) {
            let interval = self.interval(self.speed);
            self.pace.advance(now, interval);
            self.tick(now, interval);
        }
    }

    pub fn publish_if_wanted(&mut self) {
        if self.is_wanted && self.is_stale {
            (self.is_wanted, self.is_stale) = (false, false);
            let frame = Box::new(self.frame());
            self.report(Report::Frame(frame));
        }
    }

    pub fn frame(&mut self) -> Frame {
        let Run { simulation, history, timeline, strokes, sparks, obituary, halt } = &mut self.run;
        let normal = simulation.scenario().rules().about().ticks_per_second;
        Frame {
            run: self.runs,
            source: self.source.clone(),
            revision: self.revision,
            scenario: simulation.scenario().clone(),
            tick: simulation.tick(),
            tallies: simulation.ledger().tallies().to_vec(),
            scene: simulation.draw(&self.watch),
            history: history.clone(),
            sparks: std::mem::take(sparks),
            obituary: obituary.filter(|(_, death)| Some(death.creature.id) == self.watch.selected),
            selected: self.watch.selected,
            failure: simulation.failure(),
            restocks: simulation.restocks().clone(),
            verdict: simulation.verdict(),
            halt: halt.clone(),
            is_repeatable: simulation.is_repeatable(),
            reach: timeline.reach(),
            can_undo: strokes.iter().any(|stroke| !stroke.is_empty()),
            is_paused: self.is_paused,
            speed: self.speed,
            speed_reached: self.pace.reached.map(|ticks_a_second| ticks_a_second / normal),
            shown: self.shown,
        }
    }

    fn interval(&self, speed: Speed) -> Duration {
        speed.interval(self.run.simulation.scenario().rules().about().ticks_per_second)
    }

    fn report(&self, report: Report) {
        // The window may have closed.
        self.reports.send(report).ok();
    }

    fn switch(&mut self, name: String, is_save: bool, simulation: Simulation, paused: bool) {
        self.source = Source { number: self.source.number + 1, name, is_save };
        self.begin(simulation, paused);
    }

    fn begin(&mut self, simulation: Simulation, paused: bool) {
        self.run = Run::new(simulation);
        self.runs += 1;
        self.watch.selected = None;
        self.is_paused = paused;
        self.pace = Pace::starting(Instant::now() + self.interval(self.speed));
        self.shown.1 = Duration::ZERO;
    }

    fn tick(&mut self, began: Instant, interval: Duration) {
        let run = &mut self.run;
        let restocks = run.simulation.restocks().count;
        run.timeline.branch(run.simulation.tick());
        if let Err(halt) = run.simulation.step() {
            (run.halt, self.is_paused) = (Some(halt.to_string()), true);
        }
        run.timeline.after_tick(&mut run.simulation);
        run.history.record(run.simulation.tick(), run.simulation.counts());
        self.revision += run.simulation.restocks().count - restocks;
        // A tick that takes longer than its interval is shown for as long as it took.
        self.shown = (Instant::now(), interval.max(began.elapsed()));
        self.is_stale = true;
        self.note_events();
    }

    fn note_events(&mut self) {
        let Run { simulation, sparks, obituary, .. } = &mut self.run;
        for &event @ Event { creature, happening } in &simulation.ledger().events {
            let death = if let Happening::Death { cause, .. } = happening { Some(cause) } else { None };
            if death.is_some() && self.watch.selected == Some(creature.id) {
                *obituary = Some((simulation.tick(), event));
            }
            if sparks.len() < MOST_SPARKS
                && self.watch.region.contains(creature.cell)
                && simulation.scenario().kinds()[creature.species.index()].role == Role::Animal
                && death != Some(Cause::Cleared)
            {
                sparks.push(Spark { creature, death });
            }
        }
    }

    fn tune(&mut self, changes: Vec<(String, Option<Value>)>) {
        let mut draft = self.run.simulation.scenario().draft().clone();
        changes.into_iter().for_each(|(key, value)| draft.assign(&key, value));
        // The panel has the same values, and shows what is wrong with them.
        if let Ok(scenario) = draft.validate() {
            self.run.apply(Command::Retune(scenario));
        }
    }

    fn seek(&mut self, tick: u64) {
        self.is_paused = true;
        let Some(mut simulation) = self.run.timeline.replay(tick) else { return };
        use_every_core(&mut simulation);
        let run = &mut self.run;
        run.obituary.take_if(|&mut (died_at, _)| died_at > simulation.tick());
        (run.simulation, run.halt) = (simulation, None);
        run.strokes.clear();
        self.revision += 1;
        self.shown.1 = Duration::ZERO;
    }
}
