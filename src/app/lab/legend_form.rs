//! Asking what the symbols of a map mean.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, DragValue, Grid, Label, Modal, RichText, ScrollArea, Ui};
use ecosphere_search::grid::{Legend, Maze, Meaning, Price, Surface, Unexplained};

use super::state::Lab;
use crate::app::common::layout::Root;
use crate::app::common::theme;

const MOST_SYMBOLS: usize = 24;

pub(super) struct LegendForm {
    text: String,
    entries: Vec<Entry>,
    /// Whether there are too many numbers to ask about each.
    numbers_are_costs: bool,
    error: Option<String>,
}

struct Entry {
    symbol: String,
    role: Role,
    cost: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Wall,
    Floor,
    Start,
    Goal,
}

const ROLES: [(Role, &str); 4] =
    [(Role::Wall, "a wall"), (Role::Floor, "floor"), (Role::Start, "the start"), (Role::Goal, "the goal")];

impl LegendForm {
    /// It begins with a guess. `None` if the text has too many symbols to be a map at all.
    pub fn new(text: &str, Unexplained { symbols, .. }: &Unexplained) -> Option<Self> {
        let cost = |symbol: &str| symbol.parse().ok().filter(|cost| Price::RANGE.contains(cost));
        let (numbers_are_costs, is_binary) = (symbols.len() > MOST_SYMBOLS, symbols == &["0", "1"]);
        let asked = symbols.iter().filter(|symbol| !numbers_are_costs || cost(symbol).is_none());
        let entry = |symbol: &String| {
            let is_wall = if is_binary { symbol == "1" } else { cost(symbol).is_none() };
            let role = if is_wall { Role::Wall } else { Role::Floor };
            Entry { symbol: symbol.clone(), role, cost: cost(symbol).unwrap_or(1.0) }
        };
        let entries: Vec<Entry> = asked.map(entry).collect();
        (entries.len() <= MOST_SYMBOLS).then(|| Self {
            text: text.into(),
            entries,
            numbers_are_costs,
            error: None,
        })
    }

    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        legend.numbers_are_costs = self.numbers_are_costs;
        for Entry { symbol, role, cost } in &self.entries {
            let meaning = match role {
                Role::Wall => Meaning::Is(Surface::WALL),
                Role::Floor => Meaning::Is(Surface::costing(*cost)),
                Role::Start => Meaning::Start,
                Role::Goal => Meaning::Goal,
            };
            legend.explain(symbol, meaning);
        }
        legend
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.heading(RichText::new("What do the symbols mean?").color(theme::GOLD));
        let corner =
            self.text.lines().take(5).map(|row| row.chars().take(36).chain(['\n']).collect::<String>());
        ui.add(Label::new(theme::note(corner.collect::<String>().trim_end()).monospace()).extend());
        let room = (ui.ctx().content_rect().height() - 280.0).max(60.0);
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            Grid::new("legend").show(ui, |ui| self.entries.iter_mut().for_each(|entry| entry.row(ui)));
        });
        if self.numbers_are_costs {
            ui.label(theme::note("Any other number is its cell's cost."));
        }
        self.error.iter().for_each(|error| drop(ui.label(theme::error(error))));
    }
}

impl Entry {
    fn row(&mut self, ui: &mut Ui) {
        let symbol: String =
            if self.symbol == " " { "blank".into() } else { self.symbol.chars().take(12).collect() };
        ui.monospace(&symbol);
        let menu = ComboBox::from_id_salt(&self.symbol).selected_text(ROLES[self.role as usize].1).show_ui(
            ui,
            |ui| {
                ROLES
                    .into_iter()
                    .for_each(|(role, name)| drop(ui.selectable_value(&mut self.role, role, name)));
            },
        );
        ui.ctx()
            .accesskit_node_builder(menu.response.id, |node| node.set_label(format!("meaning of {symbol}")));
        if self.role == Role::Floor {
            let field =
                ui.add(DragValue::new(&mut self.cost).range(Price::RANGE).speed(0.05).prefix("costs "));
            ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(format!("cost of {symbol}")));
        }
        ui.end_row();
    }
}

pub(super) fn show(root: Res<Root>, mut lab: ResMut<Lab>) {
    let Some(mut form) = lab.legend_forms.pop_front() else { return };
    let modal = Modal::new("legend".into()).frame(theme::card().inner_margin(16)).show(root.ctx(), |ui| {
        ui.set_max_width(300.0);
        form.contents(ui);
        ui.horizontal(|ui| (ui.add(theme::primary("Open the map")).clicked(), ui.button("Cancel").clicked()))
            .inner
    });
    match modal.inner {
        (true, _) => match Maze::parse(&form.text, &form.legend()) {
            Ok(maze) => return lab.open_maze(maze),
            Err(error) => form.error = Some(error.to_string()),
        },
        (_, is_cancelled) if is_cancelled || modal.should_close() => return,
        _ => {}
    }
    lab.legend_forms.push_front(form);
}
