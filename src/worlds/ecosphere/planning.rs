//! Sensing and planning: each animal looks around and decides what to do.
//!
//! An animal reads shared state and writes only its own mind and route, so animals can plan in any
//! order, on any number of threads.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use itertools::{izip, multizip};

use super::columns::table;
use super::components::{Activity, Energy, LastSearch, Mind, Route};
use super::eating::{Claim, Larder};
use super::escape::Scout;
use super::herds::Herds;
use super::meadow::Meadow;
use super::position::Position;
use super::species::{Bestiary, Instincts};
use crate::grid::Cell;
use crate::random::{Lot, Purpose};
use crate::search::Searcher;
use crate::sim::{Chase, ChaseEnd, Clock, Id, Land, Ledger, Species, Work, Workers};

/// Fewer animals than this plan faster than another thread wakes up.
const BATCH: usize = 700;

/// What animals can see.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    pub clock: Res<'w, Clock>,
    pub land: Res<'w, Land>,
    pub bestiary: Res<'w, Bestiary>,
    pub herds: Res<'w, Herds>,
    pub meadow: Res<'w, Meadow>,
}

/// One thread's working memory, and what it has to report.
#[derive(Default)]
pub(super) struct Desk {
    searcher: Searcher,
    pub scout: Scout,
    work: [Work; Species::LIMIT],
    ended: Vec<(Chase, ChaseEnd)>,
    claims: Vec<Claim>,
}

type Thinker<'a> = (Entity, &'a Id, &'a Species, &'a Energy, &'a Position, &'a mut Mind, &'a mut Route);

/// Returns the animals that have food within reach.
pub(super) fn plan(
    around: Surroundings,
    mut animals: Query<Thinker<'static>>,
    mut workers: ResMut<Workers>,
    mut ledger: ResMut<Ledger>,
    mut desks: Local<Vec<Desk>>,
) -> Vec<Claim> {
    let Some((entities, ids, species, energies, positions, mut minds, mut routes)) = table(&mut animals)
    else {
        return Vec::new();
    };
    let batches = izip!(
        entities.chunks(BATCH),
        ids.chunks(BATCH),
        species.chunks(BATCH),
        energies.chunks(BATCH),
        positions.chunks(BATCH),
        minds.bypass_change_detection().chunks_mut(BATCH),
        routes.bypass_change_detection().chunks_mut(BATCH),
    );
    let (around, meal_lot) = (&around, around.clock.lot(Purpose::Meal));
    let larder = Larder { bestiary: &around.bestiary, land: &around.land, herds: &around.herds };
    workers.share_out(batches, &mut desks, |batch, desk| {
        for (&eater, &id, &species, &energy, &position, mind, route) in multizip(batch) {
            let instincts = around.bestiary.instincts(species);
            let is_hungry = around.bestiary[species].is_hungry(energy);
            Planner { around, desk, id, species, instincts, energy, is_hungry, position, mind, route }
                .decide();
            if is_hungry && !matches!(mind.activity, Activity::Fleeing(_)) {
                let claim = Claim { turn: meal_lot.and(id), eater, species, position };
                if larder.food_for(&claim, &around.meadow, |_| false).is_some() {
                    desk.claims.push(claim);
                }
            }
        }
    });
    for desk in desks.iter_mut() {
        ledger.chases.append(&mut desk.ended);
        for (species, _) in around.bestiary.iter() {
            ledger.tally(species).work += std::mem::take(&mut desk.work[species.index()]);
        }
    }
    desks.iter_mut().flat_map(|desk| desk.claims.drain(..)).collect()
}

/// One animal making up its mind. Fleeing, hunting and wandering each add their part in a file of
/// their own.
pub(super) struct Planner<'a> {
    pub around: &'a Surroundings<'a>,
    pub desk: &'a mut Desk,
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

    fn is_pausing(&self) -> bool {
        matches!(self.mind.activity, Activity::Feeding { until } | Activity::Recovering { until } if self.now() < until)
    }

    pub fn now(&self) -> u64 {
        self.around.clock.tick
    }

    pub fn lot(&self, purpose: Purpose) -> Lot {
        self.around.clock.lot(purpose).and(self.id)
    }

    /// Drops its route and does something else.
    pub fn turn_to(&mut self, activity: Activity) {
        self.mind.activity = activity;
        self.route.clear();
    }

    pub fn end_chase(&mut self, end: ChaseEnd) {
        self.desk.ended.extend(self.mind.chase.take().map(|chase| (chase, end)));
    }

    /// Searches for a path to `to` and takes it. Without one it is left with no route.
    pub fn find_route(&mut self, to: Cell) -> bool {
        let from = self.position.cell();
        if from == to {
            self.route.follow(&[to]);
            return true;
        }
        let outcome = self.desk.searcher.find(&self.around.land.0, from, to, &self.instincts.search);
        self.route.follow(self.desk.searcher.path().get(1..).unwrap_or_default());
        self.mind.last_search = Some(LastSearch { from, to, outcome });
        self.desk.work[self.species.index()] += Work::of(outcome);
        if let Some(chase) = &mut self.mind.chase {
            chase.work += Work::of(outcome);
        }
        outcome.length.is_ok()
    }
}
