//! The line that says what a followed chase shows, and then what decided it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::RichText;
use ecosphere_search::grid::Terrain;
use ecosphere_sim::minds::{ChaseTale, tell_of_chase};
use ecosphere_sim::model::scene::{LatestSearch, Pursuit, Scene};

use super::inspector;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::driver::{Advanced, Frame, RunBegan};
use crate::app::lab::state::Lab;
use crate::app::play::focus::Focus;

/// Seconds at normal speed.
const SHOWN_FOR: f64 = 15.0;
/// Points.
const WIDTH: f32 = 300.0;
/// For a new player, while the game shows a chase of its own choosing.
const LIGHTS: &str = "Each flash is the hunter searching for a path. It follows the best one, in orange.";

pub(super) fn plugin(app: &mut App) {
    let forget = |mut card: ResMut<ChaseCard>| *card = ChaseCard::default();
    app.init_resource::<ChaseCard>()
        .add_systems(Update, (forget.run_if(on_message::<RunBegan>), follow_world).chain())
        .add_systems(
            LayOut,
            show.in_set(Place::Cards).after(inspector::show).run_if(in_state(Screen::World)),
        );
}

#[derive(Resource, Default)]
struct ChaseCard {
    /// Of the chase that is going on. It says more than the last, which is a step or two.
    hardest: Option<Search>,
    told: Option<Told>,
}

struct Search {
    whose: String,
    terrain: Arc<Terrain>,
    latest: LatestSearch,
}

struct Told {
    ended: u64,
    tale: ChaseTale,
    hardest: Option<Search>,
}

fn follow_world(frame: Res<Frame>, mut advanced: MessageReader<Advanced>, mut card: ResMut<ChaseCard>) {
    let Some(Advanced { previous }) = advanced.read().last() else { return };
    let ended_chase = frame.sightings.ended_chase;
    if let Some((chase, end, ended)) = ended_chase
        && ended_chase != previous.sightings.ended_chase
        && previous.helm.trip.is_none()
    {
        let tale = tell_of_chase(&chase, end, ended, &frame.scenario);
        card.told = Some(Told { ended, tale, hardest: card.hardest.take() });
    }
    let lasts = (SHOWN_FOR * frame.ticks_per_second()) as u64;
    let has_moved_on = frame.helm.trip.is_some() || frame.sightings.selected != previous.sightings.selected;
    card.told.take_if(|told| has_moved_on || !(told.ended..told.ended + lasts).contains(&frame.tick));

    let so_far = card.hardest.take().filter(|_| frame.sightings.selected == previous.sightings.selected);
    card.hardest = search_in_a_chase(&frame).map(|latest| match so_far {
        Some(earlier) if earlier.latest.outcome.expanded > latest.latest.outcome.expanded => earlier,
        _ => latest,
    });
}

/// The selected animal's last search, while it chases or is chased.
fn search_in_a_chase(frame: &Frame) -> Option<Search> {
    let Scene { portrait: Some(portrait), terrain: Some(terrain), pursuits, .. } = &frame.scene else {
        return None;
    };
    let figure = portrait.figure;
    pursuits
        .iter()
        .find(|Pursuit { hunter, prey, .. }| [hunter.figure.id, prey.figure.id].contains(&figure.id))?;
    let whose = frame.title_of(figure.id, figure.species);
    Some(Search { whose, terrain: terrain.clone(), latest: portrait.search.clone()? })
}

fn show(
    mut root: ResMut<Root>,
    (frame, focus, preferences): (Res<Frame>, Res<Focus>, Res<Preferences>),
    mut card: ResMut<ChaseCard>,
    mut lab: ResMut<Lab>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(Told { tale, hardest, .. }) = &card.told else {
        if focus.is_unasked && focus.chase(&frame).is_some() && preferences.searches && !preferences.options {
            inspector::float_clear(&mut root, "chase", WIDTH, |ui| _ = ui.label(LIGHTS));
        }
        return;
    };
    let mut is_closed = false;
    inspector::float_clear(&mut root, "chase", WIDTH, |ui| {
        ui.label(RichText::new(&tale.sentence).size(15.0));
        ui.horizontal(|ui| {
            let help = format!("{}\n\nClick to open the chase's hardest search in the A* lab.", tale.figures);
            if let Some(Search { whose, terrain, latest }) = hardest
                && ui.button("Why this path?").on_hover_text(help).clicked()
            {
                lab.explain(whose.clone(), tale.figures.clone(), terrain.clone(), latest);
                screen.set(Screen::Lab);
            }
            is_closed = ui.button("Close").clicked();
        });
    });
    if is_closed {
        card.told = None;
    }
}
