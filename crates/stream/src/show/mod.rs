//! Runs a show: hears chat, counts votes, settles questions, ends seasons and keeps the files.

pub(crate) mod autosave;
pub(crate) mod ballot;
pub(crate) mod bank;
mod bout;
pub(crate) mod cast;
mod coaching;
mod dry_run;
mod dynasty;
pub(crate) mod events;
mod hearing;
mod interlude;
mod keeper;
mod overlay;
mod poll;
mod prediction;
pub(crate) mod question;
mod rehearsal;
mod replay;
mod season;
mod starts;
mod status;
mod ticker;
mod visits;
mod writer;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use ecosphere_base::random::{Dice, Draw, Purpose};
use ecosphere_experiment::fates::FateMap;
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_sim::{Game, Scenario};
use web_time::Instant;

use self::autosave::{Recovered, Story};
pub use self::ballot::Countdown;
use self::ballot::{Ballot, Outcome};
pub use self::bank::Pool;
pub use self::cast::Score;
use self::cast::Span;
use self::coaching::Coach;
pub use self::dry_run::DryRun;
pub use self::events::{Banner, describe};
use self::interlude::{Interlude, RETRY, Upcoming};
use self::keeper::Keeper;
pub use self::prediction::Ending;
use self::prediction::{Prediction, Timing};
use self::question::Question;
use self::rehearsal::{Crowd, Occasion};
use self::replay::Replays;
pub use self::replay::{Replay, Still};
use self::season::Finale;
pub use self::starts::FateChart;
pub use self::status::{
    Betting, Member, Named, Purse, Rerun, ShowStatus, Sight, Stage, Standing, Summary, Vote,
};
use self::ticker::Ticker;
use self::visits::Visits;
use crate::chat::censor::Censor;
use crate::chat::{Chat, ChatCommand};
use crate::settings::{Flags, Settings, seconds};

/// Commands heard between two ticks. At normal speed that is 10,000 a second.
const MOST_AT_ONCE: usize = 500;
/// How often it sees who has gone quiet.
const ROLL_CALL: Duration = Duration::from_secs(10);

/// How a show opens.
pub struct ShowStart {
    pub settings: Settings,
    pub flags: Flags,
    /// The folder for the autosave and the seasons' records.
    pub home: PathBuf,
    /// What the command line asked for. If the last show was asked for the same, its world goes on.
    /// Otherwise only the names do.
    pub asked: Option<Scenario>,
    /// Of all that the show leaves to chance: options, lots, made-up viewers, matches and later seasons.
    pub seed: u64,
}

/// What the streamer can have the show do at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    StartVote,
    AskQuestion,
    Bring(WorldEvent),
    EndSeason,
}

pub struct Show {
    settings: Settings,
    pub(crate) flags: Flags,
    pub(crate) chat: Chat,
    censor: Censor,
    pub(crate) story: Story,
    /// During a rehearsal: its viewers, and the real story that waits for its end.
    rehearsal: Option<(Crowd, Story)>,
    ticker: Ticker,
    ballot: Ballot,
    visits: Visits,
    replays: Replays,
    banners: Vec<Banner>,
    coach: Coach,
    /// From the end of one season to the start of the next.
    finale: Option<Finale>,
    interlude: Option<Interlude>,
    /// The season's world, while a match is on show in its place.
    backstage: Option<Game>,
    upcoming: Option<Upcoming>,
    /// Absent if this world can have none.
    fates: Option<FateMap>,
    last_question: Option<Question>,
    /// Since when there has been no question on the screen.
    no_question_since: Instant,
    has_asked_this_season: bool,
    last_roll_call: Instant,
    dice: Dice,
    keeper: Keeper,
    complaint: Option<String>,
}

