//! Each animal is asked what it means to do, and finds a route for that.
//!
//! An animal reads shared state and writes only its own memory and route, so animals can plan in any
//! order, on any number of threads.

mod escape;
mod flight;
mod flood;
mod patch;
mod planner;
mod pursuit;
mod thinking;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use ecosphere_base::random::Purpose;
use itertools::{izip, multizip};

use self::planner::{Planner, Scratch};
use super::creatures::{
    Activity, Assignment, Distance, Energy, ExpressedGenes, LastSeen, Memory, Position, Route,
};
use super::deciding::Behaviours;
use super::phase::Phase;
use super::sensing::{Claim, Claims, Perception, Surroundings};
use super::speed::{optional, tables};
use crate::model::{Halted, Id, Ledger, Species, Workers};

/// Fewer animals than this plan faster than another thread wakes up.
const BATCH: usize = 700;

type Planned = (
    Entity,
    &'static Id,
    &'static Species,
    &'static Energy,
    &'static Position,
    Option<&'static ExpressedGenes>,
    Option<&'static Assignment>,
    &'static mut Memory,
    &'static mut Route,
    &'static mut LastSeen,
);

pub fn plugin(_: &mut World, tick: &mut Schedule) {
    tick.add_systems(plan.in_set(Phase::Plan));
}

fn plan(
    around: Surroundings,
    behaviours: Behaviours,
    mut animals: Query<Planned>,
    mut workers: ResMut<Workers>,
    mut reports: Reports,
    mut scratches: Local<Vec<Scratch>>,
) {
    let deadline = workers.deadline.clone();
    for table in tables(&mut animals) {
        let (
            entities,
            ids,
            species,
            energies,
            positions,
            genes,
            assignments,
            mut memories,
            mut routes,
            mut last_seen,
        ) = table;
        let batches = izip!(
            entities.chunks(BATCH),
            ids.chunks(BATCH),
            species.chunks(BATCH),
            energies.chunks(BATCH),
            positions.chunks(BATCH),
            optional(genes, species.len(), BATCH),
            optional(assignments, species.len(), BATCH),
            memories.bypass_change_detection().chunks_mut(BATCH),
            routes.bypass_change_detection().chunks_mut(BATCH),
            last_seen.bypass_change_detection().chunks_mut(BATCH),
        );
        workers.share_out(batches, &mut scratches, |batch, scratch| {
            for animal in multizip(batch) {
                if deadline.has_passed() {
                    scratch.is_cut_short = true;
                    return;
                }
                let mut planner = Planner { animal: Perception::new(&around, animal), scratch };
                planner.plan(&behaviours);
                if let Some(claim) = claim_food(&planner.animal, &around, &behaviours) {
                    scratch.claims.push(claim);
                }
            }
        });
    }
    for scratch in scratches.iter_mut() {
        reports.take_from(scratch);
    }
}

/// A claim to eat, if it would and there is food in reach.
#[inline]
fn claim_food(animal: &Perception, around: &Surroundings, behaviours: &Behaviours) -> Option<Claim> {
    if !animal.is_hungry || matches!(animal.memory.activity, Activity::Fleeing(_)) {
        return None;
    }
    // Or a grazer that is steered, or on its trek, would stop for a bite in every cell.
    let is_passing_by = match behaviours.steering.has(animal.id) {
        true => !animal.route.is_finished(),
        false => behaviours.drinking.trek_of(animal).is_some() && animal.action.is_none(),
    };
    // Most grazers can reach only the cell that they stand in, and it is bare.
    let is_out_of_reach = animal.instincts.reach == Distance::ZERO
        && around.plant_index.species_at(animal.position.cell()).is_none();
    if animal.instincts.is_a_grazer() && (is_passing_by || is_out_of_reach) {
        return None;
    }
    let &Perception { entity: eater, species, position, .. } = animal;
    let claim = Claim { turn: animal.draw(Purpose::Meal), eater, species, position };
    around.food_finder().food_for(&claim, &around.plant_index, |_| false)?;
    Some(claim)
}

/// Where the threads' findings go.
#[derive(SystemParam)]
struct Reports<'w, 's> {
    ledger: ResMut<'w, Ledger>,
    claims: ResMut<'w, Claims>,
    commands: Commands<'w, 's>,
}

impl Reports<'_, '_> {
    fn take_from(&mut self, scratch: &mut Scratch) {
        if scratch.is_cut_short {
            self.commands.insert_resource(Halted("a long tick was cut short, so start again".into()));
        }
        self.claims.0.append(&mut scratch.claims);
        self.ledger.chases.append(&mut scratch.ended_chases);
        let species = self.ledger.tallies().len();
        for (species, work) in Species::zip(&mut scratch.work[..species]) {
            self.ledger.tally(species).work += std::mem::take(work);
        }
    }
}
