//! The kinds of world, each registered here once.

mod ecosphere;

use crate::sim::Rules;

/// The first is the default.
pub(crate) const ALL: &[&dyn Rules] = &[&ecosphere::Ecosphere];

pub(crate) fn named(name: &str) -> Option<&'static dyn Rules> {
    ALL.iter().copied().find(|rules| rules.about().name.eq_ignore_ascii_case(name.trim()))
}
