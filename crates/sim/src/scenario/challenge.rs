//! The keys of a challenge, and what they must agree on.

use std::str::FromStr;

use ecosphere_base::wording::{count, nearest, parse_name};
use ecosphere_search::grid::{Cell, Size};

use crate::model::{Deed, Disaster, Power, Role, Setup};
use crate::settings::{Fault, settings};

settings! {
    /// A goal for the player, with the settings locked.
    pub struct Challenge as "Challenge" {
        /// The tick that must be reached to win. With `meals`, the time limit for those meals.
        ticks: u64, Whole(1, 1_000_000_000), Restart;
        /// The species that must stay alive until then.
        keep: Vec<String> = Vec::new(), Names, Restart;
        /// The keys that the player may change before the start.
        free: Vec<String> = Vec::new(), Names, Restart;
        /// The highest initial count that the player may give a species, such as `cow=60`.
        limits: Vec<String> = Vec::new(), Names, Restart;
        /// Whether the player may paint terrain.
        terrain_brushes: bool = false, Switch, Restart;
        /// The species whose first animal the player steers.
        steer: Option<String> = None, Name, Restart;
        /// How many meals the steered species must eat. The last of them wins the challenge.
        meals: Option<u64> = None, Whole(1, 1_000_000), Restart;
        /// The player lives the steered animal's life, and then that of one of its young, until the line ends.
        line: bool = false, Switch, Restart;
        /// The species whose count at the end is the score. Unset, it is the scarcest of those that are kept.
        judged: Option<String> = None, Name, Restart;
        /// The lowest such score that wins.
        at_least: u32 = 0, Whole(0, 1_000_000_000), Restart;
        /// The coins that the player has, to spend on powers.
        budget: u32 = 0, Whole(0, 1000), Restart;
        /// Those that the player can buy, of rain, herd, hunters, move_prey, move_hunters, thicket, wall and well.
        powers: Vec<String> = Vec::new(), Names, Restart;
        /// Ticks before the end in which no power can be used.
        hands_off: u64 = 0, Whole(0, 1_000_000_000), Restart;
        /// Each with its tick, such as `1200=drought`. The others are sickness, migration and pack.
        disasters: Vec<String> = Vec::new(), Names, Restart;
        /// Powers that use themselves, each with its tick, column and row, such as `600=rain 30 20`. It makes the run a replay.
        plan: Vec<String> = Vec::new(), Names, Restart;
    }
}

/// A scenario has checked its lists, so these leave nothing out.
impl Challenge {
    pub fn offered(&self) -> impl Iterator<Item = Power> {
        self.powers.iter().filter_map(|name| read_power(name).ok())
    }

    pub fn foretold(&self) -> impl Iterator<Item = (u64, Disaster)> {
        self.disasters.iter().filter_map(|text| read_disaster(text).ok())
    }

    pub fn planned(&self) -> impl Iterator<Item = Deed> {
        self.plan.iter().filter_map(|text| read_deed(text).ok())
    }

    pub fn limit_of(&self, species: &str) -> Option<u32> {
        let mut limits = self.limits.iter().filter_map(|text| read_limit(text).ok());
        limits.find(|&(name, _)| name == species).map(|(_, most)| most)
    }

    /// Or why not, to a player who has `spent` so many coins already.
    pub fn allows(&self, deed: Deed, spent: u32, size: Size) -> Result<(), &'static str> {
        if self.offered().all(|power| power != deed.power) {
            Err("that power is not offered")
        } else if deed.tick >= self.hands_off_at() {
            Err("it is too late for powers")
        } else if spent + deed.power.cost() > self.budget {
            Err("there are too few coins left")
        } else if !size.contains(deed.cell) {
            Err("that cell is off the map")
        } else {
            Ok(())
        }
    }

    /// The first tick after which no power can be used.
    pub fn hands_off_at(&self) -> u64 {
        self.ticks.saturating_sub(self.hands_off)
    }
}

fn read_power(name: &str) -> Result<Power, String> {
    parse_name(name, "power")
}

fn read_disaster(text: &str) -> Result<(u64, Disaster), String> {
    let (tick, name) = text.split_once('=').ok_or("write it as `TICK=DISASTER`")?;
    Ok((whole(tick)?, parse_name(name.trim(), "disaster")?))
}

fn read_limit(text: &str) -> Result<(&str, u32), String> {
    let (species, most) = text.split_once('=').ok_or("write it as `SPECIES=COUNT`")?;
    Ok((species.trim(), whole(most)?))
}

