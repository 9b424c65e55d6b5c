//! Whether a challenge has been won.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::Scenario;
use crate::model::{Species, Steering, Tally};
use crate::save_file::{Parts, Unfit, record};
use crate::scenario::{Challenge, MAP};
use crate::simulation::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    /// This species was gone by this tick.
    Lost(Species, u64),
    /// The meals were not had in time.
    TooSlow,
    /// The judged species had only this many at the end.
    TooFew(u32),
    /// The player's animal died, and left no young.
    LineEnded,
}

/// How well a challenge was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    /// Taken to have the meals. Fewer is better.
    Ticks(u64),
    /// Had by the steered species while it kept alive.
    Meals(u64),
    /// Alive, of the judged species or else of the scarcest that was to be kept.
    Survivors(u64),
    /// Ticks for which the player's line has lived. More is better.
    Lived(u64),
}

impl Score {
    pub fn number(self) -> u64 {
        let (Self::Ticks(number) | Self::Meals(number) | Self::Survivors(number) | Self::Lived(number)) =
            self;
        number
    }
}

const SCORE: &str = "game.score";

/// How the player stands with the challenge, if there is one.
#[derive(Default)]
pub(super) struct Attempt {
    /// Why it no longer counts.
    void: Option<String>,
    /// The tick on which its meals were had.
    fed_at: Option<u64>,
    /// As it stood on the tick of the verdict.
    score: Option<Score>,
}

impl Attempt {
    pub fn save(&self, parts: &mut Parts) {
        parts.put_unless_default(record::VOID, &self.void);
        parts.put_unless_default(record::FED_AT, &self.fed_at);
        parts.put_unless_default(SCORE, &self.score);
    }

    pub fn load(parts: &mut Parts) -> Result<Self, Unfit> {
        Ok(Self {
            void: parts.take_or_default(record::VOID)?,
            fed_at: parts.take_or_default(record::FED_AT)?,
            score: parts.take_or_default(SCORE)?,
        })
    }
}

impl Game {
    /// `None` while the challenge is open, or if there is none or it is void.
    pub fn verdict(&self) -> Option<Verdict> {
        let challenge = self.scenario().challenge().filter(|_| self.attempt.void.is_none())?;
        if let Some(line) = self.line() {
            let has_lasted = self.tick() >= challenge.ticks && line.ticks() >= challenge.ticks;
            return has_lasted.then_some(Verdict::Won).or(line.has_ended().then_some(Verdict::LineEnded));
        }
        let needed = self.tallies_of(challenge.keep.iter().chain(&challenge.steer));
        let gone = needed.filter(|(_, tally)| tally.alive == 0);
        match gone.map(|(species, tally)| (tally.extinct_at.unwrap_or(0), species)).min() {
            // The winning meal may be the last of its kind.
            Some((tick, species))
                if tick <= challenge.ticks && self.attempt.fed_at.is_none_or(|fed| tick < fed) =>
            {
                Some(Verdict::Lost(species, tick))
            }
            _ if self.attempt.fed_at.is_some() => Some(Verdict::Won),
            _ if self.tick() < challenge.ticks => None,
            _ if challenge.meals.is_some() => Some(Verdict::TooSlow),
            _ => Some(match self.attempt.score.or(self.survivors(challenge)) {
                Some(Score::Survivors(count)) if count < challenge.at_least.into() => {
                    Verdict::TooFew(count as u32)
                }
                _ => Verdict::Won,
            }),
        }
    }

    /// How well the challenge was won, once it is. A line has a score all along.
    pub fn score(&self) -> Option<Score> {
        match self.line() {
            Some(line) => self.void().is_none().then(|| Score::Lived(line.ticks())),
            None => self.attempt.score.filter(|_| self.verdict() == Some(Verdict::Won)),
        }
    }

    fn score_now(&self) -> Option<Score> {
        let has_one = matches!(self.verdict(), Some(Verdict::Won | Verdict::TooFew(_)));
        let challenge = self.scenario().challenge().filter(|_| has_one)?;
        let meals = || self.steered_tally(challenge).map(|tally| Score::Meals(tally.meals));
        self.attempt.fed_at.map(Score::Ticks).or_else(meals).or(self.survivors(challenge))
    }

    fn survivors(&self, challenge: &Challenge) -> Option<Score> {
        let counted = if challenge.judged.is_some() { challenge.judged.as_slice() } else { &challenge.keep };
        self.tallies_of(counted.iter()).map(|(_, tally)| tally.alive.into()).min().map(Score::Survivors)
    }

    /// At the start, gives the player the animal that the challenge is played with.
    pub(super) fn take_the_helm(&mut self) {
        let Some(challenge) = self.scenario().challenge() else { return };
        let Some((species, _)) = self.tallies_of(challenge.steer.iter()).next() else { return };
        if challenge.line {
            self.begin_a_line(species);
        } else if let Some(first) = self.creatures().into_iter().find(|each| each.species == species) {
            self.apply(&Command::Steer(Steering::Take(first.id)));
        }
    }

    /// To be called after each tick. A verdict fixes the score, and gives a steered animal its mind back.
    pub(super) fn judge_tick(&mut self, was_open: bool) {
        self.note_meals();
        if was_open && self.verdict().is_some() {
            self.attempt.score = self.score_now();
            self.apply(&Command::Steer(Steering::LetGo));
        }
    }

    fn note_meals(&mut self) {
        if self.attempt.fed_at.is_none()
            && let Some(challenge) = self.scenario().challenge().filter(|each| self.tick() <= each.ticks)
            && let Some((tally, meals)) = self.steered_tally(challenge).zip(challenge.meals)
            && tally.meals >= meals
        {
            self.attempt.fed_at = Some(self.tick());
        }
    }

    fn steered_tally(&self, challenge: &Challenge) -> Option<&Tally> {
        self.tallies_of(challenge.steer.iter()).next().map(|(_, tally)| tally)
    }

    fn tallies_of<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
    ) -> impl Iterator<Item = (Species, &Tally)> {
        let all = || Species::zip(self.scenario().species().zip(self.ledger().tallies()));
        names
            .filter_map(move |wanted| all().find(|(_, (name, _))| name == wanted))
            .map(|(species, (_, tally))| (species, tally))
    }

    /// Why its challenge no longer counts. That is saved with it.
    pub fn void(&self) -> Option<&str> {
        self.attempt.void.as_deref()
    }

    /// The first reason stays.
    pub fn make_void(&mut self, reason: impl Into<String>) {
        if self.scenario().challenge().is_some() {
            self.attempt.void.get_or_insert(reason.into());
        }
    }

    /// Voids the challenge if this run differs from `original` in a locked setting that has any effect.
    pub fn check_against(&mut self, original: &Scenario) {
        let Some(challenge) = original.challenge() else { return };
        let is_free = |key: &String| match key.as_str() {
            MAP => challenge.terrain_brushes,
            super::keeper::PLAN => true,
            "seed" if original.seed().is_none() => true,
            _ => challenge.free.contains(key) || original.why_idle(key).is_some(),
        };
        let locked = self.scenario().real_differences(original).find(|key| !is_free(key));
        if let Some(key) = locked {
            self.make_void(format!("this challenge locks `{key}`"));
        }
    }
}
