//! The player's camera: panning, zooming, and keeping up with what is followed.

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton, Pos2, Vec2, vec2};
use ecosphere_sim::model::scene::{Watch, middle};
use ecosphere_sim::simulation::{Occurrence, WorldEvent};

use super::brush::{Brush, Tool};
use super::camera::{Camera, extent, pan_input, zoom_input};
use super::canvas::{Canvas, ViewStep};
use super::held_keys::HeldKeys;
use super::stage::Stage;
use crate::app::art::looks::Shown;
use crate::app::common::keys::{AddShortcut, Scope, plain};
use crate::app::common::layout::{LayOut, Root};
use crate::app::common::picker::Picker;
use crate::app::common::screen::Screen;
use crate::app::driver::{Advanced, Frame, SendOrders, Watching};
use crate::app::play::focus::{Focus, Tracking};

/// Points a second.
const KEY_PAN_SPEED: f32 = 700.0;
/// Points to a cell when following a chase, unless the two would not fit.
const CHASE_ZOOM: f32 = 38.0;
/// Cells across the shorter side of the view, when an animal is taken over.
const STEERING_VIEW: f32 = 22.0;
/// Points to a cell, below which a finger cannot steer.
const LEAST_STEERING_ZOOM: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    let see_all = |frame: Res<Frame>, mut focus: ResMut<Focus>, mut camera: ResMut<Camera>| {
        see_whole_world(&frame, &mut focus, &mut camera)
    };
    app.add_systems(
        LayOut,
        (arrow_push.pipe(pan_and_zoom), close_in_on_a_challenge, find_subject.pipe(track))
            .chain()
            .in_set(ViewStep::Aim)
            .run_if(in_state(Screen::World)),
    )
    .add_systems(Update, look_at_news)
    .add_systems(Last, watch.before(SendOrders).run_if(not(in_state(Screen::Stream))))
    .add_shortcut(Scope::World, plain(Key::W), "See the whole world", see_all);
}

pub(crate) fn see_whole_world(frame: &Frame, focus: &mut Focus, camera: &mut Camera) {
    focus.tracking = Tracking::Off;
    camera.fit(frame.scene.size);
}

/// Points by which the arrows move the world in this frame.
fn arrow_push(root: Res<Root>, keys: Res<HeldKeys>, picker: Res<Picker>) -> Vec2 {
    if root.memory(|memory| memory.focused().is_some()) || picker.is_asking() {
        return Vec2::ZERO;
    }
    let axis = |less, more| f32::from(keys.has(less)) - f32::from(keys.has(more));
    let way = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
    way * KEY_PAN_SPEED * root.input(|input| input.stable_dt)
}

fn pan_and_zoom(
    In(arrows): In<Vec2>,
    canvas: Res<Canvas>,
    frame: Res<Frame>,
    brush: Res<Brush>,
    mut focus: ResMut<Focus>,
    mut camera: ResMut<Camera>,
) {
    let response = &canvas.response;
    // Steering takes the arrows and the pointer for itself.
    let is_free = frame.helm.trip.is_none();
    let is_pinching = response.ctx.multi_touch().is_some();
    let pans = response.dragged()
        && (is_free && brush.tool == Tool::Inspect
            || is_pinching
            || !response.dragged_by(PointerButton::Primary));
    let pan = if pans {
        pan_input(response)
    } else {
        arrows * f32::from(is_free && !matches!(brush.tool, Tool::Use(_)))
    };
    if pan != Vec2::ZERO && !(is_pinching && focus.is_following()) {
        camera.pan(pan);
        focus.tracking = Tracking::Off;
    }
    if let Some((factor, pointer)) = zoom_input(response)
        && factor != 1.0
    {
        let anchor = if focus.is_following() { camera.clear().center() } else { pointer };
        camera.zoom_by(factor, anchor, frame.scene.size);
        focus.is_zoom_chosen = true;
    }
}

/// Where what is followed is, in cells as they are shown.
enum Subject {
    Creature(Pos2),
    Chase([Pos2; 2]),
}

