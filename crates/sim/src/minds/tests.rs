use ecosphere_base::wording::Named;

use super::*;
use crate::Scenario;
use crate::model::{Chase, ChaseEnd, Course, Id, Species, Work};
use crate::testing::changed;

fn wilds() -> Scenario {
    Scenario::load("wilds").unwrap()
}

#[test]
fn any_mind_can_follow_any_other_and_is_then_known_by_its_settings() {
    let give = |scenario: &Scenario, mind: Mind| {
        let mut draft = scenario.draft().clone();
        mind.settings(scenario, &scenario.kinds()[2]).for_each(|(key, value)| draft.assign(&key, value));
        draft.validate().unwrap()
    };
    for &first in Mind::ALL {
        let scenario = give(&wilds(), first);
        assert_eq!(Mind::of(&scenario, &scenario.kinds()[2]), Some(first));
        assert_eq!(give(&scenario, Mind::Octile).differences(&wilds()).count(), 0);
    }
    let own = changed(&wilds(), "species.tiger.search.weight=2").unwrap();
    assert_eq!(Mind::of(&own, &own.kinds()[2]), None);
    let typed = changed(&wilds(), "species.tiger.search.formula=dx+dy").unwrap();
    assert_eq!(Mind::of(&typed, &typed.kinds()[2]), None);
    assert_eq!(give(&typed, Mind::Octile).differences(&wilds()).count(), 0);
}

#[test]
fn a_recipe_from_the_lab_meets_octile_tigers() {
    let recipe = |text: &str| toml::from_str::<ecosphere_search::lab::Recipe>(text).unwrap();
    let minds = |duel: &Scenario| -> Vec<_> {
        duel::hunters(duel).iter().map(|(_, kind)| Mind::of(duel, kind)).collect()
    };
    for (text, mind) in [("algorithm = 'dijkstra'", Mind::Dijkstra), ("algorithm = 'greedy'", Mind::Greedy)] {
        assert_eq!(minds(&release(&recipe(text)).unwrap()), [Some(Mind::Octile), Some(mind)]);
    }
    let own = release(&recipe("formula = 'dx + dy'\nmax_expansions = 90")).unwrap();
    assert_eq!(minds(&own), [Some(Mind::Octile), None]);
    assert_eq!(own.value("species.rival_tiger.search.formula"), Some(&"dx + dy".into()));
    assert_eq!(own.value("species.rival_tiger.search.max_expansions"), Some(&90.into()));
    assert_eq!(duel::end(&own).unwrap().differences(&wilds()).count(), 0);
    assert!(why_unfit(&recipe("weight = 2")).is_none());
    assert!(why_unfit(&recipe("algorithm = 'bfs'")).is_some());
}

#[test]
fn a_duel_splits_the_hunters_and_can_be_undone() {
    let wilds = changed(&wilds(), "species.tiger.initial=31").unwrap();
    let duel = duel::begin(&wilds, duel::hunters(&wilds)[0].1, Mind::Greedy).unwrap();
    let minds: Vec<_> = duel::hunters(&duel).iter().map(|(_, kind)| Mind::of(&duel, kind)).collect();
    assert_eq!(minds, [Some(Mind::Octile), Some(Mind::Greedy)]);
    assert!(crate::Simulation::new(&duel).unwrap().counts().skip(2).eq([16, 15]));
    assert_eq!(duel::end(&duel).unwrap().differences(&wilds).count(), 0);
    assert!(duel::end(&wilds).is_none());
    assert!(duel::end(&Scenario::load("heuristic-duel").unwrap()).is_none());
    assert!(duel::hunters(&Scenario::load("sharks").unwrap()).is_empty());
}

#[test]
fn a_rival_is_hunted_as_its_model_is_and_the_kin_that_were_set_stay() {
    let web = changed(&wilds(), "species.cow.eats=Grass,Tiger species.cow.kin=tiger species.tiger.kin=cow")
        .unwrap();
    let duel = duel::begin(&web, &web.kinds()[2], Mind::Blind).unwrap();
    let list = |key| duel.value(key).unwrap().to_string();
    assert_eq!(list("species.cow.eats"), r#"["grass", "tiger", "rival_tiger"]"#);
    assert_eq!(list("species.cow.kin"), r#"["tiger", "rival_tiger"]"#);
    assert_eq!(list("species.tiger.kin"), r#"["cow", "rival_tiger"]"#);
    assert_eq!(list("species.rival_tiger.kin"), r#"["cow", "tiger"]"#);
    assert_eq!(duel::end(&duel).unwrap().differences(&web).count(), 0);
}

#[test]
fn one_hunter_is_too_few_for_a_duel() {
    let lonely = changed(&wilds(), "species.tiger.initial=1").unwrap();
    let refusal = duel::begin(&lonely, &lonely.kinds()[2], Mind::Blind).unwrap_err();
    assert_eq!(refusal.to_string(), "a duel needs a tiger for each side, and this world starts with 1");
}

/// Each side is a list of its hunters' meals, in lives of equal length.
fn lead(sides: [&[u64]; 2]) -> Option<Lead> {
    Lead::between(sides.map(|meals| {
        let mut sample = Sample::default();
        meals.iter().for_each(|&meals| sample.add(Score { meals, lived: 1000 }));
        sample
    }))
}

#[test]
fn a_gap_counts_only_if_many_hunters_show_it() {
    assert_eq!(lead([&[], &[]]), None);
    assert_eq!(lead([&[10; 20], &[]]), None);
    assert_eq!(lead([&[10; 20], &[10; 40]]), None);
    assert_eq!(lead([&[100; 2], &[200; 2]]), None);
    assert_eq!(lead([&[10; 20], &[20; 20]]), Some(Lead { side: 1, margin: 0.5 }));
}

#[test]
fn one_lucky_hunter_makes_no_lead() {
    let mut lucky = [10; 20];
    lucky[0] = 210;
    assert_eq!(lead([&[10; 20], &lucky]), None);
}

#[test]
fn the_line_names_what_lost_the_hunter_most_time() {
    let tell = |end, course| {
        let chase = Chase::new(100, (Id(1), Species(2)), (Id(2), Species(1)));
        let work = Work { searches: 10, expanded: 400, failed: 0 };
        tell_of_chase(&Chase { distance: 20.0, work, course, ..chase }, end, 300, &wilds())
    };
    let clear = Course { planned: 50.0, cheapest: 50.0, thinking: 30, ..Course::default() };
    let wading = Course { thicket: 4.2, slowed: 80.0, ..clear };
    let tale = tell(ChaseEnd::Escaped, wading);
    assert_eq!(tale.sentence, "The tiger was slowed by the thicket, and the cow got away.");
    assert_eq!(
        tale.figures,
        "In 10.0 s the tiger ran 20.0 cells (4 in thicket), thought for 30 ticks and took the cheapest paths."
    );
    let blind = tell(ChaseEnd::Escaped, Course { planned: 75.0, ..wading });
    assert!(blind.sentence.contains("chose a bad path"), "{}", blind.sentence);
    assert!(blind.figures.contains("paths 50% dearer"), "{}", blind.figures);
    let slow = tell(ChaseEnd::Caught, Course { hesitating: 60, ..clear });
    assert_eq!(slow.sentence, "The tiger stood thinking too long, but still caught the cow.");
    assert!(tell(ChaseEnd::Caught, clear).sentence.contains("a clear run"));
}
