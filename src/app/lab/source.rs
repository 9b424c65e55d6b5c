//! Where the lab's map and query come from: a generator, a file, or a list of queries.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, CollapsingHeader, ComboBox, DragValue, Slider, Ui};
use ecosphere_base::random::fresh_seed;
use ecosphere_base::{files, wording};
use ecosphere_search::grid::generate::MapKind;
use ecosphere_search::grid::{
    Ground, Legend, Maze, MazeError, Price, Problem, Size, Surface, parse_problems,
};
use ecosphere_search::lab::{Question, draw_search};

use super::editor::Editor;
use super::legend_form::LegendForm;
use super::state::Lab;
use crate::app::common::notices::Notices;
use crate::app::common::picker::{FilePicked, FilePurpose, Picker};
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

const SIZES: [Size; 5] =
    [Size::new(32, 24), Size::new(64, 48), Size::new(128, 96), Size::new(256, 256), Size::new(512, 512)];

pub(super) fn open_files(
    mut picked: MessageReader<FilePicked>,
    mut lab: ResMut<Lab>,
    mut notices: ResMut<Notices>,
) {
    for file in picked.read().filter(|file| matches!(file.purpose, FilePurpose::OpenInLab)) {
        let text = files::read_text(&file.path)
            .map_err(|error| format!("cannot read {}: {error}", file.path.display()));
        text.and_then(|text| lab.open(&file.path, &text)).unwrap_or_else(|error| notices.complain(error));
    }
}

impl Lab {
    /// Opens a map, a `.scen` of queries on the present map, an exercise, or an answer to the present one.
    pub fn open(&mut self, path: &Path, text: &str) -> Result<(), String> {
        let opened = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("scen") => self.open_queries(text),
            Some("toml") => match text.parse() {
                Ok(exercise) => {
                    self.begin_exercise(Arc::new(exercise));
                    Ok(())
                }
                Err(_) if self.attempt.is_some() && !text.contains("[[") => self.take_answer(text),
                Err(cause) => Err(cause),
            },
            _ => self.open_map(text),
        };
        opened.map_err(|error| format!("{}, {error}", path.display()))
    }

    fn open_map(&mut self, text: &str) -> Result<(), String> {
        match Maze::parse(text, &Legend::default()) {
            Ok(maze) => self.open_maze(maze),
            Err(MazeError::NeedsLegend(unexplained)) => {
                self.legend_forms
                    .push_back(LegendForm::new(text, &unexplained).ok_or(unexplained.to_string())?);
            }
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    fn open_queries(&mut self, text: &str) -> Result<(), String> {
        let problems = parse_problems(text, self.question.terrain.size())
            .map_err(|error| format!("{error}. Open its map first."))?;
        self.question.ends =
            problems.first().map(|first| [first.from, first.to]).ok_or("it has no queries")?;
        (self.problems, self.problem, self.attempt) = (problems, 0, None);
        Ok(())
    }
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
    ui.horizontal(|ui| brushes(ui, &mut lab.editor));
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        for kind in MapKind::ALL {
            if ui
                .button(wording::sentence(kind.name()))
                .on_hover_text("Generate a new map of this kind")
                .clicked()
            {
                lab.use_map(kind.generate(SIZES[*size], fresh_seed()).into());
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
        if ui
            .button("Open…")
            .on_hover_text("A maze, a grid, a .map, a .scen of queries, or an exercise")
            .clicked()
        {
            picker.ask(FilePurpose::OpenInLab);
        }
        if ui.button("Save map…").clicked() {
            let Question { terrain, ends, .. } = &lab.question;
            picker.ask(match terrain.has_prices() {
                true => FilePurpose::Export { name: "lab.txt", text: Maze::spell(terrain, Some(*ends)) },
                false => FilePurpose::Export { name: "lab.map", text: terrain.to_map() },
            });
        }
        let export = ui.add_enabled(lab.fault(lab.focused).is_none(), Button::new("Export SVG…"));
        if export.on_hover_text("The chosen pane's finished search, as a figure").clicked() {
            let Question { terrain, ends, panes } = &lab.question;
            let search = panes[lab.focused].beside(terrain, lab.answer_for(lab.focused).map(|it| &it.search));
            let text = draw_search(&search, *ends, &search.trace(*ends));
            picker.ask(FilePurpose::Export { name: "search.svg", text });
        }
    });
}

fn brushes(ui: &mut Ui, Editor { brush, cost, .. }: &mut Editor) {
    ui.spacing_mut().button_padding.x = 5.0;
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.label("Draw");
    for (ground, name) in [(Ground::Rock, "Walls"), (Ground::Marsh, "Marsh"), (Ground::Thicket, "Thicket")] {
        ui.selectable_value(brush, ground.into(), name);
    }
    ui.selectable_value(brush, Surface::costing(*cost), "Cost")
        .on_hover_text("Floor at a cost of your choice");
    if *brush == Surface::costing(*cost) {
        let field =
            ui.add(DragValue::new(cost).range(Price::RANGE).speed(0.05).min_decimals(0).max_decimals(3));
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("cost to draw"));
        *brush = Surface::costing(*cost);
    }
}
