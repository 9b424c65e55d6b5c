//! Rewinding: snapshots now and then, and the commands since, from which any tick is replayed.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use ecosphere_base::IN_BROWSER;

use super::Game;
use crate::model::Heritage;
use crate::simulation::Command;

/// Bytes, for snapshots and commands together: for most worlds, and for the largest. A page cannot spare the
/// time for the snapshots of those.
const BUDGET: RangeInclusive<usize> = 64 << 20..=if IN_BROWSER { 64 << 20 } else { 320 << 20 };
/// A world of which fewer snapshots than this would fit keeps none, and cannot be rewound.
const FEWEST_SNAPSHOTS: usize = 8;
/// Ticks between snapshots. The spacing doubles as the budget fills, up to what is still quick to
/// replay. After that the oldest are dropped.
const SPACING: RangeInclusive<u64> = 100..=1600;

/// A snapshot, and the commands between it and the next.
struct Chapter {
    tick: u64,
    snapshot: Vec<u8>,
    commands: Vec<(u64, Command)>,
}

pub struct Timeline {
    chapters: VecDeque<Chapter>,
    /// The latest tick that has been played.
    end: u64,
    spacing: u64,
    budget: usize,
    bytes: usize,
}

/// Bytes: what a world of this size may keep of its past.
pub fn budget_for(game: &Game) -> usize {
    (2 * FEWEST_SNAPSHOTS * snapshot_size(game)).clamp(*BUDGET.start(), *BUDGET.end())
}

/// Roughly, in bytes.
fn snapshot_size(game: &Game) -> usize {
    const BYTES_A_CREATURE: usize = 16;
    game.size().area() + BYTES_A_CREATURE * game.counts().sum::<u32>() as usize
}

/// A world on its way from a snapshot to a later tick.
pub struct Replay {
    pub game: Game,
    ticks: RangeInclusive<u64>,
    commands: VecDeque<(u64, Command)>,
}

impl Replay {
    /// Goes on by a tick, unless it has arrived. Returns whether it has.
    pub fn advance(&mut self) -> bool {
        let tick = self.game.tick();
        while let Some((_, command)) = self.commands.pop_front_if(|(at, _)| *at == tick) {
            self.game.apply(&command);
        }
        tick == self.goal() || self.game.step().is_err()
    }

    pub fn goal(&self) -> u64 {
        *self.ticks.end()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.game.tick() - self.ticks.start()) as f32 / (self.goal() - self.ticks.start()).max(1) as f32
    }
}

impl Timeline {
    pub fn new(game: &mut Game, budget: usize) -> Self {
        let end = game.tick();
        // A large world takes as long to save as to run for many ticks.
        let spacing = SPACING.start() * if budget > *BUDGET.start() { 4 } else { 1 };
        let mut timeline = Self { chapters: VecDeque::new(), end, spacing, budget, bytes: 0 };
        timeline.snapshot(game);
        timeline
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn reach(&self) -> RangeInclusive<u64> {
        self.chapters.front().map_or(self.end, |first| first.tick)..=self.end
    }

    /// Drops what came after `tick`, since the run is about to go on from there.
    pub fn branch(&mut self, tick: u64) {
        if tick < self.end {
            self.end = tick;
            self.chapters.retain(|chapter| chapter.tick <= tick);
            for chapter in &mut self.chapters {
                chapter.commands.retain(|&(at, _)| at <= tick);
            }
            self.bytes = self.chapters.iter().map(Chapter::bytes).sum();
        }
    }

    pub fn after_tick(&mut self, game: &mut Game) {
        self.end = game.tick();
        let is_due = match self.chapters.back() {
            Some(last) => self.end >= last.tick + self.spacing,
            None => self.end.is_multiple_of(self.spacing),
        };
        if is_due {
            self.snapshot(game);
        }
    }

    pub fn after_command(&mut self, game: &mut Game, command: Command) {
        let Some(chapter) = self.chapters.back_mut() else { return };
        self.bytes += weight(&command);
        chapter.commands.push((game.tick(), command));
        if self.bytes > self.budget {
            // A snapshot replaces any number of commands.
            self.snapshot(game);
        }
    }

    /// The way to the run as it was at `tick`, or at the nearest tick that can be reached. A run that does not
    /// repeat goes back to a snapshot.
    pub fn replay(&self, tick: u64) -> Option<Replay> {
        let tick = tick.clamp(*self.reach().start(), self.end);
        let chapter = self.chapters.iter().rfind(|chapter| chapter.tick <= tick)?;
        let game = Game::from_bytes(&chapter.snapshot).expect("a snapshot is a whole save");
        let tick = if game.scenario().is_repeatable() { tick } else { chapter.tick };
        Some(Replay { game, ticks: chapter.tick..=tick, commands: chapter.commands.clone().into() })
    }

    fn snapshot(&mut self, game: &mut Game) {
        if snapshot_size(game) > self.budget / FEWEST_SNAPSHOTS {
            self.chapters.clear();
            self.bytes = 0;
            return;
        }
        let chapter = Chapter { tick: game.tick(), snapshot: game.save_to_bytes(), commands: Vec::new() };
        self.bytes += chapter.bytes();
        self.chapters.push_back(chapter);
        while self.bytes > self.budget && self.chapters.len() > 1 {
            if self.spacing < *SPACING.end() {
                self.thin();
            } else if let Some(oldest) = self.chapters.pop_front() {
                self.bytes -= oldest.bytes();
            }
        }
    }

    /// Joins chapters in pairs. The latest is left whole, since it may have just been made to shed commands.
    fn thin(&mut self) {
        self.spacing *= 2;
        let Some(latest) = self.chapters.pop_back() else { return };
        let mut old = std::mem::take(&mut self.chapters).into_iter();
        while let Some(mut chapter) = old.next() {
            if let Some(next) = old.next() {
                chapter.commands.extend(next.commands);
            }
            self.chapters.push_back(chapter);
        }
        self.chapters.push_back(latest);
        self.bytes = self.chapters.iter().map(Chapter::bytes).sum();
    }

    /// What it holds.
    pub fn bytes(&self) -> usize {
        self.chapters.iter().map(Chapter::bytes).sum()
    }
}

impl Chapter {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.snapshot.len()
            + self.commands.iter().map(|(_, command)| weight(command)).sum::<usize>()
    }
}

/// About the bytes that a command holds.
fn weight(command: &Command) -> usize {
    const A_SCENARIO: usize = 64 << 10;
    size_of::<Command>()
        + match command {
            Command::Retune(scenario) => A_SCENARIO + scenario.map().map_or(0, |map| map.size().area()),
            Command::Add(newcomers) => size_of_val(&newcomers[..]),
            Command::Endow(heirs) => heirs.len() * size_of::<Heritage>(),
            Command::Clear { cells, .. } | Command::Place { cells, .. } => size_of_val(&cells[..]),
            Command::Remove(creatures) => size_of_val(&creatures[..]),
            Command::Paint(cells) => size_of_val(&cells[..]),
            Command::Direct(decisions) => {
                let paths = decisions.iter().filter_map(|decision| decision.action.as_ref()?.path());
                size_of_val(&decisions[..]) + paths.map(size_of_val).sum::<usize>()
            }
            Command::Cull(_)
            | Command::Steer(_)
            | Command::Advise(_)
            | Command::Bring(_)
            | Command::Use(..) => 0,
        }
}
