//! The state of the simulation's thread, and what each order does to it.

use std::sync::mpsc::Sender;
use std::time::Duration;

use ecosphere_base::deadline::Deadline;
use ecosphere_sim::Simulation;
use ecosphere_sim::model::Id;
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::simulation::Command;
use ecosphere_stream::show::{Show, ShowStart};
use toml::Value;
use web_time::Instant;

use super::frame::Frame;
use super::keeper::Keeper;
use super::order::{Order, Report};
use super::pace::{Pace, Speed};
use super::run::{Run, use_every_core};
use super::seeking::Seeking;
use super::source::Source;

/// A show is attended to at least this often, even when its world is paused.
const SHOW_PULSE: Duration = Duration::from_millis(50);

pub(super) struct Session {
    run: Run,
    /// The run that this one replaced, if there was anything to lose.
    before: Option<(Run, Source)>,
    seeking: Option<Seeking>,
    /// The window sets it, so as not to wait for a long tick of a world that it is done with.
    pub deadline: Deadline,
    keeper: Keeper,
    show: Option<Show>,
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
    is_held: bool,
    speed: Speed,
    pace: Pace,
    shown: (Instant, Duration),
}

impl Session {
    pub fn new(mut simulation: Simulation, name: String, reports: Sender<Report>) -> Self {
        let (now, source) = (Instant::now(), Source { number: 0, name, is_save: false });
        source.check(&mut simulation);
        Self {
            run: Run::new(simulation),
            before: None,
            seeking: None,
            deadline: Deadline::default(),
            keeper: Keeper::default(),
            show: None,
            reports,
            runs: 0,
            source,
            revision: 0,
            watch: Watch::default(),
            is_wanted: false,
            is_stale: true,
            // Until the window is up, so that the player sees the run from its start.
            is_paused: true,
            is_held: false,
            speed: Speed::NORMAL,
            pace: Pace::starting(now),
            shown: (now, Duration::ZERO),
        }
    }

