//! An animal's mind: what it perceives goes in, and what it means to do comes out.
//!
//! A behaviour is a file with a `decide` that takes a [`Perception`] and returns an [`Intent`], or `None` to leave
//! the choice to the next. It changes nothing itself. One that needs state of its own is a `SystemParam` that reads
//! that state, and a field of [`Behaviours`].

mod drinking;
mod fleeing;
mod foraging;
mod heeding;
mod intent;
pub mod obeying;
mod pausing;
mod steering;
mod wandering;

use bevy_ecs::system::SystemParam;

pub use self::intent::{Intent, Pace};
use super::sensing::Perception;

#[derive(SystemParam)]
pub struct Behaviours<'w, 's> {
    pub steering: steering::Steering<'w>,
    heeding: heeding::Heeding<'w>,
    pub drinking: drinking::Drinking<'w, 's>,
    #[cfg(test)]
    bathing: super::tests::extending::Bathing<'w, 's>,
}

impl Behaviours<'_, '_> {
    /// The first behaviour that wants something has its way.
    #[inline]
    pub fn decide(&self, animal: &Perception) -> Intent {
        let intent = self.steering.decide(animal);
        let intent = intent.or_else(|| self.heeding.decide(animal));
        let intent = intent.or_else(|| obeying::decide(animal));
        let intent = intent.or_else(|| fleeing::decide(animal));
        let intent = intent.or_else(|| pausing::decide(animal));
        let intent = intent.or_else(|| self.drinking.decide(animal));
        #[cfg(test)]
        let intent = intent.or_else(|| self.bathing.decide(animal));
        let intent = intent.or_else(|| foraging::decide(animal));
        intent.unwrap_or_else(|| wandering::decide(animal))
    }
}
