//! Which way each creature faces and where it is in its stride, which the rules do not keep.

use bevy::platform::collections::HashMap;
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
    /// Cells from `position` to where it is drawn, to give its neighbours room.
    pub aside: Vec2,
    /// The drawing that it was last in.
    drawn_in: u32,
}

impl Motion {
    fn new(id: Id, position: Pos2, step: Vec2) -> Self {
        let heading =
            if step == Vec2::ZERO { Vec2::angled((id.0 % 64) as f32 * 2.4) } else { step.normalized() };
        Self {
            position,
            heading,
            facing: Facing::Side,
            faces_left: heading.x < 0.0,
            strides: (id.0 % 4) as f32,
            ..Self::default()
        }
    }

    /// From this moment alone, for one of a multitude. Looking each of them up would take most of a frame.
    pub fn at_a_glance(id: Id, position: Pos2, step: Vec2) -> Self {
        let strides = ((position.x + position.y) * STRIDES_A_CELL) as u32 % 4;
        Self { strides: strides as f32, ..Self::new(id, position, step) }
    }

    /// Each change of view needs a clearer heading than keeping it does, so none of them flickers.
    fn advance(&mut self, position: Pos2, step: Vec2) {
        let covered = (position - self.position).length().min(1.0);
        self.position = position;
        if covered == 0.0 || step == Vec2::ZERO {
            return;
        }
        self.strides = (self.strides + covered * STRIDES_A_CELL) % 4.0;
        self.heading += (step.normalized() - self.heading) * covered / (covered + TURNING_DISTANCE);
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
    each: HashMap<Id, Motion>,
    drawings: u32,
}

impl Motions {
    pub fn begin_drawing(&mut self) {
        const FORGETS_EVERY: u32 = 64;
        if self.drawings.is_multiple_of(FORGETS_EVERY) {
            self.each.retain(|_, motion| motion.drawn_in == self.drawings);
        }
        self.drawings = self.drawings.wrapping_add(1);
    }

    /// `step` is its move in the latest tick.
    pub fn update(&mut self, id: Id, position: Pos2, step: Vec2) -> Motion {
        let motion = self.each.entry(id).or_insert_with(|| Motion::new(id, position, step));
        motion.advance(position, step);
        motion.drawn_in = self.drawings;
        *motion
    }

    pub fn set_aside(&mut self, id: Id, aside: Vec2) {
        self.each.entry(id).and_modify(|motion| motion.aside = aside);
    }

    /// Cells from where it is to where it was last drawn.
    pub fn aside(&self, id: Id) -> Vec2 {
        self.each.get(&id).map_or(Vec2::ZERO, |motion| motion.aside)
    }

    pub fn last_seen(&self, id: Id) -> Option<Pos2> {
        self.each.get(&id).map(|motion| motion.position + motion.aside)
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
