//! Replays of the best chases.
//!
//! A run repeats exactly, so nothing is recorded while chases go on. The world is saved, and when one has
//! turned out well, a copy runs on from the save and is filmed, a few ticks at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ecosphere_search::grid::{Cell, Region, Size};
use ecosphere_sim::Simulation;
use ecosphere_sim::minds::Advice;
use ecosphere_sim::model::scene::{Point, Scene, Watch};
use ecosphere_sim::model::{Chase, ChaseEnd};
use ecosphere_sim::simulation::Command;
use web_time::Instant;

use super::cast::Cast;
use crate::chat::Login;

/// As a share of normal speed.
const SLOWNESS: f64 = 0.5;
/// Seconds of the world: the most that is shown before a chase's end, and what is shown after it.
const RUN_UP: f64 = 5.5;
const AFTERMATH: f64 = 0.8;
/// Seconds of the world after a save: until the best chase so far will do, and until it is saved afresh.
const SCOUTING: f64 = 14.0;
const LONGEST_SCOUTING: f64 = 30.0;
const REST: Duration = Duration::from_secs(60);
/// A replay that the camera has had no time for by then is stale.
const FRESH_FOR: Duration = Duration::from_secs(30);
/// Cells: the least that a hunter must have run, and the gap that makes an escape a close one.
const LONG: f64 = 6.0;
const CLOSE: f32 = 2.0;
/// Cells that are filmed on each side of the hunter, across and down.
const REACH: [u16; 2] = [48, 30];
/// Of the copy, between two of the world's own.
const TICKS_AT_ONCE: u32 = 8;
/// Cells. A larger world takes too long to copy.
const LARGEST_WORLD: usize = 60_000;

/// A chase, to be shown again.
pub struct Replay {
    /// Goes up with each.
    pub number: u64,
    pub title: &'static str,
    pub chase: Chase,
    pub fresh_until: Instant,
    /// Whose the hunter and the prey were.
    pub(super) viewers: [Option<Login>; 2],
    /// One a tick, with the hunter's portrait.
    scenes: Vec<Scene>,
    first_tick: u64,
    /// For which each scene is shown.
    pace: Duration,
}

/// One moment of a [`Replay`].
pub struct Still<'a> {
    pub scene: &'a Scene,
    pub tick: u64,
    /// For how long it has been shown, and will have been.
    pub shown: (Duration, Duration),
}

impl Replay {
    pub fn length(&self) -> Duration {
        self.pace * self.scenes.len() as u32
    }

    /// `None` once it is over.
    pub fn still(&self, since_start: Duration) -> Option<Still<'_>> {
        let place = (since_start.as_nanos() / self.pace.as_nanos()) as usize;
        let scene = self.scenes.get(place)?;
        let shown = (since_start - self.pace * place as u32, self.pace);
        Some(Still { scene, tick: self.first_tick + place as u64, shown })
    }
}

pub(super) struct Replays {
    task: Task,
    /// What has been given since the save, each with the tick after which it was. The copy gets it too.
    advice: VecDeque<(u64, Advice)>,
    pub latest: Option<Arc<Replay>>,
    made: u64,
    last_end: Option<ChaseEnd>,
}

enum Task {
    Resting { until: Instant },
    Scouting { save: Vec<u8>, saved_at: u64, best: Option<Pick> },
    Filming { copy: Box<Simulation>, pick: Pick, scenes: Vec<Scene> },
}

struct Pick {
    chase: Chase,
    end: ChaseEnd,
    /// Ticks: the first to be filmed, and that on which the chase ended.
    first: u64,
    ended: u64,
    viewers: [Option<Login>; 2],
    worth: f64,
}

impl Replays {
    pub fn new(now: Instant) -> Self {
        let task = Task::Resting { until: now + REST / 3 };
        Self { task, advice: VecDeque::new(), latest: None, made: 0, last_end: None }
    }

    /// A command has changed the world, so the save no longer leads to what is happening.
    pub fn discard_save(&mut self, now: Instant) {
        if let Task::Scouting { .. } = self.task {
            self.task = Task::Resting { until: now };
        }
    }

    pub fn note_advice(&mut self, tick: u64, advice: Advice) {
        if let Task::Scouting { .. } = self.task {
            self.advice.push_back((tick, advice));
        }
    }

    pub fn forget(&mut self, now: Instant) {
        *self = Self { made: self.made, ..Self::new(now) };
    }

