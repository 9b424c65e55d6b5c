//! G1 to G3: genes are dealt, inherited and paid for. An animal with none has none of these components.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use ecosphere_base::random::Purpose;

use super::components::{Age, Energy};
use super::position::Distance;
use super::species::{Instincts, SpeciesTable};
use crate::model::scene::Build;
use crate::model::{Clock, Creature, Gene, GeneRule, Genome, Heritage, Id, Species};

/// What its genes make of an animal.
#[derive(Component)]
pub(super) struct Nature {
    /// In place of its species'.
    pub instincts: Instincts,
    /// Thousandths of energy a tick.
    upkeep: i64,
    pub build: Build,
}

/// The components of an animal with this heritage. A gene is held to its range, and a missing one is the usual.
pub(super) fn endowment(
    mut heritage: Heritage,
    species: Species,
    table: &SpeciesTable,
) -> (Heritage, Nature) {
    let (mut instincts, mut upkeep) = (table.instincts(species).clone(), 0.0);
    let mut build = Build { is_placed: heritage.is_placed, ..Build::default() };
    let given = heritage.genome;
    let express = |rule: &GeneRule| {
        let allele = given.get(rule.gene).unwrap_or(rule.start).clamp(rule.min, rule.max);
        match (rule.gene, allele.value()) {
            (Gene::RunSpeed, speed) => instincts.moving.run_speed = speed,
            (Gene::Sight, cells) => {
                (instincts.sight, instincts.feeding.sight) = (Distance::from_cells(cells), cells)
            }
            (Gene::Stamina, ticks) => instincts.chasing.stamina = libm::round(ticks) as u32,
            (Gene::SearchWeight, weight) => instincts.search.weight = weight,
            (Gene::SearchDepth, cost) => instincts.search.depth_limit = Some(cost),
            (Gene::Coat, _) => {}
        }
        upkeep += rule.upkeep_of(allele);
        build.shares[rule.gene as usize] = Some((255.0 * rule.share(allele)) as u8);
        (rule.gene, allele)
    };
    heritage.genome = table[species].genes.iter().map(express).collect();
    (heritage, Nature { instincts, upkeep: (1000.0 * upkeep) as i64, build })
}

/// G2, for an animal with no parent, if its species has genes.
pub(super) fn of_founder(
    id: Id,
    species: Species,
    table: &SpeciesTable,
    clock: Clock,
) -> Option<(Heritage, Nature)> {
    let (rules, draw) = (&table[species].genes, clock.draw(Purpose::Genes).and(id));
    let genome = rules.iter().map(|rule| (rule.gene, rule.first(draw))).collect();
    (!rules.is_empty()).then(|| endowment(Heritage::founding(id, genome), species, table))
}

/// G2, for a child.
pub(super) fn mutated(parent: &Genome, child: Creature, table: &SpeciesTable, clock: Clock) -> Genome {
    let draw = clock.draw(Purpose::Genes).and(child.id);
    let rules = table[child.species].genes.iter();
    rules.filter_map(|rule| Some((rule.gene, rule.inherit(parent.get(rule.gene)?, draw)))).collect()
}

/// G3. A fraction is paid as one whole unit on that share of the ticks.
pub(super) fn pay_upkeep(mut animals: Query<(&Nature, &Age, &mut Energy)>) {
    for (nature, &Age(age), mut energy) in &mut animals {
        let paid_by = |age: u32| nature.upkeep * i64::from(age) / 1000;
        let phase = age % 1000;
        energy.bypass_change_detection().0 = (energy.0 - (paid_by(phase + 1) - paid_by(phase))).max(0);
    }
}

pub(super) fn endow(world: &mut World, heirs: &BTreeMap<Id, Heritage>) {
    express_anew(world, |id, _| heirs.get(&id).copied());
}

/// Gives each animal that has genes the heritage that `choose` picks for it, if any, and the nature to match.
pub(super) fn express_anew(world: &mut World, choose: impl Fn(Id, Heritage) -> Option<Heritage>) {
    world.resource_scope(|world, table: Mut<SpeciesTable>| {
        let mut animals = world.query::<(&Id, &Species, &mut Heritage, &mut Nature)>();
        for (&id, &species, mut heritage, mut nature) in animals.iter_mut(world) {
            if let Some(chosen) = choose(id, *heritage) {
                (*heritage, *nature) = endowment(chosen, species, &table);
            }
        }
    });
}
