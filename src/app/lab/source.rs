//! Where the lab's map and query come from: a generator, a file, or a list of queries.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Button, CollapsingHeader, ComboBox, Slider, Ui};
use ecosphere_base::random::fresh_seed;
use ecosphere_search::grid::generate::{Overgrowth, Shares};
use ecosphere_search::grid::{Ground, Problem, Size, Terrain, generate, read_problems};
use ecosphere_search::lab::{Question, draw_search};

use super::state::Lab;
use crate::app::common::notices::Notices;
use crate::app::common::picker::{FilePicked, FilePurpose, Picker};
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

const SIZES: [Size; 5] =
    [Size::new(32, 24), Size::new(64, 48), Size::new(128, 96), Size::new(256, 256), Size::new(512, 512)];

type Generator = fn(Size, u64) -> Terrain;

const GENERATORS: [(&str, Generator); 5] = [
    ("Empty", |size, _| Terrain::from_fn(size, |_| Ground::Open)),
    ("Scatter", |size, seed| generate::scatter(size, seed, 0.2)),
    ("Rooms", |size, seed| generate::rooms(size, seed, if size.width > 64 { 15 } else { 7 })),
    ("Maze", |size, seed| generate::maze(size, seed, (size.width / 64).max(2), 0.06)),
    ("Wilds", |size, seed| {
        let land = generate::rivers(size, seed, Shares { water: 0.06, rock: 0.06 });
        generate::overgrow(land, seed, Overgrowth { marsh: 0.13, thicket: 0.19 })
    }),
];

pub(super) fn open_files(
    mut picked: MessageReader<FilePicked>,
    mut lab: ResMut<Lab>,
    mut notices: ResMut<Notices>,
) {
    for file in picked.read().filter(|file| matches!(file.purpose, FilePurpose::OpenInLab)) {
        open(&mut lab, &file.path).unwrap_or_else(|error| notices.complain(error));
    }
}

/// Opens a `.map`, or a `.scen` of queries on the present map.
fn open(lab: &mut Lab, path: &Path) -> Result<(), String> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
        return Terrain::read(path).map(|terrain| lab.use_map(terrain));
    }
    let problems = read_problems(path, lab.question.terrain.size())
        .map_err(|error| format!("{error}. Open its map first."))?;
    lab.question.ends = problems
        .first()
        .map(|first| [first.from, first.to])
        .ok_or(format!("{} has no queries", path.display()))?;
    (lab.problems, lab.problem) = (problems, 0);
    Ok(())
}

/// `size` is an index into [`SIZES`].
pub(super) fn show(
    mut side: ResMut<Side>,
    mut lab: ResMut<Lab>,
    mut picker: ResMut<Picker>,
    mut size: Local<usize>,
) {
    let header = CollapsingHeader::new("Map").default_open(true);
    header.show_unindented(&mut side, |ui| controls(ui, &mut lab, &mut picker, &mut size));
}

fn controls(ui: &mut Ui, lab: &mut Lab, picker: &mut Picker, size: &mut usize) {
    ui.horizontal(|ui| {
        ui.label("Draw");
        for (ground, name) in
            [(Ground::Rock, "Walls"), (Ground::Marsh, "Marsh"), (Ground::Thicket, "Thicket")]
        {
            ui.selectable_value(&mut lab.editor.brush, ground, name);
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        for (name, generator) in GENERATORS {
            if ui.button(name).on_hover_text("Generate a new map of this kind").clicked() {
                lab.use_map(generator(SIZES[*size], fresh_seed()));
            }
        }
    });
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("size")
            .width(80.0)
            .show_index(ui, size, SIZES.len(), |each| SIZES[each].to_string());
        ui.label(theme::note("for the next generated map"));
    });
    if let Some(last) = lab.problems.len().checked_sub(1) {
        let changed = ui.add(Slider::new(&mut lab.problem, 0..=last).text("Query")).changed();
        let Problem { from, to, published, .. } = lab.problems[lab.problem];
        lab.question.ends = if changed { [from, to] } else { lab.question.ends };
        let published =
            published.map(|length| format!(" Its published length is {length}.")).unwrap_or_default();
        ui.label(theme::note(format!("From {from} to {to}.{published}")));
    }
    ui.horizontal(|ui| {
        if ui.button("Open…").on_hover_text("A Moving AI .map, or a .scen of queries on this map").clicked()
        {
            picker.ask(FilePurpose::OpenInLab);
        }
        if ui.button("Save map…").clicked() {
            picker.ask(FilePurpose::Export { name: "lab.map", text: lab.question.terrain.to_map() });
        }
        let export = ui.add_enabled(lab.fault(lab.focused).is_none(), Button::new("Export SVG…"));
        if export.on_hover_text("The chosen pane's finished search, as a figure").clicked() {
            let Question { terrain, ends, panes } = &lab.question;
            let recipe = &panes[lab.focused];
            let text = draw_search(terrain, *ends, recipe, &recipe.trace(terrain, ends[0], ends[1]));
            picker.ask(FilePurpose::Export { name: "search.svg", text });
        }
    });
}
