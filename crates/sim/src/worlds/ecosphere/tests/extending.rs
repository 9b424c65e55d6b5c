//! What a newcomer would do first: add some state, and a behaviour that acts on it.
//!
//! An itch for a bath is all in this file, but for one line in the ecosphere's `PLUGINS` and two in `Behaviours`. Those lines
//! are compiled for tests alone.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use ecosphere_search::grid::{Areas, Ground, Terrain};
use serde::{Deserialize, Serialize};

use super::*;
use crate::Game;
use crate::game::timeline::Timeline;
use crate::model::{Declare, Land, Part, undeclared};
use crate::testing::start;
use crate::worlds::ecosphere::creatures::{Age, Energy};
use crate::worlds::ecosphere::deciding::Intent;
use crate::worlds::ecosphere::phase::Phase;
use crate::worlds::ecosphere::sensing::Perception;

/// Ticks without a bath, after which an animal goes for one.
const ITCHY: u32 = 30;

/// Ticks since its last bath. A test gives it to the animals that are to have it. For all of them,
/// `world.register_required_components::<Position, Itch>()` would do.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Itch(u32);

impl Part for Itch {
    const NAME: &'static str = "itch";
}

/// The baths that all animals have had.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Baths(u32);

impl Part for Baths {
    const NAME: &'static str = "baths";
}

pub fn plugin(world: &mut World, tick: &mut Schedule) {
    world.save_component::<Itch>();
    world.save_resource::<Baths>();
    tick.add_systems(bathe_or_itch.after(Phase::Age).before(Phase::Die));
}

fn is_shore(cell: Cell, terrain: &Terrain) -> bool {
    let mut around = terrain.size().around(cell, 1).cells();
    terrain.is_open(cell) && around.any(|near| terrain.ground(near) == Some(Ground::Water))
}

fn bathe_or_itch(land: Res<Land>, mut baths: ResMut<Baths>, mut animals: Query<(&Position, &mut Itch)>) {
    for (position, mut itch) in &mut animals {
        itch.0 += 1;
        if itch.0 > ITCHY && is_shore(position.cell(), &land.0) {
            itch.0 = 0;
            baths.0 += 1;
        }
    }
}

/// The behaviour: an itchy animal walks to the nearest shore.
#[derive(SystemParam)]
pub struct Bathing<'w, 's> {
    itches: Query<'w, 's, &'static Itch>,
}

impl Bathing<'_, '_> {
    pub fn decide(&self, animal: &Perception) -> Option<Intent> {
        let itch = self.itches.get(animal.entity).ok()?;
        if itch.0 < ITCHY || animal.has_given_up() {
            return None;
        }
        let shore = animal.terrain().size().cells().filter(|&cell| is_shore(cell, animal.terrain()));
        let nearest = shore.min_by_key(|cell| cell.squared_distance(animal.position.cell()))?;
        Some(Intent::WalkTo(nearest))
    }
}

/// One cow with an itch, behind a wall from the water. It is full, so nothing else would take it there.
fn itchy_cow() -> Simulation {
    let mut field = drawn("c.#....~ ..#..... ........", "cow.max_energy=100");
    let world = field.world();
    let cow = world.query_filtered::<Entity, With<Position>>().single(world).unwrap();
    world.entity_mut(cow).insert(Itch::default());
    field
}

/// Where the cow is, how itchy it is, and how often it has bathed.
fn state(field: &mut Simulation) -> ([f32; 2], Itch, u32) {
    let id = field.the(COW).id;
    (place(field, COW), component(field, id), field.world().resource::<Baths>().0)
}

#[test]
fn a_new_behaviour_takes_an_animal_round_a_wall_to_bathe() {
    let mut field = itchy_cow();
    assert_eq!(state(field.run(25)), ([0.5, 0.5], Itch(25), 0));
    assert_eq!(state(field.run(85)).2, 1);
    assert_eq!(field.the(COW).cell.x, 6);
}

#[test]
fn new_state_survives_a_save() {
    let mut unbroken = itchy_cow();
    for _ in 0..6 {
        let mut resumed = Simulation::from_bytes(&unbroken.save_to_bytes()).unwrap();
        assert_eq!(state(&mut resumed), state(&mut unbroken));
        assert_eq!(state(resumed.run(40)), state(unbroken.run(40)));
    }
    assert!(state(&mut unbroken).2 > 1);
}

#[test]
fn new_state_is_rewound_and_replayed() {
    let mut game = Game::from(itchy_cow());
    let mut timeline = Timeline::new(&mut game, 1 << 20);
    let mut states = vec![state(&mut game)];
    for _ in 0..250 {
        timeline.after_tick(game.run(1));
        states.push(state(&mut game));
    }
    for tick in [60, 130, 240] {
        let mut replay = timeline.replay(tick).unwrap();
        while !replay.advance() {}
        assert_eq!(state(&mut replay.game), states[tick as usize]);
    }
}

#[test]
fn a_save_from_before_the_new_state_opens_with_its_defaults() {
    let mut field = Simulation::from_bytes(&drawn("c.~", "").save_to_bytes()).unwrap();
    let world = field.world();
    assert_eq!(world.resource::<Baths>().0, 0);
    assert_eq!(world.query::<&Itch>().iter(world).count(), 0);
}

#[test]
fn state_that_is_neither_saved_nor_derived_is_found_by_name() {
    #[derive(Component)]
    struct Scar;
    #[derive(Resource)]
    struct Season;

    let mut field = drawn("c", "");
    let world = field.world();
    world.spawn(Scar);
    world.insert_resource(Season);
    let names = undeclared(world);
    let names: Vec<_> = names.iter().filter_map(|name| name.rsplit("::").next()).collect();
    assert_eq!(names, ["Scar", "Season"]);

    world.mark_derived::<(Scar, Season)>();
    assert_eq!(undeclared(world), [""; 0]);
}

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
    let mut plain = start("savanna", crowded);
    let mut collared = start("savanna", crowded);
    collared.world().mark_derived::<Collar>();
    collared
        .schedule()
        .add_systems((fit_collars, count_ticks).chain().after(Phase::Move).before(Phase::GrowOrPay));
    for _ in 0..205 {
        assert_eq!(plain.run(1).ledger().events, collared.run(1).ledger().events);
    }
    assert!(plain.save_to_bytes() == collared.save_to_bytes());
    assert!(collared.count(COW) > 2000);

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