impl Show {
    /// Also returns the autosaved world, if that is to take the place of `simulation`.
    pub fn open(
        ShowStart { settings, flags, home, asked, seed }: ShowStart,
        game: &mut Game,
        is_touched: bool,
        now: Instant,
    ) -> (Self, Option<Game>) {
        let keeper = Keeper::new(home, now);
        let Recovered { mut story, world, complaint } = keeper.recover(now);
        let goes_on =
            !settings.is_rehearsal && asked.as_ref().is_some_and(|asked| story.was_asked_for(asked));
        story.asked = asked.as_ref().map(Scenario::to_toml);
        let mut show = Self {
            settings: settings.clone(),
            chat: Chat::new(&flags),
            flags,
            censor: Censor::new(crate::fonts::for_names()),
            story,
            rehearsal: None,
            ticker: Ticker::default(),
            ballot: Ballot::new(now),
            visits: Visits::default(),
            replays: Replays::new(now),
            banners: Vec::new(),
            coach: Coach::default(),
            finale: None,
            interlude: None,
            backstage: None,
            upcoming: None,
            fates: None,
            last_question: None,
            no_question_since: now,
            has_asked_this_season: false,
            last_roll_call: now,
            dice: Draw::new(seed, Purpose::WorldEvent).dice(),
            keeper,
            complaint: None,
        };
        if let Some(complaint) = complaint {
            show.complain(complaint);
        }
        show.configure(&settings, now);
        let mut world = world.filter(|_| goes_on);
        match &mut world {
            Some(world) => {
                show.banners.push(Banner::new(WorldEvent::Flood, "The water is still high", world));
                show.keep_fates_for(world);
            }
            None => show.begin_season(game, is_touched, now),
        }
        (show, world)
    }

    pub fn configure(&mut self, settings: &Settings, now: Instant) {
        self.chat.tune_to(settings);
        self.censor.set_block_list(&format!("{}\n{}", settings.blocked, self.flags.blocked));
        self.remove_the_blocked(now);
        if !settings.predictions {
            self.void_question("questions were switched off", now);
        }
        if !settings.replays {
            self.replays.forget(now);
        }
        self.settings = settings.clone();
    }

    /// Takes up a new world. `is_touched` says that its scenario alone would not repeat it.
    pub fn begin_season(&mut self, game: &mut Game, is_touched: bool, now: Instant) {
        let usual_start = match self.upcoming.take() {
            Some(Upcoming::Match) => return,
            Some(Upcoming::Season { usual_start }) => usual_start,
            None => Vec::new(),
        };
        self.begin_or_end_rehearsal(now);
        self.void_question("the season is over", now);
        self.story.prediction = None;
        self.story.season = self.story.season.next(game, is_touched);
        self.story.season.usual_start = usual_start;
        self.story.cast.recast(game);
        self.coach = Coach::default();
        self.ticker.announce(format!("Season {} begins", self.story.season.number));
        self.replays.forget(now);
        self.keeper.save_soon(now);
        self.ballot.resume(now);
        self.finale = None;
        self.interlude = None;
        self.backstage = None;
        self.banners.clear();
        self.no_question_since = now;
        self.has_asked_this_season = false;
        self.keep_fates_for(game);
        if !self.story.season.usual_start.is_empty() {
            self.ask_about_the_fate(game, now);
        }
    }

    /// The streamer has sent the world a command.
    pub fn after_command(&mut self, game: &mut Game, now: Instant) {
        if self.backstage.is_some() {
            return;
        }
        self.story.season.is_touched = true;
        self.story.cast.take_census(game, &mut self.ticker);
        self.replays.discard_save(now);
    }

    pub fn after_tick(&mut self, game: &mut Game, now: Instant) {
        if self.backstage.is_some() {
            if let Some(bout) = self.interlude.as_mut().and_then(|interlude| interlude.bout.as_mut()) {
                bout.follow(game);
            }
            return;
        }
        if self.settings.replays && self.finale.is_none() {
            self.replays.after_tick(game, &self.story.cast, now);
        }
        self.story.cast.follow(game, &mut self.story.bank, &mut self.ticker);
        if let Some(entry) = game.chronicle().last().filter(|entry| entry.tick == game.tick()) {
            // Its cause comes after the first comma, and would make the line too long.
            self.ticker.announce(entry.sentence.split(", ").next().unwrap_or_default().into());
        }
        if let Some(ending) = season::ending(game, self.settings.season_length) {
            // An extinction may be just what the question was about.
            if game.failure().is_some() {
                self.advance_question(game, now);
            }
            self.call_time(ending, now);
        }
    }

    pub fn act(&mut self, action: Action, game: &mut Game, now: Instant) {
        match action {
            _ if self.backstage.is_some() => {}
            Action::StartVote => self.open_vote(game, now),
            Action::AskQuestion => self.ask_question(game, now),
            Action::Bring(event) => self.bring(event, "By the streamer's hand", game, now),
            Action::EndSeason => self.call_time(season::after("The streamer called time", game), now),
        }
    }

