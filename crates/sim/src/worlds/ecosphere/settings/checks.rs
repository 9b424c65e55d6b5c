//! What involves several settings: those that contradict each other, and those that make others idle.

use ecosphere_base::wording::{count, suggest};
use ecosphere_search::grid::Ground;

use super::{
    Chasing, Feeding, Fleeing, Geography, Growing, Hiding, Landform, MOST_ANIMALS_IN_ALL, PlantNumbers,
    Rivalry,
};
use crate::model::{Role, Setup};
use crate::settings::{Fault, Group, Setting};

pub fn check(setup: &Setup) -> Result<(), Fault> {
    let names = || setup.kinds.iter().map(|kind| kind.name.as_str());
    let mut animals = 0;
    for kind in &setup.kinds {
        let PlantNumbers { initial, cap } = setup.values.of_species(&kind.name);
        if initial > cap {
            let complaint = format!("is {initial}, but can be at most `{}`, which is {cap}", kind.key("cap"));
            return Err(Fault::new(kind.key("initial"), complaint).or_key(kind.key("cap")));
        }
        if kind.role == Role::Animal {
            animals += initial;
            if animals > MOST_ANIMALS_IN_ALL {
                let complaint =
                    format!("takes the animals past the limit of {} in all", count(MOST_ANIMALS_IN_ALL));
                return Err(Fault::new(kind.key("initial"), complaint));
            }
            let Feeding { eats, .. } = setup.values.of_species(&kind.name);
            let Rivalry { kin, .. } = setup.values.of_species(&kind.name);
            for (key, listed) in [("eats", eats), ("kin", kin)] {
                if let Some(other) = listed.iter().find(|&other| !names().any(|name| name == other)) {
                    let complaint =
                        format!("names the unknown species `{other}`; {}", suggest(other, names()));
                    return Err(Fault::new(kind.key(key), complaint));
                }
            }
        }
    }
    check_room(setup, setup.size().area(), "cells")
}

pub fn can_sprout(setup: &Setup) -> bool {
    let mut plants = setup.kinds.iter().filter(|kind| kind.role == Role::Plant);
    plants.any(|kind| setup.values.of_species::<Growing>(&kind.name).sprout_chance > 0.0)
}

pub fn why_idle(setup: &Setup, key: &str) -> Option<&'static str> {
    if let Some((species, name)) = key.strip_prefix("species.").and_then(|key| key.split_once('.')) {
        return why_idle_for(setup, species, name);
    }
    let is_maze = || setup.values.read::<Geography>("world").terrain == Landform::Maze;
    match key.strip_prefix("world.")? {
        "width" | "height" | "map" | "drawing" | "cover" | "dry_season" | "rough_cost" => None,
        "wet_season" => {
            (setup.values.number("world.dry_season") == Some(0.0)).then_some("there is no dry season")
        }
        "wear" | "regrowth" => {
            (setup.values.number("world.rough_cost") == Some(1.0)).then_some("`world.rough_cost` is 1")
        }
        "thicket_haze" | "hiding_range" => {
            (!setup.values.read::<Hiding>("world").cover).then_some("`world.cover` is off")
        }
        _ if setup.map.is_some() => Some("the scenario has a map"),
        "water" | "rock" if is_maze() => Some("the terrain is a maze"),
        _ => None,
    }
}

fn why_idle_for(setup: &Setup, species: &str, setting: &str) -> Option<&'static str> {
    let animals =
        || setup.kinds.iter().filter(|kind| kind.role == Role::Animal).map(|kind| kind.name.as_str());
    let eats = |eater: &str, food: &str| {
        let diet = setup.values.get(&format!("species.{eater}.eats")).and_then(toml::Value::as_array);
        diet.is_some_and(|diet| diet.iter().any(|each| each.as_str() == Some(food)))
    };
    let is_among = |group: &[Setting]| group.iter().any(|each| each.name == setting);
    if is_among(Fleeing::SETTINGS) || matches!(setting, "catch_cost" | "food_yield" | "tactics.hides") {
        (!animals().any(|eater| eats(eater, species))).then_some("nothing eats that species")
    } else if is_among(Chasing::SETTINGS) || setting == "gives_way" || setting.starts_with("tactics.") {
        (!animals().any(|prey| eats(species, prey))).then_some("that species eats no animals")
    } else if setting == "ground_cost.marsh" {
        (!may_have(setup, Ground::Marsh, "world.marsh")).then_some("the land has no marsh")
    } else if setting == "ground_cost.thicket" {
        (!may_have(setup, Ground::Thicket, "world.thicket")).then_some("the land has no thicket")
    } else if setting == "search.heuristic" {
        let formula = setup.values.get(&format!("species.{species}.search.formula"));
        formula.map(|_| "that species has a `search.formula`, which takes its place")
    } else {
        None
    }
}

/// Whether the map has this ground or, with no map, the key `share` asks for some.
fn may_have(setup: &Setup, ground: Ground, share: &str) -> bool {
    match &setup.map {
        Some(map) => map.has(ground),
        None => setup.values.number(share) != Some(0.0),
    }
}

/// Checks that the first generation fits on `room` cells. A plant needs one to itself.
pub fn check_room(setup: &Setup, room: usize, cells: &str) -> Result<(), Fault> {
    let mut plants = 0;
    for kind in &setup.kinds {
        let PlantNumbers { initial, .. } = setup.values.of_species(&kind.name);
        plants += if kind.role == Role::Plant { initial as usize } else { 0 };
        let complaint = if plants > room {
            format!(
                "is {initial}, but only {} fit: the world has {room} {cells}",
                room + initial as usize - plants
            )
        } else if room == 0 && initial > 0 {
            format!("is {initial}, but the world has no {cells}")
        } else {
            continue;
        };
        return Err(Fault::new(kind.key("initial"), complaint).or_key("world.width").or_key("world.height"));
    }
    Ok(())
}