fn find_subject(stage: Stage, focus: Res<Focus>) -> Option<Subject> {
    if let Some(chase) = focus.chase(&stage.frame) {
        return Some(Subject::Chase([&chase.hunter, &chase.prey].map(|each| stage.position(&each.figure))));
    }
    let followed = focus.portrait.as_ref().filter(|_| focus.tracking != Tracking::Off)?;
    Some(Subject::Creature(stage.position(&followed.figure)))
}

fn track(
    In(subject): In<Option<Subject>>,
    root: Res<Root>,
    frame: Res<Frame>,
    focus: Res<Focus>,
    mut camera: ResMut<Camera>,
) {
    /// Cells of room round a chase.
    const MARGIN: f32 = 5.0;
    /// The share of the view by which the hunter may be off its middle.
    const OFF_CENTRE: f32 = 0.35;
    camera.keep_clear_of(subject.is_some().then(|| root.cards()), root.seconds());
    match subject {
        Some(Subject::Chase([hunter, prey])) if focus.is_zoom_chosen => {
            // If the two do not fit, it is the hunter that stays in view.
            let reach = OFF_CENTRE * camera.clear().size() / camera.zoom;
            camera.follow(hunter + ((prey - hunter) / 2.0).clamp(-reach, reach), root.seconds());
        }
        Some(Subject::Chase([hunter, prey])) => {
            let fitting = (camera.clear().size() / ((hunter - prey).abs() + Vec2::splat(MARGIN))).min_elem();
            camera.ease_zoom_to(fitting.min(CHASE_ZOOM));
            camera.follow(hunter.lerp(prey, 0.5), root.seconds());
        }
        Some(Subject::Creature(position)) => camera.follow(position, root.seconds()),
        None => {}
    }
    camera.settle(frame.scene.size, root.seconds());
    camera.keep_inside(frame.scene.size);
}

/// Goes to see animals that the player has called in, and comes close to one that is taken over.
fn look_at_news(
    frame: Res<Frame>,
    mut advanced: MessageReader<Advanced>,
    mut focus: ResMut<Focus>,
    mut camera: ResMut<Camera>,
) {
    for Advanced { previous } in advanced.read().filter(|_| frame.show.is_none()) {
        if frame.condition.last_event != previous.condition.last_event
            && let Some(Occurrence {
                event: WorldEvent::Herd | WorldEvent::Hunters, sight: Some(cell), ..
            }) = frame.condition.last_event
        {
            focus.tracking = Tracking::Off;
            let zoom = camera.zoom;
            camera.jump_to(middle(cell).into(), zoom);
        }
        if frame.helm.trip.is_some() && previous.helm.trip.is_none() && frame.scenario.challenge().is_none() {
            let zoom = steering_zoom(&camera);
            camera.ease_zoom_to(zoom);
        }
    }
}

fn steering_zoom(camera: &Camera) -> f32 {
    camera.viewport.size().min_elem() / STEERING_VIEW
}

/// A steered challenge shows its whole land, unless it is a life or the screen is too small for that. A race shows it
/// until the first move, so that the player can plan.
fn close_in_on_a_challenge(frame: Res<Frame>, mut focus: ResMut<Focus>, mut camera: ResMut<Camera>) {
    let Some(challenge) = frame.scenario.challenge().filter(|_| frame.helm.trip.is_some()) else { return };
    let is_planning = frame.tick == 0 && challenge.meals.is_some() && !challenge.keep.is_empty();
    let is_too_small = (camera.viewport.size() / extent(frame.scene.size)).min_elem() < LEAST_STEERING_ZOOM;
    if (challenge.line || is_too_small && !is_planning) && !focus.is_zoom_chosen {
        focus.tracking = Tracking::Creature;
        let zoom = steering_zoom(&camera);
        camera.ease_zoom_to(zoom);
    }
}

fn watch(shown: Shown, camera: Res<Camera>, focus: Res<Focus>, mut watching: ResMut<Watching>) {
    watching.0 =
        Watch { region: camera.region(shown.looks.skin, shown.frame.scene.size), selected: focus.selected() };
}
