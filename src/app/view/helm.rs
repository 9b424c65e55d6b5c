//! Steering an animal with the keys, the pointer or a finger.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use ecosphere_search::grid::Direction;
use ecosphere_sim::model::scene::{Mark, Pose, middle};
use ecosphere_sim::model::{Heading, Id, Spur, Steering};

use super::canvas::ViewStep;
use super::creatures;
use super::held_keys::HeldKeys;
use super::pictures::{Picture, Pictures};
use super::stage::Stage;
use crate::app::art::atlas::Sprite;
use crate::app::art::motion::Motions;
use crate::app::common::keys::{AddShortcut, Scope, plain};
use crate::app::common::layout::LayOut;
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders, RunBegan};

pub(super) fn plugin(app: &mut App) {
    let forget = |mut asked: ResMut<Asked>, mut sprint: ResMut<Sprint>| {
        asked.0 = None;
        *sprint = Sprint::default();
    };
    app.init_resource::<Asked>()
        .init_resource::<Sprint>()
        .add_systems(Update, forget.run_if(on_message::<RunBegan>.or_else(not(is_steering))))
        .add_systems(LayOut, (steer, spur).chain().in_set(ViewStep::Touch).run_if(is_steering));
    // Steering reads which keys are down. These only keep them from their usual jobs, and list them in the help.
    for (key, help) in
        [(Key::W, "Steer up"), (Key::A, "Steer left"), (Key::S, "Steer down"), (Key::D, "Steer right")]
    {
        app.add_shortcut(Scope::Steering, plain(key), help, || {});
    }
}

pub(super) fn is_steering(frame: Res<Frame>) -> bool {
    frame.helm.trip.is_some()
}

/// What the keys or the pointer asked for in the last frame.
#[derive(Resource, Default)]
struct Asked(Option<Steering>);

#[derive(Resource, Default)]
pub(crate) struct Sprint {
    /// By its button, for a finger that cannot hold Shift. A meal or the end of its breath lets it go.
    pub is_latched: bool,
    /// What was last asked of which animal.
    asked: Option<(Id, Spur)>,
}

/// A key steers while it is down. A click or a tap sends the animal to that spot, or in a life after that prey.
fn steer(
    stage: Stage,
    keys: Res<HeldKeys>,
    motions: Res<Motions>,
    mut asked: ResMut<Asked>,
    mut orders: Orders,
) {
    let of_the_pointer = || {
        let heading = heading_of_pointer(&stage)?;
        // A finger that stays down keeps its prey, though that runs out from under it.
        let held = asked.0.filter(|asked| matches!(asked, Steering::Hunt(_)));
        Some(
            held.or(prey_under_pointer(&stage, &motions).map(Steering::Hunt))
                .unwrap_or(Steering::Head(heading)),
        )
    };
    let wanted = heading_of_keys(&stage, &keys).map(Steering::Head).or_else(of_the_pointer);
    let before = std::mem::replace(&mut asked.0, wanted);
    if wanted == before {
        return;
    }
    if let Some(steering) = wanted {
        orders.write(Order::Steer(steering));
        // A challenge waits for the first move, and so does each life.
        if stage.frame.tick == stage.frame.challenge.line.as_ref().map_or(0, |line| line.latest().began) {
            orders.write(Order::Pause(false));
        }
    } else if let Some(Steering::Head(Heading::Along(_))) = before {
        orders.write(Order::Steer(Steering::Head(Heading::Stand)));
    }
}

fn prey_under_pointer(stage: &Stage, motions: &Motions) -> Option<Id> {
    let Frame { scenario, scene, challenge, .. } = &*stage.frame;
    let own = &scenario.kinds()[challenge.line.as_ref()?.species.index()];
    let id = creatures::at(stage, motions, stage.canvas.response.interact_pointer_pos()?)?;
    let other = &scenario.kinds()[scene.figures.iter().find(|figure| figure.id == id)?.species.index()];
    scenario.diet(own).any(|food| food == other.name).then_some(id)
}

fn spur(stage: Stage, mut sprint: ResMut<Sprint>, mut orders: Orders) {
    let Some(id) = stage.frame.helm.steered().filter(|_| stage.frame.reins.is_a_life) else { return };
    let own = stage.frame.scene.portrait.as_ref().map(|portrait| portrait.figure);
    sprint.is_latched &= !own.is_some_and(|own| own.pose == Pose::Feed || own.mark == Some(Mark::Tired));
    let is_sprinting = sprint.is_latched || stage.canvas.response.ctx.input(|input| input.modifiers.shift);
    let wanted = if is_sprinting { Spur::Sprint } else { Spur::Creep };
    let before = sprint.asked.replace((id, wanted)).filter(|&(whose, _)| whose == id);
    if before.map_or(stage.frame.reins.spur, |(_, spur)| spur) != wanted {
        orders.write(Order::Steer(Steering::Spur(wanted)));
    }
}

fn heading_of_keys(stage: &Stage, keys: &HeldKeys) -> Option<Heading> {
    let context = &stage.canvas.response.ctx;
    if context.text_edit_focused() || context.input(|input| input.modifiers.command) {
        return None;
    }
    let either = |arrow, letter| i16::from(keys.has(arrow) || keys.has(letter));
    let across = either(Key::ArrowRight, Key::D) - either(Key::ArrowLeft, Key::A);
    let down = either(Key::ArrowDown, Key::S) - either(Key::ArrowUp, Key::W);
    Direction::ALL.into_iter().find(|way| way.offset() == (across, down)).map(Heading::Along)
}

fn heading_of_pointer(stage: &Stage) -> Option<Heading> {
    let response = &stage.canvas.response;
    let is_held =
        response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    let is_pointing = response.clicked() || is_held;
    if !is_pointing || response.ctx.multi_touch().is_some() {
        return None;
    }
    let within_the_world = stage.world_on_screen().shrink(0.5).clamp(response.interact_pointer_pos()?);
    stage.cell_from_screen(within_the_world).map(Heading::Towards)
}

/// The way that the animal has come, and the spot that it has been sent to.
pub(super) fn paint(stage: Stage, mut pictures: ResMut<Pictures>) {
    const FOOTPRINTS: usize = 60;
    let Some(trip) = &stage.frame.helm.trip else { return };
    let width = (0.16 * stage.camera.zoom).clamp(3.0, 6.0);
    for (age, &point) in trip.trail.iter().rev().take(FOOTPRINTS).enumerate() {
        let spot = stage.screen(point);
        let opacity = 1.0 - age as f32 / FOOTPRINTS as f32;
        pictures.flat.push(Picture::line(spot, spot, width, theme::fade(theme::GOLD, opacity)));
    }
    if let Heading::Towards(cell) = stage.frame.helm.heading {
        let ring =
            Picture::square(Sprite::RING, stage.screen(middle(cell)), (0.8 * stage.camera.zoom).max(16.0));
        pictures.above.push(ring.glowing());
    }
}
