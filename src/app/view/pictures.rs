//! All that is drawn on the ground in one frame. The renderer draws it as instances of one quad.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use bytemuck::{Pod, Zeroable};

use crate::app::art::atlas::Sprite;

/// Points down the screen, farther than any feet can be.
const VEIL: f32 = 50_000.0;

/// As `pictures.wgsl` reads it. Places and sizes are in points.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Picture {
    pub centre: [f32; 2],
    /// A negative width mirrors it.
    pub size: [f32; 2],
    /// Radians, clockwise.
    turn: f32,
    /// How far the wind moves its top, as a share of its height.
    sway: f32,
    pub sprite: u16,
    finish: u16,
    tint: [u8; 4],
}

enum Finish {
    /// By the sky.
    Lit,
    /// As bright at night as by day.
    Glowing,
    /// A plain shape with round ends, in place of a sprite.
    Rounded,
}

impl Picture {
    pub fn new(Sprite(sprite): Sprite, centre: Pos2, size: Vec2) -> Self {
        let centre = centre.into();
        let size = size.into();
        let finish = Finish::Lit as u16;
        Self { centre, size, turn: 0.0, sway: 0.0, sprite, finish, tint: [u8::MAX; 4] }
    }

    pub fn square(sprite: Sprite, centre: Pos2, side: f32) -> Self {
        Self::new(sprite, centre, Vec2::splat(side))
    }

    /// With the same two ends it is a disc.
    pub fn line(from: Pos2, to: Pos2, width: f32, colour: Color32) -> Self {
        let bar = Self::new(Sprite(0), from.lerp(to, 0.5), vec2(from.distance(to) + width, width));
        Self { finish: Finish::Rounded as u16, ..bar }.turned((to - from).angle()).tinted(colour)
    }

    pub fn tinted(self, tint: Color32) -> Self {
        Self { tint: tint.to_array(), ..self }
    }

    pub fn turned(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    pub fn swaying(self, sway: f32) -> Self {
        Self { sway, ..self }
    }

    pub fn glowing(self) -> Self {
        Self { finish: Finish::Glowing as u16, ..self }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Pictures {
    /// What lies on the ground, in the order of drawing.
    pub flat: Vec<Picture>,
    standing: Vec<Picture>,
    /// For each of those, its depth in the high half and its place in the low.
    depths: Vec<u64>,
    /// What is over all else, in the order of drawing.
    pub above: Vec<Picture>,
}

impl Pictures {
    /// It hides whatever has its feet higher up the screen.
    #[inline]
    pub fn stand(&mut self, picture: Picture, feet: f32) {
        /// Points above the window's top from which depth is counted, in sixteenths.
        const FARTHEST: f32 = 4096.0;
        self.depths.push(u64::from(((feet + FARTHEST) * 16.0) as u32) << 32 | self.standing.len() as u64);
        self.standing.push(picture);
    }

    /// It lies over all that stands, but for what stands in front. The later lies over the earlier.
    pub fn veil(&mut self, picture: Picture) {
        self.stand(picture, VEIL);
    }

    /// Nothing hides it but another that stands in front.
    pub fn stand_in_front(&mut self, picture: Picture, feet: f32) {
        self.stand(picture, 2.0 * VEIL + feet);
    }

    pub fn clear(&mut self) {
        self.flat.clear();
        self.standing.clear();
        self.above.clear();
        self.depths.clear();
    }

    pub(super) fn sort(&mut self) {
        radsort::sort_by_key(&mut self.depths, |&depth| (depth >> 32) as u32);
    }

    pub fn back_to_front(&self) -> impl Iterator<Item = Picture> {
        let standing = self.depths.iter().map(|&depth| &self.standing[depth as u32 as usize]);
        self.flat.iter().chain(standing).chain(&self.above).copied()
    }
}
