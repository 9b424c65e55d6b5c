//! Gives the director the camera while the show is on the screen.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ecosphere_search::grid::Areas;
use ecosphere_sim::model::scene::Watch;
use web_time::Instant;

use super::director::{Director, Situation};
use super::replay::Projector;
use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Root};
use crate::app::common::screen::{Screen, Streaming};
use crate::app::driver::{RunBegan, SendOrders, Watching};
use crate::app::view::camera::Camera;
use crate::app::view::canvas::{Canvas, ViewStep};

/// Cells. A director sees all of a world up to this size, so that no cut lands on undrawn ground.
const SEEN_WHOLE: usize = 60_000;

pub(super) fn plugin(app: &mut App) {
    let reset = |mut director: ResMut<Director>| *director = Director::default();
    let restart = |mut director: ResMut<Director>| director.restart();
    app.init_resource::<Director>()
        .add_systems(OnEnter(Streaming::On), reset)
        .add_systems(Update, restart.run_if(on_message::<RunBegan>))
        .add_systems(LayOut, direct.in_set(ViewStep::Aim).run_if(in_state(Screen::Stream)))
        .add_systems(Last, watch.before(SendOrders).run_if(in_state(Screen::Stream)));
}

fn direct(
    root: Res<Root>,
    canvas: Res<Canvas>,
    shown: Shown,
    projector: Res<Projector>,
    mut director: ResMut<Director>,
    mut camera: ResMut<Camera>,
) {
    let show = shown.frame.show.as_ref();
    let replay = show.and_then(|show| show.replay.as_ref()).map(|rerun| &rerun.replay);
    let replay = replay.filter(|replay| Instant::now() < replay.fresh_until);
    // On a sheared world a creature is not shown where it is.
    let flat = show.filter(|_| shown.looks.skin.shear == 0.0);
    let nobody = BTreeMap::new();
    let situation = Situation {
        scene: &shown.frame.scene,
        tick: shown.frame.tick,
        progress: canvas.progress,
        named: flat.map_or(&nobody, |show| &show.named),
        sight: flat.and_then(|show| show.sight),
        replay: replay.map(|replay| (replay.number, replay.chase.hunter.0)),
        is_replay: projector.is_running(),
    };
    camera.keep_clear_of(director.watched().map(|_| root.cards()), root.seconds());
    director.direct(&situation, &mut camera, root.seconds());
}

fn watch(shown: Shown, camera: Res<Camera>, director: Res<Director>, mut watching: ResMut<Watching>) {
    let size = shown.frame.scene.size;
    let region = if size.area() <= SEEN_WHOLE { size.whole() } else { camera.region(shown.looks.skin, size) };
    watching.0 = Watch { region, selected: director.watched() };
}
