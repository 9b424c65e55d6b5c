//! The choices from which a mind is built with no code.

use ecosphere_base::wording::Named;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::minds::Mind;
use crate::settings::settings;

/// The first variant is what instinct does.
macro_rules! choice {
    ($name:ident: $instinct:ident, $($other:ident),+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
        #[strum(serialize_all = "kebab-case")]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            #[default]
            $instinct,
            $($other),+
        }
    };
}

choice!(Chases: Nearest, Easiest, Unclaimed);
choice!(Pounces: InRange, OnSight, WhenSure);
choice!(Heads: BySearch, Straight, ToCutOff);
choice!(Looks: LastSeen, Ahead, NewGround);

settings! {
    #[derive(Default)]
    pub struct Tactics as "Tactics" {
        /// Whom it goes for: the nearest prey, the one with the cheapest straight way to it, or the nearest that no
        /// fellow is nearer to.
        chases: Chases = Chases::Nearest, Choice(Chases::NAMES), Live;
        /// When it starts to run: within its `pounce_range`, as soon as it sees prey, or as soon as it has the breath
        /// to run all the way.
        pounces: Pounces = Pounces::InRange, Choice(Pounces::NAMES), Live;
        /// How it gets to its prey: always by its search, or with no search where a straight or once bent way is clear,
        /// either to the prey or to where the prey is going.
        heads: Heads = Heads::BySearch, Choice(Heads::NAMES), Live;
        /// Where it looks when its prey is lost: only where it last saw it, also where the prey was going, or on
        /// ground where it has not been lately.
        looks: Looks = Looks::LastSeen, Choice(Looks::NAMES), Live;
        /// It hides in thicket, unless it needs food and has lately seen no hunter and no running fellow.
        hides: bool = false, Switch, Live;
    }
}

impl Tactics {
    pub fn of(mind: Mind) -> Self {
        match mind {
            Mind::Scout => Self { looks: Looks::NewGround, ..Self::default() },
            Mind::Sprinter => Self { pounces: Pounces::WhenSure, ..Self::default() },
            Mind::Beeline => Self { heads: Heads::Straight, ..Self::default() },
            Mind::Hider => Self { hides: true, ..Self::default() },
            Mind::Octile | Mind::Dijkstra | Mind::Greedy | Mind::Blind | Mind::ShortSighted => {
                Self::default()
            }
        }
    }

    /// Whether they ask for no more than the animal does anyway.
    pub fn are_instinct(&self) -> bool {
        *self == Self::default()
    }
}
