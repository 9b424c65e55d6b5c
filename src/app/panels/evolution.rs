//! The switch for genes, the lens, and the design of an animal to place.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, Ui};
use ecosphere_sim::minds::arena;
use ecosphere_sim::model::{Allele, Gene, GeneRule, Species};
use itertools::Itertools;

use crate::app::art::genes;
use crate::app::common::layout::{Chrome, from_the_right};
use crate::app::common::notices::Notices;
use crate::app::common::number::NumberField;
use crate::app::common::preferences::Preferences;
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders, RunBegan};
use crate::app::play::form::Form;
use crate::app::view::brush::{Brush, Tool};
use crate::app::view::genes::Lens;

pub(super) fn plugin(app: &mut App) {
    let can_evolve = |frame: Res<Frame>, form: Res<Form>| {
        frame.scenario.about().has_vitals && form.challenge().is_none() && !arena::is_a_bench(&frame.scenario)
    };
    let is_unfolded = |frame: Res<Frame>, preferences: Res<Preferences>| {
        preferences.options || !frame.scenario.genes().is_empty()
    };
    app.init_resource::<Design>()
        .add_systems(Update, follow_world.run_if(on_message::<RunBegan>))
        .add_systems(
            SidePanel,
            (switch, design).chain().in_set(Part::Evolution).run_if(can_evolve.and_then(is_unfolded)),
        );
}

/// A value for each of the scenario's genes.
#[derive(Resource, Default)]
struct Design {
    rules: Vec<GeneRule>,
    values: Vec<f64>,
}

fn follow_world(frame: Res<Frame>, mut design: ResMut<Design>, mut lens: ResMut<Lens>) {
    let rules = frame.scenario.genes();
    lens.0.take_if(|gene| rules.iter().all(|rule| rule.gene != *gene));
    if design.rules != rules {
        *design =
            Design { rules: rules.to_vec(), values: rules.iter().map(|rule| rule.start.value()).collect() };
    }
}

fn switch(
    mut side: ResMut<Side>,
    frame: Res<Frame>,
    form: Res<Form>,
    mut lens: ResMut<Lens>,
    mut notices: ResMut<Notices>,
    mut orders: Orders,
) {
    let rules = frame.scenario.genes();
    side.horizontal(|ui| {
        let mut is_on = !rules.is_empty();
        let switch = ui.checkbox(&mut is_on, "Evolution");
        if switch.on_hover_text("Start again with genes that the young inherit, or without them").changed()
            && let Some(scenario) = form.scenario()
        {
            match if is_on { scenario.with_genes() } else { scenario.without_genes() } {
                Ok(scenario) => _ = orders.write(Order::Open { name: form.name.clone(), scenario }),
                Err(error) => notices.complain(error.to_string()),
            }
        }
        if !rules.is_empty() {
            from_the_right(ui, |ui| pick_lens(ui, rules, &mut lens));
        }
    });
}

fn pick_lens(ui: &mut Ui, rules: &[GeneRule], lens: &mut Lens) {
    let title = |gene: Option<Gene>| gene.map_or("None", Gene::title);
    let menu = ComboBox::from_id_salt("lens").selected_text(title(lens.0)).width(112.0).show_ui(ui, |ui| {
        for gene in std::iter::once(None).chain(rules.iter().map(|rule| Some(rule.gene)).sorted().dedup()) {
            ui.selectable_value(&mut lens.0, gene, title(gene));
        }
    });
    ui.ctx().accesskit_node_builder(menu.response.id, |node| node.set_label("lens"));
    ui.label("Lens").on_hover_text("Colours animals by a gene, as the Genes plot does");
}

fn design(
    mut side: ResMut<Side>,
    frame: Res<Frame>,
    mut design: ResMut<Design>,
    mut brush: ResMut<Brush>,
    mut chrome: ResMut<Chrome>,
) {
    let Design { rules, values } = &mut *design;
    if rules.is_empty() || rules != frame.scenario.genes() {
        return;
    }
    side.collapsing("Design an animal", |ui| {
        ui.spacing_mut().slider_width = 90.0;
        for (species, own) in &rules.iter().zip(values).chunk_by(|(rule, _)| rule.species) {
            let genome = own.map(|(rule, value)| (rule.gene, slider(ui, rule, value))).collect();
            let was_held = matches!(brush.tool, Tool::Place(held, _) if held == species);
            let is_held = was_held ^ place_button(ui, &frame, species, was_held);
            if is_held || was_held {
                brush.tool = if is_held { Tool::Place(species, genome) } else { Tool::Inspect };
                chrome.is_sheet_up &= was_held;
            }
        }
        ui.label(theme::note(
            "Your animals and their young wear a white ring, and the Genes plot shows their share.",
        ));
    });
}

fn slider(ui: &mut Ui, rule: &GeneRule, value: &mut f64) -> Allele {
    let range = rule.min.value()..=rule.max.value();
    ui.horizontal(|ui| {
        ui.add(
            NumberField::new(rule.gene.title(), value, range.clone()).slider(range).step(genes::step(rule)),
        );
        ui.label(rule.gene.title());
    });
    Allele::new(*value)
}

fn place_button(ui: &mut Ui, frame: &Frame, species: Species, is_held: bool) -> bool {
    let button = ui.add(Button::new(format!("Place this {}", frame.name_of(species))).selected(is_held));
    button.on_hover_text("Then click in the world, or drag for a herd").clicked()
}
