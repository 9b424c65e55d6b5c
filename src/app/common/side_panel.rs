//! The tabs, and under them a schedule of sections: a card at the left, or a sheet that pulls up.

use std::collections::HashSet;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Button, CornerRadius, Key, Margin, Panel, ScrollArea, Sense, Ui, UiBuilder, vec2,
};
use ecosphere_base::IN_BROWSER;

use super::hints::{self, Hint};
use super::keys::{AddShortcut, Scope, plain};
use super::layout::{Chrome, Edge, LayOut, Place, Root, from_the_right};
use super::notices::Notices;
use super::preferences::Preferences;
use super::screen::Screen;
use super::theme;
use crate::app::driver::RunBegan;

/// Points inside the card, and across the lab's panel.
const WIDTH: f32 = 268.0;
const LAB_WIDTH: f32 = 304.0;
/// Points. The sheet's handle, and the most that it has under that.
const HANDLE: f32 = 42.0;
const TALLEST_SHEET: f32 = 520.0;
const HINT_ROW: f32 = 32.0;

pub(super) fn plugin(app: &mut App) {
    use Part::*;
    let lower_sheet = |mut chrome: ResMut<Chrome>| chrome.is_sheet_up = false;
    app.add_message::<CopyLink>()
        .add_message::<ShowLicences>()
        .add_message::<OpenMenu>()
        .init_resource::<Fields>()
        .add_systems(Update, lower_sheet.run_if(on_message::<RunBegan>))
        .add_systems(LayOut, show.in_set(Place::Left).run_if(not(in_state(Screen::Stream))))
        .add_shortcut(Scope::World, plain(Key::U), "Hide or show the panels", toggle)
        .edit_schedule(Footer, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
        .edit_schedule(SidePanel, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
            let parts = (
                OnAir,
                Scenario,
                Start,
                Fates,
                Forecast,
                Minds,
                Evolution,
                WorldControls,
                Favourites,
                Settings,
                Files,
                EarlierWorlds,
                Display,
                OffAir,
            );
            schedule.configure_sets(parts.chain().run_if(in_state(Screen::World)));
            let options = (Fates, Forecast, WorldControls, Files, EarlierWorlds, Display, OffAir);
            schedule.configure_sets(options.run_if(|preferences: Res<Preferences>| preferences.options));
        });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SidePanel;

/// What comes under all the sections, on any screen.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Footer;

/// The world's side panel, from top to bottom. Most parts are folded away under Options.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    OnAir,
    Scenario,
    Start,
    Fates,
    Forecast,
    Minds,
    Evolution,
    WorldControls,
    Favourites,
    Settings,
    Files,
    EarlierWorlds,
    Display,
    OffAir,
}

/// The room under the tabs. It exists only during [`SidePanel`] and [`Footer`].
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Side {
    #[deref]
    ui: Ui,
    pub is_sheet: bool,
}

/// The keys of the settings that have a control so far down the panel, so that none gets a second.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Fields(HashSet<String>);

#[derive(Message)]
pub(crate) struct CopyLink;

#[derive(Message)]
pub(crate) struct OpenMenu;

/// Those of the libraries and fonts in the web page.
#[derive(Message)]
pub(crate) struct ShowLicences;

fn toggle(mut chrome: ResMut<Chrome>, mut notices: ResMut<Notices>) {
    chrome.is_hidden ^= true;
    if chrome.is_hidden {
        notices.say("U brings the panels back.");
    }
}

fn show(world: &mut World) {
    let screen = **world.resource::<State<Screen>>();
    world.resource_scope(|world, mut root: Mut<Root>| match screen {
        Screen::World if world.resource::<Chrome>().is_hidden => {}
        _ if root.is_compact => sheet(&mut root, world),
        Screen::Lab => beside_the_lab(&mut root, world),
        _ => card(&mut root, world),
    });
}

fn card(root: &mut Root, world: &mut World) {
    let is_folded = world.resource::<Chrome>().is_side_folded;
    let height = root.card_room().y - 30.0;
    let mut is_toggled = false;
    let place = root.float("side", Align2::LEFT_TOP, |ui| {
        if is_folded {
            is_toggled = ui.button("☰ Controls").clicked();
            return;
        }
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            tabs(ui, world);
            copy_link_button(ui, world);
            is_toggled =
                from_the_right(ui, |ui| theme::named(ui.button("⏴"), "Fold the controls away").clicked());
        });
        let scroll =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        sections(ui, world, scroll, false);
    });
    world.resource_mut::<Chrome>().is_side_folded ^= is_toggled;
    root.give_up(Edge::Left, place);
}

