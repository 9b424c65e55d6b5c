//! What the show does about each command from chat.

use ecosphere_base::wording;
use ecosphere_sim::Simulation;
use web_time::Instant;

use super::bank::FLOOR;
use super::cast::{Place, Viewer, animal_species, species_called};
use super::prediction::points;
use super::{Betting, Show, events};
use crate::chat::{ChatCommand, Login, Request, Stake};
use crate::settings::seconds;

impl Show {
    /// `on_show` is the world on the screen, which during a match is not the season's.
    pub fn hear(&mut self, command: ChatCommand, on_show: &Simulation) {
        let backstage = self.backstage.take();
        self.heed(command, backstage.as_deref().unwrap_or(on_show));
        self.backstage = backstage;
    }

    fn heed(
        &mut self,
        ChatCommand { login, name, request, is_guest, at }: ChatCommand,
        simulation: &Simulation,
    ) {
        if is_guest && !self.settings.shared_chat {
            return;
        }
        let is_known = |show: &mut Self| show.enrol(&login, &name);
        match request {
            Request::Ban => self.remove(&login, at),
            Request::Vote(option) => {
                let cast = match self.interlude.as_mut().and_then(|interlude| interlude.poll.as_mut()) {
                    Some(poll) => poll.cast(&login, option, at),
                    None => self.ballot.cast(&login, option, at),
                };
                self.explain(&login, cast);
            }
            Request::Help => self.help(),
            Request::Visit if is_known(self) => self.visit(&login, at),
            Request::Word(word) => match (species_meant(&word, simulation), events::called(&word)) {
                (Some(species), _) if is_known(self) => self.adopt(&login, species, simulation),
                (None, Some(event)) => {
                    let cast = self.ballot.cast_for(&login, event, at);
                    self.explain(&login, cast);
                }
                (None, None)
                    if let Ok(mind) = word.parse()
                        && is_known(self) =>
                {
                    self.pick_mind(&login, Some(mind), simulation)
                }
                _ => {}
            },
            Request::Mind(mind) if is_known(self) => self.pick_mind(&login, mind, simulation),
            Request::Nudge(nudge) if is_known(self) => self.ask_for_nudge(&login, nudge, at),
            Request::Join if is_known(self) => self.join(&login, simulation),
            Request::Stats if is_known(self) => self.tell_stats(&login),
            Request::Points if is_known(self) => self.tell_points(&login),
            Request::Bet(bet) if is_known(self) => self.bet(&login, bet, simulation, at),
            Request::Chatter
            | Request::Visit
            | Request::Mind(_)
            | Request::Nudge(_)
            | Request::Join
            | Request::Stats
            | Request::Points
            | Request::Bet(_) => {}
        }
        self.welcome_back(&login, simulation);
    }

    /// Only to a viewer who is in the show, since a bare number may not have been meant for it.
    fn explain(&mut self, login: &Login, outcome: Result<(), &'static str>) {
        if let (Err(why), true) = (outcome, self.story.cast.viewers.contains_key(login)) {
            self.ticker.tell_of(login, why.into());
        }
    }

    pub(super) fn remove(&mut self, login: &Login, now: Instant) {
        self.ballot.withdraw(login);
        if let Some(poll) = self.interlude.as_mut().and_then(|interlude| interlude.poll.as_mut()) {
            poll.withdraw(login);
        }
        if self.story.cast.remove(login).is_some() {
            // So that a crash does not bring the name back.
            self.keeper.save_soon(now);
        }
    }

    /// Returns whether the viewer has a name that can be shown.
    fn enrol(&mut self, login: &Login, name: &str) -> bool {
        if !self.story.cast.viewers.contains_key(login)
            && let Some(name) = self.censor.name_to_show(login, name)
        {
            self.story.cast.enrol(login, name);
        }
        self.story.cast.viewers.contains_key(login)
    }

    /// Any message at all keeps a viewer in the show, and brings back one who had left it.
    fn welcome_back(&mut self, login: &Login, simulation: &Simulation) {
        let Some(viewer) = self.story.cast.viewers.get_mut(login) else { return };
        viewer.presence = Viewer::PRESENCE;
        if viewer.has_joined() && viewer.place == Place::Watching {
            self.join(login, simulation);
        }
    }

    /// For the species that they last had, if this world has it.
    fn join(&mut self, login: &Login, simulation: &Simulation) {
        let wish = species_meant(&self.story.cast.viewers[login].species, simulation);
        if let Some(species) = wish.or_else(|| self.story.cast.roomiest(simulation)) {
            self.adopt(login, species, simulation);
        }
    }

