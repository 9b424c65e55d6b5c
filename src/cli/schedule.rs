//! `run --at`: what is to befall a run, and when.

use std::fmt;
use std::str::FromStr;

use ecosphere_base::wording::{plain, suggest};
use ecosphere_sim::minds::Advice;
use ecosphere_sim::model::Species;
use ecosphere_sim::scenario::standard_key;
use ecosphere_sim::simulation::{Command, WorldEvent};
use ecosphere_sim::{Game, Scenario, Simulation};

use super::failure::{Failure, tell};
use super::source::warn_of_idle_key;

#[derive(Clone)]
pub(super) struct At {
    tick: u64,
    change: Change,
}

#[derive(Clone)]
enum Change {
    Event(WorldEvent),
    Advice(Advice),
    /// The name of a species.
    Cull(String),
    Setting {
        key: String,
        value: String,
    },
}

impl FromStr for At {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').and_then(|(tick, rest)| Some((tick.trim().parse().ok()?, rest)));
        let (tick, rest) = parts.ok_or("expected TICK=EVENT or TICK=KEY=VALUE, such as 2400=rain")?;
        let change = match rest.split_once('=') {
            Some((key, value)) => Change::Setting { key: standard_key(key), value: value.into() },
            None => match rest.trim().to_lowercase().strip_prefix("cull") {
                Some(species) => Change::Cull(species.trim_start_matches(['-', '_', ' ']).into()),
                None if rest.trim_end().ends_with(|last: char| last.is_ascii_digit()) => {
                    Change::Advice(rest.parse()?)
                }
                None => Change::Event(rest.parse()?),
            },
        };
        Ok(Self { tick, change })
    }
}

impl fmt::Display for At {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.change {
            Change::Event(event) => write!(formatter, "`--at {}={event}`", self.tick),
            Change::Advice(advice) => write!(formatter, "`--at {}={advice}`", self.tick),
            Change::Cull(species) => write!(formatter, "`--at {}=cull-{species}`", self.tick),
            Change::Setting { key, value } => write!(formatter, "`--at {}={key}={value}`", self.tick),
        }
    }
}

pub(super) struct Schedule {
    /// The last to come is first.
    waiting: Vec<At>,
}

impl Schedule {
    /// Checks every change before a run of `ticks`, each under those that come before it.
    pub fn new(mut changes: Vec<At>, simulation: &Simulation, ticks: u64) -> Result<Self, Failure> {
        changes.sort_by_key(|at| at.tick);
        let start = simulation.tick();
        let mut scenario = simulation.scenario().clone();
        for at in &changes {
            let checked = match &at.change {
                _ if at.tick < start => Err(format!("the run starts at tick {start}")),
                Change::Event(event) if event.can_happen(simulation) => Ok(scenario),
                Change::Event(_) => Err("this world has nothing for it to act on".into()),
                // Whether it can work is known only when its tick comes.
                Change::Advice(_) => Ok(scenario),
                Change::Cull(name) => species_called(&scenario, name).map(|_| scenario),
                Change::Setting { key, value } => {
                    scenario.with_live(key, value).inspect(|next| warn_of_idle_key(next, key))
                }
            };
            scenario = checked.map_err(|why| Failure::BadInput(format!("{at} cannot happen: {why}")))?;
            if at.tick - start >= ticks {
                tell(format_args!("{at} has no effect: the run ends at tick {}", start + ticks));
            }
        }
        changes.reverse();
        Ok(Self { waiting: changes })
    }

    /// To be called before every tick.
    pub fn bring_what_is_due(&mut self, game: &mut Game) -> Result<(), Failure> {
        while let Some(at) = self.waiting.pop_if(|at| at.tick == game.tick()) {
            match at.change {
                Change::Event(event) => _ = game.apply(&Command::Bring(event)),
                Change::Advice(advice) => match game.check_advice(advice) {
                    Ok(()) => _ = game.apply(&Command::Advise(advice)),
                    Err(why) => tell(format_args!("{at} has no effect: that animal {why}")),
                },
                Change::Cull(name) => {
                    let species = species_called(game.scenario(), &name).map_err(Failure::Other)?;
                    game.apply(&Command::Cull(species));
                }
                Change::Setting { key, value } => {
                    let scenario = game.scenario().with_live(&key, &value).map_err(Failure::Other)?;
                    game.apply(&Command::Retune(scenario));
                    game.make_void(format!("`{key}` was changed during the run"));
                }
            }
        }
        Ok(())
    }
}

fn species_called(scenario: &Scenario, name: &str) -> Result<Species, String> {
    let found = Species::zip(scenario.species()).find(|&(_, each)| plain(each) == plain(name));
    let unknown = || format!("there is no species `{name}`; {}", suggest(name, scenario.species()));
    found.map(|(species, _)| species).ok_or_else(unknown)
}
