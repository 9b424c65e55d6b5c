//! Runs a show: hears chat, counts votes, ends seasons and keeps the files.

pub(crate) mod autosave;
pub(crate) mod ballot;
pub mod cast;
mod overlay;
mod rehearsal;
mod season;
pub(crate) mod status;
mod ticker;
mod visits;
mod writer;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ecosphere_base::random::{Draw, Purpose, fresh_seed};
use ecosphere_base::wording;
use ecosphere_sim::model::{Cause, ChaseEnd, Species};
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_sim::{Scenario, Simulation};
use web_time::Instant;

use self::autosave::{Recovered, Story};
use self::ballot::{Ballot, Outcome};
use self::cast::Place;
pub use self::rehearsal::Rehearsal;
use self::status::Headline;
pub use self::status::{ShowStatus, Sight, Standing, Vote};
use self::ticker::Ticker;
use self::visits::Visits;
use self::writer::{Batch, FileWriter};
use crate::chat::censor::Censor;
use crate::chat::{Chat, ChatCommand, Login, Request};
use crate::settings::{Flags, Settings};

/// Commands heard between two ticks. At normal speed that is 10,000 a second.
const MOST_AT_ONCE: usize = 500;
const LEADERS: usize = 5;
const FINALE: Duration = Duration::from_secs(15);
const OVERLAY_INTERVAL: Duration = Duration::from_secs(1);
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(10);
const AUTOSAVE: &str = "stream.autosave";

/// How a show opens.
pub struct ShowStart {
    pub settings: Settings,
    pub flags: Flags,
    /// The folder for the autosave and the seasons' records.
    pub home: PathBuf,
    /// What the command line asked for. If the last show was asked for the same, its world goes on.
    /// Otherwise only the names do.
    pub asked: Option<Scenario>,
}

pub struct Show {
    settings: Settings,
    flags: Flags,
    home: PathBuf,
    pub(crate) chat: Chat,
    censor: Censor,
    pub(crate) story: Story,
    ticker: Ticker,
    ballot: Ballot,
    visits: Visits,
    /// A vote's winner, until there is a season for it to come in.
    winner: Option<WorldEvent>,
    finale: Option<(String, Instant)>,
    writer: FileWriter,
    overlay_due: Instant,
    autosave_due: Instant,
    complaint: Option<String>,
}

impl Show {
    /// Also returns the autosaved world, if that is to take the place of `simulation`.
    pub fn open(
        start: ShowStart,
        simulation: &mut Simulation,
        is_touched: bool,
        now: Instant,
    ) -> (Self, Option<Simulation>) {
        let ShowStart { settings, flags, home, asked } = start;
        let Recovered { mut story, world, complaint } = autosave::recover(&home.join(AUTOSAVE));
        let world = world.filter(|_| asked.as_ref().is_some_and(|asked| story.was_asked_for(asked)));
        story.asked = asked.as_ref().map(Scenario::to_toml);
        let mut show = Self {
            settings: settings.clone(),
            chat: Chat::new(&flags),
            flags,
            home,
            censor: Censor::new(),
            story,
            ticker: Ticker::default(),
            ballot: Ballot::new(now, Draw::new(fresh_seed(), Purpose::WorldEvent).dice()),
            visits: Visits::default(),
            winner: None,
            finale: None,
            writer: FileWriter::new(),
            overlay_due: now,
            autosave_due: now,
            complaint: None,
        };
        complaint.into_iter().for_each(|complaint| show.complain(complaint));
        show.configure(&settings, now);
        if world.is_none() {
            show.begin_season(simulation, is_touched, now);
        }
        (show, world)
    }

    pub fn configure(&mut self, settings: &Settings, now: Instant) {
        self.chat.tune_to(settings.channel.parse().ok());
        self.censor.set_block_list(&format!("{}\n{}", settings.blocked, self.flags.blocked));
        let blocked =
            self.story.cast.viewers.iter().filter(|(login, viewer)| self.censor.blocks(login, &viewer.name));
        for login in blocked.map(|(login, _)| login.clone()).collect::<Vec<_>>() {
            self.remove(&login, now);
        }
        self.settings = settings.clone();
    }

    /// Takes up a new world. `is_touched` says that its scenario alone would not repeat it.
    pub fn begin_season(&mut self, simulation: &mut Simulation, is_touched: bool, now: Instant) {
        self.story.season = self.story.season.next(simulation, is_touched);
        self.story.cast.recast(simulation);
        self.ticker.announce(format!("Season {} begins", self.story.season.number));
        (self.finale, self.autosave_due) = (None, now);
    }

