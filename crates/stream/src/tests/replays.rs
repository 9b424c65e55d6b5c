use std::collections::HashMap;
use std::sync::Arc;

use ecosphere_search::grid::Areas;
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::simulation::WorldEvent;

use super::*;

fn latest(stream: &DryRun) -> Option<Arc<Replay>> {
    stream.status().replay.map(|rerun| rerun.replay)
}

fn stills(replay: &Replay) -> impl Iterator<Item = Still<'_>> {
    (0..).map_while(|tenths| replay.still(Duration::from_millis(100 * tenths)))
}

#[test]
fn a_replay_shows_just_what_happened_slowly_with_its_search_and_changes_nothing() {
    let (_home, mut stream) = show("", quiet());
    let mut places = HashMap::new();
    let mut replays = Vec::<Arc<Replay>>::new();
    let watch = Watch { region: stream.world.size().whole(), selected: None };
    for tick in 1..=4800 {
        places.extend(
            stream.ticks(1).world.scene(&watch).figures.iter().map(|each| ((tick, each.id), each.at)),
        );
        replays.extend(latest(&stream).filter(|new| new.number > replays.len() as u64));
    }
    assert!((2..=4).contains(&replays.len()), "{}", replays.len());
    for replay in replays {
        assert!((4..15).contains(&replay.length().as_secs()));
        // At half speed a tenth of a second is a tick.
        let first = stills(&replay).next().unwrap().tick;
        for (tick, still) in (first..).zip(stills(&replay)) {
            assert_eq!(still.tick, tick);
            assert!(still.scene.figures.iter().all(|each| places[&(tick, each.id)] == each.at));
        }
        let is_a_search = |still: &Still| {
            let is_ours = still.scene.pursuits.iter().any(|each| each.prey.figure.id == replay.chase.prey.0);
            is_ours && still.scene.portrait.as_ref().is_some_and(|hunter| hunter.search.is_some())
        };
        assert!(stills(&replay).filter(is_a_search).count() >= 30);
    }
    assert_eq!(stream.world.creatures(), Game::new(&scenario("")).unwrap().run(4800).creatures());
}

#[test]
fn a_replay_is_true_after_an_event_and_keeps_a_dead_animals_name_until_a_ban() {
    let (_home, mut stream) = show("", quiet());
    (0..200).for_each(|number| stream.say(&format!("viewer{number}: !{}", ["cow", "tiger"][number % 2])));
    stream.ticks(450).act(Action::Bring(WorldEvent::Flood));
    let rerun = stream.until(|stream| latest(stream).is_some()).status().replay.unwrap();
    assert!(
        stills(&rerun.replay)
            .all(|still| still.tick > 450 && still.scene.terrain.as_ref() == stream.world.terrain())
    );
    let prey = rerun.replay.chase.prey.0;
    assert!(!stream.ban(&rerun.named[&prey].name).status().replay.unwrap().named.contains_key(&prey));
    assert!(latest(stream.act(Action::EndSeason)).is_none());
}

#[test]
fn there_are_none_if_they_are_switched_off() {
    let (_home, mut stream) = show("", Settings { replays: false, ..quiet() });
    assert!(latest(stream.ticks(1500)).is_none());
    stream.configure(quiet()).until(|stream| latest(stream).is_some());
}

#[test]
fn a_replay_is_true_however_much_chat_nudges() {
    let (_home, mut stream) = show("", Settings { nudge_cooldown: 0, ..quiet() });
    let watch = Watch { region: stream.world.size().whole(), selected: None };
    let mut places = HashMap::new();
    stream.hear(&["Ann: !cow", "Bob: !tiger"]);
    for tick in 1..=2400 {
        if tick % 40 == 0 {
            stream.hear(&["Ann: !run", "Bob: !hunt"]);
        }
        let figures = stream.ticks(1).world.scene(&watch).figures;
        places.extend(figures.iter().map(|each| ((tick, each.id), each.at)));
    }
    let replay = latest(&stream).unwrap();
    for still in stills(&replay) {
        assert!(still.scene.figures.iter().all(|each| places[&(still.tick, each.id)] == each.at));
    }
}
