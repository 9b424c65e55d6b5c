//! The creatures, as pictures or as dots, and the marks over their heads.

use bevy::prelude::*;
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use ecosphere_sim::model::Id;
use ecosphere_sim::model::scene::{Figure, Mark, Pose};

use super::stage::{Batch, Stage};
use crate::app::art::atlas::{Atlas, Badge, Sprite};
use crate::app::art::motion::{Facing, Motion, Motions};
use crate::app::art::skins::Bodies;
use crate::app::art::species::SpeciesLook;
use crate::app::driver::RunBegan;

/// Past this many, creatures are dots, and past ten times it only some of them are drawn.
const MOST_PICTURES: usize = 6000;
/// How far below a frame's middle the feet are, as a share of the frame.
const FEET: f32 = 0.31;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut motions: ResMut<Motions>| *motions = Motions::default();
    app.init_resource::<Motions>().add_systems(Update, forget.run_if(on_message::<RunBegan>));
}

pub(super) fn paint(stage: Stage, mut motions: ResMut<Motions>) {
    motions.begin_drawing();
    let figures = &stage.frame.scene.figures;
    if stage.looks.skin.bodies == Bodies::Tiles {
        paint_tiles(&stage, figures);
    } else if stage.shows_dots() || figures.len() > MOST_PICTURES {
        paint_dots(&stage, figures);
    } else {
        paint_pictures(&stage, figures, &mut motions);
    }
}

/// Points across a creature's picture.
pub(super) fn size_of(stage: &Stage, figure: &Figure) -> f32 {
    let look = stage.looks[figure.species.index()];
    stage.camera.zoom * stage.looks.skin.body_size * look.scale() * (0.6 + 0.4 * figure.maturity)
}

/// The creature whose picture is nearest to a point of the screen, if any is near.
pub(super) fn at(stage: &Stage, pointer: Pos2) -> Option<Id> {
    let distance = |figure: &Figure| {
        let size = size_of(stage, figure);
        let lift = if stage.looks.skin.bodies == Bodies::Standing && !stage.shows_dots() {
            0.15 * size
        } else {
            0.0
        };
        let gap =
            (stage.camera.screen_from_world(stage.position(figure)) - vec2(0.0, lift)).distance(pointer);
        (gap < (0.5 * size).max(9.0)).then_some((gap, figure.id))
    };
    stage.frame.scene.figures.iter().filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn paint_tiles(stage: &Stage, figures: &[Figure]) {
    let (mut batch, world) = (stage.batch(), stage.world_on_screen());
    for figure in figures {
        let (centre, size) = (
            stage.camera.screen_from_world(stage.position(figure)),
            Vec2::splat(stage.camera.zoom * stage.looks.skin.body_size),
        );
        // A square that hangs over one edge shows its other half at the other.
        for wrap in [-1.0, 0.0, 1.0] {
            let centre = centre + vec2(wrap * world.width(), 0.0);
            if world.expand(size.x).contains(centre) {
                batch.add(Sprite::TILE, centre, size, stage.looks[figure.species.index()].colour);
            }
        }
    }
    batch.paint(&stage.canvas.painter.with_clip_rect(world));
}

fn paint_dots(stage: &Stage, figures: &[Figure]) {
    let mut batch = stage.batch();
    let thinning = (figures.len() / (10 * MOST_PICTURES) + 1) as u64;
    // Dots stay large enough to see, unless that would have them cover the ground.
    let roomy = (stage.camera.viewport.area() / figures.len().max(1) as f32).sqrt() * 0.45;
    let size = (stage.camera.zoom * stage.looks.skin.body_size * 0.75).clamp(roomy.clamp(2.0, 9.0), 30.0);
    let mut in_order: Vec<&Figure> = figures.iter().filter(|figure| figure.id.0 % thinning == 0).collect();
    in_order.sort_by_key(|figure| figure.species);
    for figure in in_order {
        let (sprite, colour) = stage.looks[figure.species.index()].dot();
        batch.add(sprite, stage.camera.screen_from_world(stage.position(figure)), Vec2::splat(size), colour);
    }
    batch.paint(&stage.canvas.painter);
}

fn paint_pictures(stage: &Stage, figures: &[Figure], motions: &mut Motions) {
    let moving = |figure: &Figure| {
        motions.update(figure.id, stage.position(figure), Vec2::from(figure.at) - Vec2::from(figure.was))
    };
    let mut cast: Vec<(&Figure, Motion)> = figures.iter().zip(figures.iter().map(moving)).collect();
    cast.sort_by(|(a, first), (b, second)| {
        first.position.y.total_cmp(&second.position.y).then(a.id.cmp(&b.id))
    });

    let (mut shadows, mut bodies, mut marks) = (stage.batch(), stage.batch(), stage.batch());
    for (figure, motion) in cast {
        let (size, mut centre) = (size_of(stage, figure), stage.camera.screen_from_world(motion.position));
        if stage.looks.skin.bodies == Bodies::Standing {
            let ground = centre + vec2(0.0, 0.15 * size);
            shadows.add(Sprite::BLUR, ground, vec2(0.85, 0.26) * size, Color32::from_black_alpha(110));
            centre = ground - vec2(0.0, FEET * size);
        }
        add_body(stage, &mut bodies, figure, &motion, centre, size);
        if let look @ SpeciesLook { is_ambiguous: true, .. } = stage.looks[figure.species.index()] {
            let (dot, colour) = look.dot();
            marks.add(dot, centre + vec2(0.0, 0.4 * size), Vec2::splat((0.3 * size).max(12.0)), colour);
        }
        if let Some(mark) = figure.mark {
            let badge = (0.3 * size).clamp(13.0, 26.0);
            marks.add(
                Sprite::badge(badge_of(mark)),
                centre - vec2(0.0, 0.42 * size + 0.4 * badge),
                Vec2::splat(badge),
                Color32::WHITE,
            );
        }
    }
    // A swimmer that wraps round slides in from the edge.
    let painter = if stage.looks.skin.bodies == Bodies::Swimming {
        &stage.canvas.painter.with_clip_rect(stage.world_on_screen())
    } else {
        &stage.canvas.painter
    };
    [shadows, bodies, marks].into_iter().for_each(|batch| batch.paint(painter));
}

fn add_body(stage: &Stage, batch: &mut Batch, figure: &Figure, motion: &Motion, centre: Pos2, size: f32) {
    let look = stage.looks[figure.species.index()];
    let Some(art) = look.art else {
        return batch.add(look.dot().0, centre, Vec2::splat(size), look.colour);
    };
    let own_time = (stage.seconds() + figure.id.0 as f64 * 0.37) % 1000.0;
    let sprite = SpeciesLook::sprite(art, figure.pose, motion, own_time as f32);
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
    batch.add_turned(sprite, centre, vec2(width, size), Rot2::from_angle(turn), Color32::WHITE);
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
