//! Puts a replay on the screen. Its scene stands in for the live one only while a frame is drawn, so that the
//! painters need know nothing of it, and everything else sees the world go on.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, StrokeKind};
use ecosphere_sim::model::Id;
use ecosphere_sim::model::scene::Scene;
use ecosphere_stream::show::Named;
use web_time::Instant;

use super::director::Director;
use crate::app::common::layout::{LayOut, Place};
use crate::app::common::screen::{Screen, Streaming};
use crate::app::common::theme;
use crate::app::driver::{Frame, TickShown};
use crate::app::view::canvas::ViewStep;
use crate::app::view::stage::Stage;

pub(super) fn plugin(app: &mut App) {
    let is_running = |projector: Res<Projector>| projector.is_running();
    let reset = |mut projector: ResMut<Projector>| projector.began = None;
    app.init_resource::<Projector>()
        .add_systems(OnEnter(Streaming::On), reset)
        .add_systems(First, restore)
        .add_systems(
            LayOut,
            project.in_set(Place::Keys).run_if(in_state(Screen::Stream).and_then(not(is_running))),
        )
        .add_systems(LayOut, paint_border.after(ViewStep::Paint).in_set(Place::Centre).run_if(is_running));
}

#[derive(Resource, Default)]
pub(super) struct Projector {
    /// The last replay's number, and when it began. It runs on the wall clock, so no slow frame draws it out.
    began: Option<(u64, Instant)>,
    live: Option<Footage>,
}

/// The parts of a [`Frame`] that say what is to be seen.
struct Footage {
    scene: Scene,
    tick: u64,
    shown: TickShown,
    named: BTreeMap<Id, Named>,
}

impl Projector {
    pub fn is_running(&self) -> bool {
        self.live.is_some()
    }

    fn footage_at(&mut self, now: Instant, frame: &Frame, wanted: u64) -> Option<Footage> {
        let rerun = frame.show.as_ref()?.replay.as_ref().filter(|rerun| rerun.replay.number == wanted)?;
        self.began.take_if(|(number, _)| *number != wanted);
        let still = rerun.replay.still(now - self.began.get_or_insert((wanted, now)).1)?;
        let shown = TickShown { since: now - still.shown.0, length: still.shown.1 };
        Some(Footage { scene: still.scene.clone(), tick: still.tick, shown, named: rerun.named.clone() })
    }
}

impl Footage {
    /// Returns what it has taken the place of.
    fn swap(mut self, frame: &mut Frame) -> Self {
        std::mem::swap(&mut self.scene, &mut frame.scene);
        std::mem::swap(&mut self.tick, &mut frame.tick);
        std::mem::swap(&mut self.shown, &mut frame.playback.shown);
        if let Some(show) = &mut frame.show {
            std::mem::swap(&mut self.named, &mut show.named);
        }
        self
    }
}

fn project(director: Res<Director>, mut projector: ResMut<Projector>, mut frame: ResMut<Frame>) {
    let footage = director.replay().and_then(|wanted| projector.footage_at(Instant::now(), &frame, wanted));
    projector.live = footage.map(|footage| footage.swap(frame.bypass_change_detection()));
}

fn restore(mut projector: ResMut<Projector>, mut frame: ResMut<Frame>) {
    if let Some(live) = projector.live.take() {
        live.swap(frame.bypass_change_detection());
    }
}

/// It says that this is not live.
fn paint_border(stage: Stage) {
    stage.canvas.painter.rect_stroke(
        stage.camera.window,
        0.0,
        Stroke::new(5.0, theme::GOLD),
        StrokeKind::Inside,
    );
}
