//! Theta*, smoothing, and cutting corners.

use super::*;
use crate::search::{Corners, turning_points};

/// By many points along the line, and none of the search's own code. `None` if one is inside a wall.
fn sampled_cost(terrain: &Terrain, [from, to]: [Cell; 2], options: &Options) -> Option<f64> {
    const POINTS: u32 = 4000;
    let along = |from: u16, to: u16, share: f64| {
        (f64::from(from) + 0.5 + share * (f64::from(to) - f64::from(from))) as u16
    };
    let price_at = |point: u32| {
        let share = (f64::from(point) + 0.501) / f64::from(POINTS);
        let cell = Cell::new(along(from.x, to.x, share), along(from.y, to.y, share));
        terrain.is_open(cell).then(|| options.ground_costs.of_path(terrain, &[cell, cell]))
    };
    let prices: Option<f64> = (0..POINTS).map(price_at).sum();
    Some(prices? / f64::from(POINTS) * f64::from(from.squared_distance(to)).sqrt())
}

fn trace(rows: &str, keys: &str) -> Trace {
    let terrain = Arc::new(Terrain::from_rows(rows).unwrap());
    let last = Cell::new(terrain.size().width - 1, terrain.size().height - 1);
    recipe(keys).on(&terrain).trace([Cell::new(0, 0), last])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_path_at_any_angle_enters_no_wall_turns_at_each_point_and_is_no_dearer_than_steps((terrain, ends) in any_queries()) {
        for keys in ["algorithm=theta", "smooth=true", "algorithm=theta corners=cut", "smooth=true corners=cut"] {
            let search = recipe(keys).on(&terrain);
            let Trace { outcome, path, cost, .. } = search.trace(ends);
            prop_assert_eq!(outcome.length.is_ok(), search.cheapest(ends).is_ok());
            let Ok(by_steps) = search.cheapest(ends) else { continue };
            prop_assert_eq!([path[0], path[path.len() - 1]], ends);
            prop_assert_eq!(turning_points(&path).count(), path.len().saturating_sub(2));
            let sampled: Option<f64> = path.array_windows().map(|&line| sampled_cost(&terrain, line, &search.recipe.options)).sum();
            prop_assert!((sampled.unwrap() - cost).abs() <= 0.05 * cost);
            prop_assert!(cost <= by_steps * (1.0 + 1e-7), "{keys}: {cost} against {by_steps}");
        }
    }

    #[test]
    fn cutting_corners_agrees_with_the_crate_and_never_costs_more((terrain, ends @ [from, to]) in any_queries()) {
        let search = recipe("corners=cut").on(&terrain);
        prop_assert_eq!(search.recipe.options.corners, Corners::Cut);
        let Trace { outcome, cost, .. } = search.trace(ends);
        prop_assert_eq!(outcome.length.is_ok(), search.cheapest(ends).is_ok());
        prop_assert!(search.cheapest(ends).ok().is_none_or(|cheapest| (cost - cheapest).abs() < 1e-5));
        prop_assert!(cheapest_cost(&terrain, from, to, &Options::default()).ok().is_none_or(|usual| cost < usual + 1e-5));
    }
}

#[test]
fn on_open_ground_the_path_is_one_line() {
    for keys in ["algorithm=theta", "smooth=true"] {
        let Trace { outcome, path, .. } = trace(".....\n.....\n.....\n.....", keys);
        assert_eq!(outcome.length, Ok(5.0));
        assert_eq!(path.len(), 2);
    }
}

#[test]
fn only_a_search_that_cuts_corners_slips_between_two_walls() {
    for algorithm in ["astar", "theta"] {
        let length =
            |corners| trace(".@\n@.", &format!("algorithm={algorithm} corners={corners}")).outcome.length;
        assert_eq!(length("avoid"), Err(NoPath::WalledOff));
        assert_eq!(length("cut"), Ok(2f64.sqrt()));
    }
}