    /// To be called between ticks, and several times a second when there are none. Returns the world of a match or of
    /// the next season, when that is due. It is to be handed back to [`Self::begin_season`].
    pub fn attend(&mut self, game: &mut Game, now: Instant) -> Option<Game> {
        let mut backstage = self.backstage.take();
        let heard_until = self.attend_to_season(backstage.as_mut().unwrap_or(game), now);
        self.backstage = backstage;
        self.work_on_fates();
        self.keep_files(game, now);
        self.next_world(game, heard_until, now)
    }

    /// Saves, and waits until the files are written.
    pub fn close(mut self, game: &mut Game, now: Instant) {
        self.keeper.save(&self.story, self.backstage.as_mut().unwrap_or(game), now);
    }

    /// Writes the season's record, before its world is replaced.
    pub fn end_season(&self, game: &Game) {
        self.keeper.record_season(&self.story, self.backstage.as_ref().unwrap_or(game));
    }

    /// Returns the time up to which all has been heard.
    fn attend_to_season(&mut self, game: &mut Game, now: Instant) -> Instant {
        let heard_until = self.hear_chat(game, now);
        self.count_votes(game, heard_until, now);
        self.story.cast.serve_queues(game, &mut self.ticker);
        self.coach_animals(game, now);
        self.follow_question(game, heard_until);
        if now >= self.last_roll_call + ROLL_CALL {
            self.story.cast.pass_time(now - std::mem::replace(&mut self.last_roll_call, now));
        }
        self.banners.retain(|banner| game.tick() < banner.ends);
        self.visits.advance(now, &self.story.cast);
        self.ticker.advance(now);
        heard_until
    }

    /// A season of a set length is a race of its own.
    fn span(&self) -> Span {
        if self.settings.season_length > 0 { Span::ThisSeason } else { Span::AllSeasons }
    }

    /// Returns the time up to which all has been heard: a vote or a bet that was read in time counts, however
    /// long it has waited in the queue.
    fn hear_chat(&mut self, game: &Game, now: Instant) -> Instant {
        let mut commands: Vec<ChatCommand> = self.chat.inbox.try_iter().take(MOST_AT_ONCE).collect();
        let heard_until = commands.get(MOST_AT_ONCE - 1).map_or(now, |last| last.at);
        if let Some((crowd, _)) = &mut self.rehearsal {
            let can_bet = self.story.prediction.as_ref().is_some_and(|each| each.takes_bets(now));
            let can_vote =
                self.ballot.open.is_some() || self.interlude.as_ref().is_some_and(|each| each.poll.is_some());
            let occasion = Occasion { can_vote, can_bet };
            commands.extend(crowd.speak(occasion, game, &mut self.dice, now));
        }
        for command in commands {
            self.hear(command, game);
        }
        heard_until
    }

    fn remove_the_blocked(&mut self, now: Instant) {
        let blocked =
            self.story.cast.viewers.iter().filter(|(login, viewer)| self.censor.blocks(login, &viewer.name));
        for login in blocked.map(|(login, _)| login.clone()).collect::<Vec<_>>() {
            self.remove(&login, now);
        }
    }

    /// Does so if the settings ask for it.
    fn begin_or_end_rehearsal(&mut self, now: Instant) {
        if self.settings.is_rehearsal == self.rehearsal.is_some() {
            return;
        }
        let present = std::mem::replace(&mut self.story, Story { is_made_up: true, ..Story::default() });
        match self.rehearsal.take() {
            Some((_, real)) => self.story = real,
            None => self.rehearsal = Some((Crowd::new(now), present)),
        }
        self.ticker = Ticker::default();
        self.ballot = Ballot::new(now);
        self.remove_the_blocked(now);
    }

    fn count_votes(&mut self, game: &mut Game, heard_until: Instant, now: Instant) {
        match self.ballot.close_if_due(heard_until, &mut self.dice) {
            Some(Outcome::Won { event, by_lot }) => {
                let how = if by_lot { "wins a tie, by lot" } else { "wins the vote" };
                self.ticker.announce(format!("{} {how}", describe(event, game.scenario())));
                let cause = if by_lot { "Chat's choice, by lot" } else { "Chat's choice" };
                self.bring(event, cause, game, now);
            }
            Some(Outcome::NoVotes) => self.ticker.announce("No votes, so nothing happens".into()),
            None => {}
        }
        if now >= self.ballot.next_vote(&self.settings) {
            self.open_vote(game, now);
        }
    }

