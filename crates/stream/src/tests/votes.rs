use std::collections::HashSet;

use ecosphere_base::random::{Draw, Purpose};
use ecosphere_base::wording::Named;
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_sim::testing::start_game;

use super::*;

/// With a vote just opened, which has 30 seconds and then 5 of grace.
fn voting(changes: &str, events: &[WorldEvent]) -> (tempfile::TempDir, DryRun) {
    let settings = Settings {
        vote_interval: 10,
        vote_length: 30,
        vote_grace: 5,
        event_cooldown: 100,
        events: events.into(),
        ..usual()
    };
    let (home, mut stream) = show(changes, settings);
    assert!(stream.seconds(9.0).status().vote.is_none());
    assert!(stream.seconds(1.0).status().vote.is_some());
    (home, stream)
}

impl DryRun {
    fn tally(&self) -> Vec<u32> {
        self.status().vote.unwrap().options.iter().map(|&(_, votes)| votes).collect()
    }

    fn event(&self) -> Option<WorldEvent> {
        self.world.last_event().map(|last| last.event)
    }
}

#[test]
fn each_viewer_has_one_vote_and_the_last_counts() {
    let (_home, mut stream) = voting("", WorldEvent::ALL);
    stream.hear(&["Ann: !1", "Ann: !1", "Bob: !1", "ann: !3", "Cy: !3", "Di: !2", "Ed: !4"]);
    assert_eq!(stream.tally(), [1, 1, 2]);
    assert_eq!(stream.ban("Di").tally(), [1, 0, 2]);
    let winner = stream.status().vote.unwrap().options[2].0.clone();
    assert!(stream.seconds(35.0).ticker().contains(&format!("{winner} wins the vote")));
    assert_eq!(describe(stream.event().unwrap(), stream.world.scenario()), winner);
}

#[test]
fn votes_count_for_exactly_as_long_as_the_countdown_shows_at_any_speed() {
    for ticks in [0, 400] {
        let (_home, mut stream) = voting("", &[WorldEvent::Herd]);
        stream.world.run(ticks);
        let countdown = |stream: &DryRun| stream.status().vote.unwrap().heading(stream.now);
        assert_eq!(countdown(&stream), "Vote  0:30");
        assert_eq!(countdown(stream.seconds(30.0)), "Last votes  0:05");
        assert_eq!(countdown(stream.seconds(4.99)), "Last votes  0:01");
        // It is said in time, and heard too late, behind a crowd.
        (0..2000).for_each(|_| stream.say("Bob: !me"));
        stream.say("Ann: !1");
        let cows = stream.world.count(COW);
        for _ in 0..6 {
            stream.seconds(1.0);
        }
        assert_eq!(stream.event(), Some(WorldEvent::Herd));
        assert_eq!(stream.world.count(COW), cows + 6);
    }
}

#[test]
fn a_late_vote_is_no_vote_and_no_votes_means_no_event() {
    let (_home, mut stream) = voting("", WorldEvent::ALL);
    stream.now += Duration::from_secs(35);
    assert!(stream.hear(&["Ann: !1"]).ticker().contains(&"No votes, so nothing happens".into()));
    assert_eq!(stream.event(), None);
}

#[test]
fn a_tie_is_drawn_by_lot_among_the_leaders() {
    let now = std::time::Instant::now();
    let settings = Settings { vote_interval: 0, ..usual() };
    let winners = (0..40).map(|seed| {
        let mut ballot = ballot::Ballot::new(now);
        let mut dice = Draw::new(seed, Purpose::WorldEvent).dice();
        ballot.open(now, &settings, &mut dice, |_| true);
        ballot.cast(&login("ann"), 0, now).unwrap();
        ballot.cast(&login("bob"), 2, now).unwrap();
        let options = ballot.open.as_ref().unwrap().options.clone();
        let outcome = ballot.close_if_due(now + Duration::from_secs(99), &mut dice);
        options.iter().position(|&event| outcome == Some(ballot::Outcome::Won { event, by_lot: true }))
    });
    assert_eq!(winners.collect::<HashSet<_>>(), [Some(0), Some(2)].into());
}

#[test]
fn a_winner_is_not_offered_again_until_it_has_cooled() {
    let (_home, mut stream) = voting("", &[WorldEvent::Herd]);
    stream.hear(&["Ann: !1"]).seconds(35.0);
    assert!((0..9).all(|_| stream.seconds(10.0).status().vote.is_none()));
    assert!(stream.seconds(10.0).status().vote.is_some());
}

