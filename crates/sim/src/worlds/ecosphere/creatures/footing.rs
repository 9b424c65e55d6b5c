//! What the ground under an animal costs it.

use ecosphere_search::grid::Surface;
use ecosphere_search::search::GroundCosts;

/// Open ground has a price where it is rough, and not yet worn smooth (T2).
#[inline]
pub fn cost_of(surface: Surface, costs: GroundCosts) -> f64 {
    match surface {
        Surface::Of(ground) => costs.of(ground),
        Surface::Priced(price) => price.cost(),
    }
}
