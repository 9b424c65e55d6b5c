//! Estimates of the distance left.

use ecosphere_base::named_enum;

use super::{Cost, Neighbours};

named_enum! {
    /// How the search estimates the distance to the goal, from the columns `dx` and rows `dy` left.
    #[non_exhaustive]
    pub enum Heuristic as "heuristic" {
        /// max(dx, dy) + (√2 − 1)·min(dx, dy): exact on open ground.
        Octile = "octile",
        /// dx + dy. It overestimates where diagonal steps are allowed.
        Manhattan = "manhattan",
        /// The straight line, √(dx² + dy²).
        Euclidean = "euclidean",
        /// max(dx, dy).
        Chebyshev = "chebyshev",
        /// No estimate, which makes A* Dijkstra's algorithm.
        Zero = "zero",
    }
}

#[doc(hidden)]
impl Heuristic {
    #[inline]
    pub fn estimate(self, dx: u32, dy: u32) -> Cost {
        let straight = Cost::STRAIGHT.0;
        match self {
            Self::Octile => Cost::octile(dx, dy),
            Self::Manhattan => Cost(straight * (dx + dy)),
            // A square root is exactly rounded everywhere, and rounding down keeps it consistent.
            Self::Euclidean => Cost((f64::from(straight) * f64::from(dx * dx + dy * dy).sqrt()) as u32),
            Self::Chebyshev => Cost(straight * dx.max(dy)),
            Self::Zero => Cost::ZERO,
        }
    }

    /// The greatest weight with which it never overestimates.
    pub(crate) fn most_weight(self, neighbours: Neighbours) -> f64 {
        match (self, neighbours) {
            (Self::Zero, _) => f64::INFINITY,
            (Self::Manhattan, Neighbours::Eight) => std::f64::consts::FRAC_1_SQRT_2,
            _ => 1.0,
        }
    }
}
