//! The names of viewers, of favourites and of the player, under their animals.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Stroke, Vec2, vec2};
use ecosphere_sim::model::scene::{Figure, Mark};

use super::creatures;
use super::stage::Stage;
use crate::app::art::motion::Motions;
use crate::app::common::theme;

/// More would hide the world.
const MOST_TAGS: usize = 24;
/// Points round the name.
const PADDING: Vec2 = vec2(7.0, 1.0);

pub(super) fn paint(stage: Stage, motions: Res<Motions>) {
    let frame = &stage.frame;
    let visible = stage.camera.drawn();
    let selected = stage.frame.sightings.selected;
    if frame.show.is_none() && frame.pets.is_empty() && frame.helm.trip.is_none() {
        return;
    }
    let name = |id| match &frame.show {
        Some(status) => Some(status.named.get(&id)?.name.to_string()),
        None if frame.helm.steered() == Some(id) => Some("You".into()),
        None if frame.challenge.line.as_ref().is_some_and(|line| line.heirs.contains(&id)) => {
            Some("Your young".into())
        }
        None => frame.pet(id).filter(|pet| pet.is_favourite).map(|pet| format!("★ {}", pet.name)),
    };
    let in_view: Vec<&Figure> =
        frame.scene.figures.iter().filter(|figure| visible.contains(stage.position(figure))).collect();
    let mut named: Vec<_> = in_view.iter().filter_map(|&figure| Some((figure, name(figure.id)?))).collect();
    let is_idle =
        |figure: &Figure| !matches!(figure.mark, Some(Mark::Hunting | Mark::Fleeing | Mark::Thinking));
    named.sort_by_key(|&(figure, _)| (Some(figure.id) != selected, is_idle(figure), figure.id));

    let size = match frame.show {
        None => 13.0,
        Some(_) if stage.camera.zoom < 30.0 => 16.0,
        Some(_) => 20.0,
    };
    let font = FontId::proportional(size);
    let mut taken = Vec::<Rect>::new();
    for (figure, name) in named.into_iter().take(MOST_TAGS) {
        let colour = if frame.show.is_some() { theme::of_a_viewer(&name) } else { Color32::WHITE };
        if frame.show.is_some() {
            let body = body(&stage, &motions, figure);
            for stroke in [Stroke::new(6.0, theme::WELL), Stroke::new(3.5, colour)] {
                stage.canvas.painter.circle_stroke(body.center(), 0.62 * body.width(), stroke);
            }
        }
        let words = stage.canvas.painter.layout_no_wrap(name, font.clone(), colour);
        let [below, above] = places(&stage, &motions, figure, words.size() + 2.0 * PADDING);
        let hides_another = |plate: Rect| {
            in_view
                .iter()
                .any(|other| other.id != figure.id && plate.intersects(body(&stage, &motions, other)))
        };
        // A rival may start just behind the player.
        let is_above =
            frame.helm.steered() == Some(figure.id) && hides_another(below) && !hides_another(above);
        let plate = if is_above { above } else { below };
        if !taken.iter().any(|other| other.intersects(plate)) {
            stage.canvas.painter.rect_filled(plate, 8.0, theme::WELL);
            stage.canvas.painter.galley(plate.min + PADDING, words, Color32::WHITE);
            taken.push(plate);
        }
    }
}

/// The part of the screen that an animal's picture mostly fills.
fn body(stage: &Stage, motions: &Motions, figure: &Figure) -> Rect {
    let size = creatures::size_of(stage, figure);
    let spot = stage.camera.screen_from_world(stage.position(figure) + motions.aside(figure.id));
    Rect::from_center_size(spot - vec2(0.0, 0.16 * size), Vec2::splat(0.8 * size))
}

/// For a tag of this size: under the animal, and over it.
fn places(stage: &Stage, motions: &Motions, figure: &Figure, size: Vec2) -> [Rect; 2] {
    let body = body(stage, motions, figure).expand(3.0);
    [
        Align2::CENTER_TOP.anchor_size(body.center_bottom(), size),
        Align2::CENTER_BOTTOM.anchor_size(body.center_top(), size),
    ]
}
