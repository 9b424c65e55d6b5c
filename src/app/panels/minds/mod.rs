//! The hunters' mind, a duel between two, and in the arena the land and the cows' mind too.

mod builder;
mod program;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, Ui};
use ecosphere_base::IN_BROWSER;
use ecosphere_base::wording::{self, Named};
use ecosphere_sim::Scenario;
use ecosphere_sim::minds::arena::{self, Land};
use ecosphere_sim::minds::{Mind, Side, duel};
use ecosphere_sim::model::{Gene, Kind, Species};

use crate::app::art::looks::Shown;
use crate::app::common::layout::from_the_right;
use crate::app::common::notices::Notices;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::preferences::Preferences;
use crate::app::common::side_panel::{self, Fields, Part, SidePanel};
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders};
use crate::app::play::form::Form;
use crate::app::play::trying::TryOut;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SidePanel, show.in_set(Part::Minds).run_if(is_unfolded));
}

/// It is under Options, unless minds are what the world is about.
fn is_unfolded(frame: Res<Frame>, preferences: Res<Preferences>) -> bool {
    preferences.options
        || arena::is_a_bench(&frame.scenario)
        || frame.duel.is_some()
        || !frame.seats.is_empty()
}

/// The species whose own mind the player has unfolded.
#[derive(Default)]
struct Unfolded {
    /// The number of the source of the world that they are of.
    source: u64,
    species: Vec<Species>,
}

/// What the section changes.
#[derive(SystemParam)]
struct Choosing<'w, 's> {
    form: ResMut<'w, Form>,
    fields: ResMut<'w, Fields>,
    notices: ResMut<'w, Notices>,
    picker: ResMut<'w, Picker>,
    orders: Orders<'w>,
    try_outs: MessageWriter<'w, TryOut>,
    unfolded: Local<'s, Unfolded>,
}

fn show(mut side: ResMut<side_panel::Side>, shown: Shown, mut choosing: Choosing) {
    let ui: &mut Ui = &mut side;
    let frame = &shown.frame;
    if choosing.unfolded.source != frame.source.number {
        *choosing.unfolded = Unfolded { source: frame.source.number, species: Vec::new() };
    }
    // What the menus would show is not what decides.
    if frame.replay_ends_at.is_some() {
        return;
    }
    let is_a_bench = arena::is_a_bench(&frame.scenario);
    if is_a_bench {
        choosing.land(ui);
    }
    let thinkers = thinkers(frame, &choosing.form, is_a_bench);
    for &(species, kind) in &thinkers {
        let mind = ui.horizontal(|ui| {
            if thinkers.len() > 1 {
                ui.add(shown.atlas.image(shown.looks[species.index()].icon(), 24.0));
            } else {
                ui.label("Mind").on_hover_text(format!("How each {} decides", wording::plain(&kind.name)));
            }
            from_the_right(ui, |ui| {
                if thinkers.len() == 1 && Side::Tiger.fits(&frame.scenario, kind) {
                    choosing.duel_button(ui, kind);
                }
                choosing.menu(ui, frame, species, kind)
            })
        });
        match (frame.seats.iter().find(|seat| seat.species == species), mind.inner) {
            (Some(seat), _) => program::show(ui, frame, seat, &mut choosing.picker),
            (None, None) => choosing.builder(ui, &frame.scenario, kind),
            // The usual mind needs no words until another is picked.
            (None, Some(Mind::Octile)) if frame.duel.is_none() => {}
            (None, Some(mind)) => _ = ui.label(theme::note(mind.sentence())),
        }
    }
    choosing.end_of_the_duel(ui, frame);
}

/// Those whose mind is the player's to choose.
fn thinkers<'a>(frame: &'a Frame, form: &Form, is_a_bench: bool) -> Vec<(Species, &'a Kind)> {
    let running = &frame.scenario;
    let evolves =
        running.genes().iter().any(|rule| matches!(rule.gene, Gene::SearchWeight | Gene::SearchDepth));
    let mut thinkers =
        if form.challenge().is_some() || evolves { Vec::new() } else { duel::hunters(running) };
    for (species, kind) in Species::zip(running.kinds()) {
        let has_a_program = frame.seats.iter().any(|seat| seat.species == species);
        let is_offered = has_a_program || is_a_bench && Side::Cow.fits(running, kind);
        if is_offered && thinkers.iter().all(|&(listed, _)| listed != species) {
            thinkers.push((species, kind));
        }
    }
    thinkers
}

