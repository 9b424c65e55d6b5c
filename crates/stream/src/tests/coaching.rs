//! Viewers' minds and nudges.

use ecosphere_sim::minds::{Advice, Mind};

use super::*;

fn run_to(game: &mut Game, tick: u64) {
    while game.tick() < tick {
        game.step().unwrap();
    }
}

impl DryRun {
    fn advice(&self) -> Vec<(u64, Advice)> {
        let cues = self.show.story.season.events.iter();
        cues.filter_map(|(tick, cue)| Some((*tick, cue.to_string().parse().ok()?))).collect()
    }
}

#[test]
fn a_viewers_mind_goes_to_each_of_their_animals_and_outlasts_a_restart() {
    let (home, mut stream) = show("", quiet());
    stream.hear(&["Ann: !tiger", "Ann: !mind Short sighted"]);
    let first = stream.animal_of("ann").unwrap();
    assert_eq!(stream.advice(), [(0, Advice::Mind(Mind::ShortSighted, first))]);
    assert_eq!(stream.status().leaders[0].line, "Short-sighted");
    stream.close();

    let mut again = DryRun::with(&scenario(""), home.path(), quiet());
    let second = again.take_animal_of("ann").seconds(1.0).animal_of("ann").unwrap();
    assert_eq!(again.advice().last(), Some(&(0, Advice::Mind(Mind::ShortSighted, second))));
}

#[test]
fn a_mind_or_a_nudge_that_cannot_work_says_why() {
    let (_home, mut stream) = show("", quiet());
    assert!(stream.hear(&["Ann: !run"]).tells("Ann must first get an animal"));
    assert!(stream.hear(&["Ann: !cow", "Ann: !scout"]).tells("Ann can pick !mind octile, hider"));
    assert!(stream.hear(&["Ann: !hunt"]).tells("Ann cannot hunt"));
    assert_eq!(stream.advice(), []);
}

#[test]
fn a_viewer_rests_between_nudges() {
    let (_home, mut stream) = show("", quiet());
    assert!(stream.hear(&["Ann: !cow", "Ann: !run"]).tells("Ann broke into a run"));
    assert!(stream.hear(&["Ann: !run"]).tells("Ann must wait a little"));
    assert_eq!(stream.seconds(30.0).hear(&["Ann: !run"]).advice().len(), 2);
}

#[test]
fn a_season_with_advice_replays_from_its_record() {
    let (_home, mut stream) = show("", Settings { nudge_cooldown: 0, ..quiet() });
    stream.hear(&["Ann: !cow", "Ann: !hider", "Bob: !tiger", "Bob: !sprinter"]);
    for _ in 0..10 {
        stream.hear(&["Ann: !run", "Bob: !hunt"]).ticks(60);
    }
    let mut replayed = Game::new(&scenario("")).unwrap();
    for (tick, advice) in stream.advice() {
        run_to(&mut replayed, tick);
        replayed.apply(&Command::Advise(advice));
    }
    run_to(&mut replayed, 600);
    assert_eq!(replayed.creatures(), stream.world.creatures());
    assert_ne!(Game::new(&scenario("")).unwrap().run(600).creatures(), stream.world.creatures());
}
