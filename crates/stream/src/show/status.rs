//! One moment of a show, as the screen and the overlay files tell it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use ecosphere_base::wording;
use ecosphere_search::grid::Cell;
use ecosphere_sim::Game;
use ecosphere_sim::model::{Id, Species};
use web_time::Instant;

use super::bank::FIRST_PURSE;
use super::cast::{Cast, Viewer, first, species_called};
use super::prediction::{Phase, Prediction, Timing};
use super::ticker::News;
use super::{
    Banner, Countdown, Ending, FateChart, Pool, Replay, Score, Show, coaching, describe, dynasty, events,
    season, starts,
};
use crate::chat::{ChatService, Link, Login};

const LEADERS: usize = 5;
const RICHEST: usize = 3;

pub struct ShowStatus {
    pub season: u64,
    /// Of the live world.
    pub tick: u64,
    /// Of a season with a set length.
    pub time_left: Option<Duration>,
    pub is_rehearsal: bool,
    pub named: BTreeMap<Id, Named>,
    /// Viewers in a queue for an animal.
    pub waiting: usize,
    pub leaders: Vec<Standing>,
    /// Of those who have won more than they have lost.
    pub richest: Vec<Purse>,
    /// The oldest first.
    pub ticker: Vec<Headline>,
    pub vote: Option<Vote>,
    pub question: Option<Betting>,
    pub banners: Vec<Banner>,
    /// What the camera was last asked to see, with a number that goes up for each request.
    pub sight: Option<(u64, Sight)>,
    pub replay: Option<Rerun>,
    /// While the podium is shown.
    pub finale: Option<Summary>,
    /// From the podium's end to the next season.
    pub is_an_interlude: bool,
    /// While chat votes on the next start.
    pub fates: Option<FateChart>,
    /// Who is in the match that is on show.
    pub arena: Option<String>,
    /// The rest is for the streamer, not the audience.
    pub links: Vec<(ChatService, Link)>,
    pub viewers: Vec<Member>,
    pub problems: Vec<String>,
}

/// A viewer whose name can be shown.
#[derive(Clone)]
pub struct Member {
    pub login: Login,
    pub name: Arc<str>,
    /// For how much longer they count as watching.
    pub presence: Duration,
}

#[derive(Clone)]
pub struct Named {
    pub name: Arc<str>,
    pub species: Species,
}

pub struct Standing {
    pub name: Arc<str>,
    /// Absent if this world has no such species.
    pub species: Option<Species>,
    pub score: Score,
    /// Their mind, and what their line has become. Empty if there is nothing to say.
    pub line: String,
}

pub struct Purse {
    pub name: Arc<str>,
    /// Those that are staked included.
    pub points: u64,
    pub staked: u64,
}

pub struct Headline {
    /// Empty for news of the world.
    pub who: String,
    pub what: String,
    /// A name that follows, or nothing.
    pub whom: String,
}

pub struct Vote {
    /// Each with its words and its votes.
    pub options: Vec<(String, u32)>,
    /// What each would do.
    pub effects: Vec<String>,
    pub countdown: Countdown,
}

/// A question, and what is on each answer.
pub struct Betting {
    pub text: String,
    pub answers: [(String, Pool); 2],
    pub stage: Stage,
    /// Such as `12 to 9`.
    pub progress: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Open(Countdown),
    /// The outcome comes when the world has run this long at normal speed, and not before that time.
    Closed(Duration, Instant),
    Over(Ending),
}

/// The latest replay, with the names that may be shown in it.
pub struct Rerun {
    pub replay: Arc<Replay>,
    pub named: BTreeMap<Id, Named>,
}

/// How a season ended.
pub struct Summary {
    pub ending: String,
    /// Its best three.
    pub podium: Vec<Standing>,
    pub next_season: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Animal(Id),
    Place(Cell),
}

impl Show {
    pub fn status(&self, on_show: &Game) -> ShowStatus {
        let Some(backstage) = &self.backstage else { return self.status_of_season(on_show) };
        // The season's animals and species are not those of the arena.
        let mut status = self.status_of_season(backstage);
        status.tick = on_show.tick();
        status.named.clear();
        status.sight = None;
        for leader in &mut status.leaders {
            leader.species = None;
        }
        status
    }

