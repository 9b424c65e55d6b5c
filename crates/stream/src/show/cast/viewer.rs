//! One viewer, and what their animals have done.

use std::ops::Sub;
use std::sync::Arc;
use std::time::Duration;

use ecosphere_sim::minds::Mind;
use ecosphere_sim::model::Id;

pub(crate) struct Viewer {
    pub name: Arc<str>,
    /// What they last asked for. Empty if they have never asked for an animal.
    pub species: String,
    /// What they last picked.
    pub mind: Option<Mind>,
    pub place: Place,
    /// Of all seasons.
    pub score: Score,
    /// As it was when this season began.
    pub earlier: Score,
    /// How many lines they have begun.
    pub lines: u64,
    /// Of their animal within its line, from 1.
    pub generation: u32,
    /// For how much longer they count as watching, unless they chat again.
    pub presence: Duration,
}

impl Viewer {
    /// After any message.
    pub const PRESENCE: Duration = Duration::from_secs(15 * 60);

    pub fn new(name: Arc<str>) -> Self {
        let (species, score, earlier) = Default::default();
        let place = Place::Watching;
        let presence = Self::PRESENCE;
        Self { name, species, mind: None, place, score, earlier, lines: 0, generation: 0, presence }
    }

    pub fn has_joined(&self) -> bool {
        !self.species.is_empty()
    }

    pub fn is_present(&self) -> bool {
        !self.presence.is_zero()
    }

    pub fn animal(&self) -> Option<Id> {
        if let Place::On(id) = self.place { Some(id) } else { None }
    }

    pub fn score_over(&self, span: Span) -> Score {
        match span {
            Span::AllSeasons => self.score,
            Span::ThisSeason => self.score - self.earlier,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Watching,
    Queued,
    On(Id),
}

/// What a score is counted over.
#[derive(Clone, Copy)]
pub(crate) enum Span {
    AllSeasons,
    ThisSeason,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub meals: u64,
    pub escapes: u64,
    pub offspring: u64,
    pub deaths: u64,
    pub(in crate::show) plants: u64,
}

impl Score {
    pub fn total(self) -> u64 {
        self.meals + 2 * self.escapes + 3 * self.offspring
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            meals: self.meals.saturating_sub(earlier.meals),
            escapes: self.escapes.saturating_sub(earlier.escapes),
            offspring: self.offspring.saturating_sub(earlier.offspring),
            deaths: self.deaths.saturating_sub(earlier.deaths),
            plants: self.plants.saturating_sub(earlier.plants),
        }
    }
}
