//! Pictures for export, as SVG.

mod axis;
mod chart;
mod heat;
mod svg;

pub(crate) use axis::Axis;
pub(crate) use chart::{Chart, Curve, Point, ink};
pub(crate) use heat::{HeatMap, ramp};
pub(crate) use svg::{Anchor, Rgb, Svg, escape, hex};
