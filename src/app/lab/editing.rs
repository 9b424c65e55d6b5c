//! Drawing walls and dragging the ends, with undo.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Lab, Question};
use crate::grid::{Cell, Ground};

/// Cells of old maps kept for undo.
const UNDO_BUDGET: usize = 32 << 20;
const MOST_UNDOS: usize = 200;

#[derive(Default)]
pub(super) struct Editor {
    grip: Option<Grip>,
    past: VecDeque<Question>,
}

/// What a drag does, which its first cell decides.
#[derive(Clone, Copy)]
enum Grip {
    End(usize),
    Paint { ground: Ground, last: Cell },
}

impl Editor {
    pub fn remember(&mut self, question: &Question) {
        self.past.push_back(question.clone());
        let most = (UNDO_BUDGET / question.terrain.size().area()).clamp(1, MOST_UNDOS);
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
}

impl Lab {
    /// Begins a drag on `cell`, or on one of the ends.
    pub(super) fn press(&mut self, cell: Cell, end: Option<usize>) {
        self.editor.remember(&self.question);
        let ground = if self.question.terrain.is_open(cell) { Ground::Rock } else { Ground::Open };
        self.editor.grip = Some(end.map_or(Grip::Paint { ground, last: cell }, Grip::End));
    }

    pub(super) fn drag_to(&mut self, cell: Cell) {
        let Question { terrain, ends, .. } = &mut self.question;
        match &mut self.editor.grip {
            Some(Grip::End(end)) if terrain.is_open(cell) => ends[*end] = cell,
            Some(Grip::Paint { ground, last }) => {
                for each in std::mem::replace(last, cell).line_to(cell) {
                    if !ends.contains(&each) && terrain.is_open(each) != (*ground == Ground::Open) {
                        Arc::make_mut(terrain).set(each, *ground);
                    }
                }
            }
            _ => {}
        }
    }

    /// The panes are settings and not edits, so they stay as they are.
    pub fn undo(&mut self) {
        let Some(Question { terrain, ends, .. }) = self.editor.past.pop_back() else { return };
        if terrain.size() != self.question.terrain.size() {
            (self.solution, self.camera.is_placed) = (None, false);
            self.source.forget_queries();
        }
        (self.question.terrain, self.question.ends) = (terrain, ends);
    }
}
