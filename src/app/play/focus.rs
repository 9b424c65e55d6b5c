//! Which creature is inspected, and whether the camera keeps up with it.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Pos2, pos2};
use ecosphere_base::wording;
use ecosphere_search::grid::{Cell, Ground};
use ecosphere_sim::minds::{arena, duel};
use ecosphere_sim::model::scene::{Portrait, Pursuit};
use ecosphere_sim::model::{Event, Id, Kind, Role};
use ecosphere_sim::scenario::{DEFAULT, Niche};
use itertools::Itertools;

use crate::app::art::looks::Shown;
use crate::app::common::keys::{AddShortcut, Scope, plain};
use crate::app::common::notices::Notices;
use crate::app::driver::{Advanced, Frame, Order, Orders, Report, RunBegan, Speed};

/// Ticks. A chase this young has only just begun.
const FRESH: u64 = 10;
/// Ticks to wait for a fresh chase before an older one will do.
const PATIENCE: u64 = 40;
/// Ticks for which the camera stays with a hunter that the game picked, after its chase.
const AFTERMATH: u64 = 140;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(Update, follow_world)
        .add_shortcut(
            Scope::World,
            plain(Key::C),
            "Show me a chase",
            |shown: Shown, mut focus: ResMut<Focus>, mut orders: Orders| {
                focus.look_for_a_chase(&shown, &mut orders)
            },
        )
        .add_shortcut(
            Scope::World,
            plain(Key::F),
            "Follow the inspected creature",
            |mut focus: ResMut<Focus>| focus.toggle_following(),
        );
}

fn follow_world(
    frame: Res<Frame>,
    mut focus: ResMut<Focus>,
    mut notices: ResMut<Notices>,
    mut began: MessageReader<RunBegan>,
    mut advanced: MessageReader<Advanced>,
    mut reports: MessageReader<Report>,
) {
    for report in reports.read() {
        if let &Report::Identified(id) = report {
            focus.select(id);
        }
    }
    for run in began.read() {
        let was_tracking = std::mem::take(&mut *focus).tracking != Tracking::Off;
        let needs_a_subject = match run {
            RunBegan::Opened => frame.source.name == DEFAULT && !frame.source.is_save,
            // The camera would be left on the spot where its last subject was.
            RunBegan::Restarted(_) => was_tracking && frame.scenario.challenge().is_none(),
        };
        // On a bench a few hunters are all that there is to see.
        if needs_a_subject || arena::is_a_bench(&frame.scenario) {
            focus.tracking = Tracking::Scouting(frame.tick);
            focus.is_unasked = true;
        }
    }
    if let Some(id) = frame.helm.steered().filter(|&id| focus.selected != Some(id) || !focus.is_unasked) {
        focus.follow(
            id,
            if frame.scenario.challenge().is_some() { Tracking::Off } else { Tracking::Creature },
        );
        focus.is_unasked = true;
    }
    if advanced.read().count() > 0 {
        focus.take_frame(&frame);
    }
    if let Tracking::Scouting(_) = focus.tracking
        && !duel::can_chase(&frame.scenario, &frame.tallies)
    {
        focus.tracking = Tracking::Off;
        if !focus.is_unasked {
            notices.say(format!("There can be no chase, since {}.", why_no_chase(&frame)));
        }
    }
    // Only a link from the inspector can select one that was never seen alive.
    if focus.gone.is_some() && focus.portrait.is_none() {
        focus.select(None);
        notices.say("That one is no longer alive.");
    }
}

fn why_no_chase(frame: &Frame) -> String {
    let scenario = &frame.scenario;
    let all = scenario.kinds().iter().zip(&frame.tallies);
    let hunters = all.filter(|(kind, _)| scenario.niche(kind) == Niche::Hunter).collect_vec();
    let living = hunters.iter().filter(|(_, tally)| tally.alive > 0).collect_vec();
    let is_hunted = |prey: &&Kind| {
        prey.role == Role::Animal
            && living.iter().any(|(hunter, _)| scenario.diet(hunter).any(|food| food == prey.name))
    };
    let missing = if living.is_empty() {
        hunters.iter().map(|&(kind, _)| kind).collect_vec()
    } else {
        scenario.kinds().iter().filter(is_hunted).collect_vec()
    };
    if missing.is_empty() {
        return "no species of this world hunts another".into();
    }
    format!("no {} is alive", missing.iter().map(|kind| wording::plain(&kind.name)).join(" or "))
}

