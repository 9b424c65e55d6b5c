//! What comes after the podium: a vote on the next start, a match in the arena, and then the next season.

use std::time::Duration;

use ecosphere_experiment::fates::{FateMap, Place};
use ecosphere_sim::Game;
use web_time::Instant;

use super::bout::Bout;
use super::poll::Poll;
use super::prediction::{Prediction, Timing};
use super::question::Question;
use super::season::{self, Finale, Start};
use super::{Ending, Show, starts};

/// Between tries at what could not be done.
pub(super) const RETRY: Duration = Duration::from_secs(1);
const RESULT_SHOWN: Duration = Duration::from_secs(8);

pub(super) struct Interlude {
    pub poll: Option<Poll<Place>>,
    /// Until it has been settled.
    pub bout: Option<Bout>,
    /// Of the match, from its start.
    pub caption: Option<String>,
    /// Empty unless chat has chosen one.
    voted_start: Start,
}

/// What the show has handed out as the next world.
pub(super) enum Upcoming {
    Match,
    Season { usual_start: Start },
}

impl Show {
    /// `game` is the world on show. All that chat said before `heard_until` has been heard.
    pub(super) fn next_world(&mut self, game: &mut Game, heard_until: Instant, now: Instant) -> Option<Game> {
        let is_switching = self.settings.is_rehearsal != self.rehearsal.is_some();
        if is_switching && self.finale.is_none() {
            self.keeper.save(&self.story, game, now);
            self.finale =
                Some(Finale { next_season: now, ..Finale::new(String::new(), &self.story.cast, now) });
        }
        if heard_until < self.finale.as_ref()?.next_season {
            return None;
        }
        if is_switching || !self.settings.interlude {
            return self.next_season(game, now);
        }
        let Some(interlude) = &self.interlude else {
            self.open_interlude(now);
            return None;
        };
        let has_a_match = interlude.bout.is_some();
        self.count_start_votes();
        if has_a_match { self.play_match(game, now) } else { self.next_season(game, now) }
    }

    /// Keeps the map from season to season, since it takes minutes to fill in.
    pub(super) fn keep_fates_for(&mut self, game: &Game) {
        if !self.fates.as_ref().is_some_and(|map| map.is_a_guide_to(game.scenario())) {
            self.fates = FateMap::new(game.scenario());
        }
    }

    pub(super) fn work_on_fates(&mut self) {
        match &mut self.fates {
            Some(map) if self.settings.interlude => map.fill_in_slowly(),
            Some(map) => map.pause(),
            None => {}
        }
    }

    /// A season from chat's start opens with a question on what comes of it.
    pub(super) fn ask_about_the_fate(&mut self, game: &Game, now: Instant) {
        let left = season::time_left(game, self.settings.season_length);
        if let Some(map) = &self.fates
            && self.settings.predictions
            && Timing::FATE.fits(left, &self.settings)
        {
            let question = Question::Fate(map.axes.each_ref().map(|axis| axis.species));
            self.story.prediction = Some(Prediction::ask(question, Timing::FATE, &self.settings, now));
            self.has_asked_this_season = true;
        }
    }

    /// The vote and the bets on the match are open together.
    fn open_interlude(&mut self, now: Instant) {
        let countdown = Timing::MATCH.countdown(&self.settings, now);
        let poll =
            self.fates.as_ref().and_then(|map| Poll::new(starts::on_offer(map, &mut self.dice), countdown));
        let bout = if self.settings.predictions { self.draw_a_match() } else { None };
        if let Some(bout) = &bout {
            let question = Question::Match(bout.names.clone());
            self.story.prediction = Some(Prediction::ask(question, Timing::MATCH, &self.settings, now));
        }
        if poll.is_some() || bout.is_some() {
            self.wait_until(countdown.closes);
        }
        self.interlude = Some(Interlude { poll, bout, caption: None, voted_start: Start::new() });
    }

    fn draw_a_match(&mut self) -> Option<Bout> {
        let bout = match &self.flags.league {
            Some(folder) => Bout::of_a_league(folder, &mut self.dice),
            None => Bout::of_built_in_minds(&mut self.dice),
        };
        bout.map_err(|error| self.complain(format!("A match could not be played: {error}"))).ok()
    }

    fn count_start_votes(&mut self) {
        let (Some(interlude), Some(map)) = (&mut self.interlude, &self.fates) else { return };
        let Some(poll) = interlude.poll.take() else { return };
        let news = match poll.decide(&mut self.dice) {
            Some((place, _)) => {
                interlude.voted_start = starts::start_at(map, place);
                format!("Chat's start: {}", starts::describe(map, place))
            }
            None => "No votes, so the next season starts as usual".into(),
        };
        self.ticker.announce(news);
    }

    /// Returns the match's next world, when that is due.
    fn play_match(&mut self, game: &mut Game, now: Instant) -> Option<Game> {
        let interlude = self.interlude.as_mut()?;
        let bout = interlude.bout.as_mut()?;
        let score = bout.score;
        let is_too_soon = self.story.prediction.as_mut().is_some_and(|each| each.follow_match(score, now));
        if bout.is_playing(game) {
            return None;
        }
        if let Some(arena) = bout.next_leg() {
            interlude.caption = bout.caption();
            self.backstage
                .get_or_insert_with(|| Game::from_bytes(&game.save_to_bytes()).expect("it is a whole save"));
            self.banners.clear();
            self.upcoming = Some(Upcoming::Match);
            return Some(arena);
        }
        if !is_too_soon {
            interlude.bout = None;
            if let Some(prediction) = &mut self.story.prediction {
                prediction.end(Ending::of(score), &mut self.story.bank, &mut self.ticker, now);
            }
            self.keeper.save_soon(now);
            self.wait_until(now + RESULT_SHOWN);
        }
        None
    }

    fn next_season(&mut self, game: &Game, now: Instant) -> Option<Game> {
        // The first generation may not fit on one seed's terrain, and still fit on the next, or from the usual start.
        self.wait_until(now + RETRY);
        let voted =
            self.interlude.as_mut().map(|each| std::mem::take(&mut each.voted_start)).unwrap_or_default();
        let seed = self.dice.seed();
        let sequel = self.story.season.sequel(self.backstage.as_ref().unwrap_or(game), seed, &voted);
        let (world, usual_start) =
            sequel.map_err(|error| self.complain(format!("A new season could not start: {error}"))).ok()?;
        self.upcoming = Some(Upcoming::Season { usual_start });
        Some(world)
    }

    fn wait_until(&mut self, moment: Instant) {
        if let Some(finale) = &mut self.finale {
            finale.next_season = moment;
        }
    }
}
