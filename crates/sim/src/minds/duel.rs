//! A duel is an ordinary scenario with two species of hunter, alike but for their minds.

use toml::Value;

use super::Mind;
use crate::model::{Kind, Role, Species, Tally};
use crate::{Scenario, ScenarioError};

/// Blue stays apart from orange for colour-blind players.
const RIVAL_LOOK: [(&str, &str); 3] = [("colour", "#56b4e9"), ("shape", "diamond"), ("symbol", "R")];

/// The scenario's last hunter, after the species before it if that eats the same.
pub fn hunters(scenario: &Scenario) -> Vec<(Species, &Kind)> {
    let diet = |kind: &Kind| scenario.value(&kind.key("eats")).and_then(Value::as_array);
    let is_animal = |food: &Value| {
        scenario.kinds().iter().any(|kind| kind.role == Role::Animal && food.as_str() == Some(&kind.name))
    };
    let all: Vec<_> = Species::zip(scenario.kinds())
        .filter(|(_, kind)| diet(kind).is_some_and(|diet| diet.iter().any(is_animal)))
        .collect();
    match all[..] {
        [.., first, second] if diet(first.1) == diet(second.1) => vec![first, second],
        _ => all.last().copied().into_iter().collect(),
    }
}

/// Whether some living animal eats some other.
pub fn can_chase(scenario: &Scenario, tallies: &[Tally]) -> bool {
    let kinds = scenario.kinds().iter().zip(tallies);
    let living =
        kinds.filter(|(kind, tally)| kind.role == Role::Animal && tally.alive > 0).map(|(kind, _)| kind);
    let mut foods = living.clone().filter_map(|kind| scenario.value(&kind.key("eats"))?.as_array()).flatten();
    foods.any(|food| living.clone().any(|kind| food.as_str() == Some(&kind.name)))
}

pub fn rival_of(hunter: &str) -> String {
    format!("rival_{hunter}")
}

/// Gives half of the hunters to a rival species with `mind`. The two count each other as kin, so the
/// land holds as many hunters as before.
pub fn begin(scenario: &Scenario, hunter: &Kind, mind: Mind) -> Result<Scenario, ScenarioError> {
    let rival = Kind { name: rival_of(&hunter.name), ..hunter.clone() };
    let mut draft = scenario.draft().clone();
    for (key, _) in scenario.settings() {
        if let Some(name) = key.strip_prefix(&hunter.key("")) {
            draft.assign(&rival.key(name), scenario.value(&key).cloned());
        }
    }
    for (key, value) in mind.settings(scenario, hunter) {
        draft.set(&key.replacen(&hunter.key(""), &rival.key(""), 1), value);
    }
    RIVAL_LOOK.into_iter().for_each(|(name, value)| draft.set(&rival.key(name), value));
    let count = initial(scenario, hunter);
    for (kind, other, share) in [(hunter, &rival, count - count / 2), (&rival, hunter, count / 2)] {
        draft.set(&kind.key("initial"), share);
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
    draft.set(&hunter.key("initial"), (initial(scenario, hunter) + initial(scenario, rival)).min(cap));
    draft.validate().ok()
}

fn initial(scenario: &Scenario, kind: &Kind) -> i64 {
    scenario.value(&kind.key("initial")).and_then(Value::as_integer).unwrap_or(0)
}
