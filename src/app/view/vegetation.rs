//! Tufts, stubble, reeds, bushes, trees and boulders. From afar the ground's shader shows them as colour.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use ecosphere_search::grid::{Areas, Cell, Ground, Surfaces, Terrain};
use ecosphere_sim::model::Art;
use ecosphere_sim::model::scene::{Figure, Growth, middle};

use super::creatures::SHADOW;
use super::fords::Fords;
use super::pictures::{Picture, Pictures};
use super::stage::{Stage, quirks};
use crate::app::art::atlas::Sprite;
use crate::app::common::theme;

/// Points to a cell, from which trees and bushes show, and from which tufts do.
const TREE_ZOOM: f32 = 7.0;
const TUFT_ZOOM: f32 = 9.0;
/// Cells. A tree this near to an animal that is being watched, or to its path, is see-through. So is a bush within less.
const CLEARING: f32 = 2.4;
const BUSH_CLEARING: f32 = 1.0;
/// With no more animals than this in view, as in a race, each one counts as watched. Otherwise each hunter does.
const FEW: usize = 12;
/// Each plant is measured against each of them.
const MOST_WATCHED: usize = 24;
/// How far below a frame's middle a tree's base is, as a share of the frame.
const TREE_BASE: f32 = 0.42;

pub(super) fn paint(stage: Stage, fords: Res<Fords>, mut pictures: ResMut<Pictures>) {
    let scene = &stage.frame.scene;
    let zoom = stage.camera.zoom;
    if zoom < TREE_ZOOM || scene.cover.stride != 1 {
        return;
    }
    let appearing = |from: f32| theme::fade(Color32::WHITE, 4.0 * (zoom / from - 1.0));
    let drawn = stage.camera.drawn().expand(3.5);
    let chases = scene.pursuits.iter().flat_map(|chase| [&chase.hunter.figure, &chase.prey.figure]);
    let mut watched: Vec<Pos2> = chases.map(|each| stage.position(each)).collect();
    if let Some(portrait) = &scene.portrait {
        watched.push(stage.position(&portrait.figure));
        watched.extend(portrait.path.iter().map(|&point| stage.shown(point)));
    }
    let is_worth_seeing =
        |each: &&Figure| scene.figures.len() <= FEW || stage.looks[each.species.index()].is_a_hunter;
    watched.extend(
        scene
            .figures
            .iter()
            .filter(is_worth_seeing)
            .map(|each| stage.position(each))
            .filter(|&spot| drawn.contains(spot))
            .take(MOST_WATCHED),
    );
    watched.retain(|&spot| drawn.contains(spot));
    let mut painter = Painter {
        stage: &stage,
        pictures: &mut pictures,
        watched,
        small: appearing(TUFT_ZOOM),
        large: appearing(TREE_ZOOM),
    };
    for (cell, &growth) in scene.cover.cells().zip(&scene.cover.samples) {
        if !drawn.contains(middle(cell).into()) {
            continue;
        }
        let patch = Patch { cell, quirks: quirks(scene.size.index(cell) as u64) };
        if fords.cells.contains(&cell) {
            painter.stepping_stone(&patch);
        } else {
            painter.paint(&patch, growth);
        }
    }
}

/// A cell, and the numbers that make it unlike the next.
struct Patch {
    cell: Cell,
    quirks: [f32; 8],
}

impl Patch {
    fn variant(&self, of: f32) -> u32 {
        ((self.quirks[2] + 1.0) / 2.0 * of) as u32
    }

    /// True of about `share` of all cells.
    fn is_among(&self, share: f32) -> bool {
        (self.quirks[5] + self.quirks[6] / 64.0 + 1.0) / 2.0 < share
    }
}

struct Painter<'a> {
    stage: &'a Stage<'a>,
    pictures: &'a mut Pictures,
    watched: Vec<Pos2>,
    /// The tints that fade small and large things in as the camera comes near.
    small: Color32,
    large: Color32,
}

