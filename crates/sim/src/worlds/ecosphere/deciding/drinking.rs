//! T1: a thirsty animal walks to water by A*, and then back to where it was feeding.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::Intent;
use crate::worlds::ecosphere::creatures::{Thirst, Trek};
use crate::worlds::ecosphere::sensing::Perception;

#[derive(SystemParam)]
pub struct Drinking<'w, 's> {
    thirsts: Query<'w, 's, &'static Thirst>,
}

impl Drinking<'_, '_> {
    /// One that has lately found no path lets its trek wait.
    #[inline]
    pub fn trek_of(&self, animal: &Perception) -> Option<Trek> {
        if animal.instincts.thirst == 0 || animal.has_given_up() {
            return None;
        }
        self.thirsts.get(animal.entity).ok()?.trek
    }

    #[inline]
    pub fn decide(&self, animal: &Perception) -> Option<Intent> {
        Some(Intent::WalkTo(self.trek_of(animal)?.goal()))
    }
}
