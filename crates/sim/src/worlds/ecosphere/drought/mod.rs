//! T1 to T3: thirst, the trails that it wears, and the seasons. A world that has none of them pays nothing for them.

mod shores;
mod thirst;
mod trails;

use bevy_ecs::prelude::*;

use self::shores::Shores;
use self::trails::Trails;
use super::creatures::{PlantOrAnimal, SpeciesTable};
use super::phase::Phase;
use super::settings::{Seasons, Wearing};
use crate::model::{Clock, Declare, Land, Setup};

#[derive(Resource)]
pub struct Climate {
    seasons: Seasons,
    wearing: Wearing,
    is_any_thirsty: bool,
}

impl Climate {
    pub fn is_dry(&self, clock: Clock) -> bool {
        self.seasons.is_dry_at(clock.tick)
    }

    fn has_trails(&self) -> bool {
        self.wearing.rough_cost > 1.0
    }
}

pub fn plugin(world: &mut World, tick: &mut Schedule) {
    world.save_resource::<Trails>();
    world.init_resource::<Shores>();
    world.mark_derived::<(Climate, Shores)>();
    let systems = (
        (thirst::give_to_newcomers, thirst::drink_or_dry)
            .chain()
            .run_if(|climate: Res<Climate>| climate.is_any_thirsty),
        (trails::note_crossings, trails::wear_and_regrow)
            .chain()
            .run_if(|climate: Res<Climate>| climate.has_trails()),
    );
    tick.add_systems(systems.chain().after(Phase::Age).before(Phase::Die));
}

/// The species' table must be the new one.
pub fn retune(world: &mut World, setup: &Setup) {
    let is_any_thirsty = world
        .resource::<SpeciesTable>()
        .iter()
        .any(|(_, traits)| matches!(&traits.role, PlantOrAnimal::Animal(instincts) if instincts.thirst > 0));
    world.insert_resource(Climate {
        seasons: setup.values.read("world"),
        wearing: setup.values.read("world"),
        is_any_thirsty,
    });
    follow_the_land(world);
}

/// To be called when the terrain has changed.
pub fn follow_the_land(world: &mut World) {
    let climate = world.resource::<Climate>();
    let [is_any_thirsty, has_trails] = [climate.is_any_thirsty, climate.has_trails()];
    if is_any_thirsty {
        world.insert_resource(Shores::of(&world.resource::<Land>().0));
    }
    if has_trails {
        world.run_system_cached(trails::pave).expect("the world is prepared");
    }
}