fn read_deed(text: &str) -> Result<Deed, String> {
    let words: Vec<&str> = text.split(['=', ' ', ',']).filter(|word| !word.is_empty()).collect();
    let [tick, power, column, row] = words[..] else {
        return Err("write it as `TICK=POWER COLUMN ROW`".into());
    };
    Ok(Deed { tick: whole(tick)?, power: read_power(power)?, cell: Cell::new(whole(column)?, whole(row)?) })
}

fn whole<Number: FromStr>(text: &str) -> Result<Number, String> {
    text.trim().parse().map_err(|_| format!("`{}` is not a whole number that fits there", text.trim()))
}

/// `known` has every key of the scenario.
pub(super) fn check(setup: &Setup, known: &[String], is_an_ecosphere: bool) -> Result<(), Fault> {
    let challenge: Challenge = setup.values.read("challenge");
    check_steering(&challenge, setup, is_an_ecosphere)?;
    check_lists(&challenge, setup)?;
    if !is_an_ecosphere && challenge.powers.len() + challenge.disasters.len() > 0 {
        return Err(Fault::new("challenge.powers", "and `challenge.disasters` need an ecosphere"));
    }
    let species: Vec<String> = setup.kinds.iter().map(|kind| kind.name.clone()).collect();
    let limited =
        challenge.limits.iter().filter_map(|text| Some(read_limit(text).ok()?.0.to_owned())).collect();
    for (key, what, names, allowed) in [
        ("challenge.keep", "species", challenge.keep.clone(), &species[..]),
        ("challenge.judged", "species", challenge.judged.iter().cloned().collect(), &species),
        ("challenge.limits", "species", limited, &species),
        ("challenge.free", "key", challenge.free.clone(), known),
    ] {
        if let Some(name) = names.iter().find(|name| !allowed.contains(name)) {
            let hint = nearest(name, allowed.iter().map(String::as_str))
                .map(|other| format!("; did you mean `{other}`?"));
            return Err(Fault::new(
                key,
                format!("names the unknown {what} `{name}`{}", hint.unwrap_or_default()),
            ));
        }
    }
    for kind in &setup.kinds {
        let initial = setup.values.number(&kind.key("initial")).unwrap_or(0.0);
        if let Some(most) = challenge.limit_of(&kind.name).filter(|&most| initial > f64::from(most)) {
            return Err(Fault::new(kind.key("initial"), format!("can be at most {} here", count(most))));
        }
    }
    Ok(())
}

fn check_steering(challenge: &Challenge, setup: &Setup, can_steer: bool) -> Result<(), Fault> {
    let is_steerable =
        |name| can_steer && setup.kinds.iter().any(|kind| kind.role == Role::Animal && kind.name == name);
    let needs_an_animal = |key| Err(Fault::new(key, "needs `challenge.steer`, to say whose"));
    match challenge.steer.as_deref() {
        None if challenge.meals.is_some() => needs_an_animal("challenge.meals"),
        None if challenge.line => needs_an_animal("challenge.line"),
        Some(name) if !is_steerable(name) => Err(Fault::new(
            "challenge.steer",
            format!("must be an animal of an ecosphere, and `{name}` is not"),
        )),
        _ => Ok(()),
    }
}

fn check_lists(challenge: &Challenge, setup: &Setup) -> Result<(), Fault> {
    let check = |key: &str, list: &[String], read: &dyn Fn(&str) -> Result<(), String>| {
        list.iter().try_for_each(|text| {
            read(text).map_err(|why| Fault::new(key, format!("cannot have `{text}`: {why}")))
        })
    };
    check("challenge.powers", &challenge.powers, &|text| read_power(text).map(drop))?;
    check("challenge.disasters", &challenge.disasters, &|text| read_disaster(text).map(drop))?;
    check("challenge.limits", &challenge.limits, &|text| read_limit(text).map(drop))?;
    check("challenge.plan", &challenge.plan, &|text| {
        let deed = read_deed(text)?;
        challenge.allows(deed, 0, setup.size()).map_err(String::from)
    })?;
    let cost: u64 = challenge.planned().map(|deed| u64::from(deed.power.cost())).sum();
    if cost > challenge.budget.into() {
        return Err(Fault::new(
            "challenge.plan",
            format!("costs {cost}, but the budget is {}", challenge.budget),
        ));
    }
    Ok(())
}
