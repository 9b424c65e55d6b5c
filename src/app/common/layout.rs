//! The schedule in which systems lay out the window, and the room that they share.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Area, Order, Rect, Ui, Vec2};

use super::theme;

pub(super) fn plugin(app: &mut App) {
    use Place::*;
    app.edit_schedule(LayOut, |schedule| {
        // egui takes one caller at a time.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets(
            (Keys, Left, Bottom, AboveBottom, Right, Top, Centre, Cards, Dialogs, After).chain(),
        );
    });
}

/// egui runs it twice in a frame when a size was not yet known.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LayOut;

/// The steps of [`LayOut`]. Each panel takes its room from what those before it have left.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Keys,
    Left,
    Bottom,
    AboveBottom,
    Right,
    Top,
    Centre,
    Cards,
    Dialogs,
    After,
}

/// The whole window. It exists only during [`LayOut`].
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Root(Ui);

pub(crate) fn lay_out(world: &mut World, window: Ui) {
    world.insert_resource(Root(window));
    world.run_schedule(LayOut);
    world.remove_resource::<Root>();
}

impl Root {
    /// What the panels have left for the world.
    pub fn viewport(&self) -> Rect {
        let left = self.available_rect_before_wrap();
        Rect::from_min_size(left.min, left.size().max(Vec2::splat(1.0)))
    }

    /// The time since the last frame, counted once however often egui lays this one out.
    pub fn seconds(&self) -> f32 {
        if self.ctx().current_pass_index() == 0 {
            self.input(|input| input.unstable_dt.min(0.5))
        } else {
            0.0
        }
    }

    /// Shows a card over the world, at one of its corners or edges.
    pub fn float(&self, name: &str, corner: Align2, contents: impl FnOnce(&mut Ui)) {
        let viewport = self.viewport();
        let room =
            Rect::from_center_size(viewport.center(), (viewport.size() - Vec2::splat(20.0)).max(Vec2::ZERO));
        let area = Area::new(egui::Id::new(name))
            .order(Order::Middle)
            .pivot(corner)
            .fixed_pos(corner.pos_in_rect(&room));
        area.show(self.ctx(), |ui| theme::card().show(ui, contents));
    }
}
