//! What all worlds share: creatures' identities, the clock, the records of a run, and the contract
//! that a world's rules fulfil.

mod chase;
mod course;
mod creature;
mod helm;
mod ledger;
mod look;
mod names;
mod rules;
mod saving;
pub mod scene;
mod surroundings;
mod workers;

pub use chase::{Chase, ChaseEnd};
pub use course::Course;
pub use creature::{Creature, Id, Newcomer, Species, Vitals};
pub use helm::{Heading, Helm, Review, Steering, Trip, TripEnd};
pub use ledger::{Cause, Event, Happening, Ledger, Tally, Work};
pub use look::{Art, Look, Shape};
pub use names::Pet;
pub use rules::{About, Kind, Role};
pub(crate) use rules::{Rules, Schema, Setup, first_extinction};
pub(crate) use saving::{Saved, same_variants};
pub(crate) use surroundings::{Clock, Halted, Land};
pub(crate) use workers::Workers;