    fn status_of_season(&self, game: &Game) -> ShowStatus {
        let cast = &self.story.cast;
        let scenario = game.scenario();
        let standing = |viewer, score| Standing::of(viewer, score, cast, game);
        let leaders = cast.leaders(LEADERS, self.span()).into_iter();
        let named = |viewer: &Viewer| {
            let id = viewer.animal()?;
            Some((id, Named { name: viewer.name.clone(), species: cast.animals.get(&id)?.species }))
        };
        let vote = self.ballot.open.as_ref().map(|poll| Vote {
            options: poll.options.iter().map(|&event| describe(event, scenario)).zip(poll.tally).collect(),
            effects: poll.options.iter().map(|&event| events::effect(event, scenario)).collect(),
            countdown: poll.countdown,
        });
        let interlude = self.interlude.as_ref();
        let start_vote = self.fates.as_ref().zip(interlude.and_then(|each| each.poll.as_ref()));
        let finale = self.finale.as_ref().filter(|_| interlude.is_none()).map(|finale| {
            let podium = finale
                .podium
                .iter()
                .filter_map(|(login, score)| Some(standing(cast.viewers.get(login)?, *score)));
            Summary {
                ending: finale.ending.clone(),
                podium: podium.collect(),
                next_season: finale.next_season,
            }
        });
        ShowStatus {
            season: self.story.season.number,
            tick: game.tick(),
            time_left: season::time_left(game, self.settings.season_length),
            is_rehearsal: self.story.is_made_up,
            named: cast.viewers.values().filter_map(named).collect(),
            waiting: cast.waiting(),
            leaders: leaders.map(|(_, viewer)| standing(viewer, viewer.score_over(self.span()))).collect(),
            richest: self.purses(RICHEST).into_iter().filter(|purse| purse.points > FIRST_PURSE).collect(),
            ticker: self.ticker.shown().filter_map(|news| Headline::of(news, cast)).collect(),
            vote: vote.or_else(|| start_vote.map(|(map, poll)| starts::vote(map, poll))),
            question: self.story.prediction.as_ref().map(|prediction| self.betting(prediction, game)),
            banners: self.banners.clone(),
            sight: self.visits.sight,
            replay: self.replays.latest.as_ref().map(|replay| Rerun::of(replay, cast)),
            finale,
            is_an_interlude: interlude.is_some(),
            fates: start_vote.map(|(map, poll)| starts::chart(map, poll)),
            arena: interlude.and_then(|each| each.caption.clone()),
            links: self.chat.links(),
            viewers: cast
                .viewers
                .iter()
                .map(|(login, each)| Member {
                    login: login.clone(),
                    name: each.name.clone(),
                    presence: each.presence,
                })
                .collect(),
            problems: self.problems(),
        }
    }

    fn problems(&self) -> Vec<String> {
        let mut problems = self.keeper.failures();
        if let Some(complaint) = &self.complaint {
            problems.insert(0, complaint.clone());
        }
        let shortest = Timing::shortest_season(&self.settings);
        if self.settings.predictions && (1..shortest).contains(&self.settings.season_length) {
            problems
                .push(format!("A season of under {shortest} seconds has no time for a question to bet on"));
        }
        problems
    }

    /// The fullest first.
    pub(crate) fn purses(&self, count: usize) -> Vec<Purse> {
        let bank = &self.story.bank;
        let all = self.story.cast.viewers.iter().map(|(login, viewer)| (bank.points(login), login, viewer));
        let fullest = first(count, all.collect(), |&(points, login, _)| (Reverse(points), login));
        let purse = |(points, login, viewer): (_, _, &Viewer)| Purse {
            name: viewer.name.clone(),
            points,
            staked: bank.staked(login),
        };
        fullest.into_iter().map(purse).collect()
    }

    fn betting(&self, prediction: &Prediction, game: &Game) -> Betting {
        let Prediction { question, phase, figures, .. } = prediction;
        let (text, [one, other]) = prediction.words(&self.story.cast, game.scenario());
        let (stage, pools) = match *phase {
            Phase::Open(countdown) => (Stage::Open(countdown), self.story.bank.pools()),
            Phase::Closed { due_tick, not_before, .. } => {
                let to_run = season::duration(due_tick.saturating_sub(game.tick()), game);
                (Stage::Closed(to_run, not_before), self.story.bank.pools())
            }
            Phase::Over { ending, pools, .. } => (Stage::Over(ending), pools),
        };
        let progress = figures.and_then(|figures| question.progress(figures));
        Betting { text, answers: [(one, pools[0]), (other, pools[1])], stage, progress }
    }
}

