//! What is to be compared, and on what.

use std::sync::Arc;

use bevy_egui::egui::{ComboBox, TextEdit, Ui};
use ecosphere_base::background::{Background, Step};
use ecosphere_base::wording::number_up_to;
use ecosphere_search::grid::generate::MapKind;
use ecosphere_search::grid::{Cell, Problem, Terrain};
use ecosphere_search::lab::{Comparer, Comparison, Mix, Placement, Queries, Recipe};
use ecosphere_search::search::{Algorithm, Goals, Options};

use crate::app::common::number::NumberField;
use crate::app::lab::edit::forget_landmark_cells;
use crate::app::lab::opened::{OpenedMap, QueryFile};
use crate::app::lab::state::Lab;

#[derive(Clone, PartialEq)]
pub(super) struct Plan {
    /// If not, it is of every heuristic, with the chosen pane's other settings.
    is_of_panes: bool,
    /// As typed. With none, each search keeps its own.
    weights: String,
    workload: Workload,
    generated_maps: u64,
    /// On each map that has no queries of its own.
    random_queries: usize,
}

/// The maps and queries on which the searches are run.
#[derive(Clone, Copy, PartialEq)]
enum Workload {
    ThisQuery,
    /// Those of the open `.scen` file.
    ListedQueries,
    RandomQueries,
    OpenedMaps,
    /// Of the present map's size, from seed 1 up.
    Generated(MapKind),
}

/// The maps are made as they are needed.
type Maps = Box<dyn ExactSizeIterator<Item = (Arc<Terrain>, Queries)> + Send>;

impl Workload {
    fn name(self, lab: &Lab) -> String {
        match self {
            Self::ThisQuery => "on this query, from S to G".into(),
            Self::ListedQueries => "on the queries of the open .scen".into(),
            Self::RandomQueries => "on random queries of this map".into(),
            Self::OpenedMaps => format!("on the {} maps opened", lab.opened.len()),
            Self::Generated(kind) => format!("on generated maps: {kind}"),
        }
    }

    fn choices(lab: &Lab) -> Vec<Self> {
        let mut choices = vec![Self::ThisQuery];
        if lab.queries.is_some() {
            choices.push(Self::ListedQueries);
        }
        choices.push(Self::RandomQueries);
        if lab.opened.len() > 1 {
            choices.push(Self::OpenedMaps);
        }
        choices.extend(MapKind::ALL.iter().copied().map(Self::Generated));
        choices
    }

    fn has_random_queries(self, lab: &Lab) -> bool {
        match self {
            Self::ThisQuery | Self::ListedQueries => false,
            Self::RandomQueries | Self::Generated(_) => true,
            Self::OpenedMaps => {
                lab.opened.iter().any(|map| map.queries.is_none() && !map.file.marks_an_end())
            }
        }
    }
}

