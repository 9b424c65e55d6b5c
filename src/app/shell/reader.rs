//! Talks to the system's screen reader, through AccessKit. It costs nothing until one asks.

use bevy::a11y::{AccessibilityRequested, ActionRequest, ManageAccessibilityUpdates};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy::winit::accessibility::ACCESS_KIT_ADAPTERS;
use bevy_egui::{EguiContext, EguiInput, EguiOutput, PrimaryEguiContext, egui};

pub(super) fn plugin(app: &mut App) {
    // Bevy would otherwise send a tree of its own, which is empty.
    let take_over = |mut is_bevys: ResMut<ManageAccessibilityUpdates>| is_bevys.set(false);
    app.add_systems(Startup, take_over)
        .add_systems(Update, hear)
        .add_systems(Last, tell.run_if(|requested: Res<AccessibilityRequested>| requested.get()));
}

fn hear(
    mut requests: MessageReader<ActionRequest>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
) {
    input
        .events
        .extend(requests.read().map(|request| egui::Event::AccessKitActionRequest(request.0.clone())));
}

fn tell(
    egui: Single<(&mut EguiContext, &EguiOutput), With<PrimaryEguiContext>>,
    window: Single<Entity, With<PrimaryWindow>>,
    _on_the_main_thread: NonSendMarker,
) {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        if let Some((adapter, tree)) =
            adapters.get_mut(&*window).zip(output.platform_output.accesskit_update.as_ref())
        {
            adapter.update_if_active(|| tree.clone());
        }
    });
}
