use std::collections::HashMap;

use ecosphere_sim::game::Entry;
use ecosphere_sim::model::{Cause, Happening, Id};
use ecosphere_sim::simulation::Command;

use super::*;

/// The test's own books, a row for each tick.
#[derive(Clone, Default)]
struct Books {
    alive: [u64; 3],
    born: [u64; 3],
    eaten: [u64; 3],
    starved: [u64; 3],
}

/// The whole numbers of a sentence, with a time as its seconds.
fn numbers(sentence: &str) -> Vec<u64> {
    let number = |word: &str| {
        let parts: Option<Vec<u64>> = word
            .trim_end_matches(['.', ','])
            .replace(',', "")
            .split(':')
            .map(|part| part.parse().ok())
            .collect();
        parts?.into_iter().reduce(|minutes, seconds| 60 * minutes + seconds)
    };
    sentence.split(' ').filter_map(number).collect()
}

fn check_a_rise_or_a_fall(entry: &Entry, books: &[Books]) {
    let &[was, is, seconds, cause, ..] = &numbers(&entry.sentence)[..] else { panic!("{}", entry.sentence) };
    let species = entry.species.index();
    let [then, now] = [entry.tick - 20 * seconds, entry.tick].map(|tick| &books[tick as usize]);
    assert_eq!([then.alive[species], now.alive[species]], [was, is], "{}", entry.sentence);
    let told = |words: &str| {
        entry.sentence.split(", as ").nth(1).unwrap().split_once(' ').unwrap().1.starts_with(words)
    };
    let counted = [
        ("were born", &now.born, &then.born),
        ("were eaten", &now.eaten, &then.eaten),
        ("starved", &now.starved, &then.starved),
    ];
    for (_, now, then) in counted.into_iter().filter(|(words, ..)| told(words)) {
        assert_eq!(now[species] - then[species], cause, "{}", entry.sentence);
    }
}

#[test]
fn every_entry_agrees_with_books_that_are_kept_apart_and_none_comes_within_twenty_seconds() {
    let mut kinds = Vec::new();
    for seed in ["1", "2"] {
        let mut game = start("valley", &[("seed", seed)]);
        let mut books = vec![Books::default()];
        let mut meals: HashMap<Id, u64> = HashMap::new();
        let mut founders: HashMap<Id, Id> = HashMap::new();
        books[0].alive = [GRASS, COW, TIGER].map(|species| game.ledger().alive(species).into());
        for tick in 1..=14_000 {
            let mut row = books.last().unwrap().clone();
            for event in &run(&mut game, 1).ledger().events {
                let species = event.creature.species.index();
                match event.happening {
                    Happening::Birth { parent } => {
                        row.born[species] += 1;
                        if let Some(parent) = parent {
                            founders
                                .insert(event.creature.id, *founders.get(&parent.id).unwrap_or(&parent.id));
                        }
                    }
                    Happening::Death { eater: Some(eater), .. } => {
                        row.eaten[species] += 1;
                        *meals.entry(eater.creature.id).or_default() +=
                            u64::from(eater.creature.species == TIGER);
                    }
                    Happening::Death { cause, .. } => {
                        row.starved[species] += u64::from(cause == Cause::Starved)
                    }
                }
            }
            row.alive = [GRASS, COW, TIGER].map(|species| game.ledger().alive(species).into());
            books.push(row);

            let Some(entry) = game.chronicle().last().cloned().filter(|entry| entry.tick == tick) else {
                continue;
            };
            let kind = entry.sentence.split(':').next().unwrap().to_owned();
            match kind.as_str() {
                "A record" => {
                    assert_eq!(numbers(&entry.sentence)[0], meals[&entry.animal.unwrap()]);
                    assert_eq!(meals.values().max(), meals.get(&entry.animal.unwrap()));
                }
                "A dynasty" => {
                    let founder_of = |id| *founders.get(&id).unwrap_or(&id);
                    let founder = founder_of(entry.animal.unwrap());
                    let living =
                        game.creatures().into_iter().filter(|each| founder_of(each.id) == founder).count();
                    assert_eq!(numbers(&entry.sentence)[..2], [living as u64, books[tick as usize].alive[2]]);
                    assert!(entry.sentence.contains(&founder.name()));
                }
                _ => check_a_rise_or_a_fall(&entry, &books),
            }
            kinds.push(kind);
        }
        assert!(game.chronicle().windows(2).all(|pair| pair[1].tick - pair[0].tick >= 400));
    }
    for kind in ["A boom", "A crash", "A famine", "A record", "A dynasty"] {
        assert!(kinds.iter().any(|each| each == kind), "{kind} is not among {kinds:?}");
    }
}

#[test]
fn a_cull_is_not_blamed_on_hunger() {
    let mut game = start("valley", &[("seed", "1")]);
    run(&mut game, 390).apply(&Command::Cull(TIGER));
    let entry = run(&mut game, 10).chronicle()[0].clone();
    assert!(entry.sentence.starts_with("Extinct: the tigers"), "{}", entry.sentence);
    assert!(entry.sentence.contains("to the player"), "{}", entry.sentence);
}

#[test]
fn it_goes_on_from_a_save_as_if_it_had_never_stopped() {
    let mut unbroken = start("valley", &[("seed", "3")]);
    let mut resumed = reloaded(run(&mut unbroken, 2010));
    assert_eq!(run(&mut resumed, 3000).chronicle(), run(&mut unbroken, 3000).chronicle());
    assert!(unbroken.chronicle().len() > 2);
}