impl Plan {
    /// It is on the map's own task, if the map has one.
    pub fn usual_for(lab: &Lab) -> Self {
        let workload = if lab.queries.is_some() {
            Workload::ListedQueries
        } else if lab.question.goal_count() > 1 || lab.file.as_ref().is_some_and(|file| file.marks_an_end()) {
            Workload::ThisQuery
        } else {
            Workload::RandomQueries
        };
        Self {
            is_of_panes: false,
            weights: String::new(),
            workload,
            generated_maps: 5,
            random_queries: Comparison::QUERIES,
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, lab: &Lab) {
        ui.selectable_value(&mut self.is_of_panes, false, "Every heuristic");
        ui.selectable_value(&mut self.is_of_panes, true, "The panes");
        let weights = TextEdit::singleline(&mut self.weights).hint_text("weights: 1 1.5 2");
        let weights = ui.add(weights.desired_width(120.0));
        ui.ctx().accesskit_node_builder(weights.id, |node| node.set_label("weights"));

        let menu = ComboBox::from_id_salt("maps").selected_text(self.workload.name(lab)).height(300.0);
        let menu = menu.show_ui(ui, |ui| {
            for workload in Workload::choices(lab) {
                ui.selectable_value(&mut self.workload, workload, workload.name(lab));
            }
        });
        ui.ctx().accesskit_node_builder(menu.response.id, |node| node.set_label("maps"));
        if matches!(self.workload, Workload::Generated(_)) {
            ui.add(NumberField::new("map count", &mut self.generated_maps, 1..=1000).suffix(" maps"));
        }
        if self.workload.has_random_queries(lab) {
            let field = NumberField::new("query count", &mut self.random_queries, 1..=10_000);
            ui.add(field.suffix(" random queries a map"));
        }
    }

    pub fn start(&self, lab: &Lab) -> Result<Background<Comparison>, String> {
        let maps = self.maps(lab)?;
        let recipes = self.recipes(lab)?;
        let goals = if self.workload == Workload::ThisQuery { lab.question.goals() } else { Vec::new() };
        let terrain = &lab.question.terrain;
        if goals.len() > Goals::most_on(terrain.size()) {
            return Err(
                "there are too many goals for an exact tour, so there is nothing to compare with".into()
            );
        }
        if let Some(misfit) = recipes.iter().find_map(|recipe| recipe.misfit(terrain, goals.len().max(1))) {
            return Err(misfit);
        }
        let mut job = Job {
            recipes,
            goals,
            map_count: maps.len(),
            maps,
            in_hand: None,
            comparison: Comparison::default(),
        };
        Ok(Background::one(move || job.step()))
    }

    fn recipes(&self, lab: &Lab) -> Result<Vec<Recipe>, String> {
        let weights = read_weights(&self.weights)?;
        let mut panes = lab.question.panes.clone();
        if matches!(self.workload, Workload::OpenedMaps | Workload::Generated(_)) {
            forget_landmark_cells(&mut panes);
        }
        let mix = if self.is_of_panes { Mix::of(panes) } else { every_heuristic(&panes, lab.focused) };
        mix.by(&weights, |recipe, &weight| recipe.options.weight = weight).finish()
    }

    fn maps(&self, lab: &Lab) -> Result<Maps, String> {
        let terrain = lab.question.terrain.clone();
        let count = self.random_queries;
        let maps = match self.workload {
            Workload::ThisQuery => vec![(terrain, Queries::Marked(lab.question.ends))],
            Workload::ListedQueries => vec![(terrain, Queries::of(problems_of(&lab.queries), None, None)?)],
            Workload::RandomQueries => vec![(terrain, Queries::Seeded(count))],
            Workload::OpenedMaps => {
                let with_queries = |map: &OpenedMap| Ok((map.file.terrain.clone(), own_queries(map, count)?));
                lab.opened.iter().map(with_queries).collect::<Result<_, String>>()?
            }
            Workload::Generated(kind) => {
                let seeds: Vec<u64> = (1..=self.generated_maps).collect();
                let generate =
                    move |seed| (Arc::new(kind.generate(terrain.size(), seed)), Queries::Seeded(count));
                return Ok(Box::new(seeds.into_iter().map(generate)));
            }
        };
        Ok(Box::new(maps.into_iter()))
    }
}

fn problems_of(file: &Option<Arc<QueryFile>>) -> &[Problem] {
    file.as_ref().map_or(&[], |file| &file.problems)
}

/// Those of its `.scen` file, or else its own ends, or else `count` random ones.
fn own_queries(OpenedMap { file, queries }: &OpenedMap, count: usize) -> Result<Queries, String> {
    if !file.more_goals.is_empty() && queries.is_none() {
        return Err(format!("{} has several goals, so compare on its query alone", file.name));
    }
    let [start, goal] = file.marked;
    match Queries::of(problems_of(queries), start, goal) {
        Ok(Queries::Seeded(_)) => Ok(Queries::Seeded(count)),
        Ok(own) => Ok(own),
        Err(cause) => Err(format!("in {}, {cause}", file.name)),
    }
}

/// Weights between spaces, semicolons or commas. A lone comma between digits could also be a decimal point.
fn read_weights(text: &str) -> Result<Vec<f64>, String> {
    let mut weights = Vec::new();
    for word in text.split([' ', ';']).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
        if word.matches(',').count() == 1 && !word.contains('.') {
            let one = word.replace(',', ".");
            let two = word.replace(',', " ");
            return Err(format!(
                "the weights {word} could be one or two. Type {one} for one, or {two} for two."
            ));
        }
        for number in word.split(',') {
            weights
                .push(number_up_to(Options::MAX_WEIGHT, number).map_err(|it| format!("each weight {it}"))?);
        }
    }
    Ok(weights)
}

/// A comparison under way, which takes a query at a step.
struct Job {
    recipes: Vec<Recipe>,
    /// Those of its one query, if that is a tour.
    goals: Vec<Cell>,
    maps: Maps,
    map_count: usize,
    in_hand: Option<MapInHand>,
    comparison: Comparison,
}

struct MapInHand {
    comparer: Comparer,
    queries: Vec<[Cell; 2]>,
    done: usize,
}

impl Job {
    fn step(&mut self) -> Step<Comparison> {
        if let Some(finished) = self.in_hand.take_if(|map| map.done == map.queries.len()) {
            self.comparison.add(finished.comparer, None);
        }
        let share_of_map = match &mut self.in_hand {
            Some(map) => {
                map.comparer.add(map.queries[map.done]);
                map.done += 1;
                map.done as f32 / map.queries.len() as f32
            }
            None => {
                let Some((terrain, queries)) = self.maps.next() else {
                    return Step::Done(std::mem::take(&mut self.comparison));
                };
                let comparer = Comparer::new(&self.recipes, &terrain, &self.goals);
                self.in_hand = Some(MapInHand { comparer, queries: queries.on(&terrain), done: 0 });
                0.0
            }
        };
        let maps_done = self.map_count - self.maps.len() - 1;
        Step::Part((maps_done as f32 + share_of_map) / self.map_count as f32)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_read_unless_a_comma_could_be_a_decimal_point() {
        for text in ["1 1.5 2", "1, 1.5, 2", "1,1.5,2", " 1;1.5;2 "] {
            assert_eq!(read_weights(text), Ok(vec![1.0, 1.5, 2.0]), "{text}");
        }
        assert!(read_weights("1 1,5").unwrap_err().contains("Type 1.5 for one, or 1 5 for two"));
    }
}
