//! Many runs in place of one: sweeps, forecasts, and what their outcomes add up to.

pub mod charts;
pub mod forecast;
pub mod runs;
pub mod sweep;
#[cfg(test)]
mod tests;
