//! M5 and M6: minds and nudges for single animals.

use ecosphere_base::wording::Named;

use super::*;
use crate::minds::arena::{self, Design};
use crate::minds::{Advice, Mind, Nudge};
use crate::simulation::Command;
use crate::testing::start;
use crate::worlds::ecosphere::creatures::SpeciesTable;
use crate::worlds::ecosphere::settings::Tactics;

fn nudge(world: &mut Simulation, species: Species, nudge: Nudge) -> Result<(), &'static str> {
    let advice = Advice::Nudge(nudge, world.the(species).id);
    let checked = world.check_advice(advice);
    world.apply(&Command::Advise(advice));
    checked
}

#[test]
fn one_animals_mind_is_the_one_that_a_whole_species_would_get() {
    for &mind in Mind::ALL {
        let arena = arena::with(&Design::of_named(mind), mind.side()).unwrap();
        let table = SpeciesTable::new(arena.setup());
        let instincts = table.instincts(mind.side().species());
        assert!(instincts.tactics == Tactics::of(mind), "{mind}");
        assert!(instincts.search == mind.search().laid_over(instincts.search), "{mind}");
    }
}

#[test]
fn a_mind_changes_only_the_animal_that_is_given_it() {
    let mut world = drawn("T......c......T", "tiger.pounce_range=2 tiger.stamina=100 cow.sight=1");
    let [first, second] = world.all(TIGER)[..] else { panic!("there are two") };
    world.apply(&Command::Advise(Advice::Mind(Mind::Sprinter, first.id)));
    let [first_now, second_now] = world.run(3).all(TIGER)[..] else { panic!("there are two") };
    assert!(first_now.cell.x.abs_diff(first.cell.x) > second_now.cell.x.abs_diff(second.cell.x));
}

#[test]
fn a_cow_that_is_told_to_hide_walks_to_thicket_and_stays() {
    let mut world = drawn("c.....F....", "");
    assert_eq!(nudge(&mut world, COW, Nudge::Hide), Ok(()));
    assert_eq!(world.run(60).the(COW).cell.x, 6);
    assert_eq!(world.run(200).the(COW).cell.x, 6);
}

#[test]
fn a_cow_that_is_told_to_run_flees_from_a_tiger_that_it_cannot_see() {
    let mut world = drawn("T.........c............", "cow.sight=2 tiger.sight=1");
    assert_eq!(nudge(&mut world, COW, Nudge::Run), Ok(()));
    assert!(matches!(activity(world.run(2), COW), Activity::Fleeing(_)));
    assert!(world.run(20).the(COW).cell.x > 14);
}

#[test]
fn a_tiger_that_is_told_to_hunt_finds_a_cow_that_it_cannot_see() {
    let mut world = drawn("......T..............c", &format!("{STILL_COWS} tiger.sight=3"));
    assert_eq!(nudge(&mut world, TIGER, Nudge::Hunt), Ok(()));
    assert!(world.run(120).all(COW).is_empty());
}

#[test]
fn a_nudge_that_cannot_work_says_why() {
    let mut world = drawn("T..............................c", "");
    assert_eq!(nudge(&mut world, COW, Nudge::Hide), Err("has no thicket near by to hide in"));
    assert_eq!(nudge(&mut world, COW, Nudge::Run), Err("has no hunter near by to run from"));
    assert_eq!(nudge(&mut world, COW, Nudge::Hunt), Err("cannot hunt: it eats no animal"));
    assert_eq!(nudge(&mut world, TIGER, Nudge::Run), Err("has nothing to run from"));
    assert_eq!(nudge(&mut world, TIGER, Nudge::Hunt), Err("has no prey near by to hunt"));
}

#[test]
fn advice_outlasts_a_save() {
    let mut world = start("wilds", "seed=4");
    let animals = world.creatures().into_iter().filter(|each| [COW, TIGER].contains(&each.species));
    for (place, animal) in animals.enumerate() {
        let mind = Mind::ALL[place % Mind::ALL.len()];
        world.apply(&Command::Advise(Advice::Mind(mind, animal.id)));
        world.apply(&Command::Advise(Advice::Nudge(Nudge::ALL[place / 2 % Nudge::ALL.len()], animal.id)));
    }
    let mut again = Simulation::from_bytes(&world.run(30).save_to_bytes()).unwrap();
    assert_eq!(again.run(200).creatures(), world.run(200).creatures());
}

#[test]
fn advice_is_read_as_it_is_written() {
    for text in ["hide-12", "short-sighted-7"] {
        assert_eq!(text.parse::<Advice>().unwrap().to_string(), text);
    }
    assert!("dance-3".parse::<Advice>().unwrap_err().contains("dance"));
}
