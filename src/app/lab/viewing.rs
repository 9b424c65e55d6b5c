//! How the panes are looked at: their one shared camera, and the heat map. None of it is undone or kept.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2};
use ecosphere_search::grid::{Cell, Size};
use ecosphere_search::lab::{Breach, Check};
use ecosphere_sim::model::scene::middle;

use super::picture::NUMBER_ZOOM;
use super::state::Lab;
use crate::app::view::camera::Camera;

/// Points to a cell, when an animal's search is opened on a world much larger than it.
const CLOSE_UP: f32 = 46.0;

#[derive(Resource, Default)]
pub(crate) struct Viewing {
    pub camera: Camera,
    pub shows_heat: bool,
    pub ringed: Flaw,
    /// The cell that the keys work on, while a pane has the focus.
    pub cursor: Cell,
    pub shows_cursor: bool,
    /// The chosen pane is to take the focus.
    pub wants_focus: bool,
    /// The serial of the question for which the camera was placed, and the size of its map.
    placed_for: Option<(u64, Size)>,
}

/// Which flaw of an estimate the heat map rings.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Flaw {
    /// Or the worst step, if nothing is overestimated. It is the one that an exercise's verdict names.
    #[default]
    HighestOverestimate,
    WorstStep,
}

impl Flaw {
    pub fn found_by(self, check: &Check) -> Option<Breach> {
        match self {
            Self::HighestOverestimate => check.example(),
            Self::WorstStep => check.inconsistent,
        }
    }
}

impl Viewing {
    pub fn see_whole_map(&mut self, lab: &Lab) {
        self.camera.fit(lab.question.terrain.size());
    }

    pub fn ring(&mut self, flaw: Flaw) {
        self.shows_heat = true;
        self.ringed = flaw;
    }

    pub fn close_in_on(&mut self, cell: Cell) {
        self.camera.jump_to(middle(cell).into(), NUMBER_ZOOM + 4.0);
    }

    /// Points the camera at the question, if that is new. Its viewport must be set.
    pub fn follow(&mut self, lab: &Lab) {
        let size = lab.question.terrain.size();
        let before = self.placed_for.replace((lab.serial, size));
        if before == self.placed_for {
            return;
        }
        let is_new = before.is_none_or(|(serial, _)| serial != lab.serial);
        if is_new && (lab.lesson.is_some() || lab.attempt.is_some()) {
            // It would give the answer away.
            self.shows_heat = false;
        }
        self.cursor = lab.question.ends[0];
        self.camera.place(size, None, None);
        if lab.origin.is_some() {
            let [from, to] = lab.question.ends.map(|cell| Pos2::from(middle(cell)));
            let cells_wanted = (to - from).abs() + Vec2::splat(5.0);
            let zoom = (self.camera.viewport.size() / cells_wanted).min_elem().min(CLOSE_UP);
            self.camera.jump_to(from.lerp(to, 0.5), zoom);
        }
    }
}
