//! Painting ground and dragging the ends, with undo.

use std::collections::VecDeque;
use std::sync::Arc;

use ecosphere_search::grid::{Cell, Ground};
use ecosphere_search::lab::{Lesson, Question};

/// Cells of old maps kept for undo.
const UNDO_BUDGET: usize = 32 << 20;
const MOST_UNDOS: usize = 200;

pub(super) struct Editor {
    /// What a drag paints, unless it begins on that very ground, and so erases.
    pub brush: Ground,
    /// In the compact layout, whether a drag paints. If not, it pans.
    pub is_in_hand: bool,
    grip: Option<Grip>,
    past: VecDeque<Before>,
}

/// What one undo brings back.
pub(super) struct Before {
    pub question: Question,
    /// The panes' formula fields and the lesson, if the panes were replaced too. Otherwise they stay.
    pub setting: Option<(Vec<String>, Option<&'static Lesson>)>,
}

impl Default for Editor {
    fn default() -> Self {
        Self { brush: Ground::Rock, is_in_hand: false, grip: None, past: VecDeque::new() }
    }
}

/// What a drag does, which its first cell decides.
#[derive(Clone, Copy)]
enum Grip {
    End(usize),
    Paint { ground: Ground, last: Cell },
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
        let under = question.terrain.at(cell);
        let erases = under == self.brush || !under.is_walkable() && !self.brush.is_walkable();
        let ground = if erases { Ground::Open } else { self.brush };
        self.grip = Some(end.map_or(Grip::Paint { ground, last: cell }, Grip::End));
    }

    pub fn drag_to(&mut self, Question { terrain, ends, .. }: &mut Question, cell: Cell) {
        match &mut self.grip {
            Some(Grip::End(end)) if terrain.is_open(cell) => ends[*end] = cell,
            Some(Grip::Paint { ground, last }) => {
                for each in std::mem::replace(last, cell).line_to(cell) {
                    let is_allowed = ground.is_walkable() || terrain.is_open(each) && !ends.contains(&each);
                    if is_allowed && terrain.at(each) != *ground {
                        Arc::make_mut(terrain).set(each, *ground);
                    }
                }
            }
            _ => {}
        }
    }
}
