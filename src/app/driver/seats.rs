//! The programs that the player has picked as minds. Each starts afresh when its file is saved, or its run is.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use ecosphere_sim::Game;
use ecosphere_sim::model::{Decision, Species};
use web_time::Instant;

use crate::programs::{ProgramMind, Source, Trouble};

/// Between looks at the files.
pub(super) const LOOK_INTERVAL: Duration = Duration::from_millis(250);
const LINES_SHOWN: usize = 6;
/// Characters.
const LONGEST_LINE_SHOWN: usize = 200;

#[derive(Default)]
pub(super) struct Seats {
    seats: Vec<Seat>,
    looked_at: Option<Instant>,
}

struct Seat {
    path: PathBuf,
    /// When the file that is running was written, and its length.
    stamp: Option<(SystemTime, u64)>,
    /// Unset after a forfeit, and until it is first needed.
    mind: Option<ProgramMind>,
    status: SeatStatus,
}

#[derive(Clone)]
pub(crate) struct SeatStatus {
    pub species: Species,
    /// The file's name.
    pub name: String,
    /// Goes up each time that the file is saved.
    pub reloads: u32,
    pub forfeit: Option<String>,
    /// The last lines that it printed.
    pub printed: VecDeque<String>,
}

/// What a look at the programs and their files has found.
#[derive(PartialEq)]
pub(super) enum Finding {
    Nothing,
    /// Some of what a program printed has come later than its answer.
    Printed,
    Reloaded,
    /// A program that had forfeited runs again.
    Mended,
}

impl Seats {
    pub fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn status(&self) -> Vec<SeatStatus> {
        self.seats.iter().map(|seat| seat.status.clone()).collect()
    }

    /// With no path the species goes back to its own mind.
    pub fn fill(&mut self, species: Species, path: Option<PathBuf>, game: &Game) {
        self.seats.retain(|seat| seat.status.species != species);
        let Some(path) = path.filter(|_| game.briefing(species).is_some()) else { return };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let status = SeatStatus { species, name, reloads: 0, forfeit: None, printed: VecDeque::new() };
        let mut seat = Seat { path, stamp: None, mind: None, status };
        seat.start(game);
        self.seats.push(seat);
    }

    /// For a world that has jumped, since what a program remembers is of the world before.
    pub fn forget(&mut self) {
        for seat in &mut self.seats {
            seat.mind = None;
            seat.status.forfeit = None;
        }
    }

    pub fn look(&mut self, game: &Game, now: Instant) -> Finding {
        if self.looked_at.is_some_and(|then| now < then + LOOK_INTERVAL) {
            return Finding::Nothing;
        }
        self.looked_at = Some(now);
        let mut finding = Finding::Nothing;
        for seat in &mut self.seats {
            let printed = seat.mind.as_ref().map(ProgramMind::take_printed).unwrap_or_default();
            if !printed.is_empty() {
                seat.show(&printed);
                finding = Finding::Printed;
            }
        }
        // An editor may take the file away for a moment as it saves.
        for seat in
            self.seats.iter_mut().filter(|seat| seat.stamp_now().is_some_and(|now| Some(now) != seat.stamp))
        {
            let had_forfeited = seat.status.forfeit.is_some();
            seat.status.reloads += 1;
            seat.start(game);
            finding = if had_forfeited && seat.mind.is_some() { Finding::Mended } else { Finding::Reloaded };
        }
        finding
    }

    /// For the next tick. `None` while a program has forfeited, so that the world waits for it to be mended.
    pub fn decide(&mut self, game: &mut Game) -> Option<Vec<Decision>> {
        let mut decisions = Vec::new();
        for seat in &mut self.seats {
            decisions.extend(seat.decide(game)?);
        }
        Some(decisions)
    }
}

impl Seat {
    fn stamp_now(&self) -> Option<(SystemTime, u64)> {
        let file = self.path.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    }

    fn start(&mut self, game: &Game) {
        self.mind = None;
        self.status.printed.clear();
        self.stamp = self.stamp_now();
        let started = self.new_mind(game);
        self.status.forfeit = started.as_ref().err().cloned();
        self.mind = started.ok();
    }

    fn new_mind(&mut self, game: &Game) -> Result<ProgramMind, String> {
        let name = self.status.name.clone();
        let refusal = |cause| format!("{name}: {cause}");
        let mind = ProgramMind::start(&Source::read(&self.path).map_err(refusal)?).map_err(|trouble| {
            if let Trouble::Forfeit(_, printed) = &trouble {
                self.show(printed);
            }
            trouble.to_string()
        })?;
        mind.check_fit(game, self.status.species).map_err(refusal)?;
        Ok(mind)
    }

    fn decide(&mut self, game: &mut Game) -> Option<Vec<Decision>> {
        if self.mind.is_none() && self.status.forfeit.is_none() {
            self.start(game);
        }
        let mind = self.mind.as_mut()?;
        let decided = mind.decide(game, self.status.species);
        let printed = mind.take_printed();
        self.show(&printed);
        if let Err(forfeit) = &decided {
            self.status.forfeit = Some(forfeit.to_string());
            self.mind = None;
        }
        decided.ok()
    }

    /// All of it in the terminal, and the end of it in the panel.
    fn show(&mut self, printed: &str) {
        io::stderr().write_all(printed.as_bytes()).ok();
        let shown = &mut self.status.printed;
        let lines = printed.lines().filter(|line| !line.trim().is_empty());
        shown.extend(lines.map(|line| line.chars().take(LONGEST_LINE_SHOWN).collect()));
        shown.drain(..shown.len().saturating_sub(LINES_SHOWN));
    }
}
