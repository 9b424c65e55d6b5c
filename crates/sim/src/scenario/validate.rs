//! Checks a draft against the settings of its world.

use std::collections::HashSet;
use std::sync::Arc;

use ecosphere_base::wording::{nearest, suggest};

use super::draft::{DRAWING, MAP};
use super::{Challenge, Draft, General, Scenario, ScenarioError, Validated, challenge};
use crate::model::{Kind, Look, Schema, Setup};
use crate::settings::{Fault, Group, Section, Values};

impl Draft {
    pub fn validate(&self) -> Result<Scenario, ScenarioError> {
        self.check().map(|validated| Scenario(Arc::new(validated))).map_err(|fault| self.locate(fault))
    }

    fn check(&self) -> Result<Validated, Fault> {
        let Schema { world, species: mut kinds } = self.rules.schema(&self.values)?;
        for kind in &mut kinds {
            kind.sections.push(Look::at(format!("species.{}", kind.name)));
        }
        let is_challenge = self.values.0.keys().any(|key| key.starts_with("challenge."));
        let sections: Vec<Section> = [General::at("")]
            .into_iter()
            .chain(world)
            .chain(is_challenge.then(|| Challenge::at("challenge")))
            .collect();
        let all: Vec<&Section> =
            sections.iter().chain(kinds.iter().flat_map(|kind| &kind.sections)).collect();
        let known: Vec<String> = all.iter().flat_map(|section| section.keyed()).map(|(key, _)| key).collect();

        self.check_species(&kinds)?;
        self.check_keys(&known, &kinds)?;
        let values = self.fill_in(&all)?;
        let setup = Setup { genes: self.rules.genes(&values, &kinds)?, values, kinds, map: self.map.clone() };
        check_map(&setup)?;
        self.rules.check(&setup)?;
        if is_challenge {
            if self
                .get("challenge.keep")
                .or(self.get("challenge.meals"))
                .or(self.get("challenge.line"))
                .is_none()
            {
                return Err(Fault::new(
                    "challenge.keep",
                    "is missing: give a list of species, or `challenge.meals`",
                ));
            }
            challenge::check(&setup, &known, self.rules.about().has_vitals)?;
        }
        let challenge = is_challenge.then(|| setup.values.read("challenge"));
        Ok(Validated { draft: self.clone(), sections, setup, challenge })
    }

    /// A species that lacks what a new one needs is often a slip for one that exists.
    fn check_species(&self, kinds: &[Kind]) -> Result<(), Fault> {
        if kinds.is_empty() {
            return Err(Fault::new("species", "must have at least one table, such as `[species.grass]`"));
        }
        for (index, kind @ Kind { name, sections, .. }) in kinds.iter().enumerate() {
            let own_key =
                self.values.0.keys().find(|key| key.starts_with(&kind.key(""))).cloned().unwrap_or_default();
            let is_plain = name.starts_with(char::is_alphabetic)
                && name.chars().all(|each| each.is_alphanumeric() || "_-".contains(each))
                && name.chars().count() <= 32;
            if !is_plain || name == "tick" {
                let rule = "up to 32 letters, digits, `_` and `-`, beginning with a letter, and not `tick`";
                return Err(Fault::new(
                    own_key,
                    format!("has a species name that is not allowed: use {rule}"),
                ));
            }
            let required =
                sections.iter().flat_map(Section::keyed).filter(|(_, setting)| setting.default.is_none());
            let missing: Vec<&str> =
                required.filter(|(key, _)| self.get(key).is_none()).map(|(_, s)| s.name).collect();
            if !missing.is_empty() {
                // A misspelt key is the likelier cause, and has a better message.
                let known: Vec<String> =
                    sections.iter().flat_map(Section::keyed).map(|(key, _)| key).collect();
                let mut own = self.values.0.keys().filter(|key| key.starts_with(&kind.key("")));
                let slip = nearest(name, kinds[..index].iter().map(|kind| kind.name.as_str()));
                if slip.is_none() && own.any(|key| !known.contains(key)) {
                    continue;
                }
                let hint = slip.map(|other| format!(" (did you mean `{other}`?)")).unwrap_or_default();
                let needs = missing.join(", ");
                return Err(Fault::new(
                    own_key,
                    format!("names a new species `{name}`{hint}, which also needs {needs}"),
                ));
            }
        }
        Ok(())
    }

    fn check_keys(&self, known: &[String], kinds: &[Kind]) -> Result<(), Fault> {
        let is_known: HashSet<&String> = known.iter().collect();
        let Some(key) = self.values.0.keys().find(|key| !is_known.contains(key)) else { return Ok(()) };
        let species = key.strip_prefix("species.").and_then(|rest| rest.split('.').next());
        if let Some(name) = species.filter(|&name| kinds.iter().all(|kind| kind.name != name)) {
            let hint = suggest(name, kinds.iter().map(|kind| kind.name.as_str()));
            return Err(Fault::new(key, format!("names the unknown species `{name}`; {hint}")));
        }
        let every_key = || known.iter().map(String::as_str).chain(["rules", "base", MAP, DRAWING]);
        let (table, name) =
            key.rsplit_once('.').map_or(("", key.as_str()), |(table, name)| (&key[..=table.len()], name));
        let beside: Vec<&str> = every_key()
            .filter_map(|each| each.strip_prefix(table))
            .filter(|rest| !rest.contains('.'))
            .collect();
        let deeper = every_key().find(|each| each.starts_with(table) && each.ends_with(&format!(".{name}")));
        let slip = nearest(name, beside.iter().copied()).map(|name| format!("{table}{name}"));
        let elsewhere =
            || deeper.or_else(|| nearest(key, every_key()).filter(|_| beside.is_empty())).map(String::from);
        let hint = match slip.or_else(elsewhere) {
            Some(other) => format!("did you mean `{other}`?"),
            None if beside.is_empty() => "`ecosphere scenario NAME` prints a scenario's keys".into(),
            None => format!("the keys there are {}", beside.join(", ")),
        };
        Err(Fault::new(key, format!("is an unknown key; {hint}")))
    }

    /// Every setting's value in its standard form, with defaults for those not written.
    fn fill_in(&self, sections: &[&Section]) -> Result<Values, Fault> {
        let mut values = Values::default();
        for (key, setting) in sections.iter().flat_map(|section| section.keyed()) {
            let value = match (self.get(&key), setting.default) {
                (Some(written), _) => {
                    Some(setting.allowed.accept(written).map_err(|why| Fault::new(&key, why))?)
                }
                (None, Some(default)) => default(),
                (None, None) => return Err(Fault::new(key, format!("is missing: give {}", setting.allowed))),
            };
            values.0.extend(value.map(|value| (key, value)));
        }
        Ok(values)
    }
}

fn check_map(Setup { values, map, .. }: &Setup) -> Result<(), Fault> {
    let Some(size) = map.as_ref().map(|map| map.size()) else { return Ok(()) };
    if values.get("world.terrain").is_none() {
        return Err(Fault::new(MAP, "cannot be used: this world has no terrain").or_key(DRAWING));
    }
    for (key, side) in [("world.width", size.width), ("world.height", size.height)] {
        if values.get(key) != Some(&i64::from(side).into()) {
            return Err(Fault::new(key, format!("must be {side} or left out, since the map is {size}")));
        }
    }
    Ok(())
}
