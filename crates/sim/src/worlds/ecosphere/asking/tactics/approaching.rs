//! How a hunter goes for its prey: by which way, and when it starts to run.

use ecosphere_search::grid::Cell;

use super::Mind;
use crate::model::{Action, SearchChoice, Spotted, Way};
use crate::worlds::ecosphere::settings::{Heads, Pounces};

/// Ticks: about how old a decision is while the animal acts on it, and how far ahead prey can be foreseen.
const LAG: f64 = 8.0;
const LONGEST_LEAD: f64 = 40.0;
/// It wants this many times the breath that it works out, since prey can burst away or turn.
const SAFETY: f64 = 1.3;

impl Mind<'_> {
    pub(super) fn approach(&mut self, prey: &Spotted) -> Action {
        let way = self.straight_way_to(prey).map_or(Way::Search(SearchChoice::default()), Way::Path);
        let runs_now = match self.tactics.pounces {
            Pounces::InRange => false,
            Pounces::OnSight => true,
            Pounces::WhenSure => self.has_the_breath_for(prey),
        };
        Action::Chase { prey: prey.id, pounce: runs_now.then_some(Action::LONGEST_POUNCE), way }
    }

    fn straight_way_to(&mut self, prey: &Spotted) -> Option<Vec<Cell>> {
        let ticks_ahead = match self.tactics.heads {
            Heads::BySearch => return None,
            Heads::Straight => 0.0,
            Heads::ToCutOff => (prey.distance / self.briefing.body.run_speed + LAG).min(LONGEST_LEAD),
        };
        let meeting = self.open_cell_at(prey.place_after(ticks_ahead));
        self.clear_way_to(meeting.unwrap_or(prey.cell))
    }

    /// The prey stands until it sees the hunter, and from there the hunter gains only the difference of their speeds.
    fn has_the_breath_for(&mut self, prey: &Spotted) -> bool {
        let (Some(breath), Some(prey_body)) = (self.view.breath, self.briefing.prey) else { return true };
        let speed = self.briefing.body.run_speed;
        let cost = self.guess_the_cost_to(prey);
        let in_its_sight = cost.min(prey_body.sight);
        let ticks = (cost - in_its_sight) / speed + in_its_sight / (speed - prey_body.run_speed).max(0.0);
        SAFETY * ticks <= f64::from(breath)
    }
}
