use std::collections::HashMap;
use std::time::Duration;

use bevy_egui::egui::Rect;
use ecosphere_search::grid::Areas;
use ecosphere_sim::model::Species;
use ecosphere_sim::model::scene::Watch;
use ecosphere_sim::testing::{scenario, start};
use ecosphere_stream::settings::Settings;
use ecosphere_stream::show::DryRun;

use super::*;

/// The share of its picture's width that a tiger fills, at least.
const TIGER_FILLS: f32 = 0.85;

#[derive(Debug, Default)]
struct Film {
    ticks_with_a_chase: u32,
    shots: Vec<(Shot, f32)>,
    chases: u32,
    chases_with_a_viewer: u32,
}

fn is_inside(camera: &Camera, scene: &Scene) -> bool {
    Rect::from_min_size(Pos2::ZERO, extent(scene.size)).expand(0.001).contains_rect(camera.visible())
}

/// Films the savanna at 720p, a frame a tick.
fn film(ticks: u32, is_named: &dyn Fn(Id) -> bool, sight: Option<Sight>) -> Film {
    let mut savanna = start("savanna", "");
    let mut director = Director::default();
    let mut camera = Camera::default();
    camera.viewport = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    let mut film = Film::default();
    for _ in 0..ticks {
        let watch = Watch { region: savanna.size().whole(), selected: director.watched() };
        let scene = savanna.run(1).scene(&watch);
        let name = |figure: &Figure| {
            (figure.id, Named { name: figure.id.0.to_string().into(), species: figure.species })
        };
        let named = scene.figures.iter().filter(|figure| is_named(figure.id)).map(name).collect();
        let situation = Situation {
            scene: &scene,
            tick: savanna.tick(),
            progress: 1.0,
            named: &named,
            sight: sight.map(|each| (0, each)),
            replay: None,
            is_replay: false,
        };
        let before = (director.shot, director.age + 0.05);
        director.direct(&situation, &mut camera, 0.05);
        assert!(is_inside(&camera, &scene), "{:?} shows {:?}", director.shot, camera.visible());
        if director.age == 0.0 {
            film.shots.push(before);
            if let Shot::Chase(hunter, _) = director.shot {
                film.chases += 1;
                film.chases_with_a_viewer +=
                    u32::from(situation.has_a_viewer(situation.chase_of(hunter).unwrap()));
            }
        }
        let is_visible = |figure: &Figure| camera.visible().shrink(1.0).contains(figure.at.into());
        film.ticks_with_a_chase +=
            u32::from(scene.pursuits.iter().any(|Pursuit { hunter, prey, .. }| {
                let length = TIGER_FILLS * camera.zoom * 2.0 * (0.6 + 0.4 * hunter.figure.maturity);
                is_visible(&hunter.figure) && is_visible(&prey.figure) && length >= 32.0
            }));
    }
    film
}

#[test]
fn a_chase_is_in_frame_most_of_the_time_and_no_shot_is_short() {
    let film = film(24_000, &|_| false, None);
    println!(
        "a chase is in frame {}% of the time, in {} shots",
        film.ticks_with_a_chase / 240,
        film.shots.len()
    );
    assert!(film.ticks_with_a_chase >= 24_000 * 60 / 100, "{}", film.ticks_with_a_chase);
    assert!(film.chases > 60);
    assert!(film.shots.iter().all(|&(_, seconds)| seconds >= 3.0));
    for pair in film.shots.windows(2) {
        if let (Shot::Chase(_, ended), seconds) = pair[0] {
            assert!(ended > 1.0 || seconds >= LONGEST_CHASE, "it left before the end");
            assert!(matches!(pair[1].0, Shot::Wide(_) | Shot::Whole));
        }
    }
}

#[test]
fn viewers_animals_are_preferred() {
    // One animal in twenty is in about one chase in ten.
    let film = film(6000, &|id| id.0 % 20 == 0, None);
    assert!(film.chases_with_a_viewer * 4 > film.chases, "{film:?}");
}

