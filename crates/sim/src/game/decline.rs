//! Each species' latest fall in numbers, which is what explains an extinction.

use ecosphere_base::wording::{clock, count, plain};
use serde::{Deserialize, Serialize};

use super::Game;
use crate::Simulation;
use crate::model::{Cause, Happening, Kind, Species};
use crate::save_file::{Parts, Unfit};

const PART: &str = "game.declines";
/// A species has recovered, and a new fall can begin, once it is more than this many above twice its lowest count.
const RECOVERY: u32 = 5;

/// By species.
#[derive(Serialize, Deserialize)]
pub(super) struct Declines(Vec<Decline>);

/// What has happened since a species was last at a peak.
#[derive(Clone, Serialize, Deserialize)]
struct Decline {
    /// The tick of the peak.
    since: u64,
    /// By species.
    others: Vec<Span>,
    births: u32,
    eaten: u32,
    starved: u32,
    deaths: u32,
    /// The last of it was taken out by a command.
    is_removed: bool,
}

/// One species' counts over a decline.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span {
    first: u32,
    lowest: u32,
    highest: u32,
}

impl Declines {
    pub fn new(simulation: &Simulation) -> Self {
        Self(vec![Decline::beginning(simulation); simulation.scenario().kinds().len()])
    }

    pub fn note_tick(&mut self, simulation: &Simulation) {
        for event in &simulation.ledger().events {
            self.0[event.creature.species.index()].note(&event.happening);
        }
        for (species, tally) in Species::zip(simulation.ledger().tallies()) {
            let decline = &mut self.0[species.index()];
            let own = decline.others[species.index()];
            if tally.alive > own.first || tally.alive.saturating_sub(RECOVERY) / 2 > own.lowest {
                *decline = Decline::beginning(simulation);
            } else if tally.extinct_at.is_none_or(|tick| tick == simulation.tick()) {
                decline.widen_spans(simulation);
            }
        }
    }

    /// `before` has each species' count before the command.
    pub fn note_command(&mut self, before: &[u32], simulation: &Simulation) {
        for ((decline, &was), is) in self.0.iter_mut().zip(before).zip(simulation.counts()) {
            if was == 0 && is > 0 {
                *decline = Decline::beginning(simulation);
            }
            decline.is_removed |= was > 0 && is == 0;
        }
    }

    pub fn save(&self, parts: &mut Parts) {
        parts.put(PART, &Some(self));
    }

    /// A save without them counts from its own tick.
    pub fn load(parts: &mut Parts, simulation: &Simulation) -> Result<Self, Unfit> {
        let Some(saved) = parts.take_or_default::<Option<Self>>(PART)? else {
            return Ok(Self::new(simulation));
        };
        let species = simulation.scenario().kinds().len();
        Unfit::unless(saved.0.len() == species)?;
        Unfit::unless(saved.0.iter().all(|decline| decline.others.len() == species))?;
        Ok(saved)
    }
}

impl Decline {
    fn beginning(simulation: &Simulation) -> Self {
        let span = |count| Span { first: count, lowest: count, highest: count };
        let others = simulation.counts().map(span).collect();
        Self {
            since: simulation.tick(),
            others,
            births: 0,
            eaten: 0,
            starved: 0,
            deaths: 0,
            is_removed: false,
        }
    }

    fn note(&mut self, happening: &Happening) {
        let add_one = |number: &mut u32| *number = number.saturating_add(1);
        let Happening::Death { cause, .. } = happening else { return add_one(&mut self.births) };
        add_one(&mut self.deaths);
        match cause {
            Cause::Eaten => add_one(&mut self.eaten),
            Cause::Starved => add_one(&mut self.starved),
            _ => {}
        }
    }

    fn widen_spans(&mut self, simulation: &Simulation) {
        for (span, count) in self.others.iter_mut().zip(simulation.counts()) {
            span.lowest = span.lowest.min(count);
            span.highest = span.highest.max(count);
        }
    }
}

