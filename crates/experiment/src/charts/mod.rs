//! Charts for export, as SVG.

mod axis;
mod chart;
mod heat;

pub(crate) use axis::Axis;
pub use chart::Point;
pub(crate) use chart::{Chart, Curve, ink};
pub(crate) use heat::{HeatMap, ramp};
