//! What a newcomer would do first: add a component, and a system with an ordinary `Query`.

use bevy_ecs::prelude::*;

use super::*;
use crate::testing::start;
use crate::worlds::ecosphere::Phase;
use crate::worlds::ecosphere::components::{Age, Energy};

#[derive(Component)]
struct Collar {
    wearer: Id,
    ticks: u32,
    age_when_fitted: u32,
}

fn fit_collars(bare: Query<(Entity, &Id, &Age), Without<Collar>>, mut commands: Commands) {
    for (entity, &id, age) in bare.iter().filter(|(_, id, _)| id.0 % 3 == 0) {
        commands.entity(entity).insert(Collar { wearer: id, ticks: 0, age_when_fitted: age.0 });
    }
}

fn count_ticks(mut collars: Query<&mut Collar>) {
    collars.iter_mut().for_each(|mut collar| collar.ticks += 1);
}

#[test]
fn a_new_component_stays_with_its_creature_and_changes_nothing_else() {
    // Enough animals to be regrouped, for long enough that it happens twice.
    let crowded =
        "species.cow.cap=2500 species.cow.initial=2200 species.cow.rest_cost=0 species.cow.walk_cost=0";
    let (mut plain, mut collared) = (start("savanna", crowded), start("savanna", crowded));
    collared
        .schedule()
        .add_systems((fit_collars, count_ticks).chain().after(Phase::Move).before(Phase::GrowOrPay));
    for _ in 0..205 {
        assert_eq!(plain.run(1).ledger().events, collared.run(1).ledger().events);
    }
    assert!(plain.save_to_bytes() == collared.save_to_bytes() && collared.count(COW) > 2000);

    let world = collared.world();
    let mut species_with_collars = std::collections::BTreeSet::new();
    for (collar, &id, &species, age) in world.query::<(&Collar, &Id, &Species, &Age)>().iter(world) {
        assert_eq!((collar.wearer, collar.age_when_fitted + collar.ticks), (id, age.0));
        species_with_collars.insert(species);
    }
    assert!(species_with_collars.into_iter().eq([GRASS, COW, TIGER]));
}

#[test]
fn a_new_system_is_a_new_rule() {
    #[derive(Component)]
    struct Sick;
    fn waste_away(mut sick: Query<&mut Energy, With<Sick>>) {
        sick.iter_mut().for_each(|mut energy| energy.0 -= 100);
    }

    let mut field = drawn("c..c", "");
    let [sick, well] = field.all(COW)[..] else { panic!("there are two cows") };
    let world = field.world();
    let (entity, _) = world.query::<(Entity, &Id)>().iter(world).find(|&(_, &id)| id == sick.id).unwrap();
    world.entity_mut(entity).insert(Sick);
    field.schedule().add_systems(waste_away.after(Phase::GrowOrPay).before(Phase::Age));

    assert_eq!(field.run(4).all(COW).into_iter().map(energy).collect::<Vec<_>>(), [100, 500]);
    assert_eq!(field.run(1).the(COW).id, well.id);
}
