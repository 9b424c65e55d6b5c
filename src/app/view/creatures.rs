//! The creatures, as pictures or as dots, and the marks over their heads.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use ecosphere_sim::model::scene::{Build, Figure, Mark, Pose};
use ecosphere_sim::model::{Art, Id};

use super::pictures::{Picture, Pictures};
use super::stage::{Stage, quirk};
use super::thinning;
use crate::app::art::atlas::{Atlas, Badge, Sprite};
use crate::app::art::genes;
use crate::app::art::motion::{Facing, Motion, Motions};
use crate::app::art::skins::Bodies;
use crate::app::art::species::SpeciesLook;
use crate::app::common::theme;
use crate::app::driver::RunBegan;

/// Past this many dots, which is more than can be told apart, only some are drawn.
const MOST_DOTS: usize = 60_000;
/// Among more pictures than this, nobody can follow how one of them turns.
const MULTITUDE: usize = 8000;
/// How far below a frame's middle the feet are, as a share of the frame.
const FEET: f32 = 0.31;
/// Points across a picture, below which its shadow and its mark would only blur it.
const DETAILED: f32 = 21.0;
/// Points to a cell, from which a square has its creature on it.
const EMBLEM_ZOOM: f32 = 14.0;
/// Multiply a cow's white, so that a herd has several breeds.
const COATS: [Color32; 5] = [
    Color32::WHITE,
    Color32::WHITE,
    Color32::from_rgb(0xff, 0xec, 0xcc),
    Color32::from_rgb(0xd8, 0xc8, 0xb4),
    Color32::from_rgb(0xf0, 0xf4, 0xff),
];
pub(super) const SHADOW: Color32 = Color32::from_rgba_premultiplied(4, 12, 30, 110);

pub(super) fn plugin(app: &mut App) {
    let forget = |mut motions: ResMut<Motions>| *motions = Motions::default();
    app.init_resource::<Motions>().add_systems(Update, forget.run_if(on_message::<RunBegan>));
}

pub(super) fn paint(stage: Stage, mut motions: ResMut<Motions>, mut pictures: ResMut<Pictures>) {
    motions.begin_drawing();
    if stage.looks.skin.bodies == Bodies::Tiles {
        paint_tiles(&stage, &mut pictures);
    } else if stage.shows_dots() {
        paint_dots(&stage, &mut pictures);
    } else {
        paint_pictures(&stage, &mut motions, &mut pictures);
    }
}

/// Points across a creature's picture. From afar it is larger than life, as on a painted map, and a hunter most of all.
#[inline]
pub(super) fn size_of(stage: &Stage, figure: &Figure) -> f32 {
    let look = stage.looks[figure.species.index()];
    let skin = stage.looks.skin;
    let least = match (skin.has_chases, look.is_a_hunter) {
        (true, true) => (8.0 * stage.camera.zoom).min(28.0),
        (true, false) => (6.5 * stage.camera.zoom).min(22.0),
        (false, _) => 0.0,
    };
    let build = if skin.has_chases { 1.0 + 0.08 * quirk(figure.id.0, 2) } else { 1.0 };
    (stage.camera.zoom * skin.body_size).max(least) * look.scale() * build * (0.6 + 0.4 * figure.maturity)
}

