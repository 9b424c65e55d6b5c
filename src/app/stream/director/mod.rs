//! The camera of a stream. It cuts to a wide shot, eases in on the most promising chase, holds through
//! its end, and cuts away again. In a small chat it mostly follows the viewers' animals. It never shows what lies beyond the map.

mod spotlight;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2, vec2};
use ecosphere_sim::model::Id;
use ecosphere_sim::model::scene::{Figure, Mark, Pursuit, Scene, middle};
use ecosphere_stream::show::{Named, Sight};

use self::spotlight::Spotlight;
use crate::app::view::camera::{Camera, extent};

/// Points to a cell, on a screen 720 points high. A grown tiger is two cells long.
const WIDE_ZOOM: f32 = 21.0;
const CLOSE_ZOOM: f32 = 44.0;
/// Cells of room round a chase.
const MARGIN: f32 = 10.0;

/// Seconds.
const SHORTEST_SHOT: f32 = 3.2;
/// That of a shot which gives way to a viewer who has just adopted.
const SHORTEST_BEFORE_A_WELCOME: f32 = 2.0;
const AFTERMATH: f32 = 1.2;
const VISIT: f32 = 7.0;
const SURVEY: f32 = 5.0;
const LONGEST_WIDE: f32 = 6.0;
const LONGEST_CHASE: f32 = 20.0;
const GLIDE: f32 = 0.4;
/// For a survey to drift to both ends of a world that is not the screen's shape, and back.
const DRIFT: f32 = 60.0;
/// One wide shot in this many is a survey: it shows as much of the world as will fill the screen.
const WIDES_A_SURVEY: u32 = 12;

/// What the director has to go on.
pub(super) struct Situation<'a> {
    pub scene: &'a Scene,
    pub tick: u64,
    /// How far through the tick the picture is, from 0 to 1.
    pub progress: f32,
    pub named: &'a BTreeMap<Id, Named>,
    pub sight: Option<(u64, Sight)>,
    /// The number and the hunter of a replay that is fresh.
    pub replay: Option<(u64, Id)>,
    /// The scene is a replay's.
    pub is_replay: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shot {
    #[default]
    Whole,
    Wide(Pos2),
    /// Of this hunter, and how long ago its chase ended.
    Chase(Id, f32),
    Visit(Sight),
    /// Of this hunter's chase.
    Replay(Id),
}

#[derive(Resource, Default)]
pub(super) struct Director {
    shot: Shot,
    /// Seconds since the shot began.
    age: f32,
    /// The next framing is reached at once.
    cuts: bool,
    wides: u32,
    /// The numbers of the last sight that was visited, and of the last replay that was called for.
    visited: Option<u64>,
    replayed: Option<u64>,
    spotlight: Spotlight,
}

impl Director {
    /// The creature to ask the driver about, wherever it is.
    pub fn watched(&self) -> Option<Id> {
        match self.shot {
            Shot::Chase(id, _) | Shot::Replay(id) | Shot::Visit(Sight::Animal(id)) => Some(id),
            _ => None,
        }
    }

    /// The animal that it has come to see for its own sake.
    pub fn visited_animal(&self) -> Option<Id> {
        if let Shot::Visit(Sight::Animal(id)) = self.shot { Some(id) } else { None }
    }

    /// The number of the replay that it wants on the screen.
    pub fn replay(&self) -> Option<u64> {
        self.replayed.filter(|_| matches!(self.shot, Shot::Replay(_)))
    }

    /// For a new world.
    pub fn restart(&mut self) {
        let spotlight = std::mem::take(&mut self.spotlight);
        *self =
            Self { visited: self.visited, replayed: self.replayed, spotlight, cuts: true, ..Self::default() };
    }

