//! M3: a decision becomes an animal's action once it has been thought out.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Terrain;

use super::views::USUAL_INTERVAL;
use crate::model::{Action, Clock, Decision, Id, Land, Ledger, Script, Species};
use crate::worlds::ecosphere::creatures::{
    Activity, Assignment, Memory, Pending, Position, Route, SpeciesTable, rest_of,
};

/// Gives each animal that has a decision in the script the time that it takes to think that out.
pub fn take_in_decisions(
    clock: Res<Clock>,
    species_table: Res<SpeciesTable>,
    mut script: ResMut<Script>,
    mut ledger: ResMut<Ledger>,
    mut animals: Query<(Entity, &Id, &Species, Option<&mut Assignment>), With<Memory>>,
    mut commands: Commands,
) {
    let due = std::iter::from_fn(|| script.0.pop_front_if(|(made_after, _)| *made_after < clock.tick));
    let mut decisions: HashMap<Id, Decision> = due.map(|(_, decision)| (decision.animal, decision)).collect();
    if decisions.is_empty() {
        return;
    }
    for (entity, id, &species, assignment) in &mut animals {
        let Some(Decision { action, nodes, .. }) = decisions.remove(id) else { continue };
        ledger.tally(species).work.expanded += u64::from(nodes);
        let ready_at = clock.after(species_table.instincts(species).ticks_to_expand(nodes));
        let pending = Some(Pending { ready_at, action });
        match assignment {
            Some(mut assignment) => {
                assignment.asked_at = clock.tick;
                assignment.pending = pending;
            }
            None => {
                _ = commands.entity(entity).insert(Assignment { action: None, asked_at: clock.tick, pending })
            }
        }
    }
}

/// An animal whose mind has stopped answering goes back to its instincts.
pub fn act_on_decisions(
    clock: Res<Clock>,
    land: Res<Land>,
    mut animals: Query<(Entity, &Position, &mut Assignment, &mut Memory, &mut Route)>,
    mut commands: Commands,
) {
    for (entity, &position, mut assignment, mut memory, mut route) in &mut animals {
        let is_overdue = clock.tick.saturating_sub(assignment.asked_at) >= USUAL_INTERVAL;
        if is_overdue && assignment.pending.is_none() && !memory.activity.is_a_pause_at(clock.tick) {
            memory.last_search = None;
            commands.entity(entity).remove::<Assignment>();
        }
        let ready = assignment.pending.take_if(|pending| pending.ready_at <= clock.tick);
        // The land may have been painted since the action was chosen.
        let action =
            ready.and_then(|pending| pending.action).filter(|action| action.check_on(&land.0).is_ok());
        if let Some(action) = action {
            turn_to(&action, assignment.action.as_ref(), position, &mut memory, &mut route, &land.0);
            assignment.action = Some(action);
        }
    }
}

/// Drops what belongs only to the action before. The same action again keeps its route and its search.
fn turn_to(
    action: &Action,
    before: Option<&Action>,
    position: Position,
    memory: &mut Memory,
    route: &mut Route,
    terrain: &Terrain,
) {
    if action.search().is_some() {
        memory.gave_up_until = 0;
    }
    if before.and_then(Action::search) != action.search() {
        memory.last_search = None;
    }
    if let Some(path) = action.path() {
        let rest = rest_of(path, position.cell(), terrain);
        route.follow(rest.unwrap_or_default());
    } else if before != Some(action) {
        match action {
            // A search for other prey is dropped when the hunter turns to this one.
            Action::Chase { .. } => {}
            Action::Go { .. } => route.thought = None,
            Action::Flee if matches!(memory.activity, Activity::Fleeing(_)) => {}
            _ => route.clear(),
        }
    }
}