#[test]
fn a_sight_is_visited_once() {
    let sight = Sight::Animal(start("savanna", "").all(Species(2))[0].id);
    let visits =
        film(1000, &|_| false, Some(sight)).shots.into_iter().filter(|each| each.0 == Shot::Visit(sight));
    assert_eq!(visits.count(), 1);
}

#[test]
fn a_board_fills_a_screen_of_any_shape_and_all_of_it_is_seen_in_time() {
    let scene = start("doodlebugs", "").scene(&Watch::default());
    let situation = Situation {
        scene: &scene,
        tick: 0,
        progress: 1.0,
        named: &BTreeMap::new(),
        sight: None,
        replay: None,
        is_replay: false,
    };
    for screen in [vec2(1280.0, 720.0), vec2(405.0, 720.0)] {
        let mut director = Director::default();
        let mut camera = Camera::default();
        let mut seen = Rect::NOTHING;
        camera.viewport = Rect::from_min_size(Pos2::ZERO, screen);
        for _ in 0..600 {
            director.direct(&situation, &mut camera, 0.1);
            assert!(is_inside(&camera, &scene));
            seen |= camera.visible();
        }
        assert!(seen.area() > 0.99 * scene.size.area() as f32);
    }
}

/// Eight minutes of a rehearsal, a frame a tick, replays included.
#[test]
fn in_a_chat_of_five_each_is_welcomed_at_once_and_seen_often() {
    const TICKS: u32 = 9600;
    let home = tempfile::tempdir().unwrap();
    let settings = Settings { is_rehearsal: true, interlude: false, ..Settings::default() };
    let mut stream = DryRun::with(&scenario("wilds", "seed=1"), home.path(), settings);
    let whole = scenario("wilds", "").size().whole();
    let mut director = Director::default();
    let mut camera = Camera::default();
    camera.viewport = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    // By viewer, the ticks until they were first seen, since they last were, and the most of those.
    let mut waits: HashMap<String, (Option<u32>, u32, u32)> = HashMap::new();
    let mut ticks_with_a_name = 0;
    for _ in 0..TICKS {
        stream.tick();
        let status = stream.status();
        let live = stream.scene(&Watch { region: whole, selected: director.watched() });
        let rerun = status.replay.as_ref();
        let on_air = rerun.filter(|rerun| director.replay() == Some(rerun.replay.number));
        let still = on_air.and_then(|rerun| {
            Some((rerun.replay.still(Duration::from_secs_f32(director.age))?, &rerun.named))
        });
        let situation = Situation {
            scene: still.as_ref().map_or(&live, |(still, _)| still.scene),
            tick: status.tick,
            progress: 1.0,
            named: still.as_ref().map_or(&status.named, |(_, named)| named),
            sight: status.sight,
            replay: rerun.map(|rerun| (rerun.replay.number, rerun.replay.chase.hunter.0)),
            is_replay: still.is_some(),
        };
        director.direct(&situation, &mut camera, 0.05);
        let shown: Vec<_> = situation.shown(&camera).iter().map(|id| &situation.named[id].name).collect();
        ticks_with_a_name += u32::from(!shown.is_empty());
        for Named { name, .. } in status.named.values() {
            let (welcome, waited, longest) = waits.entry(name.to_string()).or_default();
            *waited += 1;
            *longest = (*waited).max(*longest);
            if shown.contains(&name) {
                welcome.get_or_insert(std::mem::take(waited));
                *waited = 0;
            }
        }
    }
    println!(
        "a name is on the screen {}% of the time; waits in ticks: {waits:?}",
        100 * ticks_with_a_name / TICKS
    );
    assert_eq!(waits.len(), 5);
    assert!(ticks_with_a_name >= TICKS * 70 / 100);
    assert!(waits.values().all(|&(welcome, ..)| welcome.is_some_and(|ticks| ticks <= 3 * 20)));
    assert!(waits.values().all(|&(.., longest)| longest <= 90 * 20));
}
