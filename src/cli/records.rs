//! The formats of `run`'s files. Species names hold only letters, digits, `_` and `-`, and begin with
//! a letter, so in CSV they need no quoting and no spreadsheet takes one for a formula.

use std::io;
use std::io::Write;

use ecosphere_sim::Simulation;
use ecosphere_sim::model::{Cause, Chase, Creature, Event, Happening, Id, Species, Work};
use serde::Serialize;

pub(super) const CHASES_HEADER: &str =
    "start,end,hunter,hunter_species,prey,prey_species,outcome,distance,searches,expanded,span";

fn name(simulation: &Simulation, species: Species) -> &str {
    &simulation.scenario().kinds()[species.index()].name
}

/// The chases that ended in the latest tick.
pub(super) fn write_chases(out: &mut impl Write, simulation: &Simulation) -> io::Result<()> {
    for &(Chase { start, hunter, prey, distance, work, course }, outcome) in &simulation.ledger().chases {
        let [hunter, prey] =
            [hunter, prey].map(|(Id(id), species)| format!("{id},{}", name(simulation, species)));
        let (end, Work { searches, expanded, .. }) = (simulation.tick(), work);
        writeln!(
            out,
            "{start},{end},{hunter},{prey},{outcome},{distance:.3},{searches},{expanded},{:.3}",
            course.span()
        )?;
    }
    Ok(())
}

pub(super) fn write_creatures(out: &mut impl Write, simulation: &mut Simulation) -> io::Result<()> {
    let has_vitals = simulation.scenario().about().has_vitals;
    writeln!(out, "id,species,x,y{}", if has_vitals { ",energy,age,lifespan" } else { "" })?;
    for Creature { id, species, cell, vitals } in simulation.creatures() {
        if id != Id::NONE {
            let vitals =
                vitals.map(|its| format!(",{},{},{}", its.energy, its.age, its.lifespan)).unwrap_or_default();
            writeln!(out, "{},{},{cell}{vitals}", id.0, name(simulation, species))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct EventLine<'a> {
    tick: u64,
    event: &'static str,
    id: u64,
    species: &'a str,
    x: u16,
    y: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    /// The fields that only some events have.
    #[serde(flatten)]
    numbers: serde_json::Map<String, serde_json::Value>,
}

/// The births and deaths of the latest tick.
pub(super) fn write_events(out: &mut impl Write, simulation: &Simulation) -> io::Result<()> {
    for &Event { creature, happening } in &simulation.ledger().events {
        let (event, cause, parent, eater) = match happening {
            Happening::Birth { parent } => ("birth", None, parent, None),
            Happening::Death { cause, eater } => ("death", Some(cause), None, eater),
        };
        let id = |of: Option<Creature>| Some(of?.id.0 as i64);
        let energy = |of: Option<Creature>| Some(of?.vitals?.energy);
        let age = |of: Option<Creature>| Some(i64::from(of?.vitals?.age));
        let numbers = [
            ("energy", energy(Some(creature))),
            ("age", age(Some(creature))),
            ("parent", id(parent)),
            ("parent_energy", energy(parent)),
            ("parent_age", age(parent)),
            ("by", id(eater.map(|eater| eater.creature))),
            ("eater_energy", energy(eater.map(|eater| eater.creature))),
            ("gain", eater.and_then(|eater| eater.gain)),
        ];
        let numbers =
            numbers.into_iter().filter_map(|(key, number)| Some((key.into(), number?.into()))).collect();
        let Creature { id, species, cell, .. } = creature;
        let species = name(simulation, species);
        let line = EventLine {
            tick: simulation.tick(),
            event,
            id: id.0,
            species,
            x: cell.x,
            y: cell.y,
            cause,
            numbers,
        };
        serde_json::to_writer(&mut *out, &line)?;
        writeln!(out)?;
    }
    Ok(())
}
