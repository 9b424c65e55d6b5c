//! Runs the simulation apart from the window.
//!
//! Systems write [`Order`]s, which are carried out between ticks, and read the latest [`Frame`]. So a slow
//! tick never freezes the window, a hidden window never stops the world, and watching never changes
//! a run.
//!
//! Each feature is a file with a struct that keeps its state and fills its part of the frame. It is one field of
//! the `Run` if it ends with the run, and of the `Session` if it lasts from one run to the next.

mod attempt;
mod autosave;
mod broadcast;
mod condition;
mod exchange;
mod frame;
mod genes;
mod history;
mod interrupter;
mod order;
mod pace;
mod playback;
mod publisher;
mod run;
mod seats;
mod seeking;
mod session;
mod sightings;
mod source;
mod strokes;
#[cfg(test)]
mod tests;
mod worker;

pub(super) use self::exchange::{Advanced, RunBegan, SendOrders, Watching, plugin};
pub(super) use self::frame::Frame;
pub(super) use self::history::History;
pub(super) use self::order::{Order, Orders, Report};
pub(super) use self::pace::Speed;
pub(super) use self::playback::TickShown;
pub(super) use self::seats::SeatStatus;
pub(super) use self::sightings::{BirthOrDeath, LostAnimal};
pub(super) use self::worker::Driver;
