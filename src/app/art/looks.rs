//! The looks of the running world.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};
use ecosphere_sim::Scenario;
use ecosphere_sim::model::Species;

use super::atlas::Atlas;
use super::skins::Skin;
use super::species::SpeciesLook;
use crate::app::driver::Frame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Looks>().add_systems(Update, follow_scenario);
}

/// It derefs to each species' look, in the scenario's order.
#[derive(Resource, Deref)]
pub(crate) struct Looks {
    #[deref]
    species: Vec<SpeciesLook>,
    pub skin: &'static Skin,
    made_from: Scenario,
}

impl Looks {
    fn of(scenario: &Scenario) -> Self {
        Self { species: SpeciesLook::of_all(scenario), skin: Skin::of(scenario), made_from: scenario.clone() }
    }
}

impl FromWorld for Looks {
    fn from_world(world: &mut World) -> Self {
        Self::of(&world.resource::<Frame>().scenario)
    }
}

fn follow_scenario(frame: Res<Frame>, mut looks: ResMut<Looks>) {
    if !looks.made_from.is(&frame.scenario) {
        *looks = Looks::of(&frame.scenario);
    }
}

/// All that it takes to show the running world. It can change nothing.
#[derive(SystemParam)]
pub(crate) struct Shown<'w> {
    pub frame: Res<'w, Frame>,
    pub looks: Res<'w, Looks>,
    pub atlas: Res<'w, Atlas>,
}

impl Shown<'_> {
    /// Adds a species' picture, `size` points across.
    pub fn portrait(&self, ui: &mut Ui, species: Species, size: f32) -> Response {
        ui.add(self.atlas.image(self.looks[species.index()].icon(), size))
    }
}