/// Why a species has died out.
#[derive(Clone, Debug, PartialEq)]
pub enum WhyGone {
    /// By a cull or a brush.
    Removed,
    Died {
        downfall: Downfall,
        /// Sentences with the run's own figures.
        figures: String,
    },
}

/// What did most to bring a species down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Downfall {
    Eaten,
    Starved,
    Thirst,
    TooFewBirths,
}

impl Downfall {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Eaten => "They were eaten faster than they could breed.",
            Self::Starved => "They could not find enough to eat.",
            Self::Thirst => "They could not get to water in time.",
            Self::TooFewBirths => "Too few were born to take the place of the dead.",
        }
    }
}

impl Game {
    /// `None` while it lives, or if it was gone before the save that this game came from.
    pub fn why_gone(&self, species: Species) -> Option<WhyGone> {
        let end = self.ledger().tallies()[species.index()].extinct_at?;
        let decline = &self.declines.0[species.index()];
        if decline.is_removed {
            return Some(WhyGone::Removed);
        }
        let &Decline { since, births, eaten, starved, deaths, .. } = decline;
        if deaths == 0 {
            return None;
        }
        let (downfall, deaths_told, others_told) = if eaten >= starved && eaten > deaths / 3 {
            (Downfall::Eaten, ("were eaten", eaten), self.tell_of_eaters(species))
        } else if starved > deaths / 3 {
            (Downfall::Starved, ("starved", starved), self.tell_of_food(species))
        } else {
            let other_deaths = deaths.saturating_sub(eaten).saturating_sub(starved);
            let tally = &self.ledger().tallies()[species.index()];
            let [thirst, old_age] = [Cause::Thirst, Cause::OldAge].map(|cause| tally.share_of_deaths(cause));
            let how = match self.scenario().about().has_vitals {
                true if thirst > 0.0 => "died of thirst or of old age",
                true => "died of old age",
                false => "died in other ways",
            };
            (
                if thirst > old_age { Downfall::Thirst } else { Downfall::TooFewBirths },
                (how, other_deaths),
                String::new(),
            )
        };
        let figures = format!(
            "They fell from {} to none in {}. Births in that time: {}. Deaths: {}, of which {}% {}.{others_told}",
            count(decline.others[species.index()].first),
            clock(end.saturating_sub(since), self.scenario().about().ticks_per_second),
            count(births),
            count(deaths),
            100 * u64::from(deaths_told.1) / u64::from(deaths),
            deaths_told.0,
        );
        Some(WhyGone::Died { downfall, figures })
    }

    fn tell_of_eaters(&self, prey: Species) -> String {
        let scenario = self.scenario();
        let name = &scenario.kinds()[prey.index()].name;
        let spans = scenario.kinds().iter().zip(&self.declines.0[prey.index()].others);
        let eaters =
            spans.filter(|(kind, span)| span.highest > 0 && scenario.diet(kind).any(|food| food == name));
        let tell = |(kind, span): (&Kind, &Span)| {
            format!(" The {} count reached {}.", plain(&kind.name), count(span.highest))
        };
        eaters.map(tell).collect()
    }

    fn tell_of_food(&self, eater: Species) -> String {
        let scenario = self.scenario();
        let diet = scenario.diet(&scenario.kinds()[eater.index()]);
        let spans = scenario.kinds().iter().zip(&self.declines.0[eater.index()].others);
        let foods = spans.filter(|(kind, _)| diet.clone().any(|food| food == kind.name));
        let tell = |(kind, span): (&Kind, &Span)| {
            let name = plain(&kind.name);
            if span.lowest < span.first {
                format!(
                    " The {name} count fell from {} to as low as {}.",
                    count(span.first),
                    count(span.lowest)
                )
            } else {
                format!(" The {name} count began at {}.", count(span.first))
            }
        };
        foods.map(tell).collect()
    }
}