    fn open_vote(&mut self, game: &Game, now: Instant) {
        if self.finale.is_none() {
            let would_change = |event| events::would_change(event, game);
            self.ballot.open(now, &self.settings, &mut self.dice, would_change);
        }
    }

    fn bring(&mut self, event: WorldEvent, cause: &'static str, game: &mut Game, now: Instant) {
        if let Some(cell) = self.story.season.bring(event, game) {
            self.visits.show(Sight::Place(cell), now);
        }
        self.banners.retain(|banner| banner.event != event);
        self.banners.push(Banner::new(event, cause, game));
        self.story.cast.take_census(game, &mut self.ticker);
        self.replays.discard_save(now);
    }

    fn advance_question(&mut self, game: &Game, now: Instant) {
        let Story { prediction, cast, bank, .. } = &mut self.story;
        if let Some(prediction) = prediction
            && prediction.advance(cast, game, bank, &mut self.ticker, now)
        {
            self.keeper.save_soon(now);
        }
    }

    fn follow_question(&mut self, game: &Game, now: Instant) {
        self.advance_question(game, now);
        if let Some(past) = self.story.prediction.take_if(|each| !each.is_shown(now)) {
            self.last_question = Some(past.question);
            self.no_question_since = now;
        }
        if self.settings.predictions && self.story.prediction.is_none() && self.is_question_due(game, now) {
            self.no_question_since = now;
            self.ask_question(game, now);
        }
    }

    fn is_question_due(&self, game: &Game, now: Instant) -> bool {
        let left = season::time_left(game, self.settings.season_length);
        let due = self.no_question_since + seconds(self.settings.question_interval);
        let wait = due.saturating_duration_since(now);
        let fits_after =
            |wait| Timing::fitting(left.map(|left| left.saturating_sub(wait)), &self.settings).is_some();
        // A short season does not wait for its first question if that would leave no time for it.
        let cannot_wait = !self.has_asked_this_season && !fits_after(wait + RETRY);
        fits_after(Duration::ZERO) && (wait.is_zero() || cannot_wait)
    }

    fn ask_question(&mut self, game: &Game, now: Instant) {
        if self.finale.is_none() && self.story.prediction.as_ref().is_none_or(Prediction::is_over) {
            let left = season::time_left(game, self.settings.season_length);
            let timing = Timing::fitting(left, &self.settings).unwrap_or(Timing::USUAL);
            let question =
                Question::choose(self.last_question.as_ref(), &self.story.cast, game, &mut self.dice);
            self.story.prediction =
                question.map(|question| Prediction::ask(question, timing, &self.settings, now));
            self.has_asked_this_season = true;
        }
    }

    fn void_question(&mut self, reason: &'static str, now: Instant) {
        if let Some(prediction) = &mut self.story.prediction {
            prediction.end(Ending::Void(reason), &mut self.story.bank, &mut self.ticker, now);
        }
    }

    /// Begins the season's finale, unless that has begun.
    fn call_time(&mut self, ending: String, now: Instant) {
        if self.finale.is_none() {
            self.finale = Some(Finale::new(ending, &self.story.cast, now));
            self.void_question("the season is over", now);
            self.ballot.hold(now);
            self.replays.forget(now);
        }
    }

    fn keep_files(&mut self, game: &mut Game, now: Instant) {
        if self.keeper.is_overlay_due(&self.settings.overlay_dir, now) {
            let status = self.status(game);
            let purses = self.purses(usize::MAX);
            let files = overlay::files(&self.settings.overlay_dir, &status, &purses, game, now);
            self.keeper.write_overlay(files, now);
        }
        self.keeper.save_if_due(&self.story, self.backstage.as_mut().unwrap_or(game), now);
    }

    fn complain(&mut self, complaint: String) {
        if self.complaint.is_none() {
            writeln!(std::io::stderr(), "{complaint}").ok();
        }
        self.complaint = Some(complaint);
    }
}