#[test]
fn a_vote_waits_out_the_podium_and_goes_on_in_the_next_season() {
    let (_home, mut stream) = voting("species.tiger.lifespan=1 world.terrain_seed=1", &[WorldEvent::Herd]);
    stream.hear(&["Ann: !1", "Ann: !cow"]).seconds(29.0).ticks(1);
    assert_eq!(stream.status().finale.unwrap().ending, "The last tiger died of old age after 0:00");
    assert!(stream.status().vote.is_none());
    assert!(stream.act(Action::StartVote).seconds(14.0).status().vote.is_none());
    assert_eq!(stream.event(), None);

    let status = stream.seconds(1.0).status();
    assert_eq!(status.season, 2);
    assert_eq!(status.vote.unwrap().heading(stream.now), "Vote  0:01");
    assert_eq!(stream.tally(), [1]);
    assert_eq!(stream.seconds(6.0).world.count(COW), 46);
    assert!(stream.animal_of("ann").is_some());
    assert_ne!(stream.world.scenario().seed(), Some(1));
}

#[test]
fn a_vote_counts_by_its_number_or_by_the_events_name() {
    let (_home, mut stream) = voting("", &[WorldEvent::Drought, WorldEvent::Rain]);
    let place = stream.status().vote.unwrap().options.iter().position(|each| each.0 == "Drought").unwrap();
    let number = place + 1;
    stream.hear(&[&format!("Ann: {number}"), &format!("Bob: !vote {number}"), "Cy: !Drought", "Di: !flood"]);
    assert_eq!(stream.tally()[place], 3);
    assert_eq!(stream.tally()[1 - place], 0);
}

#[test]
fn a_banner_lasts_as_long_as_the_flood_in_the_worlds_own_time() {
    let (_home, mut stream) = voting("", &[WorldEvent::Flood]);
    let dry = stream.world.terrain().cloned();
    let banner = stream.hear(&["Ann: 1"]).seconds(35.0).seconds(60.0).status().banners.remove(0);
    assert_eq!(&*banner.title, "Flood");
    assert_eq!(banner.cause, "Chat's choice");
    for _ in 0..920 {
        let is_flooded = stream.ticks(1).world.terrain() != dry.as_ref();
        assert_eq!(stream.status().banners.len(), usize::from(is_flooded));
    }
    assert!(stream.status().banners.is_empty());
}

#[test]
fn an_event_is_offered_just_when_it_would_change_something() {
    let worlds = [
        ("savanna", SMALL.into()),
        (
            "savanna",
            format!("{SMALL} world.water=0 species.grass.initial=0 species.cow.cap=40 species.tiger.cap=8"),
        ),
        ("doodlebugs", "".into()),
        ("doodlebugs", "species.ant.initial=395 species.doodlebug.initial=5".into()),
        ("wolf-sheep", "".into()),
        ("sharks", "".into()),
        ("reef", String::new()),
    ];
    for ((name, changes), &event) in
        worlds.iter().flat_map(|world| WorldEvent::ALL.iter().map(move |each| (world, each)))
    {
        let mut world = start_game(name, changes);
        // A second rain finds no bare ground.
        for time in 1..=if event == WorldEvent::Rain { 2 } else { 1 } {
            let is_offered = events::would_change(event, &world);
            let before = (world.creatures(), world.terrain().cloned());
            world.apply(&Command::Bring(event));
            let has_changed = (world.creatures(), world.terrain().cloned()) != before;
            assert_eq!(is_offered, has_changed, "{name} {changes}: {event}, time {time}");
        }
    }
    let (_home, mut full) = voting("species.cow.cap=40", &[WorldEvent::Herd, WorldEvent::Rain]);
    assert_eq!(full.seconds(0.0).status().vote.unwrap().options, [("Rain".into(), 0)]);
}

#[test]
fn the_streamer_starts_a_vote_or_brings_an_event_that_the_record_keeps() {
    let (home, mut stream) = show("", usual());
    assert!(stream.act(Action::StartVote).status().vote.is_some());
    assert_eq!(stream.ticks(3).act(Action::Bring(WorldEvent::Rain)).status().banners[0].title, "Rain");
    stream.close();
    let record = std::fs::read_to_string(home.path().join("seasons/season-1.toml")).unwrap();
    assert!(record.starts_with("# ecosphere run season-1.toml --ticks 3 --at 3=rain\n\n"));
}
