//! The state of the simulation's thread, and what each order does to it.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use ecosphere_base::IN_BROWSER;
use ecosphere_search::grid::Cell;
use ecosphere_sim::game::Recording;
use ecosphere_sim::model::Id;
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, Scenario};
use ecosphere_stream::show::{Show, ShowStart};
use toml::Value;
use web_time::Instant;

use super::attempt::ChallengeStatus;
use super::autosave::Autosave;
use super::broadcast::{Broadcast, PULSE};
use super::frame::Frame;
use super::interrupter::Interrupter;
use super::order::{Order, Report};
use super::pace::Speed;
use super::playback::Playback;
use super::publisher::Publisher;
use super::run::Run;
use super::seats::{self, Finding, Seats};
use super::seeking::Seeking;
use super::source::WorldSource;
use super::strokes;

pub(super) struct Session {
    run: Run,
    /// Goes up with each start or load.
    run_number: u64,
    /// The run that this one replaced, if there was anything to lose.
    before: Option<Run>,
    seeking: Option<Seeking>,
    pub playback: Playback,
    pub interrupter: Interrupter,
    seats: Seats,
    autosave: Autosave,
    broadcast: Broadcast,
    publisher: Publisher,
}

impl Session {
    pub fn new(game: Game, name: String, reports: Sender<Report>) -> Self {
        let source = WorldSource::new(0, name, false, game.scenario());
        let run = Run::new(game, source);
        Self {
            playback: Playback::new(run.ticks_per_second()),
            run,
            run_number: 0,
            before: None,
            seeking: None,
            interrupter: Interrupter::default(),
            seats: Seats::default(),
            autosave: Autosave::default(),
            broadcast: Broadcast::default(),
            publisher: Publisher::new(reports),
        }
    }

    pub fn frame(&mut self) -> Frame {
        let run = &mut self.run;
        let game = &mut run.game;
        let watch = &self.publisher.watch;
        Frame {
            run: self.run_number,
            source: run.source.clone(),
            revision: run.revision,
            scenario: game.scenario().clone(),
            tick: game.tick(),
            tallies: game.ledger().tallies().to_vec(),
            scene: game.scene(watch),
            helm: game.helm().clone(),
            reins: game.reins(),
            chronicle: run.chronicle.clone(),
            is_paused: self.playback.is_paused(),
            reach: run.timeline.reach(),
            can_undo: run.strokes.can_undo(),
            can_go_back: self.before.is_some(),
            condition: run.stepper.condition(game),
            history: run.history.clone(),
            genes: run.gene_history.status(game),
            sightings: run.sightings.for_frame(watch.selected),
            challenge: ChallengeStatus::of(game),
            duel: game.duel(),
            seats: self.seats.status(),
            recorded_from: run.recording.as_ref().map(Recording::first_tick),
            replay_ends_at: game.scripted_until().filter(|_| run.source.is_save && self.seats.is_empty()),
            pets: game.pets().to_vec(),
            rewinding: Seeking::status(self.seeking.as_ref(), &run.timeline),
            playback: self.playback.status(),
            show: self.broadcast.status(game),
        }
    }

    pub fn publish_if_wanted(&mut self) {
        if self.publisher.take_due_frame() {
            let frame = Box::new(self.frame());
            self.publisher.report(Report::Frame(frame));
        }
    }

    /// During a rewind, most orders wait for its end.
    pub fn obey(&mut self, order: Order) {
        let is_a_look = matches!(order, Order::Look(_));
        let replaces_the_run = order.ends_the_run() && !matches!(order, Order::Quit);
        if order.ends_the_run() || matches!(order, Order::StopSeeking) {
            self.stop_seeking();
        }
        if !is_a_look {
            if let Some(seeking) = &mut self.seeking {
                return seeking.put_off(order);
            }
            self.publisher.note_change();
        }
        self.carry_out(order);
        // A run that was cut short is still here if the order has failed after all, or has gone back to it.
        if replaces_the_run && self.run.stepper.is_cut_short() {
            self.seek(*self.run.timeline.reach().end());
        }
    }

    /// When there will be something to do without an order.
    pub fn wakes_at(&self) -> Option<Instant> {
        if self.seeking.is_some() {
            return Some(Instant::now());
        }
        let pulse = self.broadcast.is_on_air().then(|| Instant::now() + PULSE);
        let look = (!self.seats.is_empty()).then(|| Instant::now() + seats::LOOK_INTERVAL);
        [self.playback.next_tick_at(), pulse, look].into_iter().flatten().min()
    }

    /// A world that stopped for a forfeit goes on once the program is mended.
    pub fn attend_to_seats(&mut self, now: Instant) {
        let finding = self.seats.look(&self.run.game, now);
        if finding == Finding::Mended {
            self.playback.set_paused(false);
        }
        if finding != Finding::Nothing {
            self.publisher.note_change();
        }
    }

