//! An entrant's catches against octile's in the same matches, and how sure that is.

use ecosphere_base::wording::Named;
use ecosphere_sim::minds::Side;
use ecosphere_sim::minds::arena::Land;
use itertools::Itertools;

use super::Played;

/// Octile has 1. A tiger with 1.2 catches a fifth more, and a cow with 1.2 is caught a fifth less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub value: f64,
    /// Its 95% interval.
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub side: Side,
    pub overall: Score,
    /// In the order of [`Land::ALL`].
    pub by_land: Vec<Score>,
    pub forfeits: usize,
}

impl Standing {
    /// Both lists have the same matches: a seed at a time, and each seed on every land.
    pub(super) fn of(results: &[Played], octile: &[Played]) -> Self {
        let side = results.iter().find_map(|played| played.side).unwrap_or(Side::Tiger);
        let pair =
            |(played, octile): (&Played, &Played)| [points(played, side, octile), octile.catches as f64];
        let pairs: Vec<[f64; 2]> = results.iter().zip(octile).map(pair).collect();
        let on_a_land =
            |land| Ratio::of(&pairs.iter().skip(land).step_by(Land::ALL.len()).copied().collect_vec());
        let lands = (0..Land::ALL.len()).map(on_a_land).collect_vec();
        Self {
            side,
            overall: Ratio::mean(&lands).score(),
            by_land: lands.iter().map(Ratio::score).collect(),
            forfeits: results.iter().filter(|played| played.forfeit.is_some()).count(),
        }
    }
}

/// A cow gets what octile would have got, and as many again as it was caught less. No match is worth less than a forfeit.
fn points(played: &Played, side: Side, octile: &Played) -> f64 {
    match side {
        _ if played.forfeit.is_some() || played.side != Some(side) => 0.0,
        Side::Tiger => played.catches as f64,
        Side::Cow => (2 * octile.catches).saturating_sub(played.catches) as f64,
    }
}

/// An entrant's points over octile's.
struct Ratio {
    value: f64,
    /// For each seed, how far it would have moved the value had all seeds been like it.
    errors: Vec<f64>,
}

impl Ratio {
    /// From each seed's points and octile's, on one land.
    fn of(seeds: &[[f64; 2]]) -> Self {
        let [own, octile] = [0, 1].map(|whose| seeds.iter().map(|pair| pair[whose]).sum::<f64>());
        let value = own / octile.max(1.0);
        let usual = octile.max(1.0) / seeds.len() as f64;
        Self { value, errors: seeds.iter().map(|[own, octile]| (own - value * octile) / usual).collect() }
    }

    /// Each land counts the same, however many are caught on it. A seed's lands may share their luck, so they
    /// stay one sample.
    fn mean(lands: &[Self]) -> Self {
        let mean = |of: &dyn Fn(&Self) -> f64| lands.iter().map(of).sum::<f64>() / lands.len() as f64;
        let errors = (0..lands[0].errors.len()).map(|seed| mean(&|land| land.errors[seed]));
        Self { value: mean(&|land| land.value), errors: errors.collect() }
    }

    /// With Student's interval.
    fn score(&self) -> Score {
        let Self { value, ref errors } = *self;
        let scatter: f64 = errors.iter().map(|error| error * error).sum();
        let count = errors.len() as f64;
        let reach = match errors.len() {
            _ if value == 1.0 && scatter == 0.0 => 0.0,
            0 | 1 => f64::INFINITY,
            _ => students_t(errors.len() - 1) * (scatter / (count - 1.0) / count).sqrt(),
        };
        Score { value, low: (value - reach).max(0.0), high: value + reach }
    }
}

impl Score {
    /// Whether luck cannot explain that it is above octile's, or below.
    pub fn is_clearly_better(self) -> bool {
        self.low > 1.0
    }

    pub fn is_clearly_worse(self) -> bool {
        self.high < 1.0
    }
}

/// The standard errors that hold 95%. Past the table it is Fisher's series, which is within 0.002 there.
fn students_t(degrees: usize) -> f64 {
    const TABLE: [f64; 6] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447];
    let share = 1.0 / degrees as f64;
    TABLE.get(degrees - 1).copied().unwrap_or(1.96 + share * (2.3723 + share * (2.8225 + share * 2.5558)))
}

#[cfg(test)]
mod tests {
    use ecosphere_base::random::{Draw, Purpose};

    use super::super::Blunder;
    use super::*;

    fn results(side: Side, catches: impl IntoIterator<Item = u64>) -> Vec<Played> {
        catches.into_iter().map(|catches| Played { side: Some(side), catches, ..Played::default() }).collect()
    }

    #[test]
    fn students_t_agrees_with_the_published_table() {
        for (degrees, published) in [(7, 2.365), (9, 2.262), (19, 2.093), (99, 1.984)] {
            assert!((students_t(degrees) - published).abs() < 0.002, "{degrees}");
        }
    }

    #[test]
    fn octile_has_exactly_one_and_a_single_seed_proves_nothing() {
        let octile = results(Side::Tiger, [10, 20, 30, 40]);
        assert_eq!(Standing::of(&octile, &octile).overall, Score { value: 1.0, low: 1.0, high: 1.0 });
        let better = Standing::of(&results(Side::Tiger, [20, 20, 30, 40]), &octile);
        assert_eq!(better.overall, Score { value: 1.25, low: 0.0, high: f64::INFINITY });
        assert_eq!(better.by_land[0].value, 2.0);
    }

    #[test]
    fn a_cow_that_is_caught_a_fifth_less_scores_as_a_tiger_that_catches_a_fifth_more() {
        let octile = results(Side::Tiger, [10; 8]);
        assert_eq!(Standing::of(&results(Side::Cow, [8; 8]), &octile).overall.value, 1.2);
    }

    #[test]
    fn a_forfeit_scores_nothing_on_either_side() {
        let octile = results(Side::Tiger, [10; 4]);
        for &side in Side::ALL {
            let mut own = results(side, [10; 4]);
            own[2].forfeit = Some(Blunder { line: None, cause: String::new() });
            let standing = Standing::of(&own, &octile);
            assert_eq!(standing.overall.value, 0.75);
            assert_eq!(standing.forfeits, 1);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20_when_a_seeds_lands_share_their_luck() {
        let mut dice = Draw::new(1, Purpose::Turn).dice();
        let mut league = || {
            let luck: Vec<u64> = (0..8).map(|_| dice.bell(10, 50) as u64).collect();
            results(Side::Tiger, luck.into_iter().flat_map(|catches| [catches; 4]))
        };
        let scores: Vec<Score> = (0..1000).map(|_| Standing::of(&league(), &league()).overall).collect();
        let wrong =
            scores.iter().filter(|score| score.is_clearly_better() || score.is_clearly_worse()).count();
        assert!((30..=75).contains(&wrong), "{wrong}");
    }
}
