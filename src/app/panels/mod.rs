//! The window's layout, and a file for each panel in it.

mod cards;
mod counts;
mod deaths;
mod field;
mod help;
mod inspector;
mod options;
mod plots;
mod settings;
mod side;
mod start;
mod toolbar;
mod transport;

use bevy_egui::egui::{self, Align2, Area, Frame, Margin, Order, Panel, Rect, Ui, Vec2};

use super::game::Game;
use super::{theme, view};
use crate::sim::Species;

/// What the panels remember between frames.
#[derive(Default)]
pub(super) struct State {
    pub shows_help: bool,
    /// Help has paused the world, and any key sets it going again.
    pub resumes_on_any_key: bool,
    /// Whether a field or a menu had the keyboard at the end of the last frame.
    pub had_keyboard: bool,
    plots: plots::Choices,
    /// The extinctions, each with its tick, whose cards have been closed.
    acknowledged: Vec<(u64, Species)>,
    has_seen_verdict: bool,
    /// Set to put the cursor in the first count.
    wants_counts: bool,
    /// The UI scale while its slider is being dragged.
    dragged_scale: Option<f32>,
    /// The UI scale that egui was last known to have.
    applied_scale: f32,
}

impl State {
    pub fn begin_run(&mut self) {
        self.acknowledged.clear();
        self.has_seen_verdict = false;
    }
}

/// Shows one frame of the whole window.
pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let context = &ui.ctx().clone();
    // egui lays a frame out twice when a size was not yet known.
    if context.current_pass_index() == 0 {
        game.catch_up();
    }
    game.obey_keys(context);
    options::keep_scale(context, game);

    let frame = |margin: Margin| Frame::new().fill(theme::PANEL).inner_margin(margin);
    Panel::left("side")
        .resizable(false)
        .exact_size(304.0)
        .frame(frame(Margin { left: 14, right: 4, top: 10, bottom: 6 }))
        .show(ui, |ui| side::show(ui, game));
    if game.preferences.plots && ui.available_height() > 380.0 {
        let most = (ui.available_height() * 0.6).max(130.0);
        let panel = Panel::bottom("plots").resizable(true).default_size(168.0).size_range(120.0..=most);
        panel.frame(frame(Margin::symmetric(10, 6))).show(ui, |ui| plots::show(ui, game));
    }
    Panel::bottom("transport")
        .resizable(false)
        .frame(frame(Margin::symmetric(10, 6)))
        .show(ui, |ui| transport::show(ui, game));
    if let Some(totals) = game.skin().totals.filter(|_| game.preferences.plots) {
        let panel = Panel::right("totals").resizable(false).exact_size(104.0).frame(frame(Margin::same(6)));
        panel.show(ui, |ui| ui.vertical_centered(|ui| totals(ui, game)));
    }
    Panel::top("tools")
        .resizable(false)
        .frame(frame(Margin::symmetric(10, 6)))
        .show(ui, |ui| toolbar::show(ui, game));

    let viewport = view::show(ui, game);
    if game.skin().totals.is_none() {
        float(context, "counts", viewport, Align2::LEFT_TOP, |ui| counts::show(ui, game));
    }
    if game.focus.portrait.is_some() {
        float(context, "inspector", viewport, Align2::RIGHT_TOP, |ui| {
            inspector::show(ui, game, viewport.height())
        });
    }
    cards::show(context, game, viewport);
    help::show(context, game);
    game.attend_to_files(context);

    game.panels.had_keyboard = context.text_edit_focused() || context.any_popup_open();
    // A number is not sent while it is half typed.
    if !context.text_edit_focused() {
        game.apply_live_changes();
    }
    game.look();
}

/// Shows a card over the world, at one of its corners or edges.
fn float(
    context: &egui::Context,
    name: &str,
    viewport: Rect,
    corner: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    let room =
        Rect::from_center_size(viewport.center(), (viewport.size() - Vec2::splat(20.0)).max(Vec2::ZERO));
    let area = Area::new(egui::Id::new(name))
        .order(Order::Middle)
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&room));
    area.show(context, |ui| theme::card().show(ui, contents));
}
