//! The vote on the next start, and the match, between seasons.

use ecosphere_base::wording;
use ecosphere_sim::minds::arena::{self, Design, Land};
use ecosphere_sim::minds::{Mind, Side};

use super::*;

fn settings() -> Settings {
    Settings { interlude: true, ..quiet() }
}

/// A show whose podium has just been taken down.
fn between_seasons() -> (tempfile::TempDir, DryRun) {
    let (home, mut stream) = show("", settings());
    stream.hear(&["Ann: !cow", "Bob: !tiger"]).ticks(10).act(Action::EndSeason).seconds(15.0);
    (home, stream)
}

fn purses(stream: &DryRun) -> [u64; 2] {
    ["ann", "bob"].map(|name| stream.show.story.bank.points(&login(name)))
}

fn start(stream: &DryRun) -> String {
    let [cows, tigers] = [COW, TIGER].map(|species| wording::count(stream.world.ledger().alive(species)));
    format!("Cow {cows}, tiger {tigers}")
}

#[test]
fn chat_picks_the_next_start_and_bets_on_it_and_with_no_votes_the_usual_one_returns() {
    let (_home, mut stream) = between_seasons();
    let status = stream.status();
    assert!(status.finale.is_none());
    assert_eq!(status.fates.unwrap().options.len(), 3);
    let (wanted, _) = status.vote.unwrap().options[1].clone();
    stream.hear(&["Ann: !2"]).until(|stream| stream.status().season == 2);
    assert_eq!(start(&stream), wanted);
    assert!(stream.status().question.unwrap().text.ends_with("both cow and tiger last 5 minutes?"));

    stream.act(Action::EndSeason).until(|stream| stream.status().season == 3);
    assert_eq!(start(&stream), "Cow 40, tiger 8");
    assert!(stream.status().question.is_none());
}

#[test]
fn an_extinction_settles_the_bet_on_chats_start() {
    let (_home, mut stream) = between_seasons();
    stream.hear(&["Ann: !1"]).until(|stream| stream.status().season == 2);
    stream.hear(&["Ann: !bet a 100", "Bob: !bet b 100"]).seconds(48.0).seconds(60.0);
    stream.world.apply(&Command::Cull(TIGER));
    assert!(stream.ticks(1).status().finale.is_some());
    assert_eq!(purses(&stream), [400, 600]);
}

#[test]
fn a_match_lasts_a_minute_and_its_catches_settle_the_bets() {
    let (_home, mut stream) = between_seasons();
    stream.hear(&["Ann: !bet a 100", "Bob: !bet b 100"]).seconds(38.0);
    assert!(arena::is_a_bench(stream.world.scenario()));
    assert!(stream.status().arena.unwrap().contains("against"));
    assert!(stream.status().named.is_empty());

    let tallies = stream.hear(&["Cy: !tiger"]).ticks(1200).world.ledger().tallies().to_vec();
    let expected = match tallies[1].meals.cmp(&tallies[2].meals) {
        std::cmp::Ordering::Greater => [600, 400],
        std::cmp::Ordering::Equal => [500, 500],
        std::cmp::Ordering::Less => [400, 600],
    };
    assert_eq!(purses(stream.seconds(0.1)), expected);
    assert_eq!(stream.seconds(8.0).seconds(0.0).status().season, 2);
    assert_eq!(stream.status().named.len(), 3);
}

#[test]
fn a_crash_during_a_match_calls_it_off_and_loses_nothing() {
    let (home, mut stream) = between_seasons();
    stream.hear(&["Ann: !bet a 100", "Bob: !bet b 100"]).seconds(38.0).ticks(400);
    let animal = stream.animal_of("bob");
    drop(stream);
    let again = DryRun::with(&scenario(""), home.path(), settings());
    assert_eq!(again.world.tick(), 10);
    assert_eq!(again.animal_of("bob"), animal);
    assert_eq!(purses(&again), [500, 500]);
    assert!(again.status().question.is_none());
}

#[test]
fn a_leagues_replays_take_turns() {
    let league = tempfile::tempdir().unwrap();
    let entries = [("Ada", Mind::Scout), ("Bo", Mind::Dijkstra)].map(|(name, mind)| {
        let scenario =
            arena::on(&arena::with(&Design::of_named(mind), Side::Tiger).unwrap(), Land::Meadow, 1);
        std::fs::write(league.path().join(name), Game::new(&scenario.unwrap()).unwrap().save_to_bytes())
            .unwrap();
        serde_json::json!({ "entrant": name, "fixture": "meadow-1", "file": name })
    });
    std::fs::write(league.path().join("replays.json"), serde_json::to_vec(&entries).unwrap()).unwrap();
    let (_home, mut stream) = show("", settings());
    stream.show.flags.league = Some(league.path().into());
    let [(first, _), (second, _)] =
        stream.act(Action::EndSeason).seconds(15.0).status().question.unwrap().answers;

    assert!(stream.seconds(38.0).status().arena.unwrap().ends_with(&first));
    assert!(stream.ticks(600).status().arena.unwrap().ends_with(&second));
    let catches = arena::catches(stream.ticks(600).world.ledger().tallies());
    let progress = stream.seconds(0.1).status().question.unwrap().progress.unwrap();
    assert!(progress.ends_with(&format!(" to {catches}")));
}
