//! Along the top of the world: the counts on the left, any goal in the middle, and ways to look at it on the right.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Rangef, Rect, Ui};
use ecosphere_sim::model::{Role, Species};

use super::help::Help;
use super::{counts, goal_card};
use crate::app::art::looks::Shown;
use crate::app::common::hints::{self, Hint};
use crate::app::common::layout::{Edge, LayOut, Place, Root};
use crate::app::common::notices::Notices;
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::Orders;
use crate::app::play::focus::{Focus, Tracking};
use crate::app::play::steering;
use crate::app::view::camera::Camera;
use crate::app::view::panning::see_whole_world;

/// Points beside the goal: its frame, and a gap.
const GOAL_MARGIN: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Top).run_if(in_state(Screen::World)));
}

/// What the buttons change.
#[derive(SystemParam)]
struct Viewing<'w> {
    help: ResMut<'w, Help>,
    focus: ResMut<'w, Focus>,
    camera: ResMut<'w, Camera>,
    preferences: ResMut<'w, Preferences>,
    notices: ResMut<'w, Notices>,
    orders: Orders<'w>,
}

/// `width` is that of the buttons, when they were last shown.
fn show(mut root: ResMut<Root>, shown: Shown, mut viewing: Viewing, mut width: Local<f32>) {
    let counts = root.float("counts", Align2::LEFT_TOP, |ui| counts::show(ui, &shown));
    if counts.width() + *width > root.card_room().x {
        root.give_up(Edge::Top, counts);
    }
    let mut cards = vec![counts];
    if shown.frame.helm.trip.is_none() {
        let is_compact = root.is_compact;
        let views = root.float("views", Align2::RIGHT_TOP, |ui| {
            ui.horizontal(|ui| buttons(ui, &shown, &mut viewing, is_compact));
        });
        *width = views.width();
        cards.push(views);
    }
    let middle = Rangef::point(root.viewport().center().x).expand(goal_card::WIDTH / 2.0 + GOAL_MARGIN);
    if cards.iter().any(|card| card.x_range().intersects(middle)) {
        give_up_top(&mut root, &cards);
    }
    if let Some(goal) = goal_card::show(&root, &shown.frame, &viewing.preferences) {
        cards.push(goal);
    }
    give_up_top(&mut root, &cards);
}

fn give_up_top(root: &mut Root, cards: &[Rect]) {
    for &card in cards {
        root.give_up(Edge::Top, card);
    }
}

fn buttons(ui: &mut Ui, shown: &Shown, viewing: &mut Viewing, is_compact: bool) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let is_a_keepers = shown.frame.scenario.challenge().is_some_and(|challenge| challenge.budget > 0);
    if shown.looks.skin.has_chases && !is_a_keepers {
        let is_waiting = matches!(viewing.focus.tracking, Tracking::Scouting(_));
        let button = ui.add(theme::primary(if is_waiting { "Waiting…" } else { "Show me a chase" }));
        hints::show(Hint::Chase, &button, &mut viewing.preferences);
        if button.on_hover_text("Jump to a chase that has just begun, and follow it (C)").clicked() {
            viewing.focus.look_for_a_chase(shown, &mut viewing.orders);
        }
    }
    if steering::is_free(&shown.frame) {
        let menu = ui.menu_button("Play as…", |ui| animals(ui, shown, viewing));
        hints::show(Hint::Steer, &menu.response, &mut viewing.preferences);
    }
    if ui
        .button("Whole world")
        .on_hover_text("Zoom out to see all of it (W). Scroll to zoom, and drag to pan.")
        .clicked()
    {
        see_whole_world(&shown.frame, &mut viewing.focus, &mut viewing.camera);
    }
    if !is_compact && ui.button(" ? ").on_hover_text("Help and keys (H)").clicked() {
        *viewing.help = Help::Open;
    }
}

fn animals(ui: &mut Ui, shown: &Shown, Viewing { camera, notices, orders, .. }: &mut Viewing) {
    let frame = &shown.frame;
    for (species, _) in Species::zip(frame.scenario.kinds()).filter(|(_, kind)| kind.role == Role::Animal) {
        let icon = shown.atlas.image(shown.looks[species.index()].icon(), 26.0);
        let name = frame.name_of(species);
        if ui.add(Button::new((icon, format!("Be the {name}")))).clicked() {
            match steering::likeliest(frame, species, camera.centre) {
                Some(id) => steering::take_over(id, frame, orders),
                None => notices.say(format!("There is no {name} in view.")),
            }
        }
    }
}
