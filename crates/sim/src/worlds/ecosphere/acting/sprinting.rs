//! S3: the player's animal can sprint with no prey ahead. That tires it and costs it what a chase would.

use bevy_ecs::prelude::*;

use super::movement::advance;
use crate::model::{Helm, Id, Land, Reins, Species, Spur};
use crate::worlds::ecosphere::creatures::{
    Distance, ExpressedGenes, Gait, Memory, Position, Route, SpeciesTable, Stride,
};

type Sprinter<'a> = (
    &'a Id,
    &'a Species,
    Option<&'a ExpressedGenes>,
    &'a mut Position,
    &'a mut Stride,
    &'a mut Route,
    &'a mut Memory,
);

pub fn is_spurred(helm: Res<Helm>, reins: Res<Reins>) -> bool {
    helm.trip.is_some() && reins.spur == Spur::Sprint
}

/// It has had its walk in this tick, and gets the rest of a run.
pub fn sprint(
    helm: Res<Helm>,
    land: Res<Land>,
    species_table: Res<SpeciesTable>,
    mut animals: Query<Sprinter<'static>>,
) {
    let steered = animals.iter_mut().find(|&(&id, ..)| helm.steered() == Some(id));
    let Some((_, &species, genes, mut position, mut stride, mut route, mut memory)) = steered else { return };
    if stride.gait != Gait::Walk {
        return;
    }
    let instincts = species_table.instincts_of(species, genes);
    let rest = Distance::from_cells((instincts.moving.run_speed - instincts.moving.walk_speed).max(0.0));
    advance(&mut position, &mut route, rest, &land.0, instincts.search.ground_costs, None);
    stride.gait = Gait::Run;
    // One of the two is what its walk rested off.
    memory.fatigue = memory.fatigue.saturating_add(2);
}