    /// To be called while the cast still knows whose the tick's dead were.
    pub fn after_tick(&mut self, simulation: &mut Simulation, cast: &Cast, now: Instant) {
        self.scout(simulation, cast);
        let task = std::mem::replace(&mut self.task, Task::Resting { until: now });
        let since = |saved_at: u64, seconds| simulation.tick() >= saved_at + ticks(seconds, simulation);
        self.task = match task {
            Task::Resting { until } if now >= until && can_be_replayed(simulation) => {
                self.advice.clear();
                Task::Scouting { save: simulation.save_to_bytes(), saved_at: simulation.tick(), best: None }
            }
            Task::Scouting { save, saved_at, best: Some(pick) }
                if since(saved_at, SCOUTING) && since(pick.ended, AFTERMATH) =>
            {
                let film = |copy| Task::Filming { copy: Box::new(copy), pick, scenes: Vec::new() };
                Simulation::from_bytes(&save).map_or(Task::Resting { until: now + REST }, film)
            }
            Task::Scouting { saved_at, best: None, .. } if since(saved_at, LONGEST_SCOUTING) => return,
            Task::Filming { mut copy, pick, mut scenes } => {
                match film(&mut copy, &mut self.advice, &pick, &mut scenes) {
                    Some(false) => Task::Filming { copy, pick, scenes },
                    Some(true) => {
                        self.release(pick, scenes, &copy, now);
                        Task::Resting { until: now + REST }
                    }
                    None => return,
                }
            }
            unchanged => unchanged,
        };
    }

    /// Prefers a long chase, one with viewers in it, and one that ends otherwise than the last did.
    fn scout(&mut self, simulation: &Simulation, cast: &Cast) {
        let Task::Scouting { saved_at, best, .. } = &mut self.task else { return };
        for &(chase, end) in &simulation.ledger().chases {
            let ended = simulation.tick();
            let first = chase.start.max(ended.saturating_sub(ticks(RUN_UP, simulation)));
            let viewers = [chase.hunter.0, chase.prey.0].map(|id| cast.viewer_of(id).cloned());
            let interest = 1 + 4 * viewers.iter().flatten().count() + usize::from(self.last_end != Some(end));
            let worth = chase.distance * interest as f64;
            if matches!(end, ChaseEnd::Caught | ChaseEnd::Escaped)
                && chase.distance >= LONG
                && first > *saved_at
                && best.as_ref().is_none_or(|best| worth > best.worth)
            {
                *best = Some(Pick { chase, end, first, ended, viewers, worth });
            }
        }
    }

    fn release(&mut self, pick: Pick, scenes: Vec<Scene>, copy: &Simulation, now: Instant) {
        let Pick { chase, end, first, viewers, .. } = pick;
        let pursuits = scenes.iter().flat_map(|scene| &scene.pursuits);
        let was_close = pursuits.filter(|each| each.hunter.figure.id == chase.hunter.0).any(|each| {
            let [x, y] = each.hunter.figure.at;
            let [to_x, to_y] = each.prey.figure.at;
            (to_x - x).hypot(to_y - y) <= CLOSE
        });
        self.made += 1;
        self.last_end = Some(end);
        self.latest = Some(Arc::new(Replay {
            number: self.made,
            title: if end == ChaseEnd::Escaped && was_close { "A close escape" } else { "A long chase" },
            chase,
            fresh_until: now + FRESH_FOR,
            viewers,
            scenes,
            first_tick: first,
            pace: Duration::from_secs_f64(1.0 / (SLOWNESS * copy.scenario().about().ticks_per_second)),
        }));
    }
}

/// Returns whether the film is whole, or `None` if the copy has not done as the world did.
fn film(
    copy: &mut Simulation,
    advice: &mut VecDeque<(u64, Advice)>,
    pick: &Pick,
    scenes: &mut Vec<Scene>,
) -> Option<bool> {
    let selected = Some(pick.chase.hunter.0);
    for _ in 0..TICKS_AT_ONCE {
        while let Some((_, due)) = advice.pop_front_if(|(tick, _)| *tick <= copy.tick()) {
            copy.apply(&Command::Advise(due));
        }
        copy.step().ok()?;
        let is_ours = |&(chase, end): &(Chase, _)| (chase.hunter, end) == (pick.chase.hunter, pick.end);
        if copy.tick() == pick.ended && !copy.ledger().chases.iter().any(is_ours) {
            return None;
        }
        if copy.tick() >= pick.first {
            let last_seen = scenes.iter().rev().find_map(|scene| scene.portrait.clone());
            let hunter =
                last_seen.or_else(|| copy.scene(&Watch { selected, ..Watch::default() }).portrait)?;
            scenes.push(copy.scene(&Watch { region: round(hunter.figure.at), selected }));
        }
        if copy.tick() >= pick.ended + ticks(AFTERMATH, copy) {
            return Some(true);
        }
    }
    Some(false)
}

fn round([x, y]: Point) -> Region {
    let corner = Cell::new((x as u16).saturating_sub(REACH[0]), (y as u16).saturating_sub(REACH[1]));
    Region { corner, size: Size::new(2 * REACH[0], 2 * REACH[1]) }
}

fn can_be_replayed(simulation: &Simulation) -> bool {
    simulation.terrain().is_some() && simulation.size().area() <= LARGEST_WORLD
}

fn ticks(seconds: f64, simulation: &Simulation) -> u64 {
    (seconds * simulation.scenario().about().ticks_per_second) as u64
}
