use std::collections::HashSet;

use ecosphere_sim::model::Happening;

use super::*;

#[test]
fn a_viewer_gets_one_animal_the_youngest_and_is_told() {
    let (_home, mut stream) = show("", usual());
    let mut cows = stream.world.all(COW);
    cows.sort_by_key(|cow| cow.vitals.unwrap().age);
    stream.hear(&["Ann: !COW", "ANN: !cow", "ann: !tiger", "Bob: !cow", "Cy: !grass", "Di: !unicorn"]);
    assert_eq!(["ann", "bob"].map(|name| stream.animal_of(name)), [Some(cows[0].id), Some(cows[1].id)]);
    assert_eq!(stream.status().named.len(), 2);
    assert_eq!(
        stream.ticker(),
        ["Season 1 begins", "Ann and Bob adopted a cow", "Ann will have a tiger when the line ends"]
    );
}

#[test]
fn with_none_free_viewers_queue_in_order() {
    let (_home, mut stream) = show("species.tiger.initial=1", usual());
    stream.hear(&["Ann: !tiger", "Bob: !tiger", "Cy: !tiger", "Bob: !tiger"]);
    assert!(stream.ticker().contains(&"Bob and Cy queued for a tiger".into()));
    let tiger = stream.animal_of("ann");
    assert_eq!(stream.ban("ann").animal_of("bob"), tiger);
    assert_eq!(stream.status().waiting, 1);
    assert!(stream.hear(&["Cy: !cow"]).animal_of("cy").is_some());
    assert_eq!(stream.status().waiting, 0);
}

#[test]
fn names_pass_to_offspring_and_scores_count_what_happened() {
    let (_home, mut stream) = show("", Settings { events: vec![], ..usual() });
    let viewers: Vec<String> = (0..12).map(|number| format!("viewer{number}")).collect();
    for (viewer, species) in viewers.iter().zip(["cow", "cow", "tiger"].iter().cycle()) {
        stream.hear(&[&format!("{viewer}: !{species}")]);
    }
    let mut births = HashSet::new();
    let mut heirs = 0;
    let mut news = HashSet::new();
    let mut offspring = 0;
    let mut deaths = 0;
    for _ in 0..5000 {
        let before: Vec<_> = viewers.iter().map(|viewer| stream.animal_of(viewer)).collect();
        for event in &stream.ticks(1).world.ledger().events {
            match event.happening {
                Happening::Birth { parent } => {
                    births.insert((parent.map(|parent| parent.id), Some(event.creature.id)));
                    offspring += u64::from(before.contains(&parent.map(|parent| parent.id)));
                }
                Happening::Death { .. } => deaths += u64::from(before.contains(&Some(event.creature.id))),
            }
        }
        for (viewer, was) in viewers.iter().zip(before) {
            if let now @ Some(_) = stream.animal_of(viewer)
                && now != was
                && stream.show.story.cast.viewers[&login(viewer)].generation > 1
            {
                assert!(births.contains(&(was, now)), "{viewer} passed to a stranger");
                heirs += 1;
            }
        }
        news.extend(stream.status().ticker.into_iter().map(|line| line.what));
    }
    let total = |of: fn(cast::Score) -> u64| {
        stream.show.story.cast.viewers.values().map(|each| of(each.score)).sum::<u64>()
    };
    assert_eq!(total(|score| score.offspring), offspring);
    assert_eq!(total(|score| score.deaths), deaths);
    assert!(heirs > 0);
    assert!(total(|score| score.meals) > 0);
    assert!(total(|score| score.escapes) > 0);
    for words in ["caught a cow", "escaped a tiger", "had young", "but left an heir"] {
        assert!(news.iter().any(|line| line.ends_with(words)), "{words}");
    }
    assert!(news.contains("caught"), "no viewer was said to have caught another");
    for word in ["grazed", "cells"] {
        assert!(news.iter().all(|line| !line.contains(word)), "{news:?}");
    }
    assert!(stream.status().leaders.is_sorted_by_key(|each| std::cmp::Reverse(each.score.total())));
}

#[test]
fn an_animal_that_the_streamer_takes_out_loses_its_name() {
    let (_home, mut stream) = show("", usual());
    let tigers = stream.hear(&["Ann: !tiger"]).world.all(TIGER);
    stream.world.apply(&Command::Remove(tigers));
    stream.show.after_command(&mut stream.world, stream.now);
    assert!(stream.status().named.is_empty());
}

