//! Questions with two answers that the world will settle.

use ecosphere_base::random::Dice;
use ecosphere_base::wording;
use ecosphere_sim::minds::duel;
use ecosphere_sim::model::Species;
use ecosphere_sim::{Scenario, Simulation};

use super::cast::{Cast, Viewer, animal_species};
use crate::chat::Login;

/// With fewer animals than this, a count is too likely to stay as it is.
const FEWEST_COUNTED: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    /// Which of two species of hunter eats more.
    Meals([Species; 2]),
    /// Which of two viewers scores more.
    Race([Login; 2]),
    /// Whether a viewer's line, of this number, lasts.
    Line(Login, u64),
    /// Whether a species' count rises.
    Count(Species),
    /// Whether both prey and hunters last, from the start that chat chose.
    Fate([Species; 2]),
    /// Which of the minds with these names catches more. The interlude settles it.
    Match([String; 2]),
}

/// A number for each answer. The greater is right.
pub(super) type Figures = [u64; 2];

impl Question {
    /// One that this world and its viewers can settle, and if it can be, of another kind than the last. It is about a
    /// count only if none can be about a viewer or a mind.
    pub(super) fn choose(
        last: Option<&Self>,
        cast: &Cast,
        simulation: &Simulation,
        dice: &mut Dice,
    ) -> Option<Self> {
        let is_alive = |species, fewest| simulation.ledger().alive(species) >= fewest;
        let rivals = match duel::hunters(simulation.scenario())[..] {
            [(one, _), (other, _)] => {
                Some([one, other]).filter(|pair| pair.iter().all(|&each| is_alive(each, 1)))
            }
            _ => None,
        };
        let counted: Vec<Species> = animal_species(simulation)
            .map(|each| each.0)
            .filter(|&each| is_alive(each, FEWEST_COUNTED))
            .collect();
        let mut players: Vec<(&Login, &Viewer)> =
            cast.viewers.iter().filter(|(_, each)| each.is_present() && each.animal().is_some()).collect();
        dice.shuffle(&mut players);
        let kinds = [rivals.map(Self::Meals), race(&players), line(&players, cast)];
        let mut kinds: Vec<Self> = kinds.into_iter().flatten().collect();
        if kinds.len() > 1 {
            kinds.retain(|kind| last.map(std::mem::discriminant) != Some(std::mem::discriminant(kind)));
        }
        dice.take(&mut kinds).or_else(|| dice.pick(&counted).map(Self::Count))
    }

    /// How things stand, given the `baseline` that this gave at the close. `None` if a viewer in it is gone.
    pub(super) fn figures(&self, baseline: Figures, cast: &Cast, simulation: &Simulation) -> Option<Figures> {
        let tally = |species: Species| simulation.ledger().tallies().get(species.index());
        let gains = |now: Figures| [0, 1].map(|side| now[side].saturating_sub(baseline[side]));
        let score = |login| Some(cast.viewers.get(login)?.score.total());
        Some(match self {
            &Self::Meals([one, other]) => gains([tally(one)?.meals, tally(other)?.meals]),
            Self::Race([one, other]) => gains([score(one)?, score(other)?]),
            Self::Line(login, number) => {
                let viewer = cast.viewers.get(login)?;
                if viewer.lines == *number && viewer.animal().is_some() { [1, 0] } else { [0, 1] }
            }
            &Self::Count(species) => [tally(species)?.alive.into(), baseline[0]],
            &Self::Fate([prey, hunters]) => {
                if tally(prey)?.alive > 0 && tally(hunters)?.alive > 0 {
                    [1, 0]
                } else {
                    [0, 1]
                }
            }
            Self::Match(_) => baseline,
        })
    }

    /// Whether nothing that is yet to happen could change the outcome.
    pub(super) fn is_decided(&self, figures: Figures) -> bool {
        matches!(self, Self::Line(..) | Self::Fate(_)) && figures[1] > 0
    }

    /// The question and its answers. `span` is such as `80 seconds`.
    pub(super) fn words(&self, span: &str, cast: &Cast, scenario: &Scenario) -> (String, [String; 2]) {
        let kind = |species: Species| {
            scenario.species().nth(species.index()).map(wording::plain).unwrap_or_default()
        };
        let name = |login| cast.viewers.get(login).map_or("Someone".into(), |viewer| viewer.name.to_string());
        match self {
            Self::Meals(pair) => {
                (format!("Which kind eats more in {span}?"), pair.map(|each| wording::sentence(&kind(each))))
            }
            Self::Race(pair) => (format!("Who scores more in {span}?"), pair.each_ref().map(name)),
            Self::Line(login, _) => {
                (format!("Will the line of {} last {span}?", name(login)), ["Yes", "No"].map(Into::into))
            }
            &Self::Count(species) => (
                format!("Will the {} count rise in {span}?", kind(species)),
                ["Rise", "Fall"].map(Into::into),
            ),
            Self::Fate(pair) => {
                let [prey, hunter] = pair.map(kind);
                (
                    format!("From chat's start, will both {prey} and {hunter} last {span}?"),
                    ["Yes", "No"].map(Into::into),
                )
            }
            Self::Match(names) => ("Which mind catches more in the arena?".into(), names.clone()),
        }
    }

    pub(super) fn progress(&self, figures: Figures) -> Option<String> {
        let [one, other] = figures.map(wording::count);
        match self {
            Self::Meals(_) | Self::Race(_) | Self::Match(_) => Some(format!("{one} to {other}")),
            Self::Line(..) | Self::Fate(_) => None,
            Self::Count(_) => Some(format!("from {other} to {one}")),
        }
    }
}

/// Between two of one species, so that it is fair.
fn race(players: &[(&Login, &Viewer)]) -> Option<Question> {
    players.iter().enumerate().find_map(|(place, (one, viewer))| {
        let (other, _) = players[..place].iter().find(|(_, other)| other.species == viewer.species)?;
        Some(Question::Race([(*one).clone(), (*other).clone()]))
    })
}

/// Of the line with the most heirs, since one that ends too soon makes the question void.
fn line(players: &[(&Login, &Viewer)], cast: &Cast) -> Option<Question> {
    let heirs = |viewer: &Viewer| viewer.animal().map_or(0, |id| cast.heirs_of(id).count());
    let (login, viewer) = players.iter().max_by_key(|(_, viewer)| heirs(viewer))?;
    (heirs(viewer) > 0).then(|| Question::Line((*login).clone(), viewer.lines))
}
