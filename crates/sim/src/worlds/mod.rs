//! The kinds of world, each registered here once.

mod board;
mod doodlebugs;
mod ecosphere;
mod reef;
mod sharks;
mod wolf_sheep;

use crate::model::Rules;

/// The first is the default.
pub(crate) const ALL: &[&dyn Rules] =
    &[&ecosphere::Ecosphere, &sharks::Sharks, &doodlebugs::Doodlebugs, &reef::Reef, &wolf_sheep::WolfSheep];

pub(crate) fn named(name: &str) -> Option<&'static dyn Rules> {
    ALL.iter().copied().find(|rules| rules.about().name.eq_ignore_ascii_case(name.trim()))
}