    fn adopt(&mut self, login: &Login, species: &str, simulation: &Simulation) {
        let cast = &mut self.story.cast;
        let place = cast.viewers[login].place;
        let is_another = cast.viewers[login].species != species;
        cast.request(login, species);
        cast.serve_queues(simulation, &mut self.ticker);
        let one = wording::one(species);
        match (place, cast.viewers[login].place) {
            (Place::On(_), _) if is_another => {
                self.ticker.tell_of(login, format!("will have {one} when the line ends"))
            }
            (Place::Watching, Place::Queued) => self.ticker.tell_of(login, format!("queued for {one}")),
            _ => {}
        }
    }

    fn visit(&mut self, login: &Login, at: Instant) {
        let asked = match self.story.cast.viewers[login].place {
            Place::On(_) if self.interlude.is_some() => Err("must wait for the next season"),
            Place::On(_) => self.visits.ask(login, at, seconds(self.settings.visit_cooldown)),
            Place::Queued => Err("must wait for an animal"),
            Place::Watching => Err("must first get an animal: type !join"),
        };
        self.ticker.tell_of(login, asked.err().unwrap_or("called for the camera").into());
    }

    fn help(&mut self) {
        let betting = if self.settings.predictions { "  ·  !bet a 50  ·  !points" } else { "" };
        let help = format!("!join for an animal  ·  !me  ·  !mind  ·  !hide !run !hunt  ·  !stats{betting}");
        if self.ticker.shown().all(|news| news.what != help) {
            self.ticker.announce(help);
        }
    }

    fn tell_stats(&mut self, login: &Login) {
        let viewers = &self.story.cast.viewers;
        let span = self.span();
        let score = viewers[login].score_over(span);
        let place =
            1 + viewers.values().filter(|other| other.score_over(span).total() > score.total()).count();
        let [total, meals, escapes, young] =
            [score.total(), score.meals, score.escapes, score.offspring].map(wording::count);
        let answer = match viewers[login].has_joined() {
            true => format!("is no. {place} with {total}: meals {meals}, escapes {escapes}, young {young}"),
            false => "has no animal yet: type !join".into(),
        };
        self.ticker.answer(login, answer);
    }

    fn tell_points(&mut self, login: &Login) {
        let at_stake = match self.story.bank.staked(login) {
            0 => String::new(),
            staked => format!(", with {} at stake", wording::count(staked)),
        };
        self.ticker.answer(login, format!("has {}{at_stake}", points(self.story.bank.points(login))));
    }

    fn bet(&mut self, login: &Login, bet: Option<(String, Stake)>, simulation: &Simulation, at: Instant) {
        let Some(prediction) = self.story.prediction.as_ref().filter(|each| each.takes_bets(at)) else {
            return self.ticker.tell_of(login, "must wait for the next question".into());
        };
        let (_, answers) = prediction.words(&self.story.cast, simulation.scenario());
        let Some((answer, stake)) =
            bet.and_then(|(word, stake)| Some((answer_meant(&word, &answers)?, stake)))
        else {
            return self.ticker.tell_of(login, "must bet as in !bet a 50".into());
        };
        let news = match self.story.bank.bet(login, answer, stake) {
            None => format!("cannot bet the last {FLOOR} points"),
            Some(staked) if self.ticker.has_time() => {
                format!("bet {} on {}", wording::count(staked), Betting::LETTERS[answer])
            }
            Some(_) => format!("bet on {}", Betting::LETTERS[answer]),
        };
        self.ticker.tell_of(login, news);
    }
}

/// In the singular or the plural.
fn species_meant<'a>(word: &str, simulation: &'a Simulation) -> Option<&'a str> {
    let species =
        [Some(word), word.strip_suffix('s')].into_iter().find_map(|word| species_called(word?, simulation));
    animal_species(simulation).find(|&(each, _)| Some(each) == species).map(|(_, name)| name)
}

/// By its letter or its place, or by its first word unless both have the same.
fn answer_meant(word: &str, answers: &[String; 2]) -> Option<usize> {
    let word = word.trim_start_matches(['#', '@']);
    let begins = |answer: &String| answer.to_lowercase().split(' ').next() == Some(word);
    match (word, answers.each_ref().map(begins)) {
        ("a" | "1", _) => Some(0),
        ("b" | "2", _) => Some(1),
        (_, [first, second]) => (first != second).then_some(usize::from(second)),
    }
}
