//! What all worlds share: creatures' identities, the clock, the records of a run, and the contract
//! that a world's rules fulfil.

mod chase;
mod creature;
mod ledger;
mod look;
mod rules;
pub(crate) mod scene;
mod surroundings;
mod workers;

pub(crate) use chase::{Chase, ChaseEnd};
pub(crate) use creature::{Creature, Id, Newcomer, Species, Vitals};
pub(crate) use ledger::{Cause, Event, Happening, Ledger, Tally, Work};
pub(crate) use look::{Art, Look, Shape};
pub(crate) use rules::{About, Kind, Role, Rules, Schema, Setup, Unfit, first_extinction};
pub(crate) use surroundings::{Clock, Halted, Land};
pub(crate) use workers::Workers;
