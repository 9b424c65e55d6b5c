//! What a search's result is set against: the cheapest path, or the reason that there is none.

use std::collections::VecDeque;

use ecosphere_base::IN_BROWSER;

use crate::grid::{Cell, Direction, Stepping, Terrain};
use crate::search::{Corners, Engine, Neighbours, NoPath, Options, Searcher};

/// Cells. On a larger map the crate would make a web page stutter, so our own exact search stands in for it there.
const LARGEST_REFEREED_IN_A_PAGE: usize = 200 * 200;

/// Whether the referee would take too long for one frame of a web page.
pub fn is_past_refereeing(terrain: &Terrain) -> bool {
    IN_BROWSER && terrain.size().area() > LARGEST_REFEREED_IN_A_PAGE
}

/// The referee's answer: the `pathfinding` crate's, with the moves and costs of `options` and no limits.
pub fn cheapest_cost(terrain: &Terrain, from: Cell, to: Cell, options: &Options) -> Result<f64, NoPath> {
    let engine = if is_past_refereeing(terrain) { Engine::Grid } else { Engine::Pathfinding };
    let options = Options { engine, ..options.exact() };
    let mut searcher = Searcher::default();
    searcher.find(terrain, from, to, &options).length?;
    Ok(options.ground_costs.of_path(terrain, searcher.path()))
}

/// Whether one path's cost is above another's by more than floats err in adding them up.
pub fn is_dearer(cost: f64, other: f64) -> bool {
    cost > other * (1.0 + 1e-10)
}

/// The cause in words. A goal that could be reached by slipping between two corners is not called walled off.
pub fn why_no_path(why: NoPath, terrain: &Terrain, ends: [Cell; 2], options: &Options) -> String {
    let could_cut = options.corners == Corners::Cut && options.neighbours == Neighbours::Eight;
    let squeeze =
        if why == NoPath::WalledOff && !could_cut { squeeze_on_the_way(terrain, ends) } else { None };
    let Some([from, to]) = squeeze else { return why.to_string() };
    let rule = match options.neighbours {
        Neighbours::Eight => "a step may not cut a wall's corner",
        Neighbours::Four => "with four neighbours no step is diagonal",
    };
    format!("every way to the goal slips diagonally between two walls, as from {from} to {to}, and {rule}")
}

/// The first step between two walls on a way that has the fewest such steps.
fn squeeze_on_the_way(terrain: &Terrain, [from, to]: [Cell; 2]) -> Option<[Cell; 2]> {
    let size = terrain.size();
    let mut is_reached = vec![false; size.area()];
    let mut entrances = VecDeque::from([(from, None)]);
    while let Some((entrance, squeeze)) = entrances.pop_front() {
        if std::mem::replace(&mut is_reached[size.index(entrance)], true) {
            continue;
        }
        let mut waiting = vec![entrance];
        while let Some(cell) = waiting.pop() {
            if cell == to {
                return squeeze;
            }
            for way in Direction::ALL {
                let next = cell.step(way);
                if !terrain.is_open(next) || is_reached[size.index(next)] {
                    continue;
                }
                if !way.is_diagonal() {
                    is_reached[size.index(next)] = true;
                    waiting.push(next);
                } else if way.parts().iter().all(|&part| !terrain.is_open(cell.step(part))) {
                    entrances.push_back((next, squeeze.or(Some([cell, next]))));
                }
            }
        }
    }
    None
}
