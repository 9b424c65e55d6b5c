//! Paths at any angle: Theta*, which finds one, and smoothing, which makes one of a path of steps.

use super::astar::Graph;
use super::cost::UNITS_A_CELL;
use super::nodes::Nodes;
use super::open_set::Route;
use super::query::Query;
use super::{Cost, StepCosts, sight};
use crate::grid::{Cell, Direction, Stepping};

/// By which rounding can make one line dearer than its two halves.
const ROUNDING: Cost = Cost(16);

/// Theta*'s graph. A neighbour is reached straight from the parent of the node, if that is in sight and no dearer.
pub(super) struct Lines<'a> {
    query: Query<'a>,
    costs: StepCosts,
    nodes: &'a mut Nodes,
    /// By cell, the route to its parent. Only those of cells that this search has opened mean anything.
    parents: &'a mut Vec<Route>,
}

impl<'a> Lines<'a> {
    /// `nodes` must have begun afresh, over the whole map.
    pub fn new(query: Query<'a>, nodes: &'a mut Nodes, parents: &'a mut Vec<Route>) -> Self {
        let size = query.terrain.size();
        parents.resize(size.area(), Route { place: query.from, cost: Cost::ZERO });
        Self { query, costs: StepCosts::new(query.options.ground_costs), nodes, parents }
    }

    fn open(&mut self, route: Route, parent: Route) {
        self.nodes.open(route.place, route.cost, Direction::East);
        self.parents[self.query.terrain.size().index(route.place)] = parent;
    }
}

impl Graph for Lines<'_> {
    type Place = Cell;

    fn start(&mut self) -> Cell {
        let start = Route { place: self.query.from, cost: Cost::ZERO };
        self.open(start, start);
        start.place
    }

    fn close(&mut self, route: Route) -> bool {
        self.nodes.close(route.place, route.cost)
    }

    fn is_goal(&self, cell: Cell) -> bool {
        cell == self.query.to
    }

    fn spread(&mut self, route: Route, mut offer: impl FnMut(Route, Cell) -> bool) {
        let query = self.query;
        let grandparent = self.parents[query.terrain.size().index(route.place)];
        for step in query.ways_from(route.place) {
            let cell = route.place.step(step);
            if self.nodes.is_closed(cell) {
                continue;
            }
            let by_step = route.cost + query.step_cost(&self.costs, route.place, step);
            let by_line = cost_if_clear(query, [grandparent.place, cell]).map(|line| grandparent.cost + line);
            let (parent, cost) = match by_line {
                Some(by_line) if by_line <= by_step + ROUNDING => (grandparent, by_line),
                _ => (route, by_step),
            };
            let next = Route { place: cell, cost };
            if self.nodes.is_improved_by(cell, cost) && offer(next, parent.place) {
                self.open(next, parent);
            }
        }
    }
}

/// At the costs that the search goes by.
fn cost_if_clear(query @ Query { terrain, options, .. }: Query, line: [Cell; 2]) -> Option<Cost> {
    let cells = || {
        if query.is_costly() { sight::cost(terrain, options.ground_costs, line) } else { sight::length(line) }
    };
    sight::is_clear(terrain, options.corners, line).then(|| Cost((cells() * UNITS_A_CELL).ceil() as u64))
}

pub(super) fn retrace(Query { terrain, from, to, .. }: Query, parents: &[Route], path: &mut Vec<Cell>) {
    let parent_of = |&cell: &Cell| (cell != from).then(|| parents[terrain.size().index(cell)].place);
    path.extend(std::iter::successors(Some(to), parent_of));
    path.reverse();
}

/// Smooths a path if that is wanted, and leaves only its ends and its turning points. Returns its length.
#[cold]
pub(super) fn straighten(query: Query, path: &mut Vec<Cell>) -> f64 {
    if query.options.smooths {
        drop_points(path, |[before, at, after]| {
            let costs = [[before, after], [before, at], [at, after]].map(|line| cost_if_clear(query, line));
            matches!(costs, [Some(direct), Some(first), Some(second)] if direct <= first + second + ROUNDING)
        });
    }
    drop_points(path, |[before, at, after]| is_straight_on(before, at, after));
    path.array_windows().fold(0.0, |sum, &line| sum + sight::length(line))
}

/// `is_needless` is shown each point between the last that was kept and the next.
fn drop_points(path: &mut Vec<Cell>, is_needless: impl Fn([Cell; 3]) -> bool) {
    let mut kept = Vec::new();
    for &next in path.iter() {
        if let [.., before, at] = kept[..]
            && is_needless([before, at, next])
        {
            kept.pop();
        }
        kept.push(next);
    }
    *path = kept;
}

fn is_straight_on(before: Cell, at: Cell, after: Cell) -> bool {
    let offset =
        |from: Cell, to: Cell| [i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y)];
    let [first, second] = [offset(before, at), offset(at, after)];
    first[0] * second[1] == first[1] * second[0] && first[0] * second[0] + first[1] * second[1] > 0
}

/// The points of a path at which it turns.
pub fn turning_points(path: &[Cell]) -> impl Iterator<Item = Cell> {
    path.array_windows()
        .filter(|&&[before, at, after]| !is_straight_on(before, at, after))
        .map(|&[_, at, _]| at)
}
