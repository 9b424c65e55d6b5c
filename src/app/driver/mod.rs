//! Runs the simulation apart from the window.
//!
//! Systems write [`Order`]s, which are carried out between ticks, and read the latest [`Frame`]. So a slow
//! tick never freezes the window, a hidden window never stops the world, and watching never changes
//! a run.

mod exchange;
mod frame;
mod gene_history;
mod history;
mod keeper;
mod order;
mod pace;
mod run;
mod seeking;
mod session;
mod source;
#[cfg(test)]
mod tests;
mod timeline;
mod worker;

pub(super) use self::exchange::{Advanced, RunBegan, SendOrders, Watching, plugin};
pub(super) use self::frame::{Frame, Spark};
pub(super) use self::history::History;
pub(super) use self::order::{Order, Orders, Report};
pub(super) use self::pace::Speed;
pub(super) use self::worker::Driver;