impl ShowStatus {
    /// Such as `Season 2, 4:30`, with `between` for the comma.
    pub fn season_line(&self, between: &str, ticks_per_second: f64) -> String {
        if self.is_an_interlude {
            return "Between seasons".into();
        }
        let clock = match self.time_left {
            Some(left) => format!("{} left", clock(left)),
            None => wording::clock(self.tick, ticks_per_second),
        };
        let what = if self.is_rehearsal { "Rehearsal".into() } else { format!("Season {}", self.season) };
        format!("{what}{between}{clock}")
    }
}

impl Vote {
    /// It is above zero for exactly as long as votes count.
    pub fn heading(&self, now: Instant) -> String {
        self.countdown.heading(["Vote", "Last votes"], now)
    }
}

impl Betting {
    /// Of the answers. Numbers are for votes.
    pub const LETTERS: [char; 2] = ['A', 'B'];

    /// Until the close, and then until the outcome.
    pub fn time_left(&self, now: Instant) -> Duration {
        match self.stage {
            Stage::Open(countdown) => countdown.closes.saturating_duration_since(now),
            Stage::Closed(to_run, not_before) => to_run.max(not_before.saturating_duration_since(now)),
            Stage::Over(_) => Duration::ZERO,
        }
    }

    pub fn heading(&self, now: Instant) -> String {
        match self.stage {
            Stage::Open(countdown) => countdown.heading(["Bet", "Last bets"], now),
            Stage::Closed(..) => format!("Result in  {}", clock(self.time_left(now))),
            Stage::Over(Ending::Settled(right)) => format!("Result: {}", self.answers[right].0),
            Stage::Over(Ending::Void(_)) => "Void: all bets go back".into(),
        }
    }

    /// A line under the answers, if there is something to say.
    pub fn footnote(&self) -> Option<String> {
        match self.stage {
            Stage::Open(_) => Some("Type !bet a 50".into()),
            Stage::Over(Ending::Void(reason)) => Some(wording::sentence(reason)),
            Stage::Closed(..) => self.progress.as_ref().map(|progress| format!("So far {progress}")),
            Stage::Over(Ending::Settled(_)) => {
                self.progress.as_ref().map(|progress| format!("It went {progress}"))
            }
        }
    }
}

impl Standing {
    fn of(viewer: &Viewer, score: Score, cast: &Cast, game: &Game) -> Self {
        let animal = viewer.animal().and_then(|id| cast.animals.get(&id));
        let species = animal.map(|animal| animal.species).or_else(|| species_called(&viewer.species, game));
        let line = viewer
            .animal()
            .zip(species)
            .map(|(id, species)| dynasty::describe(id, species, viewer.generation, game));
        let mind = viewer.mind.filter(|&mind| species.is_some_and(|its| coaching::suits(mind, its, game)));
        let parts = mind.map(|mind| mind.title().to_owned()).into_iter().chain(line);
        let parts: Vec<String> = parts.filter(|part| !part.is_empty()).collect();
        Self { name: viewer.name.clone(), species, score, line: parts.join(", ") }
    }
}

impl Rerun {
    fn of(replay: &Arc<Replay>, cast: &Cast) -> Self {
        let runners = [replay.chase.hunter, replay.chase.prey].into_iter().zip(&replay.viewers);
        let named = runners.filter_map(|((id, species), login)| {
            Some((id, Named { name: cast.viewers.get(login.as_ref()?)?.name.clone(), species }))
        });
        Self { replay: replay.clone(), named: named.collect() }
    }
}

impl Headline {
    /// `None` if those whom it was about have been removed.
    fn of(News { who, others, what, whom }: &News, cast: &Cast) -> Option<Self> {
        let name = |login| Some(cast.viewers.get(login)?.name.to_string());
        let mut names: Vec<String> = who.iter().filter_map(name).collect();
        if names.is_empty() && !who.is_empty() {
            return None;
        }
        if *others > 0 {
            names.push(format!("{} more", wording::count(*others)));
        }
        let whom = whom.as_ref().map_or(Some(String::new()), name)?;
        Some(Self { who: wording::list(&names), what: what.clone(), whom })
    }

    pub fn text(&self) -> String {
        format!("{} {} {}", self.who, self.what, self.whom).trim().into()
    }
}

/// Rounded up, so that it is above zero for as long as there is time.
pub(super) fn whole_seconds(time: Duration) -> u64 {
    time.as_secs_f64().ceil() as u64
}

pub(super) fn clock(time: Duration) -> String {
    wording::clock(whole_seconds(time), 1.0)
}
