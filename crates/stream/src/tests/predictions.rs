use std::collections::HashSet;
use std::mem::discriminant;

use ecosphere_sim::minds::{Mind, duel};

use super::*;
use crate::show::question::Question;

const BETS: [&str; 3] = ["Ann: !bet A 30", "Bob: !bet b 100", "Cy: !bet 1 all"];

impl DryRun {
    /// Opens a question that `is_wanted`.
    fn ask(&mut self, is_wanted: fn(&Question) -> bool) -> &mut Self {
        let is_asked = (0..200).any(|_| {
            self.show.story.prediction = None;
            is_wanted(&self.act(Action::AskQuestion).show.story.prediction.as_ref().unwrap().question)
        });
        assert!(is_asked, "it was never asked");
        self
    }

    fn ask_about_a_count(&mut self) -> &mut Self {
        self.ask(|question| *question == Question::Count(COW))
    }

    fn stage(&self) -> Option<Stage> {
        self.status().question.map(|question| question.stage)
    }

    fn until_closed(&mut self) -> &mut Self {
        self.until(|stream| matches!(stream.stage(), Some(Stage::Closed(..))))
    }

    fn ending(&mut self) -> Ending {
        let stage = self.until(|stream| matches!(stream.stage(), Some(Stage::Over(_)))).stage();
        let Some(Stage::Over(ending)) = stage else { unreachable!() };
        ending
    }

    fn points(&self) -> [u64; 3] {
        ["ann", "bob", "cy"].map(|name| self.show.story.bank.points(&login(name)))
    }

    fn pools(&self) -> [u64; 2] {
        self.status().question.unwrap().answers.map(|(_, pool)| pool.points)
    }
}

/// After [`BETS`].
fn points_if(ending: Ending) -> [u64; 3] {
    match ending {
        Ending::Settled(0) => [506, 400, 594],
        Ending::Settled(_) => [470, 1020, 10],
        Ending::Void(_) => [500; 3],
    }
}

#[test]
fn the_world_settles_a_question_and_those_who_were_right_share_the_pool() {
    let (_home, mut stream) = show("", quiet());
    assert_eq!(stream.ask_about_a_count().hear(&BETS).pools(), [520, 100]);
    assert!(stream.hear(&["Ann: !points"]).tells("Ann has 500 points, with 30 at stake"));
    let cows = stream.until_closed().world.count(COW);
    let closed_at = stream.world.tick();
    assert_eq!(stream.hear(&["Di: !bet 1 50", "Bob: !bet 1 50"]).pools(), [520, 100]);
    let ending = stream.ending();
    assert_eq!(ending, Ending::Settled(usize::from(stream.world.count(COW) < cows)));
    assert_eq!(stream.points(), points_if(ending));
    assert_eq!(stream.world.tick() - closed_at, 1600);
    assert!(stream.tells("points on the question"));
    assert!(!stream.status().richest.is_empty());

    // Points outlast the season.
    assert_eq!(stream.act(Action::EndSeason).seconds(15.0).status().season, 2);
    assert_eq!(stream.points(), points_if(ending));
}

#[test]
fn a_crash_at_any_moment_neither_makes_nor_loses_points() {
    // While bets are open, after the close, just before the result, just after it and well after.
    for ticks in [300, 1100, 2555, 2565, 2900] {
        let (home, mut stream) = show("", quiet());
        stream.ask_about_a_count().hear(&BETS).ticks(ticks);
        drop(stream);
        let mut again = DryRun::with(&scenario(""), home.path(), quiet());
        assert_eq!(again.points().iter().sum::<u64>(), 1500);
        if again.stage().is_some() {
            assert_eq!(again.points(), [500; 3], "{ticks}");
            assert_eq!(again.pools(), [520, 100], "{ticks}");
            again.ending();
        }
        assert!([0, 1].map(|right| points_if(Ending::Settled(right))).contains(&again.points()), "{ticks}");
    }
}

#[test]
fn bets_count_until_the_countdown_ends_and_a_bad_one_is_answered() {
    let (_home, mut stream) = show("", quiet());
    assert!(stream.hear(&["Ann: !bet 1 50"]).tells("Ann must wait for the next question"));
    assert!(
        stream.ask_about_a_count().hear(&["Ann: !bet 3 50", "Bob: !bet"]).tells("Ann and Bob must bet as in")
    );
    stream.seconds(38.9).hear(&["Ann: !bet fall 7"]);
    assert_eq!(stream.status().question.unwrap().heading(stream.now), "Last bets  0:01");
    stream.now += Duration::from_millis(100);
    assert_eq!(stream.hear(&["Bob: !bet 1 50"]).pools(), [0, 7]);
}