    pub fn obey(&mut self, order: Order) {
        match (&mut self.seeking, &order) {
            (None, _) | (_, Order::Look(_)) => {}
            (_, Order::StopSeeking) => self.stop_seeking(),
            _ if order.ends_the_run() => self.stop_seeking(),
            (Some(seeking), _) => return seeking.put_off(order),
        }
        self.is_stale |= !matches!(&order, Order::Look(watch) if *watch == self.watch);
        let is_a_command = matches!(
            order,
            Order::Tune(_) | Order::Brush(_) | Order::Undo | Order::Steer(_) | Order::Bring(_)
        );
        self.keeper.is_up_to_date &= !is_a_command && !matches!(order, Order::Seek(_) | Order::Adopt(_));
        match order {
            Order::Look(watch) => (self.watch, self.is_wanted) = (watch, true),
            Order::Open { name, scenario } => match Simulation::new(&scenario) {
                Ok(simulation) => self.switch(name, false, simulation, scenario.challenge().is_some()),
                Err(error) => self.report(Report::NotOpened(error)),
            },
            Order::Restart { source, .. } if source != self.source.number => {}
            Order::Restart { scenario, .. } => match self.source.restart(&scenario) {
                Ok(simulation) => {
                    let waits_for_a_move = simulation.helm().trip.is_some();
                    self.begin(Run::new(simulation), self.source.clone(), waits_for_a_move);
                }
                Err(error) => self.report(Report::NotRestarted(error)),
            },
            Order::GoBack => {
                if let Some((run, source)) = self.before.take() {
                    self.begin(run, Source { number: self.source.number + 1, ..source }, true);
                }
            }
            Order::Pause(is_paused) => self.stop_or_go(is_paused, self.is_held),
            Order::Hold(is_held) => self.stop_or_go(self.is_paused, is_held),
            Order::Step => {
                self.is_paused = true;
                self.tick(Instant::now(), self.interval(Speed::NORMAL));
            }
            Order::Pace(speed) => (self.speed, self.pace) = (speed, Pace::starting(Instant::now())),
            Order::Tune(changes) => self.tune(changes),
            Order::BeginStroke => self.run.begin_stroke(),
            Order::Brush(dab) => self.run.brush(dab),
            Order::Undo => self.run.undo(),
            Order::Steer(steering) => _ = self.run.apply(Command::Steer(steering)),
            Order::Bring(event) => _ = self.run.apply(Command::Bring(event)),
            Order::Adopt(pet) => self.run.adopt(pet),
            Order::Seek(tick) => {
                self.seeking = self.run.timeline.replay(tick).map(Seeking::new);
                self.seeking.iter_mut().for_each(|seeking| use_every_core(&mut seeking.replay.simulation));
                self.is_paused = true;
            }
            Order::StopSeeking => {}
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
                let result = self.run.save(self.source.short_name(), &path);
                self.report(Report::Saved(path, result));
            }
            Order::Keep(path) => {
                let is_running = self.next_tick_at().is_some();
                if let Some(error) =
                    self.keeper.keep(is_running, || self.run.save(self.source.short_name(), &path))
                {
                    self.report(Report::Saved(path, Err(error)));
                }
            }
            Order::Load { name, path } => {
                let result = Simulation::resume(&path).map(|mut simulation| {
                    let name = simulation.past().name.take().unwrap_or(name);
                    self.switch(name, true, simulation, true)
                });
                self.report(Report::Loaded(path, result));
            }
            Order::Probe(path) => {
                self.report(Report::Probed(Simulation::resume(path).map(|save| save.tick())))
            }
            // A page never sends these, and saying so keeps the word filter out of its download.
            Order::Stream(_) | Order::Configure(_) | Order::Say(_) | Order::Act(_)
                if ecosphere_base::IN_BROWSER => {}
            Order::Stream(start) => self.stream(start),
            Order::Configure(settings) => {
                self.show.iter_mut().for_each(|show| show.configure(&settings, Instant::now()))
            }
            Order::Say(command) => {
                self.show.iter_mut().for_each(|show| show.hear(command.clone(), &self.run.simulation))
            }
            Order::Act(action) => self
                .show
                .iter_mut()
                .for_each(|show| show.act(action, &mut self.run.simulation, Instant::now())),
            Order::Quit => self.close_show(),
        }
        if let Some(show) = self.show.as_mut().filter(|_| is_a_command) {
            show.after_command(&mut self.run.simulation, Instant::now());
        }
    }

    /// When there will be something to do without an order.
    pub fn wakes_at(&self) -> Option<Instant> {
        let pulse = self.show.as_ref().map(|_| Instant::now() + SHOW_PULSE);
        let replay = self.seeking.as_ref().map(|_| Instant::now());
        [self.next_tick_at(), pulse, replay].into_iter().flatten().min()
    }

    pub fn attend_to_show(&mut self, now: Instant) {
        let Some(show) = &mut self.show else { return };
        // Ticks bring frames enough, unless they are slow or paused.
        self.is_stale |= self.is_paused || self.is_held || self.shown.1 > SHOW_PULSE;
        if let Some(next) = show.attend(&mut self.run.simulation, now) {
            self.switch(self.source.name.clone(), false, next, false);
        }
    }

    /// Of the world, or of a replay. Returns whether one was.
    pub fn tick_if_due(&mut self, now: Instant) -> bool {
        if let Some(seeking) = self.seeking.take() {
            self.go_on_seeking(seeking);
            return true;
        }
        let is_due = self.next_tick_at().is_some_and(|due| due <= now);
        if is_due {
            let interval = self.interval(self.speed);
            self.pace.advance(now, interval);
            self.tick(now, interval);
        }
        is_due
    }

    pub fn publish_if_wanted(&mut self) {
        if self.is_wanted && self.is_stale {
            (self.is_wanted, self.is_stale) = (false, false);
            let frame = Box::new(self.frame());
            self.report(Report::Frame(frame));
        }
    }

    pub fn frame(&mut self) -> Frame {
        let can_undo = self.run.can_undo();
        let Run {
            simulation,
            history,
            gene_history,
            timeline,
            sparks,
            obituary,
            ended_chase,
            halt,
            score,
            ..
        } = &mut self.run;
        let normal = simulation.scenario().about().ticks_per_second;
        Frame {
            run: self.runs,
            source: self.source.clone(),
            revision: self.revision,
            scenario: simulation.scenario().clone(),
            tick: simulation.tick(),
            tallies: simulation.ledger().tallies().to_vec(),
            scene: simulation.scene(&self.watch),
            history: history.clone(),
            gene_pools: simulation.gene_pools(),
            gene_history: gene_history.clone(),
            sparks: std::mem::take(sparks),
            obituary: obituary.filter(|(_, death)| Some(death.creature.id) == self.watch.selected),
            ended_chase: *ended_chase,
            selected: self.watch.selected,
            failure: simulation.failure(),
            restocks: simulation.restocks().clone(),
            verdict: simulation.verdict(),
            score: *score,
            helm: simulation.helm().clone(),
            last_event: simulation.last_event(),
            pets: simulation.pets().clone(),
            void: simulation.void().map(Into::into),
            halt: halt.clone(),
            is_repeatable: simulation.is_repeatable(),
            reach: timeline.reach(),
            budget: timeline.budget(),
            rewind: self.seeking.as_ref().map(Seeking::rewind),
            can_undo,
            can_go_back: self.before.is_some(),
            show: self.show.as_ref().map(|show| show.status(simulation)),
            is_paused: self.is_paused,
            speed: self.speed,
            speed_reached: self.pace.reached.map(|ticks_a_second| ticks_a_second / normal),
            shown: self.shown,
        }
    }

    pub(super) fn next_tick_at(&self) -> Option<Instant> {
        (!self.is_paused && !self.is_held).then_some(self.pace.due)
    }

    fn go_on_seeking(&mut self, mut seeking: Seeking) {
        self.is_stale = true;
        if seeking.replay.advance() {
            self.run.arrive(seeking.replay.simulation);
            self.shown.1 = Duration::ZERO;
            self.revision += 1;
        } else if !seeking.is_overtaken() {
            return self.seeking = Some(seeking);
        }
        seeking.waiting.into_iter().for_each(|order| self.obey(order));
    }

    fn stop_seeking(&mut self) {
        let waiting = self.seeking.take().into_iter().flat_map(|seeking| seeking.waiting);
        waiting.filter(|order| !matches!(order, Order::Seek(_))).for_each(|order| self.obey(order));
    }

    fn stop_or_go(&mut self, is_paused: bool, is_held: bool) {
        (self.is_paused, self.is_held) = (is_paused, is_held);
        self.pace = Pace::starting(self.pace.due.max(Instant::now()));
    }

    fn stream(&mut self, start: Option<Box<ShowStart>>) {
        self.close_show();
        if let Some(start) = start {
            let is_touched = self.run.is_touched || self.source.is_save;
            let (show, resumed) = Show::open(*start, &mut self.run.simulation, is_touched, Instant::now());
            if let Some(world) = resumed {
                self.switch(self.source.name.clone(), true, world, false);
            }
            (self.show, self.before) = (Some(show), None);
        }
        self.run.allow_rewinding(self.show.is_none());
    }

    fn close_show(&mut self) {
        if let Some(show) = self.show.take() {
            show.close(&mut self.run.simulation, Instant::now());
            self.run.is_touched = true;
        }
    }

    fn interval(&self, speed: Speed) -> Duration {
        speed.interval(self.run.simulation.scenario().about().ticks_per_second)
    }

    fn report(&self, report: Report) {
        // The window may have closed.
        self.reports.send(report).ok();
    }

    fn switch(&mut self, name: String, is_save: bool, simulation: Simulation, paused: bool) {
        self.begin(Run::new(simulation), Source { number: self.source.number + 1, name, is_save }, paused);
    }

    fn begin(&mut self, mut run: Run, source: Source, paused: bool) {
        source.check(&mut run.simulation);
        let (last, last_source) =
            (std::mem::replace(&mut self.run, run), std::mem::replace(&mut self.source, source));
        if let Some(show) = &mut self.show {
            show.end_season(&last.simulation);
            let is_touched = self.run.simulation.tick() > 0;
            show.begin_season(&mut self.run.simulation, is_touched, Instant::now());
            self.run.allow_rewinding(false);
        } else if last.is_touched || last.simulation.tick() > 0 {
            self.before = Some((last, last_source));
        }
        self.keeper.is_up_to_date = false;
        self.runs += 1;
        self.watch.selected = None;
        self.is_paused = paused;
        if self.run.simulation.helm().trip.is_some() {
            self.speed = self.speed.min(Speed::NORMAL);
        }
        self.pace = Pace::starting(Instant::now() + self.interval(self.speed));
        self.shown.1 = Duration::ZERO;
    }

    fn tick(&mut self, began: Instant, interval: Duration) {
        let restocks = self.run.simulation.restocks().count;
        let is_decided = self.run.tick(&self.watch, &self.deadline);
        if let Some(show) = &mut self.show {
            show.after_tick(&mut self.run.simulation, began);
        }
        self.is_paused |= self.run.halt.is_some() || is_decided && self.show.is_none();
        self.revision += self.run.simulation.restocks().count - restocks;
        // A tick that takes longer than its interval is shown for as long as it took.
        self.shown = (Instant::now(), interval.max(began.elapsed()));
        (self.is_stale, self.keeper.is_up_to_date) = (true, false);
    }

    fn tune(&mut self, changes: Vec<(String, Option<Value>)>) {
        let mut draft = self.run.simulation.scenario().draft().clone();
        changes.into_iter().for_each(|(key, value)| draft.assign(&key, value));
        // The panel has the same values, and shows what is wrong with them.
        if let Ok(scenario) = draft.validate() {
            self.run.apply(Command::Retune(scenario));
        }
    }
}
