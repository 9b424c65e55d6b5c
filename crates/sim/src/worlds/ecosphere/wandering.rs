//! E15: with nothing to chase or flee from, a hungry animal wanders and a full one mostly rests.

use ecosphere_base::random::{Dice, Purpose};
use ecosphere_search::grid::Direction;
use ecosphere_search::grid::Direction::*;

use super::components::Activity;
use super::planning::Planner;

const COMPASS: [Direction; 8] = [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast];
/// The chance that a full animal gets up for a stroll when a rest ends.
const RESTLESSNESS: f64 = 0.15;
/// Ticks.
const REST: (i32, i32) = (80, 240);
/// Cells walked before it picks a bearing again.
const LEG: (i32, i32) = (2, 5);

impl Planner<'_> {
    pub fn pass_the_time(&mut self) {
        let has_rested = match self.mind.activity {
            Activity::Wandering if !self.route.is_finished() => return,
            Activity::Resting { until } if !self.is_hungry && self.now() < until => return,
            activity => matches!(activity, Activity::Resting { .. }),
        };
        let mut dice = self.draw(Purpose::Wander).dice();
        if self.is_hungry || has_rested && dice.happens(RESTLESSNESS) {
            self.wander(&mut dice);
        } else {
            self.turn_to(Activity::Resting {
                until: self.around.clock.after(dice.between(REST.0, REST.1) as u32),
            });
        }
    }

    /// Walks on roughly the way it was going, and turns at random from whatever stops it.
    fn wander(&mut self, dice: &mut Dice) {
        let (terrain, start) = (&self.around.land.0, self.position.cell());
        let cost = |cell| self.instincts.search.ground_costs.of(terrain.at(cell));
        // Ground that is n times dearer than this stops it in all but one leg of n squared.
        let dearest = cost(start) / self.draw(Purpose::Daring).fraction().sqrt();
        let is_clear = |cell, bearing: u8| {
            let way = COMPASS[usize::from(bearing % 8)];
            terrain.steps_from(cell).has(way) && cost(cell.step(way)) <= dearest
        };
        let onward = self.mind.bearing.map(|bearing| (bearing % 8 + 7 + dice.below(3) as u8) % 8);
        let onward = onward.filter(|&bearing| is_clear(start, bearing));
        let bearing = onward.or_else(|| dice.pick_among((0..8).filter(|&bearing| is_clear(start, bearing))));
        self.mind.bearing = bearing;
        self.turn_to(Activity::Wandering);
        if let Some(bearing) = bearing {
            let ahead = |&cell: &_| is_clear(cell, bearing).then(|| cell.step(COMPASS[usize::from(bearing)]));
            let length = dice.between(LEG.0, LEG.1) as usize;
            self.route.cells.extend(std::iter::successors(ahead(&start), ahead).take(length));
            self.route.cells.reverse();
        }
    }
}
