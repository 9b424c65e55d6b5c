//! How a species looks, and which frame of its art shows each pose.

use bevy_egui::egui::Color32;
use ecosphere_sim::Scenario;
use ecosphere_sim::model::scene::Pose;
use ecosphere_sim::model::{Art, Shape};
use ecosphere_sim::scenario::Niche;

use super::atlas::{Atlas, Sprite};
use super::motion::{Facing, Motion};
use super::skins::{Bodies, Skin};

#[derive(Clone, Copy)]
pub(crate) struct SpeciesLook {
    pub colour: Color32,
    pub shape: Shape,
    pub art: Option<Art>,
    /// Another species wears the same art, so this one also shows its dot.
    pub is_ambiguous: bool,
    pub is_a_hunter: bool,
    /// What is drawn on its square, in a world of squares.
    pub emblem: Option<Sprite>,
}

impl SpeciesLook {
    pub fn of_all(scenario: &Scenario) -> Vec<Self> {
        let look_of = |(index, kind)| {
            let look = scenario.look(kind);
            let [red, green, blue] = look.colour_at(index);
            let wearers =
                scenario.kinds().iter().filter(|other| scenario.look(other).art == look.art).count();
            let is_ambiguous = look.art.is_some() && wearers > 1;
            Self {
                colour: Color32::from_rgb(red, green, blue),
                shape: look.shape_at(index),
                art: look.art,
                is_ambiguous,
                is_a_hunter: scenario.niche(kind) == Niche::Hunter,
                emblem: (Skin::of(scenario).bodies == Bodies::Tiles).then(|| Sprite::reef_dweller(index)),
            }
        };
        scenario.kinds().iter().enumerate().map(look_of).collect()
    }

    /// Its size beside a cow's, since every sheet fills its frames.
    pub fn scale(self) -> f32 {
        match self.art {
            Some(Art::Rabbit) => 0.62,
            Some(Art::Fox | Art::Fish) => 0.78,
            Some(Art::Shark) => 1.25,
            Some(Art::Ant) => 0.82,
            None => 0.55,
            Some(_) => 1.0,
        }
    }

    /// The frame for a pose. `seconds` drives what moves on the spot.
    pub fn sprite(art: Art, pose: Pose, motion: &Motion, seconds: f32) -> Sprite {
        let step = motion.strides as u32 % 4;
        let row = match motion.facing {
            Facing::Towards if Atlas::has_front_and_back(art) => 1,
            Facing::Away if Atlas::has_front_and_back(art) => 2,
            _ => 0,
        };
        let (row, column) = match (art, pose) {
            (Art::Grass, _) => (0, 3),
            (Art::Fish | Art::Shark | Art::Ant | Art::Doodlebug, _) => (0, step),
            (Art::Tiger | Art::BlueTiger | Art::Fox | Art::Wolf, Pose::Stalk) if row == 0 => (0, 12 + step),
            (_, Pose::Walk | Pose::Stalk) => (row, step),
            (_, Pose::Run) => (row, 4 + step),
            (_, Pose::Feed) => (0, 8 + (seconds * 4.0) as u32 % 2),
            (_, Pose::Rest) => (0, 10),
            (_, Pose::Stand) => (0, 11),
        };
        Sprite::of(art, row, column)
    }

    /// A still picture, and its tint.
    pub fn icon(self) -> (Sprite, Color32) {
        match self.art {
            Some(art) => (Self::sprite(art, Pose::Walk, &Motion::default(), 0.0), Color32::WHITE),
            None => self.emblem.map_or(self.dot(), |emblem| (emblem, Color32::WHITE)),
        }
    }

    pub fn dot(self) -> (Sprite, Color32) {
        (Sprite::shape(self.shape), self.colour)
    }
}
