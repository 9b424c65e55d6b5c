//! Many runs in place of one: sweeps, forecasts, and what their outcomes add up to.

mod crew;
mod folder;
mod forecast;
mod pictures;
mod plan;
mod report;
mod statistics;
mod summary;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod trial;
mod varied;

pub(crate) use crew::threads;
pub(crate) use folder::Folder;
pub(crate) use forecast::Forecast;
pub(crate) use pictures::plot_run;
pub(crate) use plan::Plan;
pub(crate) use statistics::Chance;
pub(crate) use sweep::{Shard, Sweep, SweepError};
pub(crate) use trial::{Outcome, Samples};
pub(crate) use varied::Varied;
