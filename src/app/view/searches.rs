//! When the followed animal's searches are shown on the ground.

use bevy::prelude::*;
use ecosphere_search::grid::Cell;
use ecosphere_sim::model::Id;

use super::pictures::Pictures;
use super::search_tree::SearchTree;
use super::stage::Stage;
use crate::app::common::preferences::Preferences;
use crate::app::play::focus::Focus;

/// Seconds at normal speed. A hunter searches several times a second, which would be a flicker, so the next search
/// that is shown is the first after this long.
const GAP: f32 = 1.1;

pub(super) struct Showing {
    whose: Id,
    ends: [Cell; 2],
    tree: SearchTree,
    /// Seconds of play.
    began: f64,
}

pub(super) fn paint(
    stage: Stage,
    focus: Res<Focus>,
    mut pictures: ResMut<Pictures>,
    mut showings: Local<Vec<Showing>>,
) {
    let Preferences { searches: are_shown, reduces_motion, .. } = *stage.preferences;
    let is_watched = |id| focus.selected() == Some(id) || stage.frame.show.is_some();
    let portrait = stage.frame.scene.portrait.as_ref().filter(|each| are_shown && is_watched(each.figure.id));
    let Some((whose, search)) = portrait.and_then(|each| Some((each.figure.id, each.search.as_ref()?)))
    else {
        return showings.clear();
    };
    if reduces_motion || stage.frame.is_paused && !focus.is_unasked {
        return SearchTree::of(search).paint(&stage, SearchTree::FULL_GROWN, &mut pictures);
    }

    let now = stage.seconds();
    let age = |showing: &Showing| (now - showing.began) as f32;
    showings.retain(|showing| showing.whose == whose && age(showing) >= 0.0);
    if showings.last().is_none_or(|last| last.ends != search.ends && age(last) > GAP) {
        showings.retain(|showing| age(showing) < SearchTree::GONE);
        showings.push(Showing { whose, ends: search.ends, tree: SearchTree::of(search), began: now });
    }
    for showing in showings.iter() {
        showing.tree.paint(&stage, age(showing), &mut pictures);
    }
}
