//! A link to a world: a built-in scenario and what differs from it, or else a whole scenario.

use toml::Value;

use super::{Pairs, pack, unpack, unpack_map};
use crate::Scenario;
use crate::scenario::{BUILT_IN, Draft, MAP};

const UNNAMED: &str = "linked world";

pub(super) fn read(mut pairs: Pairs) -> Result<(String, Scenario), String> {
    let (name, draft) = match (pairs.take("scenario"), pairs.take("toml")) {
        (Some(_), Some(_)) => return Err("give `scenario` or `toml`, not both".into()),
        (_, Some(packed)) => (UNNAMED.into(), Draft::from_toml(&unpack("toml", &packed)?, None)),
        (name, None) => {
            let name = name.map_or(BUILT_IN[0].name.into(), |name| name.trim().to_lowercase());
            (name.clone(), Draft::built_in(&name))
        }
    };
    let mut draft = draft.map_err(|error| error.to_string())?;
    if pairs.take(MAP).is_some() {
        return Err(format!("`{MAP}` names a file, which a link cannot carry"));
    }
    let map = pairs.take("map").map(|packed| unpack_map("map", &packed)).transpose()?;
    map.into_iter().for_each(|map| draft.set_map(Some(map.into())));
    let changed = pairs.0.iter().try_for_each(|(key, value)| draft.set_text(key, value));
    Ok((name, changed.and_then(|()| draft.validate()).map_err(|error| error.to_string())?))
}

pub(super) fn write(name: &str, scenario: &Scenario) -> Pairs {
    // Changes cannot say everything: they take away no species, for one.
    let is_exact = |pairs: &Pairs| {
        read(Pairs(pairs.0.clone())).is_ok_and(|(_, read)| read.differences(scenario).next().is_none())
    };
    let short = changes_from(name, scenario).filter(is_exact);
    short.unwrap_or_else(|| Pairs(vec![("toml".into(), pack(&scenario.to_toml()))]))
}

fn changes_from(name: &str, scenario: &Scenario) -> Option<Pairs> {
    let original = Draft::built_in(name).ok()?.validate().ok()?;
    let mut pairs = Pairs::default();
    pairs.add("scenario", name);
    for key in scenario.differences(&original) {
        match scenario.value(&key) {
            Some(Value::String(text)) => pairs.add(key, text),
            Some(value) => pairs.add(key, value),
            None if key == MAP => pairs.add("map", pack(&scenario.setup().map.as_ref()?.to_rows())),
            None => return None,
        }
    }
    Some(pairs)
}
