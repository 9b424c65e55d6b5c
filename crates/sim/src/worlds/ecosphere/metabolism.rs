//! E12: plants gain energy, and animals pay it.

use bevy_ecs::prelude::*;

use super::components::{Energy, Gait, Stride};
use super::species::{Habit, SpeciesTable};
use super::speed::{SWEEP, tables};
use crate::model::{Species, Workers};

pub(super) fn grow_plants(
    species_table: Res<SpeciesTable>,
    mut workers: ResMut<Workers>,
    mut plants: Query<(&Species, &mut Energy), Without<Stride>>,
) {
    // A slot for every value of a species' byte spares the loop its bounds check.
    let mut rates = [(0, 0); 256];
    for (species, traits) in species_table.iter() {
        if let Habit::Plant(growing) = &traits.habit {
            rates[species.index()] = (growing.growth, traits.life.max_energy);
        }
    }
    for (species, mut energies) in tables(&mut plants) {
        let batches = species.chunks(SWEEP).zip(energies.bypass_change_detection().chunks_mut(SWEEP));
        workers.each(batches, |(species, energies)| {
            for (species, energy) in species.iter().zip(energies) {
                let (growth, max_energy) = rates[species.index()];
                energy.0 = (energy.0 + growth).min(max_energy);
            }
        });
    }
}

pub(super) fn pay_for_living(
    species_table: Res<SpeciesTable>,
    mut animals: Query<(&Species, &Stride, &mut Energy)>,
) {
    for (&species, stride, mut energy) in &mut animals {
        let moving = &species_table.instincts(species).moving;
        let cost = match stride.gait {
            Gait::Still => moving.rest_cost,
            Gait::Walk => moving.walk_cost,
            Gait::Run | Gait::Burst => moving.run_cost,
        };
        energy.bypass_change_detection().0 = (energy.0 - cost).max(0);
    }
}
