//! The built-in challenges in the order in which they are played, with their medals.

use strum::Display;

use crate::scenario::model_of_daily;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "snake_case")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

pub struct Stage {
    /// Of its scenario.
    pub name: &'static str,
    /// The scores for bronze, silver and gold. They fall if a lower score is better.
    pub marks: [u64; 3],
    /// What to try after a loss with no extinction.
    pub hint: &'static str,
    /// What a win has shown.
    pub lesson: &'static str,
}

impl Stage {
    /// A day's land has that of its model.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = model_of_daily(name).unwrap_or(name);
        LIVES.iter().chain(LANDS).find(|stage| stage.name == name)
    }

    pub fn medals(&self) -> [(Medal, u64); 3] {
        [(Medal::Bronze, self.marks[0]), (Medal::Silver, self.marks[1]), (Medal::Gold, self.marks[2])]
    }

    pub fn medal_for(&self, score: u64) -> Option<Medal> {
        let is_lower_better = self.marks[2] < self.marks[0];
        let is_reached =
            |&(_, mark): &(Medal, u64)| if is_lower_better { score <= mark } else { score >= mark };
        self.medals().into_iter().rfind(is_reached).map(|(medal, _)| medal)
    }
}

/// Ticks.
const MINUTE: u64 = 1200;

/// Those in which the player is an animal. The short ones teach what a life needs.
pub const LIVES: &[Stage] = &[
    Stage {
        name: "tigers-life",
        marks: [4 * MINUTE, 10 * MINUTE, 20 * MINUTE],
        hint: "Creep while the cow has not seen you, and sprint over open ground. A thin cow is a small meal.",
        lesson: "",
    },
    Stage {
        name: "cows-life",
        marks: [4 * MINUTE, 10 * MINUTE, 20 * MINUTE],
        hint: "Graze near thicket and among other cows. A tiger goes for the nearest.",
        lesson: "",
    },
    Stage {
        name: "first-catch",
        marks: [1200, 400, 230],
        hint: "",
        lesson: "A tiger is faster than a cow, but only on open ground and only while its breath lasts.",
    },
    Stage {
        name: "run-for-it",
        marks: [0, 2, 4],
        hint: "",
        lesson: "A cow need not be faster. It need only last longer than the tiger's breath.",
    },
    Stage {
        name: "beat-a-star",
        marks: [1800, 570, 545],
        hint: "",
        lesson: "A good way now can beat the best way later.",
    },
];

/// The keeper's. A medal on one opens the next.
pub const LANDS: &[Stage] = &[
    Stage {
        name: "bare-island",
        marks: [1000, 2200, 3000],
        hint: "Start with few cows, and bring rain early, on spots that are far apart. Each plant is then a source of seed.",
        lesson: "Growth feeds on itself, so help that comes early is worth the most.",
    },
    Stage {
        name: "first-herd",
        marks: [100, 200, 280],
        hint: "Start with a small herd, so that it is still growing at the end. Keep the rain for when the grass runs short.",
        lesson: "A land feeds only so many. A herd that overshoots that number starves back below it.",
    },
    Stage {
        name: "drought-year",
        marks: [80, 150, 220],
        hint: "A small herd needs little grass in the first drought. Keep the rain for just after the second.",
        lesson: "A reserve is worth most just after a disaster.",
    },
    Stage {
        name: "castaways",
        marks: [1, 25, 45],
        hint: "",
        lesson: "A land holds many plants, fewer grazers, and very few hunters.",
    },
    Stage {
        name: "overgrazed-valley",
        marks: [800, 1800, 2600],
        hint: "Release tigers where the cows are, and in several places, so that they do not compete.",
        lesson: "Hunters protect plants, by keeping the grazers few and on the move.",
    },
    Stage {
        name: "sanctuary",
        marks: [1, 20, 30],
        hint: "",
        lesson: "Prey can outlast any number of hunters, if it has a refuge with food in it.",
    },
    Stage {
        name: "tiger-country",
        marks: [6, 14, 21],
        hint: "Start with all the cows that you may, and far fewer tigers. Bring more cows when the herd runs low.",
        lesson: "Hunters are limited by their prey. To get more tigers, help the cows.",
    },
    Stage {
        name: "short-sighted",
        marks: [1, 95, 125],
        hint: "",
        lesson: "How well a hunter searches decides whether its kind lives.",
    },
    Stage {
        name: "first-well",
        marks: [140, 190, 240],
        hint: "Dig the wells at once, far from the water and from each other.",
        lesson: "Grass that is too far from water feeds nobody.",
    },
    Stage {
        name: "long-dry",
        marks: [60, 140, 200],
        hint: "Dig wells first, start with few tigers, and keep some coins for after each disaster.",
        lesson: "Water, grass, prey and hunters all hold each other up.",
    },
];
