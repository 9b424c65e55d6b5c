//! The window's layout, and a file for each panel in it.

mod cards;
mod counts;
mod deaths;
mod field;
mod forecast;
mod help;
mod inspector;
mod on_air;
mod options;
mod phase;
mod plots;
mod searches;
mod settings;
mod side;
mod start;
mod stream;
mod toolbar;
mod transport;

use bevy_egui::egui::{self, Align2, Area, Button, Margin, Order, Panel, Rect, ScrollArea, Ui, Vec2, vec2};

use super::game::Game;
use super::studio::Mode;
use super::{lab, theme, view};
use crate::IN_BROWSER;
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
    if game.studio.mode == Mode::OnAir {
        game.panels.applied_scale = 0.0;
        on_air::show(ui, game);
    } else if game.lab.is_open {
        options::keep_scale(context, game);
        lab::show(ui, game);
        cards::show_notices(context, game, ui.available_rect_before_wrap());
    } else {
        options::keep_scale(context, game);
        show_world(ui, game);
    }
    help::show(context, game);
    game.attend_to_files(context);

    let is_modal = context.memory(|memory| memory.top_modal_layer().is_some());
    game.panels.had_keyboard = context.text_edit_focused() || context.any_popup_open() || is_modal;
    // A number is not sent while it is half typed.
    if !context.text_edit_focused() {
        game.apply_live_changes();
    }
    game.look();
}

fn show_world(ui: &mut Ui, game: &mut Game) {
    side_panel(ui, game, side::show);
    if game.preferences.plots && ui.available_height() > 380.0 {
        let most = (ui.available_height() * 0.6).max(130.0);
        let panel = Panel::bottom("plots").resizable(true).default_size(168.0).size_range(120.0..=most);
        panel.frame(theme::bar()).show(ui, |ui| plots::show(ui, game));
    }
    Panel::bottom("transport").resizable(false).frame(theme::bar()).show(ui, |ui| transport::show(ui, game));
    if let Some(totals) = game.skin().totals.filter(|_| game.preferences.plots) {
        let panel = Panel::right("totals").resizable(false).exact_size(112.0).frame(theme::bar());
        panel.show(ui, |ui| ui.vertical_centered(|ui| totals(ui, game)));
    }
    Panel::top("tools").resizable(false).frame(theme::bar()).show(ui, |ui| toolbar::show(ui, game));

    let (viewport, context) = (view::show(ui, game), ui.ctx());
    if game.skin().totals.is_none() {
        float(context, "counts", viewport, Align2::LEFT_TOP, |ui| counts::show(ui, game));
    }
    if game.focus.portrait.is_some() {
        float(context, "inspector", viewport, Align2::RIGHT_TOP, |ui| {
            inspector::show(ui, game, viewport.height())
        });
    }
    if game.studio.mode == Mode::Off {
        cards::show(context, game, viewport);
    }
    on_air::show_vote(context, game, viewport);
    cards::show_notices(context, game, viewport);
}

/// The panel on the left, under the tabs that choose between the world and the lab.
pub(super) fn side_panel(ui: &mut Ui, game: &mut Game, contents: impl FnOnce(&mut Ui, &mut Game)) {
    let frame = theme::bar().inner_margin(Margin { left: 14, right: 4, top: 8, bottom: 6 });
    Panel::left("side").resizable(false).exact_size(304.0).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            let width = if IN_BROWSER { 90.0 } else { 135.0 };
            let tab = |name, is_open| Button::new(name).selected(is_open).min_size(vec2(width, 24.0));
            if ui.add(tab("World", !game.lab.is_open)).clicked() {
                game.close_lab();
            }
            if ui.add(tab("A* lab", game.lab.is_open)).on_hover_text("Watch a search step by step").clicked()
            {
                game.open_lab();
            }
            let help = "Copy a link that opens the game on these very settings";
            if IN_BROWSER && ui.button("Copy link").on_hover_text(help).clicked() {
                game.share_link();
            }
        });
        ScrollArea::vertical().id_salt(game.lab.is_open).auto_shrink(false).show(ui, |ui| {
            // Leaves the scroll bar a lane of its own.
            ui.set_width((ui.available_width() - 10.0).max(0.0));
            contents(ui, game);
        });
    });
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
