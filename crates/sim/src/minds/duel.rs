//! A duel is an ordinary scenario with two species of hunter, alike but for their minds.

use super::{Habit, Mind, search_key};
use crate::model::{Kind, Role, Species, Tally};
use crate::scenario::Niche;
use crate::{Scenario, ScenarioError};

/// Blue stays apart from orange for colour-blind players.
const RIVAL_LOOK: [(&str, &str); 3] = [("colour", "#56b4e9"), ("shape", "diamond"), ("symbol", "R")];

/// The scenario's last hunter, after the species before it if that eats the same.
pub fn hunters(scenario: &Scenario) -> Vec<(Species, &Kind)> {
    let all: Vec<_> =
        Species::zip(scenario.kinds()).filter(|(_, kind)| scenario.niche(kind) == Niche::Hunter).collect();
    match all[..] {
        [.., first, second] if scenario.diet(first.1).eq(scenario.diet(second.1)) => vec![first, second],
        _ => all.last().copied().into_iter().collect(),
    }
}

/// Whether some living animal eats some other.
pub fn can_chase(scenario: &Scenario, tallies: &[Tally]) -> bool {
    let kinds = scenario.kinds().iter().zip(tallies);
    let living =
        kinds.filter(|(kind, tally)| kind.role == Role::Animal && tally.alive > 0).map(|(kind, _)| kind);
    let mut foods = living.clone().flat_map(|kind| scenario.diet(kind));
    foods.any(|food| living.clone().any(|kind| food == kind.name))
}

pub fn rival_of(hunter: &str) -> String {
    format!("rival_{hunter}")
}

/// Gives half of the hunters to a rival species with `mind`. The two count each other as kin, so the
/// land holds as many hunters as before.
pub fn begin(scenario: &Scenario, hunter: &Kind, mind: Mind) -> Result<Scenario, ScenarioError> {
    begin_against(scenario, hunter, mind.habits(scenario, hunter))
}

pub(super) fn begin_against(
    scenario: &Scenario,
    hunter: &Kind,
    habits: impl IntoIterator<Item = Habit>,
) -> Result<Scenario, ScenarioError> {
    let (rival, mut draft) = scenario.with_copy(hunter, rival_of(&hunter.name));
    for (name, value) in habits {
        draft.assign(&search_key(&rival, name), value);
    }
    RIVAL_LOOK.into_iter().for_each(|(name, value)| draft.set(&rival.key(name), value));
    for (kind, other) in [(hunter, &rival), (&rival, hunter)] {
        draft.set(&kind.key("kin"), vec![other.name.clone()]);
    }
    draft.validate()
}

/// Undoes [`begin`], if that is how the scenario came about.
pub fn end(scenario: &Scenario) -> Option<Scenario> {
    let [(_, hunter), (_, rival)] = hunters(scenario)[..] else { return None };
    if rival.name != rival_of(&hunter.name) {
        return None;
    }
    let mut draft = scenario.draft().clone();
    let own_keys = scenario.settings().map(|(key, _)| key).filter(|key| key.starts_with(&rival.key("")));
    own_keys.chain([hunter.key("kin")]).for_each(|key| draft.assign(&key, None));
    let cap = scenario.value(&hunter.key("cap"))?.as_integer()?;
    draft.set(&hunter.key("initial"), (scenario.initial(hunter) + scenario.initial(rival)).min(cap));
    draft.validate().ok()
}