    pub fn attend_to_show(&mut self, now: Instant) {
        // Ticks bring frames enough, unless they are slow or paused.
        if self.broadcast.is_on_air() && !self.playback.ticks_within(PULSE) {
            self.publisher.note_change();
        }
        if let Some(next) = self.broadcast.attend(&mut self.run.game, now) {
            self.open(next, self.run.source.name.clone(), false);
            self.playback.set_paused(false);
        }
    }

    /// Of the world, or of a replay. Returns whether one was.
    pub fn tick_if_due(&mut self, now: Instant) -> bool {
        if let Some(seeking) = self.seeking.take() {
            self.go_on_seeking(seeking);
            return true;
        }
        let Some(interval) = self.playback.take_due_tick(now) else { return false };
        self.tick(now, interval);
        true
    }

    fn carry_out(&mut self, order: Order) {
        match order {
            Order::Look(watch) => self.publisher.ask_for_a_frame(watch),
            Order::Open { name, scenario } => self.open_scenario(name, &scenario),
            Order::Restart { source, .. } if source != self.run.source.number => {}
            Order::Restart { scenario, .. } => self.restart(&scenario),
            Order::GoBack => self.go_back(),
            Order::Pause(is_paused) => self.playback.set_paused(is_paused),
            Order::Hold(is_held) => self.playback.set_held(is_held),
            Order::Step => {
                self.playback.set_paused(true);
                self.tick(Instant::now(), self.playback.interval(Speed::NORMAL));
            }
            Order::Pace(speed) => self.playback.set_speed(speed),
            Order::Tune(changes) => self.tune(changes),
            Order::BeginStroke => self.run.strokes.begin(),
            Order::Brush(dab) => self.brush(dab),
            Order::Undo => {
                for command in self.run.strokes.take_latest() {
                    self.command(command);
                }
            }
            Order::Steer(steering) => _ = self.command(Command::Steer(steering)),
            Order::Bring(event) => _ = self.command(Command::Bring(event)),
            Order::Use(power, cell) => _ = self.command(Command::Use(power, cell)),
            Order::Seat(..) if IN_BROWSER || self.broadcast.is_on_air() => {}
            Order::Seat(species, path) => self.seats.fill(species, path, &self.run.game),
            Order::SaveReplay(path) => {
                let result = self.run.save_replay(&path);
                self.publisher.report(Report::Saved(path, result));
            }
            Order::Adopt(pet) => {
                self.run.game.adopt(pet);
                self.autosave.note_change();
            }
            Order::Seek(tick) => self.seek(tick),
            Order::StopSeeking => {}
            Order::Identify(cell) => self.identify(cell),
            Order::Save(path) => {
                let result = self.run.save(&path);
                self.publisher.report(Report::Saved(path, result));
            }
            Order::Keep(path) => self.keep(path),
            Order::Load { name, path } => self.load(name, path),
            Order::Probe(path) => {
                let tick = Game::resume(path).map(|save| save.tick());
                self.publisher.report(Report::Probed(tick));
            }
            // A page never sends these, and saying so keeps the word filter out of its download.
            Order::Stream(_) | Order::Configure(_) | Order::Say(_) | Order::Act(_) if IN_BROWSER => {}
            Order::Stream(start) => self.stream(start),
            Order::Configure(settings) => self.broadcast.configure(&settings),
            Order::Say(command) => self.broadcast.hear(command, &self.run.game),
            Order::Act(action) => self.broadcast.act(action, &mut self.run.game),
            Order::Quit => self.broadcast.close(&mut self.run),
        }
    }

    fn tick(&mut self, began: Instant, interval: Duration) {
        let replay_ends_at =
            self.run.game.scripted_until().filter(|_| self.run.source.is_save && self.seats.is_empty());
        if !IN_BROWSER && !self.seats.is_empty() {
            let Some(decisions) = self.seats.decide(&mut self.run.game) else {
                self.playback.set_paused(true);
                return self.publisher.note_change();
            };
            self.run.direct(decisions);
        }
        let is_decided = self.run.tick(&self.publisher.watch, &self.interrupter.deadline);
        self.broadcast.after_tick(&mut self.run.game, began);
        let has_ended = is_decided || replay_ends_at == Some(self.run.game.tick());
        if self.run.stepper.is_halted() || has_ended && !self.broadcast.is_on_air() {
            self.playback.set_paused(true);
        }
        // A tick that takes longer than its interval is shown for as long as it took.
        self.playback.show_for(interval.max(began.elapsed()));
        self.publisher.note_change();
        self.autosave.note_change();
    }

    /// Returns the commands that undo it.
    fn command(&mut self, command: Command) -> Vec<Command> {
        let undoing = self.run.obey(command);
        self.broadcast.after_command(&mut self.run.game);
        self.autosave.note_change();
        undoing
    }

