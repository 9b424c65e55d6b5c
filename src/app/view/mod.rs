//! The world on the screen. Bevy draws the ground; all that stands on it is painted here.

mod atlas;
mod brush;
mod camera;
mod canvas;
mod costume;
mod creatures;
mod effects;
mod motion;
mod paths;
mod stage;
mod tags;
mod vegetation;
mod weather;

use bevy_egui::egui::{Pos2, Rect};

pub(super) use self::atlas::{Atlas, Badge, Sprite};
use self::brush::Stroke;
pub(super) use self::brush::Tool;
pub(super) use self::camera::{Camera, extent, zoom_input};
pub(super) use self::canvas::{show, show_directed};
pub(super) use self::costume::{Costume, portrait};
use self::effects::Effects;
use self::motion::Motions;
use super::driver::Frame;
use super::worlds::{SeaOptions, Skin};
use crate::grid::{Cell, Region, Size};

#[derive(Default)]
pub(super) struct View {
    pub camera: Camera,
    pub atlas: Atlas,
    pub tool: Tool,
    /// Cells from the middle of the brush to its rim.
    pub brush_radius: u16,
    pub sea: SeaOptions,
    stroke: Option<Stroke>,
    motions: Motions,
    effects: Effects,
}

impl View {
    pub fn begin_run(&mut self, is_new_place: bool) {
        (self.motions, self.effects, self.stroke) = Default::default();
        self.camera.is_placed &= !is_new_place;
    }

    pub fn take_frame(&mut self, frame: &Frame, has_gone_back: bool) {
        if has_gone_back {
            self.effects = Effects::default();
        }
        self.effects.add(frame, &self.motions);
    }

    /// The cells to ask the driver for: those in view, and a margin for the camera to move into.
    pub fn region(&self, skin: &Skin, world: Size) -> Region {
        if skin.shear != 0.0 || !self.camera.is_placed {
            return world.whole();
        }
        let seen: Rect = self.camera.visible();
        let seen = seen.expand2(seen.size() * 0.1).expand(4.0);
        // Rounded outwards, so that a slow pan does not ask anew on every frame.
        let corner = |point: Pos2, round: fn(f32) -> f32| {
            Cell::new((round(point.x / 4.0) * 4.0) as u16, (round(point.y / 4.0) * 4.0) as u16)
        };
        let (first, last) = (corner(seen.min, f32::floor), corner(seen.max, f32::ceil));
        world.clip(Region {
            corner: first,
            size: Size::new(last.x.saturating_sub(first.x), last.y.saturating_sub(first.y)),
        })
    }
}
