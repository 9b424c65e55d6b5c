//! Tufts, reeds, bushes and boulders, close up. From afar the ground's shader shows them as colour.

use bevy_egui::egui::{Color32, Vec2, vec2};
use ecosphere_search::grid::Ground;
use ecosphere_sim::model::Art;
use ecosphere_sim::model::scene::{Growth, middle};

use super::stage::{Stage, quirk};
use crate::app::art::atlas::Sprite;
use crate::app::common::theme;

/// More cells than this in view are too small for their tufts to be worth the drawing.
const MOST_CELLS: f32 = 14_000.0;

pub(super) fn paint(stage: Stage) {
    let (scene, zoom) = (&stage.frame.scene, stage.camera.zoom);
    let fades_in = (zoom / stage.looks.skin.dots_below - 0.9) * 4.0;
    let opacity = fades_in.min(4.0 - 4.0 * stage.camera.visible().area() / MOST_CELLS).min(1.0);
    if opacity <= 0.0 || scene.cover.stride != 1 {
        return;
    }
    let (mut batch, white) = (stage.batch(), theme::fade(Color32::WHITE, opacity));
    let visible = stage.camera.visible().expand(1.5);
    for (cell, growth) in scene.cover.cells().zip(&scene.cover.samples) {
        if !visible.contains(middle(cell).into()) {
            continue;
        }
        let key = scene.size.index(cell) as u64;
        let spot =
            |stray: f32| stage.screen(middle(cell)) + vec2(quirk(key, 0), quirk(key, 1)) * stray * zoom;
        let variant = |of: f32| ((quirk(key, 2) + 1.0) / 2.0 * of) as u32;
        let ground = scene.terrain.as_ref().and_then(|terrain| terrain.ground(cell));
        if let &Some(Growth { species, height }) = growth {
            let (look, grown) = (stage.looks[species.index()], f32::from(height) / 255.0);
            if look.art != Some(Art::Grass) {
                let (sprite, tint) = if stage.shows_dots() { look.dot() } else { look.icon() };
                batch.add(
                    sprite,
                    spot(0.15),
                    Vec2::splat(zoom * (0.35 + 0.4 * grown)),
                    theme::fade(tint, opacity),
                );
            } else if !stage.shows_dots() && !matches!(ground, Some(Ground::Marsh | Ground::Thicket)) {
                // The third variant has flowers, which should be rare.
                let sprite = Sprite::of(Art::Grass, 0, variant(2.12) * 4 + u32::from(height) / 70);
                let size = zoom * (1.0 + 0.2 * grown + 0.15 * quirk(key, 3));
                batch.add(
                    sprite,
                    spot(0.27) - vec2(0.0, 0.12 * size),
                    vec2(size * quirk(key, 4).signum(), size),
                    white,
                );
            }
        }
        let fixture = match ground {
            Some(Ground::Rock) => Some((Sprite::rock(variant(4.0)), 1.35, 0.13)),
            Some(Ground::Thicket) => Some((Sprite::bush(variant(3.3)), 1.45, 0.2)),
            // Bare water shows between the reeds.
            Some(Ground::Marsh) if quirk(key, 5) > -0.4 => Some((Sprite::reeds(variant(4.0)), 1.25, 0.25)),
            _ => None,
        };
        if let Some((sprite, cells, stray)) = fixture {
            let size = zoom * (cells + 0.3 * quirk(key, 3));
            batch.add(sprite, spot(stray) - vec2(0.0, 0.14 * size), Vec2::splat(size), white);
        }
    }
    batch.paint(&stage.canvas.painter);
}