impl Choosing<'_, '_> {
    fn land(&mut self, ui: &mut Ui) {
        let current = self.form.scenario().and_then(Land::of);
        ui.horizontal(|ui| {
            ui.label("Land");
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            for &land in Land::ALL {
                if ui.selectable_label(current == Some(land), wording::title(land.name())).clicked() {
                    self.form.set_map(None);
                    for (key, value) in land.settings() {
                        self.form.set(key, Some(value));
                    }
                    self.form.start(&mut self.orders);
                }
            }
        });
    }

    fn duel_button(&mut self, ui: &mut Ui, hunter: &Kind) {
        let button =
            ui.button("Duel").on_hover_text("Start again with two minds in one world, and keep score");
        let Some(scenario) = self.form.scenario().filter(|_| button.clicked()) else { return };
        let rival = if Mind::of(scenario, hunter) == Some(Mind::Octile) { Mind::Blind } else { Mind::Octile };
        match duel::begin(scenario, hunter, rival) {
            Ok(scenario) => _ = self.orders.write(Order::Open { name: self.form.name.clone(), scenario }),
            Err(error) => self.notices.complain(error.to_string()),
        }
    }

    fn end_of_the_duel(&mut self, ui: &mut Ui, frame: &Frame) {
        if let [(_, hunter), (_, rival)] = duel::hunters(&frame.scenario)[..]
            && rival.name == duel::rival_of(&hunter.name)
            && duel::is_on_show(&frame.scenario)
            && ui.button("End the duel").on_hover_text("Start again with one kind").clicked()
            && let Some(scenario) = self.form.scenario().and_then(duel::end)
        {
            self.orders.write(Order::Open { name: self.form.name.clone(), scenario });
        }
    }

    /// Returns the named mind that the species has, unless the player is building their own.
    fn menu(&mut self, ui: &mut Ui, frame: &Frame, species: Species, kind: &Kind) -> Option<Mind> {
        let running = &frame.scenario;
        let seat = frame.seats.iter().find(|seat| seat.species == species);
        let named = Mind::of(self.form.scenario().unwrap_or(running), kind);
        let current = named.filter(|_| !self.unfolded.species.contains(&species));
        let title = seat.map_or(current.map_or(Mind::OWN, Mind::title), |seat| &seat.name);
        let side = if Side::Tiger.fits(running, kind) { Side::Tiger } else { Side::Cow };
        let menu =
            ComboBox::from_id_salt(("mind", &kind.name)).selected_text(title).width(ui.available_width());
        let opened = menu.height(400.0).truncate().show_ui(ui, |ui| {
            for &mind in Mind::ALL.iter().filter(|&&mind| mind == Mind::Octile || mind.side() == side) {
                let entry = ui.selectable_label(seat.is_none() && current == Some(mind), mind.title());
                if entry.on_hover_text(mind.sentence()).clicked() {
                    self.orders.write(Order::Seat(species, None));
                    self.unfolded.species.retain(|&other| other != species);
                    for (key, value) in mind.settings(self.form.original(), kind) {
                        self.form.set(&key, value);
                    }
                }
            }
            ui.separator();
            if ui.selectable_label(seat.is_none() && current.is_none(), Mind::OWN).clicked() {
                self.orders.write(Order::Seat(species, None));
                self.unfolded.species.push(species);
            }
            let help = "Run a Python file as this mind. `ecosphere mind starter` prints one to begin with.";
            if !IN_BROWSER && ui.selectable_label(seat.is_some(), "A program…").on_hover_text(help).clicked()
            {
                self.picker.ask(FilePurpose::Mind(species));
            }
        });
        ui.ctx()
            .accesskit_node_builder(opened.response.id, |node| node.set_label(format!("{} mind", kind.name)));
        current
    }

    fn builder(&mut self, ui: &mut Ui, running: &Scenario, kind: &Kind) {
        let hunts = Side::Tiger.fits(running, kind);
        ui.push_id(&kind.name, |ui| builder::show(ui, &mut self.form, &mut self.fields, kind, hunts));
        if hunts && let Some(design) = builder::try_button(ui, &self.form, kind) {
            self.try_outs.write(TryOut(design));
        }
    }
}