impl Painter<'_> {
    fn paint(&mut self, patch: &Patch, growth: Option<Growth>) {
        let terrain = self.stage.frame.scene.terrain.as_deref();
        let ground = terrain.map_or(Ground::Open, |terrain| terrain.at(patch.cell));
        // A cliff is drawn over the cell behind it, whose tuft would seem to grow on the top.
        let below = Cell::new(patch.cell.x, patch.cell.y + 1);
        let is_behind_rock = terrain.is_some_and(|terrain| terrain.ground(below) == Some(Ground::Rock));
        if self.stage.camera.zoom > TUFT_ZOOM && !is_behind_rock {
            self.plant(patch, growth, ground);
        }
        // A crown must not hang over the world's edge.
        let Cell { x, y } = patch.cell;
        let has_room_for_a_tree = y >= 4 && x >= 2 && x + 2 < self.stage.frame.scene.size.width;
        match ground {
            Ground::Rock if terrain.is_some_and(|terrain| is_a_boulder(terrain, patch.cell)) => {
                self.stand(patch, Sprite::rock(patch.variant(4.0)), 1.6, 0.0);
            }
            Ground::Thicket if patch.is_among(0.09) && has_room_for_a_tree => {
                self.tree(patch, Sprite::tree(patch.variant(3.0)))
            }
            Ground::Thicket if patch.is_among(0.85) => {
                self.stand(patch, Sprite::bush(patch.variant(3.3)), 1.4, 0.025)
            }
            // Bare water shows between the reeds.
            Ground::Marsh if patch.is_among(0.6) => {
                self.stand(patch, Sprite::reeds(patch.variant(4.0)), 1.45, 0.12)
            }
            Ground::Open if terrain.is_some() && patch.is_among(0.004) && has_room_for_a_tree => {
                self.tree(patch, Sprite::ACACIA)
            }
            _ => {}
        }
    }

    fn plant(&mut self, patch: &Patch, growth: Option<Growth>, ground: Ground) {
        let stage = self.stage;
        let spot = self.spot(patch, 0.3);
        let (sprite, cells) = match growth {
            Some(Growth { species, height }) if stage.looks[species.index()].art != Some(Art::Grass) => {
                let look = stage.looks[species.index()];
                let (sprite, tint) = if stage.shows_dots() { look.dot() } else { look.icon() };
                let side = stage.camera.zoom * (0.3 + 0.3 * f32::from(height) / 255.0);
                return self
                    .pictures
                    .flat
                    .push(Picture::square(sprite, spot, side).tinted(tint * self.small));
            }
            _ if stage.shows_dots() || ground != Ground::Open => return,
            // The third variant has flowers, which should be rare.
            Some(Growth { height, .. }) => {
                let sprite = Sprite::of(Art::Grass, 0, patch.variant(2.2) * 4 + u32::from(height) / 70);
                (sprite, 1.0 + 0.2 * f32::from(height) / 255.0)
            }
            None if stage.looks.skin.has_chases && patch.is_among(0.45) => {
                (Sprite::stubble(patch.variant(2.0)), 0.7)
            }
            None => return,
        };
        let side = stage.camera.zoom * (cells + 0.15 * patch.quirks[3]);
        let tuft =
            Picture::new(sprite, spot - vec2(0.0, 0.12 * side), vec2(side * patch.quirks[4].signum(), side));
        self.pictures.flat.push(tuft.tinted(self.small).swaying(if growth.is_some() { 0.14 } else { 0.0 }));
    }

    fn stepping_stone(&mut self, patch: &Patch) {
        if patch.is_among(0.6) {
            let spot = self.spot(patch, 0.25);
            let side = self.stage.camera.zoom * (0.9 + 0.2 * patch.quirks[3]);
            let wake = Picture::new(Sprite::RING, spot + vec2(0.0, 0.16 * side), vec2(1.05, 0.5) * side);
            self.pictures.flat.push(wake.tinted(theme::fade(self.large, 0.55)));
            let stone = Picture::new(Sprite::rock(patch.variant(4.0)), spot, vec2(1.1, 0.75) * side);
            self.pictures.flat.push(stone.tinted(self.large));
        }
    }

    /// The tint of something large at this point of the screen, which fades within `clearing` cells of what is watched.
    fn making_way(&self, centre: Pos2, clearing: f32) -> Color32 {
        let place = self.stage.camera.world_from_screen(centre);
        let gap = self.watched.iter().map(|spot| spot.distance_sq(place)).fold(f32::MAX, f32::min).sqrt();
        if gap < clearing { theme::fade(self.large, (gap / clearing).powi(2).max(0.3)) } else { self.large }
    }

    fn stand(&mut self, patch: &Patch, sprite: Sprite, cells: f32, sway: f32) {
        let spot = self.spot(patch, 0.3);
        let side = self.stage.camera.zoom * (cells + 0.3 * patch.quirks[3]);
        let centre = spot - vec2(0.0, 0.14 * side);
        let tint = if sway > 0.0 { self.making_way(centre, BUSH_CLEARING) } else { self.large };
        // It counts as farther back than it is, so that it hides an animal's legs but never its head.
        self.pictures.stand(
            Picture::square(sprite, centre, side).tinted(tint * shade(patch)).swaying(sway),
            centre.y + 0.1 * side,
        );
    }

    fn tree(&mut self, patch: &Patch, sprite: Sprite) {
        let base = self.spot(patch, 0.3);
        let side = self.stage.camera.zoom * (3.3 + 0.6 * patch.quirks[3]);
        let centre = base - vec2(0.0, TREE_BASE * side);
        let tint = self.making_way(centre, CLEARING);
        let shadow = Picture::new(Sprite::BLUR, base + vec2(0.18 * side, 0.0), Vec2::new(0.9, 0.32) * side);
        self.pictures.flat.push(shadow.tinted(SHADOW * self.large));
        self.pictures
            .stand(Picture::square(sprite, centre, side).tinted(tint * shade(patch)).swaying(0.022), base.y);
    }

    /// On the screen, up to `stray` cells from the patch's middle.
    fn spot(&self, patch: &Patch, stray: f32) -> Pos2 {
        self.stage.screen(middle(patch.cell))
            + vec2(patch.quirks[0], patch.quirks[1]) * stray * self.stage.camera.zoom
    }
}

/// A tint that makes no two neighbours quite the same green.
fn shade(patch: &Patch) -> Color32 {
    let [red, green] = [28.0, 14.0].map(|range| 255 - (range * (patch.quirks[7] + 1.0)) as u8);
    Color32::from_rgb(red, green, green)
}

/// Whether the cell is rock, but too little of it to be a cliff.
pub(crate) fn is_a_boulder(terrain: &Terrain, cell: Cell) -> bool {
    let is_rock = |cell: &Cell| terrain.at(*cell) == Ground::Rock;
    is_rock(&cell) && terrain.size().around(cell, 1).cells().filter(is_rock).count() < 2
}
