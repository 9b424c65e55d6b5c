//! A duel is an ordinary scenario with two species of hunter, alike but for their minds.

use ecosphere_base::wording::{Named, clock, count, plain, title};
use serde::{Deserialize, Serialize};

use super::{Lead, Mind, MindSetting};
use crate::model::{Art, Kind, Role, Species, Tally};
use crate::scenario::{Draft, Niche};
use crate::{Scenario, ScenarioError};

/// How long a duel lasts, unless a side dies out: half an hour at normal speed.
pub const TICKS: u64 = 36_000;

/// Blue stays apart from orange for colour-blind players.
const RIVAL_LOOK: [(&str, &str); 3] = [("colour", "#56b4e9"), ("shape", "diamond"), ("symbol", "R")];

/// How things stood when a side died out or the time was up. The world goes on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelEnd {
    pub tick: u64,
    pub alive: [u32; 2],
    /// In meals.
    pub lead: Option<Lead>,
}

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

/// The two hunters, if the world has a duel.
pub fn sides(scenario: &Scenario) -> Option<[Species; 2]> {
    let [(first, _), (second, _)] = hunters(scenario)[..] else { return None };
    Some([first, second])
}

/// Whether the player is told the score. A challenge's rival is in no duel.
pub fn is_on_show(scenario: &Scenario) -> bool {
    scenario.challenge().is_none()
}

/// For a duel that has lasted `ticks`, and has this many hunters on each side.
pub fn is_over(alive: [u32; 2], ticks: u64) -> bool {
    alive.contains(&0) || ticks >= TICKS
}

/// The side that has more hunters.
pub fn winner(alive: [u32; 2]) -> Option<usize> {
    (alive[0] != alive[1]).then(|| usize::from(alive[1] > alive[0]))
}

/// The sides go by their minds, unless that would not tell them apart.
pub fn names_of(scenario: &Scenario, sides: [Species; 2]) -> [String; 2] {
    let kinds = sides.map(|side| &scenario.kinds()[side.index()]);
    let minds = kinds.map(|kind| Mind::of(scenario, kind));
    [0, 1].map(|side| match minds[side] {
        Some(mind) if minds[0] != minds[1] => mind.title().into(),
        _ => title(&kinds[side].name),
    })
}

/// Such as `Octile A* wins, 41 to 0 after 6:10`.
pub fn tell_winner(scenario: &Scenario, names: &[String; 2], end: DuelEnd) -> String {
    let time = clock(end.tick, scenario.about().ticks_per_second);
    let Some(side) = winner(end.alive) else {
        return format!("A draw, {} each after {time}", count(end.alive[0]));
    };
    format!("{} wins, {} to {} after {time}", names[side], count(end.alive[side]), count(end.alive[1 - side]))
}

/// Whether the meals show that one mind is the better.
pub fn tell_of_luck(names: &[String; 2], lead: Option<Lead>) -> String {
    let Some(Lead { side, margin }) = lead else {
        return "Luck could explain this: neither side clearly eats more.".into();
    };
    let [more, less] = [&names[side], &names[1 - side]];
    format!("{less} eats {:.0}% less than {more}, which is more than luck.", 100.0 * margin)
}

pub fn rival_of(hunter: &str) -> String {
    format!("rival_{hunter}")
}

/// Gives half of the hunters to a rival species with `mind`. The two count each other as kin, so a
/// `territory` holds as many hunters as before.
pub fn begin(scenario: &Scenario, hunter: &Kind, mind: Mind) -> Result<Scenario, ScenarioError> {
    begin_against(scenario, hunter, mind.own_settings(scenario, hunter))
}

pub(super) fn begin_against(
    scenario: &Scenario,
    hunter: &Kind,
    settings: impl IntoIterator<Item = MindSetting>,
) -> Result<Scenario, ScenarioError> {
    let count = scenario.initial(hunter);
    if count < 2 {
        let name = plain(&hunter.name);
        let message = format!("a duel needs a {name} for each side, and this world starts with {count}");
        return Err(ScenarioError::new(None, message));
    }
    let (rival, mut draft) = scenario.with_copy(hunter, rival_of(&hunter.name));
    tidy_lists(scenario, &mut draft);
    for (name, value) in settings {
        draft.assign(&rival.key(name), value);
    }
    for (name, value) in RIVAL_LOOK {
        draft.set(&rival.key(name), value);
    }
    if scenario.look(hunter).art == Some(Art::Tiger) {
        draft.set(&rival.key("art"), Art::BlueTiger.name());
    }
    // Whatever eats the hunter, or counts it as kin, does the same with its rival.
    for key in lists(scenario.kinds().iter().chain([&rival])) {
        if names(&draft, &key).contains(&hunter.name) {
            add_name(&mut draft, &key, &rival.name);
        }
    }
    add_name(&mut draft, &hunter.key("kin"), &rival.name);
    add_name(&mut draft, &rival.key("kin"), &hunter.name);
    draft.validate()
}

/// The keys under which these species name others.
fn lists<'a>(kinds: impl Iterator<Item = &'a Kind>) -> impl Iterator<Item = String> {
    let animals = kinds.filter(|kind| kind.role == Role::Animal);
    animals.flat_map(|kind| [kind.key("eats"), kind.key("kin")])
}

fn names(draft: &Draft, key: &str) -> Vec<String> {
    draft.get(key).and_then(|list| list.clone().try_into().ok()).unwrap_or_default()
}

fn add_name(draft: &mut Draft, key: &str, name: &str) {
    let mut names = names(draft, key);
    if !names.iter().any(|each| each == name) {
        names.push(name.into());
    }
    draft.set(key, names);
}

/// Puts the lists of names in their checked form, which is a list in lower case however they were typed.
fn tidy_lists(scenario: &Scenario, draft: &mut Draft) {
    for key in lists(scenario.kinds().iter()) {
        draft.assign(&key, scenario.value(&key).cloned());
    }
}

/// Undoes [`begin`], if that is how the scenario came about.
pub fn end(scenario: &Scenario) -> Option<Scenario> {
    let [(_, hunter), (_, rival)] = hunters(scenario)[..] else { return None };
    if rival.name != rival_of(&hunter.name) {
        return None;
    }
    let mut draft = scenario.draft().clone();
    tidy_lists(scenario, &mut draft);
    for key in lists(scenario.kinds().iter()) {
        let mut names = names(&draft, &key);
        names.retain(|name| *name != rival.name);
        draft.set(&key, names);
    }
    for (key, _) in scenario.settings().filter(|(key, _)| key.starts_with(&rival.key(""))) {
        draft.assign(&key, None);
    }
    let cap = scenario.value(&hunter.key("cap"))?.as_integer()?;
    draft.set(&hunter.key("initial"), (scenario.initial(hunter) + scenario.initial(rival)).min(cap));
    draft.validate().ok()
}
