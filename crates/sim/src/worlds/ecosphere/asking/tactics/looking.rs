//! Where a hunter looks when it has no prey.

use std::collections::VecDeque;

use ecosphere_search::grid::{Cell, Surfaces};
use serde::{Deserialize, Serialize};

use super::{Mind, gap, middle_of};
use crate::model::{Action, Place, SearchChoice, Spotted};
use crate::worlds::ecosphere::settings::Looks;

/// Ticks: how far on it guesses that lost prey has gone.
const TICKS_AHEAD: f64 = 40.0;
/// It picks the next spot to look from among this many, each within this many cells along each axis.
const SPOTS_TRIED: usize = 12;
const RANGE: f64 = 16.0;
/// Cells. From nearer to the map's edge than this, much of its sight is wasted.
const NEAR_THE_EDGE: f64 = 9.0;
/// Cells: what any walk to open ground is taken to cost beyond its length, so that it does not dither in short ones.
const TROUBLE: f64 = 30.0;
/// The weight of its search for the way there.
const HASTE: f64 = 2.5;

/// Where it has lately been, the latest last.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trail(VecDeque<Place>);

impl Trail {
    const LENGTH: usize = 16;
    /// Cells between its places.
    const SPACING: f64 = 9.0;

    pub fn note(&mut self, place: Place) {
        if self.0.back().is_none_or(|&last| gap(last, place) >= Self::SPACING) {
            self.0.push_back(place);
        }
        if self.0.len() > Self::LENGTH {
            self.0.pop_front();
        }
    }
}

impl Mind<'_> {
    pub(super) fn note_its_way(&mut self, prey: &Spotted) {
        self.notes.is_on_its_way = false;
        if prey.ticks_ago == 0 {
            self.notes.prey_bound_for = Some(prey.place_after(TICKS_AHEAD));
        }
    }

    /// `None` is to carry on.
    pub(super) fn look_for_prey(&mut self) -> Option<Action> {
        if self.is_on_its_way() {
            return None;
        }
        let goal = match self.tactics.looks {
            Looks::LastSeen => None,
            Looks::Ahead => self.notes.prey_bound_for.take().and_then(|place| self.open_cell_at(place)),
            Looks::NewGround => self.new_ground(),
        };
        self.notes.is_on_its_way = goal.is_some();
        Some(goal.map_or(Action::Wander, |goal| self.walk_to(goal)))
    }

    /// One spot to look from is about as good as the next, so the way there need not be the best.
    fn walk_to(&mut self, goal: Cell) -> Action {
        let search = SearchChoice { weight: Some(HASTE), ..SearchChoice::default() };
        self.clear_way_to(goal).map_or(Action::Go { goal, search }, Action::Follow)
    }

    /// The best of some cells that it picks at random.
    fn new_ground(&mut self) -> Option<Cell> {
        let mut rated = Vec::new();
        for _ in 0..SPOTS_TRIED {
            let place = self.view.place.map(|axis| axis + RANGE * (2.0 * self.dice.fraction() - 1.0));
            if let Some(cell) = self.open_cell_at(place) {
                rated.push((cell, self.worth_of_a_look_from(cell)));
            }
        }
        rated.into_iter().max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(cell, _)| cell)
    }

    /// How far the cell is from where it and its fellows have looked, for the trouble of going there.
    fn worth_of_a_look_from(&mut self, cell: Cell) -> f64 {
        let place = middle_of(cell);
        let known = self.notes.trail.0.iter().chain(self.view.fellows.iter().map(|fellow| &fellow.place));
        self.steps += known.clone().count();
        let newness = known.map(|&known| gap(known, place)).fold(f64::INFINITY, f64::min);

        let terrain = &self.briefing.terrain;
        let size = terrain.size();
        let to_edge = cell.x.min(cell.y).min(size.width - 1 - cell.x).min(size.height - 1 - cell.y);
        let sight_wasted = (NEAR_THE_EDGE - f64::from(to_edge)).max(0.0);
        let ground_cost = self.briefing.body.ground_costs.of(terrain.at(cell));
        (newness - sight_wasted) / (gap(self.view.place, place) + TROUBLE * ground_cost)
    }
}