    /// The streamer has sent the world a command.
    pub fn after_command(&mut self, simulation: &mut Simulation) {
        self.story.season.is_touched = true;
        self.story.cast.take_census(simulation, &mut self.ticker);
    }

    pub fn after_tick(&mut self, simulation: &mut Simulation, now: Instant) {
        self.story.cast.follow(simulation, &mut self.ticker);
        if self.ticker.is_idle(now) {
            world_news(simulation).into_iter().for_each(|news| self.ticker.announce(news));
        }
        if simulation.flood().ebbs_at == simulation.tick() {
            self.ticker.announce("The flood ebbs".into());
        }
        if self.finale.is_none() && simulation.failure().is_some() {
            self.finale = Some((how_it_ended(simulation), now + FINALE));
        }
    }

    /// To be called between ticks, and several times a second when there are none. Returns the world
    /// of the next season, when that is due.
    pub fn attend(&mut self, simulation: &mut Simulation, now: Instant) -> Option<Simulation> {
        let commands: Vec<ChatCommand> = self.chat.inbox.try_iter().take(MOST_AT_ONCE).collect();
        // A vote that was read in time counts, however long it has waited here.
        let heard_until = commands.get(MOST_AT_ONCE - 1).map_or(now, |last| last.at);
        commands.into_iter().for_each(|command| self.hear(command, simulation));
        self.count_votes(simulation, heard_until, now);
        self.story.cast.serve_queues(simulation, &mut self.ticker);
        self.visits.advance(now, &self.story.cast);
        self.ticker.advance(now);
        self.keep_files(simulation, now);
        self.next_world(simulation, now)
    }

    pub fn hear(&mut self, ChatCommand { login, name, request, at }: ChatCommand, simulation: &Simulation) {
        let place = |show: &Self| show.story.cast.viewers.get(&login).map(|viewer| viewer.place);
        match (request, place(self)) {
            (Request::Ban, _) => self.remove(&login, at),
            (Request::Vote(option), _) => self.ballot.cast(&login, option, at),
            (Request::Visit, Some(Place::On(_))) => {
                if self.visits.ask(&login, at, Duration::from_secs(self.settings.visit_cooldown.into())) {
                    self.ticker.tell_of(&login, "called for the camera".into());
                }
            }
            (Request::Visit, _) | (Request::Adopt(_), Some(Place::On(_))) => {}
            (Request::Adopt(species), before) => {
                if cast::animal_names(simulation).any(|each| *each == species)
                    && let Some(name) = self.censor.name_to_show(&login, &name)
                {
                    self.story.cast.request(&login, name, &species);
                    self.story.cast.serve_queues(simulation, &mut self.ticker);
                    if place(self) == Some(Place::Queued) && before != Some(Place::Queued) {
                        self.ticker.tell_of(&login, format!("queued for {}", wording::one(&species)));
                    }
                }
            }
        }
    }

    pub fn status(&self, scenario: &Scenario) -> ShowStatus {
        let cast = &self.story.cast;
        let vote = self.ballot.open.as_ref().map(|poll| Vote {
            options: poll
                .options
                .iter()
                .map(|&event| status::describe(event, scenario))
                .zip(poll.tally)
                .collect(),
            last_call: poll.last_call,
            closes: poll.closes,
        });
        ShowStatus {
            season: self.story.season.number,
            named: status::named(cast, scenario),
            waiting: cast.waiting(),
            leaders: cast
                .leaders(LEADERS)
                .into_iter()
                .map(|(login, viewer)| Standing::of(login, viewer, scenario))
                .collect(),
            ticker: self.ticker.shown.iter().filter_map(|news| Headline::of(news, cast)).collect(),
            vote,
            sight: self.visits.sight,
            finale: self.finale.clone(),
            link: self.chat.link(),
            problems: self.complaint.iter().cloned().chain(self.writer.failures()).collect(),
        }
    }

    /// Saves, and waits until the files are written.
    pub fn close(self, simulation: &mut Simulation) {
        self.writer.insist(self.autosave_files(simulation));
    }

    /// Writes the season's record, before its world is replaced.
    pub fn end_season(&self, simulation: &Simulation) {
        self.writer.insist(vec![self.record(simulation)]);
    }

