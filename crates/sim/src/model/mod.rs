//! What all worlds share: creatures' identities, the clock, the records of a run, and the contract
//! that a world's rules fulfil.

mod action;
mod chase;
mod course;
mod creature;
mod gene_pool;
mod gene_records;
mod genes;
mod helm;
mod heritage;
mod ledger;
mod look;
mod names;
mod powers;
mod rules;
mod saving;
pub mod scene;
mod state;
mod surroundings;
mod view;
mod workers;

pub use action::{Action, Decision, Script, SearchChoice, Way};
pub use chase::{Chase, ChaseEnd};
pub use course::Course;
pub use creature::{Creature, Id, Newcomer, Species, Vitals};
pub use gene_pool::GenePool;
pub use genes::{Allele, Gene, GeneRule, Genome};
pub use helm::{Heading, Helm, Reins, Review, Spur, Steering, Trip, TripEnd};
pub use heritage::{Branch, FamilyTree, Heritage, Inheritance};
pub use ledger::{Cause, Event, Happening, Ledger, Tally, Work};
pub use look::{Art, Look, Shape};
pub use powers::{Deed, Disaster, Power};
pub use rules::{About, Kind, Role};
pub(crate) use rules::{Rules, Schema, Setup, first_extinction};
pub(crate) use saving::{Saved, same_variants};
#[cfg(test)]
pub(crate) use state::undeclared;
pub(crate) use state::{Declare, Part, load_declared, save_declared};
pub(crate) use surroundings::{Clock, Halted, Land};
pub use view::{Abilities, Briefing, Place, Spotted, View, Whose};
pub(crate) use workers::Workers;