fn beside_the_lab(root: &mut Root, world: &mut World) {
    let frame = theme::bar().inner_margin(Margin { left: 14, right: 4, top: 8, bottom: 6 });
    Panel::left("side").resizable(false).exact_size(LAB_WIDTH).frame(frame).show(root, |ui| {
        ui.horizontal(|ui| {
            tabs(ui, world);
            copy_link_button(ui, world);
        });
        sections(ui, world, ScrollArea::vertical().auto_shrink(false), false);
    });
}

fn sheet(root: &mut Root, world: &mut World) {
    let is_up = world.resource::<Chrome>().is_sheet_up;
    // The hint is in the sheet, since a bubble would cover the bar above.
    let has_hint =
        *world.resource::<State<Screen>>() == Screen::World && Hint::Sheet.is_due(world.resource());
    let under_the_handle = if is_up {
        (0.85 * root.available_height() - HANDLE).clamp(0.0, TALLEST_SHEET)
    } else if has_hint {
        HINT_ROW
    } else {
        0.0
    };
    let height = HANDLE + under_the_handle;
    let frame = theme::bar().corner_radius(CornerRadius { nw: 14, ne: 14, sw: 0, se: 0 });
    Panel::bottom("sheet").resizable(false).show_separator_line(false).exact_size(height).frame(frame).show(
        root,
        |ui| {
            ui.spacing_mut().interact_size.y = 28.0;
            let grip = ui.interact(
                ui.max_rect().with_max_y(ui.max_rect().top() + HANDLE),
                ui.id().with("grip"),
                Sense::drag(),
            );
            let button = ui.horizontal(|ui| {
                let label = if is_up { "⏷ Controls" } else { "⏶ Controls" };
                let button = ui.add(theme::primary(label).sense(Sense::click_and_drag()));
                tabs(ui, world);
                // There is no room for both.
                if is_up {
                    copy_link_button(ui, world);
                } else if ui.button("Menu").clicked() {
                    world.write_message(OpenMenu);
                }
                button
            });
            let pull = (grip.drag_delta() + button.inner.drag_delta()).y;
            world.resource_mut::<Chrome>().is_sheet_up =
                if pull.abs() > 1.0 { pull < 0.0 } else { is_up ^ button.inner.clicked() };
            if is_up {
                sections(ui, world, ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0), true);
            } else if has_hint {
                hints::show_in_a_row(ui, Hint::Sheet, &button.inner, &mut world.resource_mut());
            }
        },
    );
}

fn sections(ui: &mut Ui, world: &mut World, scroll: ScrollArea, is_sheet: bool) {
    scroll.id_salt(**world.resource::<State<Screen>>()).show(ui, |ui| {
        // Leaves the scroll bar a lane of its own.
        ui.set_width((ui.available_width() - 8.0).max(0.0));
        world.resource_mut::<Fields>().clear();
        world.insert_resource(Side { ui: ui.new_child(UiBuilder::new()), is_sheet });
        world.run_schedule(SidePanel);
        world.run_schedule(Footer);
        let filled = world.remove_resource::<Side>().expect("it was just inserted").min_rect();
        ui.advance_cursor_after_rect(filled);
        if IN_BROWSER && ui.link(theme::note("Licences")).clicked() {
            world.write_message(ShowLicences);
        }
        super::focus::keep_in_view(ui);
    });
}

fn tabs(ui: &mut Ui, world: &mut World) {
    let screen = **world.resource::<State<Screen>>();
    let mut tab = |name, its| ui.add(Button::new(name).selected(screen == its).min_size(vec2(64.0, 24.0)));
    let mut next = world.resource_mut::<NextState<Screen>>();
    if tab("World", Screen::World).clicked() {
        NextState::set_if_neq(&mut next, Screen::World);
    }
    if tab("A* lab", Screen::Lab).on_hover_text("Watch a search step by step").clicked() {
        NextState::set_if_neq(&mut next, Screen::Lab);
    }
}

fn copy_link_button(ui: &mut Ui, world: &mut World) {
    let help = "Copy a link that opens the game on these very settings";
    if IN_BROWSER && ui.button("Copy link").on_hover_text(help).clicked() {
        world.write_message(CopyLink);
    }
}
