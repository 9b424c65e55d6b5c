use std::collections::HashSet;

use ecosphere_sim::simulation::WorldEvent;

use super::*;

/// With a vote just opened, which has 30 seconds and then 5 of grace.
fn voting(changes: &str, events: &[WorldEvent]) -> (Rehearsal, tempfile::TempDir) {
    let settings = Settings {
        vote_interval: 10,
        vote_length: 30,
        vote_grace: 5,
        event_cooldown: 100,
        events: events.into(),
        ..Settings::default()
    };
    let (mut stream, home) = show(changes, settings);
    assert!(stream.seconds(9.0).status().vote.is_none() && stream.seconds(1.0).status().vote.is_some());
    (stream, home)
}

impl Rehearsal {
    fn tally(&self) -> Vec<u32> {
        self.status().vote.unwrap().options.iter().map(|&(_, votes)| votes).collect()
    }

    fn event(&self) -> Option<WorldEvent> {
        self.world.last_event().map(|last| last.event)
    }
}

#[test]
fn each_viewer_has_one_vote_and_the_last_counts() {
    let (mut stream, _home) = voting("", WorldEvent::ALL);
    stream.hear(&["Ann: !1", "Ann: !1", "Bob: !1", "ann: !3", "Cy: !3", "Di: !2", "Ed: !4"]);
    assert_eq!(stream.tally(), [1, 1, 2]);
    assert_eq!(stream.ban("Di").tally(), [1, 0, 2]);
    let winner = stream.status().vote.unwrap().options[2].0.clone();
    assert!(stream.seconds(35.0).ticker().contains(&format!("{winner} wins the vote")));
    assert_eq!(status::describe(stream.event().unwrap(), stream.world.scenario()), winner);
}

#[test]
fn votes_count_for_exactly_as_long_as_the_countdown_shows_at_any_speed() {
    for ticks in [0, 400] {
        let (mut stream, _home) = voting("", &[WorldEvent::Herd]);
        stream.world.run(ticks);
        let countdown = |stream: &Rehearsal| stream.status().vote.unwrap().countdown(stream.now);
        assert_eq!(countdown(&stream), "Vote  0:30");
        assert_eq!(countdown(stream.seconds(30.0)), "Last votes  0:05");
        assert_eq!(countdown(stream.seconds(4.99)), "Last votes  0:01");
        // It is said in time, and heard too late, behind a crowd.
        (0..2000).for_each(|_| stream.say("Bob: !me"));
        stream.say("Ann: !1");
        let cows = stream.world.count(COW);
        (0..6).for_each(|_| _ = stream.seconds(1.0));
        assert_eq!((stream.event(), stream.world.count(COW)), (Some(WorldEvent::Herd), cows + 6));
    }
}

#[test]
fn a_late_vote_is_no_vote_and_no_votes_means_no_event() {
    let (mut stream, _home) = voting("", WorldEvent::ALL);
    stream.now += Duration::from_secs(35);
    assert!(stream.hear(&["Ann: !1"]).ticker().contains(&"No votes, so nothing happens".into()));
    assert_eq!(stream.event(), None);
}

#[test]
fn a_tie_is_drawn_by_lot_among_the_leaders() {
    let (now, settings) = (std::time::Instant::now(), Settings { vote_interval: 0, ..Settings::default() });
    let winners = (0..40).map(|seed| {
        let mut ballot = ballot::Ballot::new(
            now,
            ecosphere_base::random::Draw::new(seed, ecosphere_base::random::Purpose::WorldEvent).dice(),
        );
        ballot.open_if_due(now, &settings, |_| true);
        ballot.cast(&login("ann"), 0, now);
        ballot.cast(&login("bob"), 2, now);
        let options = ballot.open.as_ref().unwrap().options.clone();
        let outcome = ballot.close_if_due(now + Duration::from_secs(99));
        options.iter().position(|&event| outcome == Some(ballot::Outcome::Won { event, by_lot: true }))
    });
    assert_eq!(winners.collect::<HashSet<_>>(), [Some(0), Some(2)].into());
}

#[test]
fn a_winner_is_not_offered_again_until_it_has_cooled() {
    let (mut stream, _home) = voting("", &[WorldEvent::Rain]);
    stream.hear(&["Ann: !1"]).seconds(35.0);
    assert!((0..9).all(|_| stream.seconds(10.0).status().vote.is_none()));
    assert!(stream.seconds(10.0).status().vote.is_some());
}

#[test]
fn a_vote_outlasts_the_season_and_its_event_comes_in_the_next() {
    let (mut stream, _home) = voting("species.tiger.lifespan=1 world.terrain_seed=1", &[WorldEvent::Herd]);
    stream.hear(&["Ann: !1", "Ann: !cow"]).seconds(29.0).ticks(1);
    assert_eq!(stream.status().finale.unwrap().0, "The last tiger died of old age after 0:00");
    assert_eq!((stream.tally(), stream.seconds(6.0).event()), (vec![1], None));
    let status = stream.seconds(9.0).seconds(0.0).status();
    assert_eq!((status.season, stream.world.tick(), stream.world.count(COW)), (2, 0, 46));
    assert!(stream.animal_of("ann").is_some() && stream.world.scenario().seed() != Some(1));
}