#[derive(Resource, Default)]
pub(crate) struct Focus {
    selected: Option<Id>,
    /// The selected creature when it was last seen alive.
    pub portrait: Option<Portrait>,
    /// Set once it is no longer in the world. A death has its tick and event.
    pub gone: Option<Option<(u64, Event)>>,
    pub tracking: Tracking,
    /// The game has picked a chase to open on, or the animal is being steered, so the inspector stays out of the way.
    pub is_unasked: bool,
    /// The player has zoomed since it was selected, so the camera no longer zooms to fit its chase.
    pub is_zoom_chosen: bool,
    /// The last tick on which the followed hunter was in a chase.
    chased_until: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tracking {
    #[default]
    Off,
    Creature,
    /// The selected hunter and its prey, and afterwards the hunter alone.
    Chase,
    /// Waiting, since this tick, for a chase to begin.
    Scouting(u64),
}

impl Focus {
    pub fn selected(&self) -> Option<Id> {
        self.selected
    }

    pub fn select(&mut self, id: Option<Id>) {
        if id != self.selected {
            *self = Self { selected: id, ..Self::default() };
        }
        self.is_unasked = false;
    }

    pub fn follow(&mut self, id: Id, tracking: Tracking) {
        self.select(Some(id));
        self.tracking = tracking;
    }

    pub fn is_following(&self) -> bool {
        matches!(self.tracking, Tracking::Creature | Tracking::Chase)
    }

    pub fn toggle_following(&mut self) {
        self.tracking =
            if self.is_following() || self.selected.is_none() { Tracking::Off } else { Tracking::Creature };
    }

    /// Follows the next chase to begin, at a speed at which it can be seen.
    pub fn look_for_a_chase(&mut self, Shown { frame, looks, .. }: &Shown, orders: &mut Orders) {
        if looks.skin.has_chases {
            self.tracking = Tracking::Scouting(frame.tick);
            self.is_unasked = false;
            self.scout(frame);
            orders.write_batch([Order::Pace(frame.playback.speed.min(Speed::NORMAL)), Order::Pause(false)]);
        }
    }

    /// The chase that the camera should keep in frame.
    pub fn chase<'a>(&self, frame: &'a Frame) -> Option<&'a Pursuit> {
        let hunter = self.selected.filter(|_| self.tracking == Tracking::Chase)?;
        frame.scene.pursuits.iter().find(|pursuit| pursuit.hunter.figure.id == hunter)
    }

    fn take_frame(&mut self, frame: &Frame) {
        // A frame made before the selection changed speaks of another creature.
        if self.selected.is_some() && frame.sightings.selected == self.selected {
            self.gone = frame.scene.portrait.is_none().then_some(frame.sightings.obituary);
            self.portrait = frame.scene.portrait.clone().or(self.portrait.take());
        }
        if self.chase(frame).is_some() {
            self.chased_until = frame.tick;
        }
        if self.has_grown_dull(frame) {
            self.tracking = Tracking::Scouting(frame.tick);
        }
        self.scout(frame);
    }

    /// Whether a hunter that the game picked has long had no chase. At speed, the cuts would come too fast.
    fn has_grown_dull(&self, frame: &Frame) -> bool {
        let is_the_games_pick = self.is_unasked && self.tracking == Tracking::Chase && !self.is_zoom_chosen;
        is_the_games_pick
            && frame.playback.speed <= Speed::NORMAL
            && frame.tick > self.chased_until + AFTERMATH
    }

    fn scout(&mut self, frame: &Frame) {
        let Tracking::Scouting(since) = self.tracking else { return };
        if self.is_unasked {
            return self.open_on_a_chase(frame);
        }
        let others =
            frame.scene.pursuits.iter().filter(|pursuit| Some(pursuit.hunter.figure.id) != self.selected);
        if let Some(newest) = others.max_by_key(|pursuit| (pursuit.start, pursuit.hunter.figure.id))
            && (frame.tick <= newest.start + FRESH || frame.tick >= since + PATIENCE)
        {
            self.follow(newest.hunter.figure.id, Tracking::Chase);
        }
    }

    /// Picks one that has far to go, over open ground, near the middle of the world.
    fn open_on_a_chase(&mut self, Frame { scene, tick, .. }: &Frame) {
        let middle = pos2(scene.size.width.into(), scene.size.height.into()) / 2.0;
        let is_slow = |Pos2 { x, y }| {
            let ground =
                scene.terrain.as_ref().and_then(|terrain| terrain.ground(Cell::new(x as u16, y as u16)));
            matches!(ground, Some(Ground::Marsh | Ground::Thicket))
        };
        let dullness = |Pursuit { hunter, prey, .. }: &&Pursuit| {
            let [hunter, prey] = [hunter, prey].map(|each| Pos2::from(each.figure.at));
            let slow_cells =
                (0..=4).filter(|&quarter| is_slow(hunter.lerp(prey, quarter as f32 / 4.0))).count();
            (hunter.distance(middle) - 15.0 * hunter.distance(prey) + 30.0 * slow_cells as f32) as i32
        };
        if let Some(best) = scene.pursuits.iter().min_by_key(dullness) {
            self.follow(best.hunter.figure.id, Tracking::Chase);
            self.is_unasked = true;
            self.chased_until = *tick;
        }
    }
}