    fn remove(&mut self, login: &Login, now: Instant) {
        self.ballot.open.iter_mut().for_each(|poll| poll.withdraw(login));
        if self.story.cast.remove(login).is_some() {
            // So that a crash does not bring the name back.
            self.autosave_due = self.autosave_due.min(now + OVERLAY_INTERVAL);
        }
    }

    fn count_votes(&mut self, simulation: &mut Simulation, heard_until: Instant, now: Instant) {
        match self.ballot.close_if_due(heard_until) {
            Some(Outcome::Won { event, by_lot }) => {
                let how = if by_lot { "wins a tie, by lot" } else { "wins the vote" };
                self.ticker.announce(format!("{} {how}", status::describe(event, simulation.scenario())));
                self.winner = Some(event);
            }
            Some(Outcome::NoVotes) => self.ticker.announce("No votes, so nothing happens".into()),
            None => {}
        }
        if let Some(event) = self.winner.take_if(|_| self.finale.is_none()) {
            let sight = self.story.season.bring(event, simulation);
            sight.into_iter().for_each(|cell| self.visits.show(Sight::Place(cell), now));
            self.story.cast.take_census(simulation, &mut self.ticker);
        }
        self.ballot.open_if_due(now, &self.settings, |event| event.can_happen(simulation));
    }

    fn keep_files(&mut self, simulation: &mut Simulation, now: Instant) {
        if now >= self.overlay_due && self.settings.overlay_dir != Path::new("") {
            self.overlay_due = now + OVERLAY_INTERVAL;
            let status = self.status(simulation.scenario());
            self.writer.offer(overlay::files(&self.settings.overlay_dir, &status, simulation, now));
        }
        if now >= self.autosave_due {
            let began = Instant::now();
            self.writer.offer(self.autosave_files(simulation));
            // A vast world is saved less often, so that saving takes a hundredth of the time.
            self.autosave_due = now + AUTOSAVE_INTERVAL.max(100 * began.elapsed());
        }
    }

    fn autosave_files(&self, simulation: &mut Simulation) -> Batch {
        vec![(self.home.join(AUTOSAVE), autosave::to_bytes(&self.story, simulation)), self.record(simulation)]
    }

    fn record(&self, simulation: &Simulation) -> (PathBuf, Vec<u8>) {
        let season = &self.story.season;
        (self.home.join("seasons").join(season.file_name()), season.record(simulation.tick()).into())
    }

    fn next_world(&mut self, simulation: &Simulation, now: Instant) -> Option<Simulation> {
        let (_, due) = self.finale.as_mut().filter(|(_, due)| now >= *due)?;
        // The first generation may not fit on one seed's terrain, and still fit on the next.
        *due = now + OVERLAY_INTERVAL;
        let world = self.story.season.sequel(simulation);
        world.map_err(|error| self.complain(format!("A new season could not start: {error}"))).ok()
    }

    fn complain(&mut self, complaint: String) {
        if self.complaint.is_none() {
            writeln!(std::io::stderr(), "{complaint}").ok();
        }
        self.complaint = Some(complaint);
    }
}

/// How a chase of the latest tick ended, if one did.
fn world_news(simulation: &Simulation) -> Option<String> {
    let one = |species: Species| wording::one(&simulation.scenario().kinds()[species.index()].name);
    simulation.ledger().chases.iter().find_map(|&(chase, end)| {
        let (hunter, prey) = (one(chase.hunter.1), one(chase.prey.1));
        let deed = match end {
            ChaseEnd::Caught => format!("{hunter} caught {prey}"),
            ChaseEnd::Escaped => format!("{prey} escaped {hunter}"),
            _ => return None,
        };
        (chase.distance >= 2.0)
            .then(|| format!("{} after {:.0} cells", wording::sentence(&deed), chase.distance))
    })
}

fn how_it_ended(simulation: &Simulation) -> String {
    let all = simulation.scenario().species().zip(simulation.ledger().tallies());
    let first = all.filter(|(_, tally)| tally.extinct_at.is_some()).min_by_key(|(_, tally)| tally.extinct_at);
    let fate = first.map(|(name, tally)| {
        format!("The last {} {}", wording::plain(name), tally.last_death.map_or("is gone", Cause::fate))
    });
    let rate = simulation.scenario().about().ticks_per_second;
    format!("{} after {}", fate.unwrap_or("It ended".into()), wording::clock(simulation.tick(), rate))
}