/// The creature whose picture is nearest to a point of the screen, if any is near.
pub(super) fn at(stage: &Stage, motions: &Motions, pointer: Pos2) -> Option<Id> {
    let is_upright = stage.looks.skin.bodies == Bodies::Standing && !stage.shows_dots();
    let near = stage.camera.world_from_screen(pointer);
    let reach = 5.0 + 20.0 / stage.camera.zoom;
    let distance = |figure: &Figure| {
        let position = Some(stage.position(figure)).filter(|at| at.distance_sq(near) < reach * reach)?;
        let size = size_of(stage, figure);
        let lift = vec2(0.0, if is_upright { 0.15 * size } else { 0.0 });
        let gap =
            (stage.camera.screen_from_world(position + motions.aside(figure.id)) - lift).distance(pointer);
        (gap < (0.5 * size).max(9.0)).then_some((gap, figure.id))
    };
    // A row is quick to test, since no shear changes it.
    let is_level = |figure: &&Figure| (figure.at[1] - near.y).abs() < 2.0 * reach;
    let level = stage.frame.scene.figures.iter().filter(is_level);
    level.filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn paint_tiles(stage: &Stage, pictures: &mut Pictures) {
    let world = stage.world_on_screen();
    let side = stage.camera.zoom * stage.looks.skin.body_size;
    for figure in &stage.frame.scene.figures {
        let look = stage.looks[figure.species.index()];
        let centre = stage.camera.screen_from_world(stage.position(figure));
        // A square that hangs over one edge shows its other half at the other.
        let centres = [-1.0, 0.0, 1.0].map(|wrap| centre + vec2(wrap * world.width(), 0.0));
        for centre in centres.into_iter().filter(|&centre| world.expand(side).contains(centre)) {
            pictures.flat.push(Picture::square(Sprite::TILE, centre, side).tinted(look.colour));
            let emblem = look.emblem.filter(|_| stage.camera.zoom >= EMBLEM_ZOOM && !stage.shows_dots());
            if let Some(emblem) = emblem {
                pictures.flat.push(Picture::square(emblem, centre - vec2(0.0, 0.05 * side), 0.78 * side));
            }
        }
    }
}

fn paint_dots(stage: &Stage, pictures: &mut Pictures) {
    let figures = &stage.frame.scene.figures;
    let one_in = (figures.len() / MOST_DOTS + 1) as u64;
    // Dots stay large enough to see, unless that would have them cover the ground.
    let roomy = (stage.camera.viewport.area() / figures.len().max(1) as f32).sqrt() * 0.45;
    let size = (stage.camera.zoom * stage.looks.skin.body_size * 0.75).clamp(roomy.clamp(2.0, 9.0), 30.0);
    // Species by species, so that hunters lie over their prey.
    for (species, look) in stage.looks.iter().enumerate() {
        let own =
            figures.iter().filter(|figure| figure.species.index() == species && figure.id.0 % one_in == 0);
        let (sprite, colour) = look.dot();
        pictures.above.extend(own.map(|figure| {
            let dot = Picture::square(sprite, stage.camera.screen_from_world(stage.position(figure)), size);
            dot.tinted(stage.lens.colour(figure.build).unwrap_or(colour)).glowing()
        }));
    }
}

fn paint_pictures(stage: &Stage, motions: &mut Motions, pictures: &mut Pictures) {
    let drawn = stage.camera.drawn().expand(4.0);
    let seconds = (stage.seconds() % 1000.0) as f32;
    let hunted: HashSet<Id> = stage.frame.scene.pursuits.iter().map(|chase| chase.prey.figure.id).collect();
    let watched = stage.watched();
    for figure in thinning::chosen(stage, &watched) {
        let is_watched = watched.contains(&figure.id);
        let position = stage.position(figure);
        if !drawn.contains(position) {
            continue;
        }
        let step = Vec2::from(figure.at) - Vec2::from(figure.was);
        let motion = match stage.frame.scene.figures.len() > MULTITUDE {
            true => Motion::at_a_glance(figure.id, position, step),
            false => motions.update(figure.id, position, step),
        };
        let size = size_of(stage, figure);
        let mut centre = stage.camera.screen_from_world(position + motion.aside);
        let ground = centre + vec2(0.0, 0.15 * size);
        if stage.looks.skin.bodies == Bodies::Standing {
            if size >= DETAILED {
                let shadow =
                    Picture::new(Sprite::BLUR, ground + vec2(0.06 * size, 0.0), vec2(0.85, 0.26) * size);
                pictures.flat.push(shadow.tinted(SHADOW));
            }
            centre = ground - vec2(0.0, FEET * size);
        }
        if figure.build != Build::default() {
            super::genes::paint_marks(figure.build, *stage.lens, ground, motion.heading, size, pictures);
        }
        let stand = if is_watched { Pictures::stand_in_front } else { Pictures::stand };
        stand(pictures, body(stage, figure, &motion, centre, size, seconds), ground.y);
        if let look @ SpeciesLook { is_ambiguous: true, .. } = stage.looks[figure.species.index()] {
            let (dot, colour) = look.dot();
            let below = centre + vec2(0.0, 0.4 * size);
            pictures.above.push(Picture::square(dot, below, (0.3 * size).max(10.0)).tinted(colour).glowing());
        }
        let is_ringed = size >= DETAILED && hunted.contains(&figure.id);
        if is_ringed {
            let ring =
                Picture::new(Sprite::RING, ground, vec2(1.1, 0.42) * size).tinted(theme::PREY).glowing();
            stand(pictures, ring, ground.y - 2.0);
        }
        // A whole herd flees from one hunter, and only the one that it is after matters.
        let is_worth_a_mark = |mark| match mark {
            _ if stage.frame.sightings.selected == Some(figure.id) => true,
            Mark::Fleeing => is_ringed,
            _ => stage.camera.zoom * stage.looks.skin.body_size >= DETAILED,
        };
        if let Some(mark) = figure.mark.filter(|&mark| is_worth_a_mark(mark)) {
            let side = (0.3 * size).clamp(11.0, 26.0);
            let over_head = centre - vec2(0.0, 0.42 * size + 0.4 * side);
            pictures.above.push(Picture::square(Sprite::badge(badge_of(mark)), over_head, side).glowing());
        }
    }
}

fn body(stage: &Stage, figure: &Figure, motion: &Motion, centre: Pos2, size: f32, seconds: f32) -> Picture {
    let look = stage.looks[figure.species.index()];
    let Some(art) = look.art else { return Picture::square(look.dot().0, centre, size).tinted(look.colour) };
    let sprite = SpeciesLook::sprite(art, figure.pose, motion, seconds + (figure.id.0 % 64) as f32 * 0.37);
    let mirror = if motion.faces_left { -1.0 } else { 1.0 };
    let is_side_on = motion.facing == Facing::Side || !Atlas::has_front_and_back(art);
    let is_moving = matches!(figure.pose, Pose::Walk | Pose::Stalk | Pose::Run);
    let (width, turn) = match stage.looks.skin.bodies {
        Bodies::Crawling => (size, motion.heading.angle()),
        Bodies::Swimming => (mirror * size, mirror * motion.heading.y),
        // Leaning into a slope hints at where it is going.
        _ if is_moving && is_side_on => (mirror * size, mirror * motion.heading.y * 0.3),
        _ => (mirror * size, 0.0),
    };
    if figure.build == Build::default() {
        // Where there are genes, a coat has a meaning.
        let has_breeds = art == Art::Cow && stage.frame.scenario.genes().is_empty();
        let breed = if has_breeds { (quirk(figure.id.0, 3) + 1.0) / 2.0 * COATS.len() as f32 } else { 0.0 };
        return Picture::new(sprite, centre, vec2(width, size)).turned(turn).tinted(COATS[breed as usize]);
    }
    let proportions = genes::proportions(figure.build);
    let tint = stage.lens.colour(figure.build);
    let on_its_feet = centre - vec2(0.0, FEET * size * (proportions.y - 1.0));
    let tint = tint.map_or(genes::coat(figure.build), |tint| tint.lerp_to_gamma(Color32::WHITE, 0.3));
    Picture::new(sprite, on_its_feet, vec2(width, size) * proportions).turned(turn).tinted(tint)
}

fn badge_of(mark: Mark) -> Badge {
    match mark {
        Mark::Stalking => Badge::Stalking,
        Mark::Hunting => Badge::Hunting,
        Mark::Fleeing => Badge::Fleeing,
        Mark::Tired => Badge::Tired,
        Mark::Thinking => Badge::Thinking,
    }
}
