//! The minds that viewers pick for their animals, and their nudges.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Duration;

use ecosphere_base::wording::Named;
use ecosphere_sim::minds::{Advice, Mind, Nudge};
use ecosphere_sim::model::{Id, Species};
use ecosphere_sim::{Game, Simulation};
use web_time::Instant;

use super::Show;
use super::cast::{Viewer, species_called};
use crate::chat::Login;
use crate::settings::seconds;

/// Advice is looked into between two ticks, which takes a look at every animal. So a flood of it waits its turn.
const MOST_AT_ONCE: usize = 4;
const MOST_WAITING: usize = 200;
/// Between two looks for animals that lack their viewer's mind.
const ROUND: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Coach {
    waiting: VecDeque<(Login, Nudge)>,
    /// When each viewer may nudge again.
    rests: HashMap<Login, Instant>,
    /// What each viewer's animal has been given in this season.
    given: BTreeMap<Id, Mind>,
    next_round: Option<Instant>,
}

impl Show {
    /// The viewer keeps it for every animal that it suits.
    pub(super) fn pick_mind(&mut self, login: &Login, mind: Option<Mind>, simulation: &Simulation) {
        let Some(viewer) = self.story.cast.viewers.get_mut(login) else { return };
        let choices = minds_for(viewer, simulation);
        let answer = match mind.filter(|mind| choices.contains(mind)) {
            _ if !viewer.has_joined() => "must first get an animal: type !join".into(),
            _ if choices.is_empty() => "has an animal that takes no mind".into(),
            Some(mind) => {
                viewer.mind = Some(mind);
                self.coach.next_round = None;
                format!("picked the mind {}", mind.title())
            }
            None => {
                let names: Vec<&str> = choices.iter().map(|mind| mind.name()).collect();
                format!("can pick !mind {}", names.join(", "))
            }
        };
        self.ticker.tell_of(login, answer);
    }

    pub(super) fn ask_for_nudge(&mut self, login: &Login, nudge: Nudge, at: Instant) {
        let Coach { waiting, rests, .. } = &mut self.coach;
        let why_not = if self.story.cast.viewers[login].animal().is_none() {
            "must first get an animal: type !join"
        } else if self.finale.is_some() {
            "must wait for the next season"
        } else if rests.get(login).is_some_and(|&until| at < until) {
            "must wait a little to nudge again"
        } else if waiting.len() >= MOST_WAITING {
            "must nudge when chat is calmer"
        } else {
            waiting.retain(|(each, _)| each != login);
            return waiting.push_back((login.clone(), nudge));
        };
        self.ticker.tell_of(login, why_not.into());
    }

    pub(super) fn coach_animals(&mut self, game: &mut Game, now: Instant) {
        if self.finale.is_some() {
            return;
        }
        for _ in 0..MOST_AT_ONCE {
            let Some((login, nudge)) = self.coach.waiting.pop_front() else { break };
            self.nudge(&login, nudge, game, now);
        }
        if self.coach.next_round.is_none_or(|due| now >= due) {
            self.coach.next_round = Some(now + ROUND);
            self.coach.rests.retain(|_, &mut until| now < until);
            self.give_minds(game);
        }
    }

    fn nudge(&mut self, login: &Login, nudge: Nudge, game: &mut Game, now: Instant) {
        let Some(animal) = self.story.cast.viewers.get(login).and_then(Viewer::animal) else { return };
        let outcome = self.advise(Advice::Nudge(nudge, animal), game);
        if outcome.is_ok() {
            self.coach.rests.insert(login.clone(), now + seconds(self.settings.nudge_cooldown));
        }
        let deed = match nudge {
            Nudge::Hide => "made for the thicket",
            Nudge::Run => "broke into a run",
            Nudge::Hunt => "went hunting",
        };
        self.ticker.tell_of(login, outcome.err().unwrap_or(deed).into());
    }

    /// To heirs too, since a mind is the viewer's and is not inherited.
    fn give_minds(&mut self, game: &mut Game) {
        let cast = &self.story.cast;
        self.coach.given.retain(|&id, _| cast.viewer_of(id).is_some());
        let lack = |viewer: &Viewer| {
            let (mind, animal) = viewer.mind.zip(viewer.animal())?;
            let is_due = self.coach.given.get(&animal) != Some(&mind);
            (is_due && suits(mind, cast.animals.get(&animal)?.species, game)).then_some((mind, animal))
        };
        let lacking: Vec<(Mind, Id)> = cast.viewers.values().filter_map(lack).take(MOST_AT_ONCE).collect();
        for (mind, animal) in lacking {
            // What is refused is not tried again.
            self.coach.given.insert(animal, mind);
            self.coach.next_round = None;
            let outcome = self.advise(Advice::Mind(mind, animal), game);
            if let (Err(why), Some(login)) = (outcome, self.story.cast.viewer_of(animal)) {
                self.ticker.tell_of(login, why.into());
            }
        }
    }

    fn advise(&mut self, advice: Advice, game: &mut Game) -> Result<(), &'static str> {
        self.story.season.advise(advice, game)?;
        self.replays.note_advice(game.tick(), advice);
        Ok(())
    }
}

/// For the species that the viewer last asked for.
fn minds_for(viewer: &Viewer, simulation: &Simulation) -> Vec<Mind> {
    let Some(species) = species_called(&viewer.species, simulation) else { return Vec::new() };
    Mind::ALL.iter().copied().filter(|&mind| suits(mind, species, simulation)).collect()
}

/// Octile is the plain mind, for hunters and for prey.
pub(super) fn suits(mind: Mind, species: Species, simulation: &Simulation) -> bool {
    let scenario = simulation.scenario();
    let fits = mind == Mind::Octile || mind.side().fits(scenario, &scenario.kinds()[species.index()]);
    fits && simulation.briefing(species).is_some()
}
