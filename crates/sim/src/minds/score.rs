//! Meals a hunter, and whether a gap between two sides is more than noise.

use crate::model::Tally;

/// Standard deviations. It is more than the usual two because a running score is looked at again and again.
const CLEAR: f64 = 3.0;
/// Meals of both sides together, below which a normal curve does not describe the noise.
const FEWEST_MEALS: f64 = 20.0;

/// One side's record over some stretch of a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub meals: u64,
    /// The ticks that all its hunters together have lived.
    pub lived: u64,
}

/// A gap that is more than noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// 0 or 1.
    pub side: usize,
    /// The share by which the other side's meals a hunter fall short.
    pub margin: f64,
}

impl Score {
    pub fn between(then: &Tally, now: &Tally) -> Self {
        Self { meals: now.meals.saturating_sub(then.meals), lived: now.lived.saturating_sub(then.lived) }
    }

    /// Meals that one hunter has in a tick.
    pub fn rate(self) -> f64 {
        self.meals as f64 / self.lived.max(1) as f64
    }

    /// If the minds were equal, each meal would fall to a side by its share of the ticks lived. This
    /// tests the meals against that binomial law.
    pub fn lead(sides @ [first, second]: [Self; 2]) -> Option<Lead> {
        let meals = first.meals as f64 + second.meals as f64;
        let share = first.lived as f64 / (first.lived as f64 + second.lived as f64);
        let deviations = (first.meals as f64 - meals * share) / (meals * share * (1.0 - share)).sqrt();
        let side = usize::from(deviations < 0.0);
        (meals >= FEWEST_MEALS && deviations.is_finite() && deviations.abs() > CLEAR)
            .then(|| Lead { side, margin: 1.0 - sides[1 - side].rate() / sides[side].rate() })
    }
}
