//! Many runs in place of one: sweeps, forecasts, maps of fates, series of duels, leagues, and what their outcomes add up to.

pub mod charts;
pub mod duels;
pub mod fates;
pub mod forecast;
pub mod league;
pub mod runs;
pub mod sweep;
#[cfg(test)]
mod tests;
