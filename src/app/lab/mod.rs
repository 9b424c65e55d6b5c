//! The A* lab: one query on one map, searched in up to four ways side by side.

mod board;
mod cells;
mod compare;
mod controls;
mod editor;
mod exercise;
mod findings;
mod legend_form;
mod lessons;
mod marks;
mod playback;
mod pseudocode;
mod release;
mod results;
mod settings;
mod solver;
mod source;
pub(super) mod state;
mod steps;
mod toolbar;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use self::compare::CompareAll;
use self::solver::Solver;
use self::state::Lab;
use super::common::keys::{AddShortcut, Scope, command, plain};
use super::common::layout::{LayOut, Place};
use super::common::picker::{FilePurpose, Picker};
use super::common::screen::{Screen, go_to};
use super::common::side_panel::{Side, SidePanel};
use super::driver::Order;
use super::play::transport;

pub(super) fn plugin(app: &mut App) {
    let in_the_sheet = |side: Res<Side>| side.is_sheet;
    let side = (
        lessons::show,
        toolbar::show_in_sheet.run_if(in_the_sheet),
        settings::show,
        findings::show,
        release::show.run_if(|lab: Res<Lab>| lab.attempt.is_none()),
        exercise::show,
        (results::show_in_sheet, steps::show_in_sheet).chain().run_if(in_the_sheet),
        source::show.run_if(|lab: Res<Lab>| lab.attempt.is_none()),
    );
    let panels = (results::show, toolbar::show, steps::show, board::show);
    let windows = (
        panels.chain().in_set(Place::Centre),
        (compare::show, legend_form::show).chain().in_set(Place::Dialogs),
    );
    let work = (exercise::resume, solve, exercise::mark).chain().run_if(in_state(Screen::Lab));
    app.init_resource::<Lab>()
        .init_resource::<Solver>()
        .add_message::<CompareAll>()
        .add_systems(OnEnter(Screen::Lab), transport::order(|| Order::Hold(true)))
        .add_systems(OnExit(Screen::Lab), transport::order(|| Order::Hold(false)))
        .add_systems(Update, (source::open_files, work).chain())
        .add_systems(SidePanel, side.chain().run_if(in_state(Screen::Lab)))
        .add_systems(LayOut, windows.run_if(in_state(Screen::Lab)));
    add_shortcuts(app);
}

fn solve(mut lab: ResMut<Lab>, mut solver: ResMut<Solver>) {
    let Lab { question, solution, .. } = &mut *lab;
    solver.update(question, solution);
}

fn add_shortcuts(app: &mut App) {
    let mut add = |keys, help, action: fn(&mut Lab)| {
        app.add_shortcut(Scope::Lab, keys, help, move |mut lab: ResMut<Lab>| action(&mut lab));
    };
    add(plain(Key::Space), "Play or pause the search", Lab::toggle_play);
    add(plain(Key::ArrowRight), "Step forwards", |lab| lab.step(1));
    add(plain(Key::ArrowLeft), "Step back", |lab| lab.step(-1));
    add(plain(Key::Home), "To the start", |lab| lab.playback.seek(0));
    add(plain(Key::End), "To the end", |lab| lab.playback.finish());
    add(plain(Key::W), "See the whole map", Lab::see_whole_map);
    add(command(Key::Z), "Undo an edit", Lab::undo);
    let open = |mut picker: ResMut<Picker>| picker.ask(FilePurpose::OpenInLab);
    app.add_shortcut(Scope::Lab, command(Key::O), "Open a map, a list of queries or an exercise", open)
        .add_shortcut(Scope::Lab, plain(Key::Escape), "Back to the world", go_to(Screen::World))
        .add_shortcut(Scope::World, plain(Key::L), "The A* lab", go_to(Screen::Lab));
}
