//! Which way each creature faces and where it is in its stride, which the rules do not keep.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2};
use ecosphere_sim::model::Id;

/// Frames of a walk or a run for each cell covered.
const STRIDES_A_CELL: f32 = 4.0;
/// Cells over which a turn is mostly made.
const TURNING_DISTANCE: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Facing {
    #[default]
    Side,
    Towards,
    Away,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    pub position: Pos2,
    /// Its recent direction. It shortens through a sharp turn.
    pub heading: Vec2,
    pub facing: Facing,
    pub faces_left: bool,
    /// Frames of its gait so far.
    pub strides: f32,
}

impl Motion {
    fn new(id: Id, position: Pos2, step: Vec2) -> Self {
        let idle = Vec2::angled(id.0 as f32 * 2.4);
        let heading = if step == Vec2::ZERO { idle } else { step.normalized() };
        Self {
            position,
            heading,
            facing: Facing::Side,
            faces_left: heading.x < 0.0,
            strides: (id.0 % 4) as f32,
        }
    }

    /// Each change of view needs a clearer heading than keeping it does, so none of them flickers.
    fn advance(&mut self, position: Pos2, step: Vec2) {
        let covered = (position - self.position).length().min(1.0);
        self.position = position;
        if covered == 0.0 || step == Vec2::ZERO {
            return;
        }
        self.strides = (self.strides + covered * STRIDES_A_CELL) % 4.0;
        self.heading += (step.normalized() - self.heading) * (1.0 - (-covered / TURNING_DISTANCE).exp());
        if self.heading.x.abs() > 0.2 {
            self.faces_left = self.heading.x < 0.0;
        }
        let steepness = if self.facing == Facing::Side { 3.0 } else { 1.6 };
        self.facing = match self.heading {
            Vec2 { x, y } if y.abs() <= steepness * x.abs() => Facing::Side,
            Vec2 { y, .. } if y > 0.0 => Facing::Towards,
            _ => Facing::Away,
        };
    }
}

/// Only for the creatures drawn lately.
#[derive(Resource, Default)]
pub(crate) struct Motions {
    drawn: HashMap<Id, Motion>,
    drawn_before: HashMap<Id, Motion>,
}

impl Motions {
    pub fn begin_drawing(&mut self) {
        std::mem::swap(&mut self.drawn, &mut self.drawn_before);
        self.drawn.clear();
    }

    /// `step` is its move in the latest tick.
    pub fn update(&mut self, id: Id, position: Pos2, step: Vec2) -> Motion {
        let mut motion =
            self.drawn_before.get(&id).copied().unwrap_or_else(|| Motion::new(id, position, step));
        motion.advance(position, step);
        self.drawn.insert(id, motion);
        motion
    }

    pub fn last_seen(&self, id: Id) -> Option<Pos2> {
        self.drawn.get(&id).map(|motion| motion.position)
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::vec2;

    use super::*;

    #[test]
    fn a_wobble_in_the_path_does_not_turn_the_animal() {
        let mut motion = Motion::new(Id(1), Pos2::ZERO, vec2(1.0, 0.0));
        let mut views = Vec::new();
        for tick in 0..100 {
            let step = vec2(if tick % 2 == 0 { 0.03 } else { -0.03 }, 0.1);
            motion.advance(motion.position + step, step);
            views.push((motion.facing, motion.faces_left));
        }
        views.dedup();
        assert_eq!(views, [(Facing::Side, false), (Facing::Towards, false)]);
    }
}
