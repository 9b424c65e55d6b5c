//! A stream's clean view. It is laid out for 720p and scaled to the window, in type that is large and
//! on solid cards, so that it survives video compression.

mod census;
mod fates;
mod lettering;
mod map;
mod news;
mod polls;
mod standings;

use bevy::prelude::*;
use bevy_egui::egui::Align2;

use self::map::SmallMap;
use super::director::Director;
use super::replay::Projector;
use super::switching::StreamSettings;
use crate::app::art::looks::Shown;
use crate::app::common::layout::{Edge, LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::driver::Frame;
use crate::app::view::camera::Camera;

/// Points.
const HEIGHT: f32 = 720.0;

pub(super) fn plugin(app: &mut App) {
    let has_cards = |settings: Res<StreamSettings>| settings.cards;
    let cards = (
        // It also shows beside the controls, since the vote goes on.
        show_vote.run_if(not(in_state(Screen::Lab)).and_then(has_cards)),
        (scale_to_window, show_top, show.run_if(has_cards)).chain().run_if(in_state(Screen::Stream)),
    );
    app.add_systems(LayOut, cards.chain().in_set(Place::Cards));
}

fn scale_to_window(root: Res<Root>) {
    let context = root.ctx();
    let zoom = (context.zoom_factor() * root.max_rect().height() / HEIGHT).clamp(0.25, 12.0);
    if (zoom / context.zoom_factor() - 1.0).abs() > 0.005 {
        context.set_zoom_factor(zoom);
    }
}

/// A replay says that it is one, even with no other cards.
fn show_top(root: Res<Root>, shown: Shown, projector: Res<Projector>, settings: Res<StreamSettings>) {
    let Some(status) = &shown.frame.show else { return };
    let rerun = status.replay.as_ref().filter(|_| projector.is_running());
    let banners = if settings.cards { &status.banners[..] } else { &[] };
    if rerun.is_some() || settings.cards {
        root.float("top", Align2::CENTER_TOP, |ui| {
            match (rerun, &status.arena) {
                (Some(rerun), _) => news::replay(ui, &shown.frame, rerun),
                (None, Some(caption)) => news::arena(ui, caption),
                (None, None) => news::invitation(ui, &shown.frame, status),
            }
            if status.is_rehearsal && rerun.is_none() {
                news::rehearsal(ui);
            }
            for banner in banners {
                news::banner(ui, banner, status.tick);
            }
        });
    }
}

fn show(
    mut root: ResMut<Root>,
    shown: Shown,
    camera: Res<Camera>,
    director: Res<Director>,
    mut map: Local<SmallMap>,
) {
    let Some(status) = &shown.frame.show else { return };
    let census = root.float("census", Align2::LEFT_TOP, |ui| {
        census::show(ui, &shown, status);
        map.show(ui, &shown.frame.scene, status, &camera);
    });
    if let Some(chart) = &status.fates {
        root.float("fates", Align2::CENTER_CENTER, |ui| fates::show(ui, chart));
    } else if let Some(named) = director.visited_animal().and_then(|id| status.named.get(&id)) {
        root.float("portrait", Align2::CENTER_BOTTOM, |ui| news::portrait(ui, &shown, named));
    }
    if let Some(finale) = &status.finale {
        root.float("finale", Align2::CENTER_CENTER, |ui| standings::finale(ui, &shown, status, finale));
    } else if !status.leaders.is_empty() || !status.richest.is_empty() {
        root.float("leaders", Align2::RIGHT_TOP, |ui| standings::leaders(ui, &shown, status));
    }
    if !status.ticker.is_empty() {
        root.float("ticker", Align2::LEFT_BOTTOM, |ui| news::ticker(ui, status));
    }
    if let Some(question) = &status.question {
        root.give_up(Edge::Top, census);
        root.float("question", Align2::LEFT_TOP, |ui| polls::question(ui, question));
    }
}

fn show_vote(root: Res<Root>, frame: Res<Frame>) {
    if let Some(open) = frame.show.as_ref().and_then(|status| status.vote.as_ref()) {
        root.float("vote", Align2::RIGHT_BOTTOM, |ui| polls::vote(ui, open));
    }
}
