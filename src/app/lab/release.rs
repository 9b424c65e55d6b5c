//! The button that sends a pane's search out to hunt.

use bevy::prelude::*;
use bevy_egui::egui::Button;
use ecosphere_sim::minds;

use super::state::Lab;
use crate::app::common::notices::Notices;
use crate::app::common::screen::Screen;
use crate::app::common::side_panel::Side;
use crate::app::driver::{Order, Orders};

pub(super) fn show(
    mut side: ResMut<Side>,
    lab: Res<Lab>,
    mut orders: Orders,
    mut notices: ResMut<Notices>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let recipe = &lab.question.panes[lab.focused];
    let hindrance = match lab.fault(lab.focused) {
        Some(_) => Some("This pane has an error."),
        None => minds::why_unfit(recipe),
    };
    let button = side
        .add_enabled(hindrance.is_none(), Button::new("Release into the wilds"))
        .on_hover_text("Half of the tigers search like this pane, and half by octile A*. Who eats more?")
        .on_disabled_hover_text(hindrance.unwrap_or_default());
    if button.clicked() {
        match minds::release(recipe) {
            Ok(scenario) => {
                orders.write(Order::Open { name: "wilds".into(), scenario });
                screen.set(Screen::World);
            }
            Err(error) => notices.complain(error.to_string()),
        }
    }
}
