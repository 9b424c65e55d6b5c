//! Seasons of a set length, and rehearsals.

use std::fs;

use super::*;

fn scores(standings: &[Standing]) -> Vec<(String, u64)> {
    standings.iter().map(|each| (each.name.to_string(), each.score.total())).collect()
}

#[test]
fn a_season_of_a_set_length_ends_on_time_with_its_own_podium() {
    let (_home, mut stream) = show("", Settings { season_length: 60, events: vec![], ..usual() });
    (0..8).for_each(|number| stream.say(&format!("viewer{number}: !{}", ["cow", "tiger"][number % 2])));
    let status = stream.ticks(1199).status();
    assert_eq!(status.season_line(", ", 20.0), "Season 1, 0:01 left");
    assert!(status.finale.is_none());
    assert!(status.question.is_none());
    assert_eq!(status.problems, ["A season of under 90 seconds has no time for a question to bet on"]);
    let best = scores(&stream.ticks(1).status().leaders[..3]);
    let finale = stream.ticks(290).status().finale.unwrap();
    assert_eq!(&*finale.ending, "Time is up after 1:00");
    assert_eq!(scores(&finale.podium), best.clone());

    let status = stream.ticks(9).status();
    assert_eq!(status.season, 2);
    assert_eq!(status.leaders[0].score.total(), 0);
    assert!(stream.configure(quiet()).status().leaders[0].score.total() >= best[0].1);
}

#[test]
fn a_rehearsal_is_full_of_labelled_viewers_who_vote_and_bet() {
    let (home, mut stream) = show("", Settings { is_rehearsal: true, vote_interval: 20, ..usual() });
    let status = stream.ticks(1100).status();
    assert!(status.is_rehearsal);
    assert!(status.named.len() >= 3);
    assert_eq!(status.viewers.len(), 5);
    assert!(status.viewers.iter().all(|each| each.name.starts_with("Made-up ")));
    assert!(status.vote.unwrap().options.iter().any(|&(_, votes)| votes > 0));
    assert!(status.question.unwrap().answers.iter().any(|(_, pool)| pool.points > 0));
    stream.act(Action::EndSeason).seconds(15.0);
    stream.close();
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_real_viewers_wait_out_a_rehearsal_and_keep_their_scores() {
    let rehearsal = || Settings { is_rehearsal: true, ..quiet() };
    let (home, mut stream) = show("", quiet());
    let real = scores(&stream.hear(&["Ann: !tiger"]).ticks(600).status().leaders);
    assert!(stream.configure(rehearsal()).ticks(100).animal_of("ann").is_none());
    drop(stream);
    let autosave = fs::read(home.path().join("stream.autosave")).unwrap();

    let mut again = DryRun::with(&scenario(""), home.path(), rehearsal());
    assert_eq!(again.ticks(300).status().viewers.len(), 5);
    assert!(again.animal_of("ann").is_none());
    assert_eq!(fs::read(home.path().join("stream.autosave")).unwrap(), autosave);
    let status = again.configure(quiet()).seconds(0.0).status();
    assert!(real[0].1 > 0);
    assert!(!status.is_rehearsal);
    assert!(again.animal_of("ann").is_some());
    assert_eq!(status.season, 2);
    assert_eq!(status.viewers.len(), 1);
    assert_eq!(scores(&status.leaders), real);
}
