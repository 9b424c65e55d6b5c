//! The tricks that are there for speed or memory alone. Each works whatever components a creature has gained.
//!
//! A system with an ordinary `Query` need only know two things about them:
//!
//! - Bevy's change detection is bypassed, since it would double the memory that a tick touches. So
//!   `Changed` and `Added` filters miss what the rules do. The [`Ledger`](crate::model::Ledger) has each
//!   tick's births and deaths.
//! - A dead plant's entity lasts until the end of its tick, and may then be a seedling's.

mod columns;
mod husks;
mod regrouping;
mod reserving;

pub(super) use columns::{SWEEP, optional, rows_where, tables};
pub(super) use husks::{Husks, Seedlings, clear_husks};
pub(super) use regrouping::regroup;
pub(super) use reserving::expect_creatures;
