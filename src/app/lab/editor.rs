//! Painting ground, and dragging the ends and landmarks, with undo.

use std::collections::VecDeque;
use std::sync::Arc;

use ecosphere_search::grid::{Cell, Surface};
use ecosphere_search::lab::{Lesson, Placement, Question};

use super::exercise::Attempt;

/// Cells of old maps kept for undo.
const UNDO_BUDGET: usize = 32 << 20;
const MOST_UNDOS: usize = 200;

pub(super) struct Editor {
    /// What a drag paints, unless it begins on that very ground, and so erases.
    pub brush: Surface,
    /// What the brush for costs paints, even while another is chosen.
    pub cost: f64,
    /// In the compact layout, whether a drag paints. If not, it pans.
    pub is_in_hand: bool,
    grip: Option<Grip>,
    past: VecDeque<Before>,
}

/// What one undo brings back.
pub(super) struct Before {
    pub question: Question,
    /// Set if the panes were changed too. Otherwise they stay.
    pub setting: Option<Setting>,
}

/// What goes with the panes.
pub(super) struct Setting {
    pub formulas: Vec<String>,
    pub lesson: Option<&'static Lesson>,
    pub attempt: Option<Attempt>,
}

impl Default for Editor {
    fn default() -> Self {
        Self { brush: Surface::WALL, cost: 2.0, is_in_hand: false, grip: None, past: VecDeque::new() }
    }
}

/// What a drag does, which its first cell decides.
#[derive(Clone, Copy)]
enum Grip {
    End(usize),
    Landmark { pane: usize, place: usize },
    Paint { surface: Surface, last: Cell },
}

impl Editor {
    pub fn remember(&mut self, before: Before) {
        let most = (UNDO_BUDGET / before.question.terrain.size().area()).clamp(1, MOST_UNDOS);
        self.past.push_back(before);
        self.past.drain(..self.past.len().saturating_sub(most));
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }

    pub fn release(&mut self) {
        self.grip = None;
    }

    pub fn take_back(&mut self) -> Option<Before> {
        self.past.pop_back()
    }

    /// Begins a drag on `cell`, or on one of the ends.
    pub fn press(&mut self, question: &Question, cell: Cell, end: Option<usize>) {
        self.remember(Before { question: question.clone(), setting: None });
        let under = question.terrain.surface(cell);
        let erases = under == self.brush || !under.ground().is_walkable() && self.brush == Surface::WALL;
        let surface = if erases { Surface::FLOOR } else { self.brush };
        self.grip = Some(end.map_or(Grip::Paint { surface, last: cell }, Grip::End));
    }

    /// Begins a drag of one of a pane's landmarks, which must be placed by hand.
    pub fn grip_landmark(&mut self, pane: usize, place: usize) {
        self.grip = Some(Grip::Landmark { pane, place });
    }

    pub fn drag_to(&mut self, Question { terrain, ends, panes }: &mut Question, cell: Cell) {
        match &mut self.grip {
            Some(Grip::End(end)) if terrain.is_open(cell) => ends[*end] = cell,
            Some(Grip::Landmark { pane, place }) if terrain.is_open(cell) => {
                // An undo may have come in the middle of the drag.
                if let Some(Placement::ByHand(cells)) =
                    panes.get_mut(*pane).and_then(|it| it.landmarks.as_mut())
                    && let Some(landmark) = cells.get_mut(*place)
                {
                    *landmark = cell;
                }
            }
            Some(Grip::Paint { surface, last }) => {
                for each in std::mem::replace(last, cell).line_to(cell) {
                    let is_allowed =
                        surface.ground().is_walkable() || terrain.is_open(each) && !ends.contains(&each);
                    if is_allowed && terrain.size().contains(each) && terrain.surface(each) != *surface {
                        Arc::make_mut(terrain).pave(each, *surface);
                    }
                }
            }
            _ => {}
        }
    }
}
