//! The lens, which colours animals by a gene, and the marks that genes put on the ground at an animal's feet.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use ecosphere_sim::model::Gene;
use ecosphere_sim::model::scene::Build;

use super::pictures::{Picture, Pictures};
use crate::app::art::atlas::Sprite;
use crate::app::art::genes;
use crate::app::common::theme;

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Lens(pub Option<Gene>);

impl Lens {
    /// Nothing for an animal that lacks the gene.
    pub(super) fn colour(self, build: Build) -> Option<Color32> {
        self.0.and_then(|gene| Some(genes::colour(gene, build.share(gene)?)))
    }
}

/// `size` is its picture's, in points.
pub(super) fn paint_marks(
    build: Build,
    lens: Lens,
    feet: Pos2,
    heading: Vec2,
    size: f32,
    pictures: &mut Pictures,
) {
    let mut lay = |picture: Picture, colour| pictures.flat.push(picture.tinted(colour).glowing());
    let ring = |across: f32| Picture::new(Sprite::RING, feet, vec2(1.0, 0.42) * across * size);
    if let Some(colour) = lens.colour(build) {
        lay(Picture::new(Sprite::DISC, feet, vec2(1.15, 0.55) * size), colour);
    }
    if let Some(sight) = build.share(Gene::Sight) {
        lay(ring(0.7 + 1.3 * sight), theme::fade(theme::PREY, 0.45));
    }
    // The shape of its searches: round for a low weight and a needle for a high one, and long if they go deep.
    if let [weight, depth] = [Gene::SearchWeight, Gene::SearchDepth].map(|gene| build.share(gene))
        && weight.or(depth).is_some()
    {
        let length = size * (0.9 + 1.1 * depth.unwrap_or(0.5));
        let width = length * (0.85 - 0.72 * weight.unwrap_or(0.2).sqrt());
        let ahead = feet + Vec2::angled(heading.angle()) * (length - width) / 2.0;
        lay(
            Picture::new(Sprite::DISC, ahead, vec2(length, width)).turned(heading.angle()),
            theme::fade(theme::GLOW, 0.22),
        );
    }
    if build.is_placed {
        lay(ring(1.25), Color32::WHITE);
    }
}
