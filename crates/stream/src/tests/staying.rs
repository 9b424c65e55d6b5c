//! Nobody drops out, and everyone is answered.

use super::*;

#[test]
fn twenty_viewers_all_have_a_cow_for_as_long_as_there_are_cows_enough() {
    let (_home, mut stream) = show("", quiet());
    (0..20).for_each(|number| stream.say(&format!("viewer{number}: !cow")));
    for _ in 0..5400 {
        let named = stream.ticks(1).status().named.len() as u32;
        assert_eq!(named, stream.world.count(COW).min(20));
    }
    let restarted = stream.show.story.cast.viewers.values().filter(|viewer| viewer.lines > 1).count();
    assert!(restarted >= 10, "only {restarted} lines ended, which is too few to tell");
}

#[test]
fn when_a_line_ends_its_viewer_is_told_and_gets_the_next_animal_or_queues() {
    let (_home, mut stream) = show("species.tiger.initial=2", quiet());
    let first = stream.hear(&["Ann: !tiger"]).animal_of("ann");
    assert!(stream.take_animal_of("ann").tells("Ann vanished, and began a new line"));
    assert!(stream.animal_of("ann").is_some_and(|id| Some(id) != first));
    assert!(stream.take_animal_of("ann").tells("Ann vanished, and must wait for a new line"));
    assert!(
        stream
            .act(Action::Bring(ecosphere_sim::simulation::WorldEvent::Hunters))
            .tells("Ann adopted a tiger")
    );
    let status = stream.hear(&["Ann: !cow"]).take_animal_of("ann").status();
    assert_eq!(status.named.values().map(|each| each.species).collect::<Vec<_>>(), [COW]);
}

#[test]
fn one_who_has_gone_quiet_gets_no_new_line_until_they_say_anything_at_all() {
    let (_home, mut stream) = show("", quiet());
    stream
        .hear(&["Ann: !cow", "Bob: !cow"])
        .seconds(600.0)
        .hear(&["Bob: lovely", "Cy: lovely"])
        .seconds(600.0);
    assert!(stream.take_animal_of("ann").take_animal_of("bob").tells("Ann vanished, with no heir"));
    assert_eq!(["ann", "bob", "cy"].map(|name| stream.animal_of(name).is_some()), [false, true, false]);
    assert!(stream.hear(&["Ann: back again"]).animal_of("ann").is_some());
}

#[test]
fn one_who_has_gone_quiet_leaves_the_queue() {
    let (_home, mut stream) = show("species.tiger.initial=1", quiet());
    assert_eq!(stream.hear(&["Ann: !tiger", "Bob: !tiger"]).seconds(890.0).status().waiting, 1);
    assert_eq!(stream.seconds(10.0).status().waiting, 0);
}

#[test]
fn join_takes_the_species_with_most_to_spare_or_the_last_one_had() {
    let (_home, mut stream) = show("", quiet());
    stream.hear(&["Ann: !join", "Bob: !join tiger", "Bob: !join"]);
    assert_eq!(stream.ticker(), ["Season 1 begins", "Ann adopted a cow", "Bob adopted a tiger"]);
}

#[test]
fn help_stats_and_points_are_answered_once() {
    let (_home, mut stream) = show("", quiet());
    stream.hear(&["Ann: !help", "Bob: !help", "Ann: !points", "Ann: !points", "Bob: !stats"]);
    let ticker = stream.seconds(1.5).seconds(1.5).hear(&["Cy: !help"]).ticker();
    let help = ticker.iter().filter(|line| line.contains("!me") && line.contains("!bet a 50"));
    assert_eq!(help.count(), 1, "{ticker:?}");
    assert!(stream.tells("Ann has 500 points"));
    assert!(stream.tells("Bob has no animal yet"));
    assert!(stream.status().leaders.is_empty());

    stream.hear(&["Ann: !tiger"]).until(|stream| stream.status().leaders[0].score.meals == 2);
    let score = stream.status().leaders[0].score;
    assert!(stream.hear(&["Ann: !stats"]).tells(&format!("Ann is no. 1 with {}: meals 2", score.total())));
}

#[test]
fn a_command_that_cannot_work_says_why() {
    let (_home, mut stream) = show("", quiet());
    assert!(stream.hear(&["Ann: !me"]).tells("Ann must first get an animal: type !join"));
    assert!(stream.hear(&["Ann: !cow", "Ann: !me", "Ann: !me"]).tells("Ann asked for the camera too lately"));
    assert!(stream.hear(&["Ann: 2", "Stranger: 2"]).tells("Ann must wait for the next vote"));
}