    fn tune(&mut self, changes: Vec<(String, Option<Value>)>) {
        let mut draft = self.run.game.scenario().draft().clone();
        for (key, value) in changes {
            draft.assign(&key, value);
        }
        // The panel has the same values, and shows what is wrong with them.
        if let Ok(scenario) = draft.validate() {
            self.command(Command::Retune(scenario));
        }
    }

    fn brush(&mut self, dab: Command) {
        let newcomer = strokes::first_newcomer(&dab);
        let undoing = self.command(dab);
        self.run.strokes.note_dab(undoing);
        if let Some((species, cell)) = newcomer
            && self.run.strokes.is_latest_empty()
        {
            self.publisher.report(Report::NotPlaced(species, cell));
        }
    }

    fn identify(&mut self, cell: Cell) {
        let creatures = self.run.game.creatures();
        let found = creatures.iter().find(|each| each.cell == cell && each.id != Id::NONE);
        self.publisher.report(Report::Identified(found.map(|creature| creature.id)));
    }

    fn keep(&mut self, path: PathBuf) {
        let is_running = self.playback.next_tick_at().is_some();
        if let Some(error) = self.autosave.save_if_due(is_running, || self.run.save(&path)) {
            self.publisher.report(Report::Saved(path, Err(error)));
        }
    }

    fn stream(&mut self, start: Option<Box<ShowStart>>) {
        self.broadcast.close(&mut self.run);
        if let Some(start) = start {
            self.seats = Seats::default();
            let is_touched = self.run.is_touched || self.run.source.is_save;
            let (show, resumed) = Show::open(*start, &mut self.run.game, is_touched, Instant::now());
            if let Some(world) = resumed {
                self.open(world, self.run.source.name.clone(), true);
                self.playback.set_paused(false);
            }
            self.broadcast = Broadcast::of(show);
            self.before = None;
        }
        self.run.allow_rewinding(!self.broadcast.is_on_air());
    }
}

/// Rewinding.
impl Session {
    fn seek(&mut self, tick: u64) {
        self.seeking = Seeking::begin(&self.run.timeline, tick);
        self.playback.set_paused(true);
    }

    fn go_on_seeking(&mut self, mut seeking: Seeking) {
        self.publisher.note_change();
        if seeking.replay.advance() {
            self.run.arrive(seeking.replay.game);
            self.seats.forget();
            self.playback.show_at_once();
            self.autosave.note_change();
        } else if !seeking.is_overtaken() {
            self.seeking = Some(seeking);
            return;
        }
        for order in seeking.waiting {
            self.obey(order);
        }
    }

    fn stop_seeking(&mut self) {
        let Some(seeking) = self.seeking.take() else { return };
        for order in seeking.waiting {
            if !matches!(order, Order::Seek(_)) {
                self.obey(order);
            }
        }
    }
}

/// Putting another run in this one's place.
impl Session {
    fn open_scenario(&mut self, name: String, scenario: &Scenario) {
        match Game::new(scenario) {
            Ok(game) => {
                self.open(game, name, false);
                self.playback.set_paused(scenario.challenge().is_some());
            }
            Err(error) => self.publisher.report(Report::NotOpened(error)),
        }
    }

    fn load(&mut self, name: String, path: PathBuf) {
        let result = Game::resume(&path).map(|mut game| {
            let name = game.past.name.take().unwrap_or(name);
            self.open(game, name, true);
            self.playback.set_paused(true);
        });
        self.publisher.report(Report::Loaded(path, result));
    }

    /// A run that is steered waits for the first move.
    fn restart(&mut self, scenario: &Scenario) {
        match self.run.source.restart(scenario) {
            Ok(game) => {
                self.begin(Run::new(game, self.run.source.clone()));
                self.playback.set_paused(self.run.is_steered());
            }
            Err(error) => self.publisher.report(Report::NotRestarted(error)),
        }
    }

    fn go_back(&mut self) {
        if let Some(mut before) = self.before.take() {
            before.source.number = self.run.source.number + 1;
            self.begin(before);
            self.playback.set_paused(true);
        }
    }

    fn open(&mut self, game: Game, name: String, is_save: bool) {
        let source = WorldSource::new(self.run.source.number + 1, name, is_save, game.scenario());
        self.begin(Run::new(game, source));
    }

    fn begin(&mut self, run: Run) {
        let last = std::mem::replace(&mut self.run, run);
        self.run_number += 1;
        // A program was picked for one world, and is not run in another.
        if last.source.number == self.run.source.number {
            self.seats.forget();
        } else {
            self.seats = Seats::default();
        }
        self.broadcast.change_season(&last, &mut self.run);
        if last.is_worth_keeping() && !self.broadcast.is_on_air() {
            self.before = Some(last);
        }
        self.playback.begin_run(self.run.ticks_per_second(), self.run.is_steered());
        // So that the new run is kept at once.
        self.autosave = Autosave::default();
        self.publisher.watch.selected = None;
    }
}
