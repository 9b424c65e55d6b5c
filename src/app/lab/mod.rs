//! The A* lab: one query on one map, searched in up to four ways side by side.
//!
//! [`Lab`] holds what the student has set up, and the history of it. The panels read it, and change it by handing
//! it an `Edit`. All else follows from it or only looks at it, and belongs to one feature: the [`Solver`] has
//! the results, [`Playback`] how far they have been played, [`Viewing`] the camera, and [`Marking`] the verdict.

mod board;
mod brush;
mod compare;
mod controls;
mod cursor;
mod edit;
mod exercise;
mod findings;
mod history;
mod legend_form;
mod lessons;
mod map_panel;
pub(super) mod marking;
mod narration;
mod opened;
mod opening;
mod picture;
pub(super) mod playback;
mod pseudocode;
mod release;
mod results;
mod settings;
mod setup;
pub(super) mod solver;
pub(super) mod state;
mod steps;
mod stored;
mod table;
mod toolbar;
mod undoing;
pub(super) mod viewing;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use self::brush::Brush;
use self::compare::CompareAll;
use self::marking::Marking;
use self::playback::Playback;
use self::solver::Solver;
use self::state::Lab;
use self::viewing::Viewing;
use super::common::keys::{AddShortcut, Scope, command, plain};
use super::common::layout::{LayOut, Place};
use super::common::picker::{FilePurpose, Picker};
use super::common::screen::{Screen, go_to};
use super::common::side_panel::{Side, SidePanel};
use super::driver::Order;
use super::play::transport;

pub(super) fn plugin(app: &mut App) {
    let in_the_sheet = |side: Res<Side>| side.is_sheet;
    let outside_exercises = |lab: Res<Lab>| lab.attempt.is_none();
    let side = (
        lessons::show,
        toolbar::show_in_sheet.run_if(in_the_sheet),
        settings::show,
        findings::show,
        release::show.run_if(outside_exercises),
        exercise::show,
        (results::show_in_sheet, steps::show_in_sheet).chain().run_if(in_the_sheet),
        map_panel::show.run_if(outside_exercises),
    );
    let panels = (results::show, lessons::show_over_the_map, toolbar::show, steps::show, board::show);
    let windows = (
        panels.chain().in_set(Place::Centre),
        (compare::show, legend_form::show).chain().in_set(Place::Dialogs),
    );
    let work = (solve, marking::mark).run_if(in_state(Screen::Lab));
    app.init_resource::<Lab>()
        .init_resource::<Solver>()
        .init_resource::<Playback>()
        .init_resource::<Viewing>()
        .init_resource::<Brush>()
        .init_resource::<Marking>()
        .add_message::<CompareAll>()
        .add_systems(OnEnter(Screen::Lab), transport::order(|| Order::Hold(true)))
        .add_systems(OnExit(Screen::Lab), transport::order(|| Order::Hold(false)))
        .add_systems(Update, (opening::open_files, marking::resume, playback::follow_question, work).chain())
        .add_systems(SidePanel, side.chain().run_if(in_state(Screen::Lab)))
        .add_systems(LayOut, windows.run_if(in_state(Screen::Lab)));
    add_shortcuts(app);
    app.add_plugins(undoing::plugin);
}

fn solve(lab: Res<Lab>, mut solver: ResMut<Solver>) {
    solver.update(&lab);
}

/// A system that works the playback. `action` is also given the last beat.
fn play(action: fn(&mut Playback, u32)) -> impl Fn(ResMut<Playback>, Res<Solver>, Res<Lab>) {
    move |mut playback, solver, lab| action(&mut playback, solver.last_beat(&lab))
}

fn add_shortcuts(app: &mut App) {
    let forwards = || play(|playback, last| playback.step(1, last));
    let back = || play(|playback, last| playback.step(-1, last));
    let see_whole_map = |mut viewing: ResMut<Viewing>, lab: Res<Lab>| viewing.see_whole_map(&lab);
    let focus_the_map = |mut viewing: ResMut<Viewing>| viewing.wants_focus = true;
    let open = |mut picker: ResMut<Picker>| picker.ask(FilePurpose::OpenInLab);
    app.add_shortcut(Scope::Lab, plain(Key::Space), "Play or pause the search", play(Playback::toggle))
        .add_repeating_shortcut(Scope::Lab, plain(Key::ArrowRight), "Step forwards", forwards())
        .add_repeating_shortcut(Scope::Lab, plain(Key::ArrowLeft), "Step back", back())
        .add_repeating_shortcut(
            Scope::Lab,
            plain(Key::Period),
            "Step forwards, whatever has the focus",
            forwards(),
        )
        .add_repeating_shortcut(Scope::Lab, plain(Key::Comma), "Step back, whatever has the focus", back())
        .add_shortcut(Scope::Lab, plain(Key::Home), "To the start", play(|playback, _| playback.seek(0)))
        .add_shortcut(Scope::Lab, plain(Key::End), "To the end", play(|playback, _| playback.finish()))
        .add_shortcut(Scope::Lab, plain(Key::F), "Work on the map by keys", focus_the_map)
        .add_shortcut(Scope::Lab, plain(Key::W), "See the whole map", see_whole_map)
        .add_shortcut(Scope::Lab, command(Key::O), "Open a map or an exercise", open)
        .add_shortcut(Scope::Lab, plain(Key::Escape), "Back to the world", go_to(Screen::World))
        .add_shortcut(Scope::World, plain(Key::L), "The A* lab", go_to(Screen::Lab));
}