    /// Moves the camera on by `seconds`.
    pub fn direct(&mut self, situation: &Situation, camera: &mut Camera, seconds: f32) {
        self.age += seconds;
        if let Shot::Chase(hunter, ended) = &mut self.shot {
            *ended = if situation.chase_of(*hunter).is_some() { 0.0 } else { *ended + seconds };
        }
        if situation.is_replay {
            self.spotlight.wait(seconds);
        } else {
            self.spotlight.follow(situation.named, &situation.shown(camera), seconds);
        }
        if let Some(shot) = self.welcome().or_else(|| self.next_shot(situation, camera)) {
            let is_at_hand =
                |hunter| situation.chase_of(hunter).is_some_and(|chase| is_in_view(chase, camera));
            self.cuts =
                !matches!((self.shot, shot), (Shot::Wide(_), Shot::Chase(hunter, _)) if is_at_hand(hunter));
            self.shot = shot;
            self.age = 0.0;
        }
        if let Some((centre, zoom)) = self.framing(situation, camera) {
            // The glide gathers speed, so that it starts as softly as it ends.
            let glide = 1.0 - (-seconds * (self.age / GLIDE).min(1.0) / GLIDE).exp();
            let share = if std::mem::take(&mut self.cuts) || self.shot == Shot::Whole { 1.0 } else { glide };
            camera.jump_to(camera.centre.lerp(centre, share), camera.zoom * (zoom / camera.zoom).powf(share));
        }
        camera.zoom = camera.zoom.max(filling_zoom(situation, camera));
        camera.keep_inside(situation.scene.size);
    }

    fn welcome(&mut self) -> Option<Shot> {
        let newcomer =
            (self.age >= SHORTEST_BEFORE_A_WELCOME).then(|| self.spotlight.take_a_newcomer())??;
        Some(Shot::Visit(Sight::Animal(newcomer)))
    }

    fn next_shot(&mut self, situation: &Situation, camera: &Camera) -> Option<Shot> {
        let visit = |id| Shot::Visit(Sight::Animal(id));
        let is_over = match self.shot {
            _ if self.age < SHORTEST_SHOT => false,
            Shot::Chase(_, ended) => ended >= AFTERMATH || self.age >= LONGEST_CHASE,
            Shot::Visit(Sight::Animal(_)) => self.age >= VISIT || situation.scene.portrait.is_none(),
            Shot::Visit(Sight::Place(_)) | Shot::Whole => self.age >= SURVEY,
            Shot::Replay(_) => !situation.is_replay,
            Shot::Wide(_) => true,
        };
        if !is_over {
            return None;
        }
        if let Some((number, sight)) = situation.sight.filter(|&(number, _)| Some(number) != self.visited) {
            self.visited = Some(number);
            return Some(Shot::Visit(sight));
        }
        if let Some(animal) = self.spotlight.overdue() {
            return Some(visit(animal));
        }
        if let Some((number, hunter)) = situation.replay.filter(|&(number, _)| Some(number) != self.replayed)
        {
            self.replayed = Some(number);
            return Some(Shot::Replay(hunter));
        }
        if let Some(animal) = self.spotlight.next() {
            let theirs = situation.scene.pursuits.iter().filter(|chase| situation.has_a_viewer(chase));
            let youngest =
                theirs.max_by_key(|chase| chase.start).map(|chase| Shot::Chase(chase.hunter.figure.id, 0.0));
            return Some(youngest.unwrap_or(visit(animal)));
        }
        if let Shot::Wide(_) = self.shot {
            let best = situation
                .scene
                .pursuits
                .iter()
                .map(|chase| (promise(chase, situation, camera), chase.hunter.figure.id));
            match best.max() {
                Some((promise, hunter)) if promise > 0 || self.age >= LONGEST_WIDE => {
                    return Some(Shot::Chase(hunter, 0.0));
                }
                _ if self.age < LONGEST_WIDE => return None,
                _ => {}
            }
        }
        self.wides += 1;
        let spot = hunting_ground(situation, camera).filter(|_| !self.wides.is_multiple_of(WIDES_A_SURVEY));
        spot.map(Shot::Wide).or((self.shot != Shot::Whole).then_some(Shot::Whole))
    }

