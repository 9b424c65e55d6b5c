//! The schedule in which systems lay out the window, and the room that they share.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align, Align2, Area, Order, Rect, Ui, Vec2, vec2};

use super::screen::Screen;
use super::theme;

/// Points. A window that is narrower or lower than this gets the compact layout.
const ROOMY: Vec2 = vec2(760.0, 480.0);
/// Points between a card and the next, or the window's edge.
const GAP: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    use Place::*;
    app.init_resource::<Chrome>().edit_schedule(LayOut, |schedule| {
        // egui takes one caller at a time.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets(
            (Keys, Left, Bottom, AboveBottom, Top, Right, Centre, Cards, Dialogs, After).chain(),
        );
        schedule.configure_sets((Bottom, AboveBottom, Top, Right, Cards).run_if(has_room_for_cards));
    });
}

/// How much of the controls is on show.
#[derive(Resource, Default)]
pub(crate) struct Chrome {
    /// The world has the window to itself.
    pub is_hidden: bool,
    pub is_side_folded: bool,
    /// In the compact layout, where the side panel is a sheet at the bottom.
    pub is_sheet_up: bool,
    /// The main pointer is a finger, which makes any window compact.
    pub is_touch_screen: bool,
}

fn has_room_for_cards(root: Res<Root>, chrome: Res<Chrome>, screen: Res<State<Screen>>) -> bool {
    *screen != Screen::World || !(chrome.is_hidden || root.is_compact && chrome.is_sheet_up)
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
    Top,
    Right,
    Centre,
    Cards,
    Dialogs,
    After,
}

/// The whole window. It exists only during [`LayOut`].
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Root {
    #[deref]
    window: Ui,
    /// What the bars that float over the world have left of it.
    room: Rect,
    /// For a phone or a tablet.
    pub is_compact: bool,
}

pub(crate) fn lay_out(world: &mut World, window: Ui) {
    let room = window.max_rect();
    let is_compact =
        room.width() < ROOMY.x || room.height() < ROOMY.y || world.resource::<Chrome>().is_touch_screen;
    world.insert_resource(Root { window, room, is_compact });
    world.run_schedule(LayOut);
    world.remove_resource::<Root>();
}

/// A side of the window.
#[derive(Clone, Copy)]
pub(crate) enum Edge {
    Left,
    Top,
    Bottom,
}

impl Root {
    /// What the panels and bars have left for the world.
    pub fn viewport(&self) -> Rect {
        let left = self.available_rect_before_wrap().intersect(self.room);
        Rect::from_min_size(left.min, left.size().max(Vec2::splat(1.0)))
    }

    /// The room inside a card that takes all of the viewport.
    pub fn card_room(&self) -> Vec2 {
        (self.viewport().size() - Vec2::splat(2.0 * GAP) - theme::card().total_margin().sum())
            .max(Vec2::splat(40.0))
    }

    /// Keeps later cards, and the camera's aim, clear of a card that lies along an edge.
    pub fn give_up(&mut self, edge: Edge, card: Rect) {
        match edge {
            Edge::Left => self.room.min.x = self.room.min.x.max(card.max.x),
            Edge::Top => self.room.min.y = self.room.min.y.max(card.max.y),
            Edge::Bottom => self.room.max.y = self.room.max.y.min(card.min.y),
        }
    }

    /// Where the cards were when they were last shown, from the left.
    pub fn cards(&self) -> Vec<Rect> {
        let mut cards: Vec<Rect> = self.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            layers
                .filter(|layer| layer.order == Order::Middle)
                .filter_map(|layer| memory.area_rect(layer.id))
                .collect()
        });
        cards.sort_by(|a, b| a.left().total_cmp(&b.left()).then(a.top().total_cmp(&b.top())));
        cards
    }

    /// The time since the last frame, counted once however often egui lays this one out.
    pub fn seconds(&self) -> f32 {
        if self.ctx().current_pass_index() == 0 {
            self.input(|input| input.unstable_dt.min(0.5))
        } else {
            0.0
        }
    }

    /// Shows a card over the world, at one of its corners or edges. Returns its place.
    pub fn float(&self, name: &str, corner: Align2, contents: impl FnOnce(&mut Ui)) -> Rect {
        let viewport = self.viewport();
        let room = Rect::from_center_size(
            viewport.center(),
            (viewport.size() - Vec2::splat(2.0 * GAP)).max(Vec2::ZERO),
        );
        let area = Area::new(egui::Id::new(name))
            .order(Order::Middle)
            .pivot(corner)
            .fixed_pos(corner.pos_in_rect(&room));
        let shown = area.show(self.ctx(), |ui| {
            theme::card().show(ui, |ui| {
                ui.set_max_width(self.card_room().x);
                contents(ui);
            })
        });
        let card = shown.response;
        card.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Panel, true, format!("{name} card")));
        card.rect
    }
}

/// Fills the rest of a row from its right end.
pub(crate) fn from_the_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(egui::Layout::right_to_left(Align::Center), contents).inner
}
