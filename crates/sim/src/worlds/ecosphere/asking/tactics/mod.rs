//! The built-in minds. Like a program, each knows only its view, its briefing and its own notes.

mod approaching;
mod choosing;
mod lines;
mod looking;
mod sheltering;

use bevy_ecs::prelude::*;
use ecosphere_base::random::{Dice, Purpose};
use ecosphere_search::grid::Cell;
use serde::{Deserialize, Serialize};

use self::looking::Trail;
use super::views::{Viewer, briefing_of};
use crate::model::{Action, Briefing, Decision, Declare, Part, Place, Script, Species, View, Whose};
use crate::worlds::ecosphere::creatures::{Errands, Instincts, OwnMind, Thirst};
use crate::worlds::ecosphere::settings::Tactics;

/// A built-in mind pays about what the same steps would cost in Python, where so many lines count as a node.
const STEPS_TO_A_NODE: usize = 40;

/// What a built-in mind keeps from one decision to the next.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    /// Where its prey was going when it last saw it.
    prey_bound_for: Option<Place>,
    /// The tick on which it last saw a hunter, or a fellow that ran from one.
    alarmed_at: Option<u64>,
    trail: Trail,
    /// It is walking to a place that it has chosen.
    is_on_its_way: bool,
}

impl Part for Notes {
    const NAME: &'static str = "notes";
}

/// One decision in the making.
struct Mind<'a> {
    view: &'a View,
    briefing: &'a Briefing,
    instincts: &'a Instincts,
    tactics: &'a Tactics,
    notes: &'a mut Notes,
    dice: Dice,
    steps: usize,
}

pub fn declare(world: &mut World) {
    world.save_component::<Notes>();
}

pub fn decide(
    mut viewer: Viewer,
    mut script: ResMut<Script>,
    errands: Res<Errands>,
    own_minds: Query<(&Species, &OwnMind)>,
    thirsts: Query<&Thirst>,
    mut all_notes: Query<&mut Notes>,
    mut commands: Commands,
) {
    let now = viewer.around.clock.tick;
    let animals = viewer.around.species_table.iter().filter(|(_, traits)| !traits.is_plant());
    for species in animals.map(|(species, _)| species).collect::<Vec<_>>() {
        let has_tactics = !viewer.around.species_table.instincts(species).tactics.are_instinct();
        if !has_tactics && own_minds.iter().all(|(&its, _)| its != species) {
            continue;
        }
        // M5 and T1: a mind rests while the animal is on its way to drink, and a mind of its own on an errand too.
        let has_a_mind = |entity, id| {
            let is_trekking = thirsts.get(entity).is_ok_and(|thirst| thirst.trek.is_some());
            !is_trekking
                && if own_minds.contains(entity) { errands.of(id, now).is_none() } else { has_tactics }
        };
        let views = viewer.views(species, Whose::Due, has_a_mind);
        let around = &viewer.around;
        let instincts = around.species_table.instincts(species);
        let briefing = briefing_of(instincts, &around.species_table, &around.land);
        for (entity, view) in views {
            let own_mind = own_minds.get(entity).ok().map(|(_, &OwnMind(mind))| mind);
            let tactics = &own_mind.map_or_else(|| instincts.tactics.clone(), Tactics::of);
            let dice = around.clock.draw(Purpose::Tactics).and(view.id).dice();
            let mut notes =
                all_notes.get_mut(entity).map(|mut kept| std::mem::take(&mut *kept)).unwrap_or_default();
            let mut decision = Mind {
                view: &view,
                briefing: &briefing,
                instincts,
                tactics,
                notes: &mut notes,
                dice,
                steps: 0,
            }
            .decide();
            if let (Some(action), Some(mind)) = (&mut decision.action, own_mind) {
                action.search_with(mind.search());
            }
            commands.entity(entity).insert(notes);
            // A program's decision for the same animal comes later in the script, and so takes the place of this.
            script.0.push_front((view.tick - 1, decision));
        }
    }
}

impl Mind<'_> {
    fn decide(mut self) -> Decision {
        let action = self.choose_action();
        Decision { animal: self.view.id, action, nodes: (self.steps / STEPS_TO_A_NODE) as u32 }
    }

    /// `None` is to carry on.
    fn choose_action(&mut self) -> Option<Action> {
        self.note_alarms();
        if self.must_flee() {
            self.notes.is_on_its_way = false;
            return Some(Action::Flee);
        }
        if self.wants_shelter() {
            return self.take_shelter();
        }
        if !self.view.is_hungry || self.briefing.prey.is_none() {
            return Some(Action::Wander);
        }
        self.notes.trail.note(self.view.place);
        match self.choose_prey() {
            Some(prey) => {
                self.note_its_way(&prey);
                Some(self.approach(&prey))
            }
            None => self.look_for_prey(),
        }
    }

    fn is_on_its_way(&self) -> bool {
        self.notes.is_on_its_way && !self.view.is_idle
    }

    /// The cell at a place, if an animal can stand in it.
    fn open_cell_at(&self, [x, y]: Place) -> Option<Cell> {
        let terrain = &self.briefing.terrain;
        terrain.size().cell_at(x.floor() as i32, y.floor() as i32).filter(|&cell| terrain.is_open(cell))
    }
}

/// The straight distance, in cells.
fn gap(from: Place, to: Place) -> f64 {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    (dx * dx + dy * dy).sqrt()
}

fn middle_of(cell: Cell) -> Place {
    [cell.x, cell.y].map(|index| f64::from(index) + 0.5)
}