    /// The centre and the zoom that the shot wants. With nothing left to see, the camera stays.
    fn framing(&self, situation: &Situation, camera: &Camera) -> Option<(Pos2, f32)> {
        let screen = camera.viewport.size();
        let world = extent(situation.scene.size);
        let filling = filling_zoom(situation, camera);
        let portrait =
            situation.scene.portrait.as_ref().filter(|each| Some(each.figure.id) == self.watched());
        let (centre, zoom) = match self.shot {
            Shot::Whole => {
                let drift = (world - screen / filling) * (TAU * self.age / DRIFT).sin();
                ((world + drift).to_pos2() / 2.0, filling)
            }
            // It cuts when the replay's first scene has come.
            Shot::Replay(_) if !situation.is_replay => return None,
            Shot::Wide(spot) => (spot, WIDE_ZOOM),
            Shot::Visit(Sight::Place(cell)) => (middle(cell).into(), WIDE_ZOOM),
            Shot::Chase(hunter, _) | Shot::Replay(hunter) if let Some(chase) = situation.chase_of(hunter) => {
                let [hunter, prey] =
                    [&chase.hunter, &chase.prey].map(|each| situation.position(&each.figure));
                let room = (hunter - prey).abs() + Vec2::splat(MARGIN);
                (hunter.lerp(prey, 0.5), (camera.clear().size() / room).min_elem().min(CLOSE_ZOOM))
            }
            Shot::Chase(..) | Shot::Replay(_) | Shot::Visit(Sight::Animal(_)) => {
                (situation.position(&portrait?.figure), CLOSE_ZOOM)
            }
        };
        let zoom = zoom.max(filling);
        Some((camera.centre_for(centre, zoom, situation.scene.size), zoom))
    }
}

impl Situation<'_> {
    fn chase_of(&self, hunter: Id) -> Option<&Pursuit> {
        self.scene.pursuits.iter().find(|chase| chase.hunter.figure.id == hunter)
    }

    fn position(&self, figure: &Figure) -> Pos2 {
        Pos2::from(figure.was).lerp(figure.at.into(), self.progress)
    }

    fn has_a_viewer(&self, chase: &Pursuit) -> bool {
        [&chase.hunter, &chase.prey].iter().any(|runner| self.named.contains_key(&runner.figure.id))
    }

    /// The viewers' animals that are on the screen.
    fn shown(&self, camera: &Camera) -> HashSet<Id> {
        let visible = camera.visible();
        let in_view = self.scene.figures.iter().filter(|figure| visible.contains(figure.at.into()));
        in_view.map(|figure| figure.id).filter(|id| self.named.contains_key(id)).collect()
    }
}

/// The least at which the world fills the screen.
fn filling_zoom(situation: &Situation, camera: &Camera) -> f32 {
    (camera.viewport.size() / extent(situation.scene.size)).max_elem()
}

fn is_in_view(chase: &Pursuit, camera: &Camera) -> bool {
    camera.visible().contains(chase.hunter.figure.at.into())
}

/// Above 0 it is worth leaving a wide shot for. It falls by 1 with each tick that the chase has run.
fn promise(chase: &Pursuit, situation: &Situation, camera: &Camera) -> i64 {
    let worth = 70 * i64::from(situation.has_a_viewer(chase)) + 35 * i64::from(is_in_view(chase, camera));
    worth - situation.tick.saturating_sub(chase.start) as i64
}

/// A young chase, best with a viewer in it, and with other hunters stalking near by.
fn hunting_ground(situation: &Situation, camera: &Camera) -> Option<Pos2> {
    let reach = vec2(0.4, 0.4) * camera.viewport.size() / WIDE_ZOOM;
    let stalkers: Vec<&Figure> =
        situation.scene.figures.iter().filter(|each| each.mark == Some(Mark::Stalking)).collect();
    let worth = |chase: &&Pursuit| {
        let [x, y] = chase.hunter.figure.at;
        let near = stalkers
            .iter()
            .filter(|each| (each.at[0] - x).abs() < reach.x && (each.at[1] - y).abs() < reach.y);
        let is_grown = chase.hunter.figure.maturity >= 1.0;
        chase.start
            + 8 * near.count() as u64
            + 30 * u64::from(is_grown)
            + 60 * u64::from(situation.has_a_viewer(chase))
    };
    situation.scene.pursuits.iter().max_by_key(worth).map(|chase| chase.prey.figure.at.into())
}
