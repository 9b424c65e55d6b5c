//! The chronicle: its latest entry over the timeline, and a mark on the timeline for each.

use bevy::prelude::*;
use bevy_egui::egui::{
    CursorIcon, Label, Rect, RichText, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use ecosphere_sim::game::Entry;
use ecosphere_sim::model::scene::middle;

use crate::app::art::looks::Shown;
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders};
use crate::app::play::focus::{Focus, Tracking};
use crate::app::view::camera::Camera;

/// Points to a cell, at which the camera shows one animal, and a species.
const ANIMAL_ZOOM: f32 = 30.0;
const SPECIES_ZOOM: f32 = 14.0;
/// Points from the end of a slider to the farthest that its handle's middle goes.
const HANDLE: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Revisit>().add_systems(Update, revisit);
}

/// Goes to the time and the place of an entry.
#[derive(Message)]
pub(super) struct Revisit(Entry);

fn revisit(
    mut wishes: MessageReader<Revisit>,
    frame: Res<Frame>,
    mut focus: ResMut<Focus>,
    mut camera: ResMut<Camera>,
    mut orders: Orders,
) {
    for Revisit(entry) in wishes.read() {
        if frame.reach.contains(&entry.tick) {
            orders.write(Order::Seek(entry.tick));
        }
        if let Some(cell) = entry.cell {
            focus.select(None);
            focus.tracking = Tracking::Off;
            camera.jump_to(
                middle(cell).into(),
                if entry.animal.is_some() { ANIMAL_ZOOM } else { SPECIES_ZOOM },
            );
        }
    }
}

/// A player who is steering has no eyes to spare, and a stray click would rewind their run.
fn entries(frame: &Frame) -> &[Entry] {
    if frame.helm.trip.is_some() { &[] } else { &frame.chronicle }
}

pub(super) fn latest(ui: &mut Ui, shown: &Shown, revisit: &mut MessageWriter<Revisit>) {
    let frame = &shown.frame;
    let Some(entry) = entries(frame).iter().rfind(|entry| entry.tick <= frame.tick) else { return };
    ui.horizontal(|ui| {
        shown.portrait(ui, entry.species, 20.0);
        let words = RichText::new(format!("{}  {}", frame.clock(entry.tick), entry.sentence)).size(13.5);
        let line = ui.add(Label::new(words).wrap().sense(Sense::click()));
        if line.on_hover_cursor(CursorIcon::PointingHand).on_hover_text("Go to that time and place").clicked()
        {
            revisit.write(Revisit(entry.clone()));
        }
    });
}

/// Over the slider's `rail`, each in the colour of its species.
pub(super) fn marks(ui: &mut Ui, shown: &Shown, rail: Rect, revisit: &mut MessageWriter<Revisit>) {
    let frame = &shown.frame;
    let (&first, &last) = (frame.reach.start(), frame.reach.end());
    for entry in entries(frame).iter().filter(|entry| frame.reach.contains(&entry.tick)) {
        let share = (entry.tick - first) as f32 / (last - first).max(1) as f32;
        let tip = pos2(rail.left() + HANDLE + share * (rail.width() - 2.0 * HANDLE), rail.center().y - 5.0);
        let corners = vec![tip, tip + vec2(-4.5, -8.0), tip + vec2(4.5, -8.0)];
        let mark =
            ui.interact(Rect::from_points(&corners).expand(1.5), ui.id().with(entry.tick), Sense::click());
        ui.painter().add(Shape::convex_polygon(
            corners,
            shown.looks[entry.species.index()].colour,
            Stroke::new(1.0, theme::INK),
        ));
        let time = frame.clock(entry.tick);
        mark.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("News of {time}")));
        if mark.on_hover_text(format!("{time}  {}", entry.sentence)).clicked() {
            revisit.write(Revisit(entry.clone()));
        }
    }
}