#[test]
fn the_outcome_is_a_minute_beyond_the_close_at_any_speed_and_waits_for_a_paused_world() {
    let (_home, mut fast) = show("", quiet());
    fast.ask_about_a_count().hear(&BETS).seconds(48.0).world.run(2500);
    assert!(matches!(fast.seconds(59.9).stage(), Some(Stage::Closed(..))));
    assert!(matches!(fast.seconds(0.1).stage(), Some(Stage::Over(_))));

    let (_home, mut paused) = show("", quiet());
    paused.ask_about_a_count().hear(&BETS).seconds(48.0).seconds(999.0);
    assert_eq!(paused.status().question.unwrap().heading(paused.now), "Result in  1:20");
}

#[test]
fn a_line_that_ends_within_a_minute_of_the_close_is_void_and_one_that_ends_later_is_not() {
    for (wait, expected) in [(59.0, Ending::Void("it was decided too soon")), (60.0, Ending::Settled(1))] {
        let (_home, mut stream) = show("species.tiger.birth_chance=0.02", quiet());
        stream.hear(&["Di: !tiger"]);
        stream.until(|stream| stream.show.story.cast.heirs_of(stream.animal_of("di").unwrap()).count() > 0);
        stream.ask(|question| matches!(question, Question::Line(..))).hear(&BETS).seconds(48.0).seconds(wait);
        assert_eq!(stream.status().question.unwrap().text, "Will the line of Di last 80 seconds?");
        // An heir keeps it open.
        assert!(matches!(stream.take_animal_of("di").stage(), Some(Stage::Closed(..))));
        assert_eq!(stream.take_animal_of("di").stage(), Some(Stage::Over(expected)));
        assert_eq!(stream.points(), points_if(expected));
    }
}

#[test]
fn a_question_that_cannot_be_settled_is_void_and_costs_nobody() {
    let endings: [fn(&mut DryRun) -> &mut DryRun; 3] = [
        |stream| stream.act(Action::EndSeason),
        |stream| stream.ban("Di"),
        |stream| stream.configure(Settings { predictions: false, ..quiet() }),
    ];
    for end in endings {
        let (_home, mut stream) = show("", quiet());
        stream.hear(&["Di: !cow", "Ed: !cow"]).ask(|question| matches!(question, Question::Race(_)));
        assert!(matches!(end(stream.hear(&BETS).seconds(48.0)).stage(), Some(Stage::Over(Ending::Void(_)))));
        assert_eq!(stream.points(), [500; 3]);
        assert_eq!(stream.show.story.bank.staked(&login("cy")), 0);
    }
}

#[test]
fn a_timeout_hides_a_name_but_keeps_its_points_and_its_bet() {
    let (_home, mut stream) = show("", quiet());
    let ending = stream.ask_about_a_count().hear(&BETS).ban("Cy").ending();
    assert_eq!(stream.show.purses(9).len(), 2);
    assert_eq!(stream.points(), points_if(ending));
}

#[test]
fn a_short_season_has_a_shorter_question_which_is_settled_before_it_ends() {
    for (season_length, span) in [(90, "60 seconds"), (150, "80 seconds"), (200, "80 seconds")] {
        let (home, mut stream) = show("", Settings { season_length, events: vec![], ..usual() });
        stream.until(|stream| stream.stage().is_some()).hear(&BETS);
        assert!(stream.status().problems.is_empty());
        let settings = Settings { season_length, ..quiet() };
        stream.close();

        let mut again = DryRun::with(&scenario(""), home.path(), settings);
        assert!(again.status().question.unwrap().text.ends_with(&format!(" {span}?")), "{season_length}");
        assert_ne!(again.ending(), Ending::Void("the season is over"));
        assert!(again.status().finale.is_none());
    }
}

#[test]
fn a_duel_is_settled_by_the_meals_after_the_close() {
    let world = scenario("");
    let home = tempfile::tempdir().unwrap();
    let rivals = duel::begin(&world, &world.kinds()[TIGER.index()], Mind::Greedy).unwrap();
    let mut stream = DryRun::with(&rivals, home.path(), quiet());
    let meals = |stream: &DryRun| [2, 3].map(|species| stream.world.ledger().tallies()[species].meals);
    let before =
        meals(stream.ask(|question| matches!(question, Question::Meals(_))).hear(&BETS).until_closed());
    let ending = stream.ending();
    let after = meals(&stream);
    let [ours, theirs] = [0, 1].map(|side| after[side] - before[side]);
    assert_eq!(ending, Ending::Settled(usize::from(theirs > ours)));
    let question = stream.status().question.unwrap();
    assert_eq!(&*question.answers[1].0, "Rival tiger");
    assert_eq!(question.progress, Some(format!("{ours} to {theirs}")));
}

#[test]
fn questions_come_by_themselves_in_several_kinds_unless_they_are_switched_off() {
    for (predictions, kinds) in [(true, 2), (false, 0)] {
        let (_home, mut stream) = show("", Settings { predictions, ..usual() });
        stream.hear(&["Ann: !cow", "Bob: !cow"]);
        let asked = (0..300)
            .filter_map(|_| Some(discriminant(&stream.ticks(20).show.story.prediction.as_ref()?.question)));
        assert_eq!(asked.collect::<HashSet<_>>().len(), kinds);
    }
}
