//! No built-in ecosphere bends a rule to keep its balance. The arena is a bench, and has none.

use crate::Scenario;
use crate::minds::arena;
use crate::model::{Kind, Role};
use crate::scenario::BUILT_IN;

/// Calls `check` with each built-in ecosphere's name, and a way to read each of its animals' settings.
fn for_each_animal(check: impl Fn(&str, &dyn Fn(&str) -> f64)) {
    for (name, scenario) in ecospheres() {
        for kind in scenario.kinds().iter().filter(|kind| kind.role == Role::Animal) {
            check(&format!("{name}, {}", kind.name), &|setting| number(&scenario, kind, setting));
        }
    }
}

fn ecospheres() -> impl Iterator<Item = (&'static str, Scenario)> {
    let all = BUILT_IN.iter().map(|each| (each.name, Scenario::load(each.name).unwrap()));
    all.filter(|(name, scenario)| scenario.about().name == "ecosphere" && *name != arena::NAME)
}

fn number(scenario: &Scenario, kind: &Kind, setting: &str) -> f64 {
    scenario.number(&kind.key(setting)).unwrap()
}

#[test]
fn every_animal_goes_for_the_nearest_food() {
    for_each_animal(|who, setting| assert!(setting("switch_margin") <= 1.5, "{who}"));
}

#[test]
fn every_animal_pays_least_at_rest_and_most_racing() {
    for_each_animal(|who, setting| {
        assert!(setting("rest_cost") < setting("walk_cost"), "{who}");
        assert!(setting("walk_cost") < setting("run_cost"), "{who}");
    });
}

#[test]
fn every_eater_gets_all_the_energy_of_its_food_and_nothing_respawns() {
    for (name, scenario) in ecospheres() {
        assert!(!scenario.general().restock, "{name}");
        for kind in scenario.kinds() {
            assert_eq!(number(&scenario, kind, "food_yield"), 1.0, "{name}");
            assert_eq!(number(&scenario, kind, "catch_cost"), 0.0, "{name}");
        }
        assert!(!arena::is_a_bench(&scenario), "{name}");
    }
}

#[test]
fn in_the_wilds_and_all_that_is_built_on_them_only_hunger_limits_the_tigers() {
    for each in BUILT_IN.iter().filter(|each| each.name == "wilds" || each.text.contains("base = \"wilds\""))
    {
        let scenario = Scenario::load(each.name).unwrap();
        assert_eq!(scenario.number("species.tiger.territory"), Some(0.0), "{}", each.name);
        assert_eq!(scenario.value("species.tiger.gives_way"), Some(&false.into()), "{}", each.name);
    }
}