#[test]
fn a_flood_of_adoptions_is_bounded_and_leaves_the_world_as_it_would_have_been() {
    let (_home, mut stream) = show("", usual());
    for viewer in 0..5000 {
        stream.say(&format!("viewer{viewer}: !{}", ["cow", "tiger"][viewer % 2]));
    }
    let status = stream.ticks(20).status();
    assert!(stream.show.chat.inbox.try_recv().is_err());
    assert!((1990..=2000).contains(&status.waiting));
    assert_eq!(status.named.len() as u32, stream.world.count(COW) + stream.world.count(TIGER));
    let crowd = " more adopted a cow";
    assert!(
        (0..200).any(|_| stream.ticks(1).status().ticker.iter().any(|line| line.text().ends_with(crowd)))
    );
    let mut unwatched = Game::new(&scenario("")).unwrap();
    assert_eq!(stream.world.creatures(), unwatched.run(stream.world.tick()).creatures());
}

#[test]
fn a_ban_or_the_block_list_removes_a_name_from_everywhere() {
    let (_home, mut stream) = show("", usual());
    stream.hear(&["Ann: !cow", "Bob: !cow", "Cyril: !tiger", "Di: !tiger"]).ticker();
    let settings = Settings { blocked: "@BOB\nyri".into(), ..usual() };
    stream.show.configure(&settings, stream.now);
    stream.ban("Ann").hear(&["Bob: !cow", "Cyril: !cow"]);
    assert_eq!(stream.ticker(), ["Season 1 begins", "Di adopted a tiger"]);
    assert_eq!(stream.status().named.len(), 1);
    assert_eq!(stream.status().leaders.len(), 1);
}

#[test]
fn me_calls_the_camera_once_a_cooldown() {
    let (_home, mut stream) = show("", Settings { visit_cooldown: 60, ..usual() });
    assert_eq!(stream.hear(&["Ann: !me", "Ann: !cow"]).status().sight, None);
    let cow = Sight::Animal(stream.animal_of("ann").unwrap());
    assert_eq!(stream.hear(&["Ann: !me"]).status().sight, Some((0, cow)));
    assert_eq!(stream.seconds(59.0).hear(&["Ann: !me"]).status().sight, Some((0, cow)));
    assert_eq!(stream.seconds(1.0).hear(&["Ann: !me"]).status().sight, Some((1, cow)));
}

#[test]
fn the_same_name_on_two_services_is_two_viewers_who_can_be_told_apart() {
    let (_home, mut stream) = show("", quiet());
    stream.hear(&["Ann: !cow"]);
    for login in ["youtube:UC1", "kick:7"] {
        stream.show.hear(ChatCommand::new(login, "Ann", "!cows", stream.now).unwrap(), &stream.world);
    }
    assert!(stream.tells("Ann, Ann (2) and Ann (3) adopted a cow"));
    assert!(stream.ban("kick:7").animal_of("ann").is_some());
    assert_eq!(stream.status().named.len(), 2);
}

#[test]
fn the_other_channels_of_a_shared_chat_take_part_only_if_they_are_let() {
    for shared_chat in [false, true] {
        let (_home, mut stream) = show("", Settings { shared_chat, ..quiet() });
        let command = ChatCommand::from_line("Ann: !cow", stream.now).unwrap();
        stream.show.hear(ChatCommand { is_guest: true, ..command }, &stream.world);
        assert_eq!(stream.animal_of("ann").is_some(), shared_chat);
    }
}

#[test]
fn every_classic_world_can_be_streamed() {
    for (name, animal) in
        [("sharks", "shark"), ("doodlebugs", "ant"), ("reef", "oyster"), ("wolf-sheep", "wolf")]
    {
        let home = tempfile::tempdir().unwrap();
        let scenario = changed(&Scenario::load(name).unwrap(), "seed=1").unwrap();
        let mut stream = DryRun::new(&scenario, home.path());
        assert!(stream.hear(&[&format!("Ann: !{animal}")]).animal_of("ann").is_some(), "{name}");
        let named = stream.ticks(30).animal_of("ann");
        assert!(named.is_none_or(|id| stream.world.creatures().iter().any(|each| each.id == id)), "{name}");
    }
}

#[test]
fn the_leaderboard_says_what_a_line_has_become() {
    let genes =
        "species.cow.genes.run_speed.upkeep=0 species.cow.genes.coat.upkeep=0 species.cow.birth_chance=0.02";
    let (_home, mut stream) = show(genes, quiet());
    stream.hear(&["Ann: !cow"]).until(|stream| stream.status().leaders[0].line.starts_with("generation"));
    let genome = stream.world.genome_of(stream.animal_of("ann").unwrap()).unwrap();
    let change = 100.0 * (genome.get(ecosphere_sim::model::Gene::RunSpeed).unwrap().value() / 0.12 - 1.0);
    let way = if change < 0.0 { "slower" } else { "faster" };
    assert_eq!(stream.status().leaders[0].line, format!("generation 2, {:.0}% {way}", change.abs()));
}
