//! Where the lab's map and query come from: a generator, a file, or a list of queries.

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{ComboBox, Slider, Ui};

use super::{Lab, Question};
use crate::app::game::{Errand, Game};
use crate::app::theme;
use crate::grid::{Cell, Ground, Problem, Size, Terrain, generate, read_problems};
use crate::random::fresh_seed;
use crate::study;

const SIZES: [Size; 5] =
    [Size::new(32, 24), Size::new(64, 48), Size::new(128, 96), Size::new(256, 256), Size::new(512, 512)];

type Generator = fn(Size, u64) -> Terrain;

const GENERATORS: [(&str, Generator); 4] = [
    ("Open", |size, _| Terrain::from_fn(size, |_| Ground::Open)),
    ("Scatter", |size, seed| generate::scatter(size, seed, 0.2)),
    ("Rooms", |size, seed| generate::rooms(size, seed, if size.width > 64 { 15 } else { 7 })),
    ("Maze", |size, seed| generate::maze(size, seed, (size.width / 64).max(2), 0.06)),
];

#[derive(Default)]
pub(super) struct Source {
    /// An index into [`SIZES`].
    size: usize,
    /// From a `.scen` file, with the one that is picked.
    pub problems: Vec<Problem>,
    picked: usize,
}

impl Source {
    pub fn forget_queries(&mut self) {
        self.problems.clear();
    }
}

impl Lab {
    /// Keeps the panes, and puts the ends on open ground towards opposite corners.
    pub fn use_map(&mut self, terrain: Terrain) {
        let Size { width, height } = terrain.size();
        let wanted =
            [Cell::new(width / 10, height / 6), Cell::new(width - 1 - width / 10, height - 1 - height / 6)];
        let ends = wanted.map(|cell| terrain.nearest_open(cell).unwrap_or(cell));
        self.pose(Question { terrain: Arc::new(terrain), ends, panes: self.question.panes.clone() });
    }

    /// Opens a `.map`, or a `.scen` of queries on the present map.
    pub fn open_file(&mut self, path: &Path) -> Result<(), String> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
            return Terrain::read(path).map(|terrain| self.use_map(terrain));
        }
        let problems = read_problems(path, self.question.terrain.size())
            .map_err(|error| format!("{error}. Open its map first."))?;
        self.question.ends = problems
            .first()
            .map(|first| [first.from, first.to])
            .ok_or(format!("{} has no queries", path.display()))?;
        (self.source.problems, self.source.picked) = (problems, 0);
        Ok(())
    }
}

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let lab = &mut game.lab;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (name, generator) in GENERATORS {
            if ui.button(name).on_hover_text("Generate a new map of this kind").clicked() {
                lab.use_map(generator(SIZES[lab.source.size], fresh_seed()));
            }
        }
    });
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("size").width(80.0).show_index(
            ui,
            &mut lab.source.size,
            SIZES.len(),
            |each| SIZES[each].to_string(),
        );
        ui.label(theme::note("for the next generated map"));
    });
    if let Some(last) = lab.source.problems.len().checked_sub(1) {
        let changed = ui.add(Slider::new(&mut lab.source.picked, 0..=last).text("Query")).changed();
        let Problem { from, to, published } = lab.source.problems[lab.source.picked];
        lab.question.ends = if changed { [from, to] } else { lab.question.ends };
        ui.label(theme::note(format!("From {from} to {to}. Its published length is {published}.")));
    }
    ui.horizontal(|ui| {
        if ui.button("Open…").on_hover_text("A Moving AI .map, or a .scen of queries on this map").clicked()
        {
            game.documents.ask(Errand::OpenInLab);
        }
        if ui.button("Save map…").clicked() {
            game.documents.ask(Errand::Export { name: "lab.map", text: game.lab.question.terrain.to_map() });
        }
        if ui.button("Export SVG…").on_hover_text("The chosen pane's finished search, as a figure").clicked()
        {
            let Question { terrain, ends, panes } = &game.lab.question;
            let recipe = &panes[game.lab.focused];
            let text = study::draw_search(terrain, *ends, recipe, &recipe.trace(terrain, ends[0], ends[1]));
            game.documents.ask(Errand::Export { name: "search.svg", text });
        }
    });
}
