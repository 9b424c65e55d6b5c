//! Sensing and planning: each animal looks around and decides what to do.
//!
//! An animal reads shared state and writes only its own mind and route, so animals can plan in any
//! order, on any number of threads.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::search::Searcher;
use itertools::{izip, multizip};

use super::animal_index::AnimalIndex;
use super::components::{Activity, Energy, Mind, Route};
use super::eating::{Claim, Claims, FoodFinder};
use super::escape::EscapeSearch;
use super::genes::Nature;
use super::plant_index::PlantIndex;
use super::position::Position;
use super::species::{Instincts, SpeciesTable};
use super::speed::{optional, tables};
use crate::model::{Chase, ChaseEnd, Clock, Halted, Helm, Id, Land, Ledger, Species, Work, Workers};

/// Fewer animals than this plan faster than another thread wakes up.
const BATCH: usize = 700;

/// What animals can see.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    pub clock: Res<'w, Clock>,
    pub land: Res<'w, Land>,
    pub species_table: Res<'w, SpeciesTable>,
    pub animal_index: Res<'w, AnimalIndex>,
    pub plant_index: Res<'w, PlantIndex>,
    pub helm: Res<'w, Helm>,
}

/// One thread's working memory, and what it has to report.
#[derive(Default)]
pub(super) struct Scratch {
    pub searcher: Searcher,
    /// Finds the cheapest path, to set an animal's own against.
    pub judge: Searcher,
    pub escape: EscapeSearch,
    pub work: [Work; Species::LIMIT],
    ended: Vec<(Chase, ChaseEnd)>,
    claims: Vec<Claim>,
    is_cut_short: bool,
}

type Planned<'a> =
    (Entity, &'a Id, &'a Species, &'a Energy, &'a Position, Option<&'a Nature>, &'a mut Mind, &'a mut Route);

/// Those that have food within reach put in a claim to it.
pub(super) fn plan(
    around: Surroundings,
    mut animals: Query<Planned<'static>>,
    mut workers: ResMut<Workers>,
    mut ledger: ResMut<Ledger>,
    mut claims: ResMut<Claims>,
    mut scratches: Local<Vec<Scratch>>,
    mut commands: Commands,
) {
    let (around, meal_draw) = (&around, around.clock.draw(Purpose::Meal));
    let (steered, deadline) = (around.helm.steered(), workers.deadline.clone());
    let finder = FoodFinder {
        species_table: &around.species_table,
        land: &around.land,
        animal_index: &around.animal_index,
    };
    for (entities, ids, species, energies, positions, natures, mut minds, mut routes) in tables(&mut animals)
    {
        let batches = izip!(
            entities.chunks(BATCH),
            ids.chunks(BATCH),
            species.chunks(BATCH),
            energies.chunks(BATCH),
            positions.chunks(BATCH),
            optional(natures, species.len(), BATCH),
            minds.bypass_change_detection().chunks_mut(BATCH),
            routes.bypass_change_detection().chunks_mut(BATCH),
        );
        workers.share_out(batches, &mut scratches, |batch, scratch| {
            for (&eater, &id, &species, &energy, &position, nature, mind, route) in multizip(batch) {
                if deadline.has_passed() {
                    return scratch.is_cut_short = true;
                }
                let instincts = around.species_table.instincts_of(species, nature);
                let is_hungry = around.species_table[species].is_hungry(energy);
                let mut planner = Planner {
                    around,
                    scratch,
                    id,
                    species,
                    instincts,
                    energy,
                    is_hungry,
                    position,
                    mind,
                    route,
                };
                let is_steered = steered == Some(id);
                if is_steered {
                    planner.obey(around.helm.heading)
                } else {
                    planner.decide()
                }
                // Or a steered grazer would stop for a bite in every cell.
                let is_passing = is_steered && instincts.eats_animals.is_empty() && !route.is_finished();
                if is_hungry && !is_passing && !matches!(mind.activity, Activity::Fleeing(_)) {
                    let claim = Claim { turn: meal_draw.and(id), eater, species, position };
                    if finder.food_for(&claim, &around.plant_index, |_| false).is_some() {
                        scratch.claims.push(claim);
                    }
                }
            }
        });
    }
    for scratch in scratches.iter_mut() {
        if scratch.is_cut_short {
            commands.insert_resource(Halted("a long tick was cut short, so start again".into()));
        }
        claims.0.append(&mut scratch.claims);
        ledger.chases.append(&mut scratch.ended);
        for (species, _) in around.species_table.iter() {
            ledger.tally(species).work += std::mem::take(&mut scratch.work[species.index()]);
        }
    }
}

/// One animal making up its mind. Fleeing, hunting, wandering, thinking and steering each add their part in
/// a file of their own.
pub(super) struct Planner<'a> {
    pub around: &'a Surroundings<'a>,
    pub scratch: &'a mut Scratch,
    pub id: Id,
    pub species: Species,
    pub instincts: &'a Instincts,
    pub energy: Energy,
    pub is_hungry: bool,
    pub position: Position,
    pub mind: &'a mut Mind,
    pub route: &'a mut Route,
}

impl Planner<'_> {
    /// Danger comes first, then getting its breath back, then food.
    fn decide(mut self) {
        let is_busy = self.flee() || self.is_pausing() || self.hunt();
        if !is_busy {
            self.pass_the_time();
        }
    }

    pub fn is_pausing(&self) -> bool {
        matches!(self.mind.activity, Activity::Feeding { until } | Activity::Recovering { until } if self.now() < until)
    }

    pub fn now(&self) -> u64 {
        self.around.clock.tick
    }

    pub fn draw(&self, purpose: Purpose) -> Draw {
        self.around.clock.draw(purpose).and(self.id)
    }

    /// Drops its route and does something else.
    pub fn turn_to(&mut self, activity: Activity) {
        self.mind.activity = activity;
        self.route.clear();
    }

    pub fn end_chase(&mut self, end: ChaseEnd) {
        self.scratch.ended.extend(self.mind.chase.take().map(|chase| (*chase, end)));
    }
}
