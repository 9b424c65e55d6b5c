//! W6: plants that come up by themselves on bare ground, but for T3 not in a dry season.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Purpose;
use ecosphere_search::grid::Cell;

use super::body_of;
use crate::model::{Clock, Id, Land, Ledger, Newcomer, Vitals};
use crate::worlds::ecosphere::creatures::{PlantOrAnimal, SpeciesTable};
use crate::worlds::ecosphere::drought::Climate;
use crate::worlds::ecosphere::sensing::PlantIndex;
use crate::worlds::ecosphere::speed::Seedlings;

/// The gaps between the cells whose chance comes up are geometric, so one draw stands in for all those rolls.
pub fn sprout(
    clock: Res<Clock>,
    (land, climate): (Res<Land>, Res<Climate>),
    species_table: Res<SpeciesTable>,
    mut plant_index: ResMut<PlantIndex>,
    mut ledger: ResMut<Ledger>,
    mut seedlings: Seedlings,
) {
    if climate.is_dry(*clock) {
        return;
    }
    let size = land.0.size();
    let width = usize::from(size.width);
    for (species, traits) in species_table.iter() {
        let PlantOrAnimal::Plant(growing) = &traits.role else { continue };
        if growing.sprout_chance == 0.0 {
            continue;
        }
        let mut dice = clock.draw(Purpose::Sprouting).and(species.index() as u64).dice();
        let log_of_no_sprout = libm::log1p(-growing.sprout_chance);
        let mut misses = || (libm::log(1.0 - dice.fraction()) / log_of_no_sprout) as usize;
        let lucky = std::iter::successors(Some(misses()), |index: &usize| {
            index.checked_add(1)?.checked_add(misses())
        });
        for cell in lucky
            .take_while(|&index| index < size.area())
            .map(|index| Cell::new((index % width) as u16, (index / width) as u16))
        {
            if plant_index.is_vacant(cell) && ledger.alive(species) < traits.cap {
                let vitals = Vitals { energy: 1, age: 0, lifespan: traits.life.lifespan };
                let sprout = ledger.sprout(Newcomer { vitals: Some(vitals), ..Newcomer::new(species, cell) });
                let body = body_of(sprout, vitals, Id::NONE, traits, *clock);
                plant_index.sow(cell, species, seedlings.spawn(body));
            }
        }
    }
    seedlings.finish();
}
