//! What is to be compared, and on what.

use std::sync::Arc;

use bevy_egui::egui::{ComboBox, DragValue, TextEdit, Ui};
use ecosphere_base::background::{Background, Step};
use ecosphere_base::wording::number_up_to;
use ecosphere_search::grid::generate::MapKind;
use ecosphere_search::grid::{Cell, Terrain};
use ecosphere_search::lab::{Comparer, Comparison, Mix, Placement, Recipe, seeded_queries};
use ecosphere_search::search::{Algorithm, Options};

use crate::app::lab::state::Lab;

#[derive(Clone, PartialEq)]
pub(super) struct Plan {
    /// If not, it is of every heuristic, with the chosen pane's other settings.
    is_of_panes: bool,
    /// As typed. With none, each search keeps its own.
    weights: String,
    field: Field,
    maps: u64,
    /// On a map that has none of its own.
    queries: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    ThisQuery,
    ThisMap,
    OpenedMaps,
    /// Of the present map's size, from seed 1 up.
    Generated(MapKind),
}

/// A map, and its own queries if it has any.
type Course = (Arc<Terrain>, Option<Vec<[Cell; 2]>>);

impl Default for Plan {
    fn default() -> Self {
        Self {
            is_of_panes: false,
            weights: String::new(),
            field: Field::ThisMap,
            maps: 5,
            queries: Comparison::QUERIES,
        }
    }
}

impl Plan {
    pub fn controls(&mut self, ui: &mut Ui, lab: &Lab) {
        ui.selectable_value(&mut self.is_of_panes, false, "Every heuristic");
        ui.selectable_value(&mut self.is_of_panes, true, "The panes");
        let weights = ui
            .add(TextEdit::singleline(&mut self.weights).hint_text("weights: 1 1.5 2").desired_width(120.0));
        ui.ctx().accesskit_node_builder(weights.id, |node| node.set_label("weights"));

        let name = |field| match field {
            Field::ThisQuery => "on this query".into(),
            Field::ThisMap => "on this map".into(),
            Field::OpenedMaps => format!("on the {} maps opened", lab.opened.len()),
            Field::Generated(kind) => format!("on generated maps: {kind}"),
        };
        let opened = (lab.opened.len() > 1).then_some(Field::OpenedMaps);
        let fields = [Field::ThisQuery, Field::ThisMap].into_iter().chain(opened);
        let menu =
            ComboBox::from_id_salt("maps").selected_text(name(self.field)).height(300.0).show_ui(ui, |ui| {
                for field in fields.chain(MapKind::ALL.iter().copied().map(Field::Generated)) {
                    ui.selectable_value(&mut self.field, field, name(field));
                }
            });
        ui.ctx().accesskit_node_builder(menu.response.id, |node| node.set_label("maps"));
        if matches!(self.field, Field::Generated(_)) {
            let count = ui.add(DragValue::new(&mut self.maps).range(1..=1000).suffix(" maps"));
            ui.ctx().accesskit_node_builder(count.id, |node| node.set_label("map count"));
        }
        if self.field != Field::ThisQuery && (self.field != Field::ThisMap || lab.problems.is_empty()) {
            let count = ui.add(DragValue::new(&mut self.queries).range(1..=10_000).suffix(" queries a map"));
            ui.ctx().accesskit_node_builder(count.id, |node| node.set_label("query count"));
        }
    }

    pub fn start(&self, lab: &Lab) -> Result<Background<Comparison>, String> {
        let (recipes, (maps, mut courses), seeded) = (self.recipes(lab)?, self.courses(lab), self.queries);
        let (mut comparison, mut maps_done) = (Comparison::default(), 0);
        // The queries left on the map in hand, and how many it had.
        let mut in_hand: Option<(Comparer, Vec<[Cell; 2]>, usize)> = None;
        Ok(Background::one(move || {
            let mut share = 0.0;
            match in_hand.take() {
                Some((mut comparer, mut left, all)) => match left.pop() {
                    Some(ends) => {
                        comparer.add(ends);
                        share = 1.0 - left.len() as f32 / all as f32;
                        in_hand = Some((comparer, left, all));
                    }
                    None => {
                        comparison.add(comparer, None);
                        maps_done += 1;
                    }
                },
                None => {
                    let Some((terrain, own)) = courses.next() else { return Step::Done(comparison.clone()) };
                    let queries = own.unwrap_or_else(|| seeded_queries(&terrain, seeded));
                    let all = queries.len();
                    in_hand = Some((Comparer::new(&recipes, &terrain), queries, all));
                }
            }
            Step::Part((maps_done as f32 + share) / maps as f32)
        }))
    }

    fn recipes(&self, lab: &Lab) -> Result<Vec<Recipe>, String> {
        let weights = self.weights.split([' ', ',', ';']).filter(|word| !word.is_empty());
        let weights: Result<Vec<f64>, _> =
            weights.map(|word| number_up_to(Options::MAX_WEIGHT, word)).collect();
        let weights = weights.map_err(|error| format!("each weight {error}"))?;
        let mut panes = lab.question.panes.clone();
        if !matches!(self.field, Field::ThisQuery | Field::ThisMap) {
            // Cells that were chosen on this map mean nothing on another.
            let placements = panes.iter_mut().filter_map(|pane| pane.landmarks.as_mut());
            placements.for_each(|placement| *placement = Placement::Automatic(placement.count()));
        }
        let mix = if self.is_of_panes { Mix::of(panes) } else { every_heuristic(&panes, lab.focused) };
        mix.by(&weights, |recipe, &weight| recipe.options.weight = weight).finish()
    }

    /// How many there are, and each in turn.
    fn courses(&self, lab: &Lab) -> (usize, Box<dyn Iterator<Item = Course> + Send>) {
        let terrain = lab.question.terrain.clone();
        let listed: Vec<_> = lab.problems.iter().map(|problem| [problem.from, problem.to]).collect();
        let given = match self.field {
            Field::ThisQuery => vec![(terrain, Some(vec![lab.question.ends]))],
            Field::ThisMap => vec![(terrain, Some(listed).filter(|listed| !listed.is_empty()))],
            Field::OpenedMaps => {
                lab.opened.iter().map(|(map, ends)| (map.clone(), ends.map(|it| vec![it]))).collect()
            }
            Field::Generated(kind) => {
                let generate = move |seed| (Arc::new(kind.generate(terrain.size(), seed)), None);
                return (self.maps as usize, Box::new((1..=self.maps).map(generate)));
            }
        };
        (given.len(), Box::new(given.into_iter()))
    }
}

/// The named ones, and any pane's formula or landmarks that the chosen pane could use.
fn every_heuristic(panes: &[Recipe], chosen: usize) -> Mix {
    let mut base = panes[chosen].clone();
    if !base.options.algorithm.is_guided() {
        base.options.algorithm = Algorithm::AStar;
    }
    let takes_landmarks =
        Recipe { formula: None, landmarks: Some(Placement::default()), ..base.clone() }.conflict().is_none();
    let is_extra = |pane: &&Recipe| {
        pane.formula_in_use().is_some() || takes_landmarks && pane.landmarks_in_use().is_some()
    };
    let mut guides = Mix::named_heuristics();
    guides.extend(panes.iter().filter(is_extra).cloned());
    Mix::of(vec![base]).by_heuristics_of(&guides)
}
