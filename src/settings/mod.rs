//! Settings, each declared once with its range and help, for the validator, the panel and the manual.

mod allowed;
mod declare;
mod values;

pub(crate) use allowed::Allowed;
pub(crate) use declare::{Effect, Group, Section, Setting, settings};
pub(crate) use values::{Fault, Values};
